//! The marks of a transcript: reading them, and writing them so that any run reads back the same.
//!
//! `{{…}}` is a typed line, `{{#…}}` a directive and `\{{` a literal `{{`.

use super::case::{Case, CaseError, Form, Roll, Typed};
use crate::source::{binary_kind, clip, fold};

const FORMAT: u32 = 1;
/// Inside a typed line, a backslash before one of these makes it plain.
const ESCAPED: [char; 4] = ['\\', '{', '}', '#'];

pub(super) fn parse(name: &str, transcript: &str) -> Result<Case, CaseError> {
    let mut case = Case { file_lines: vec![1], ..Case::empty(name, Form::Plain) };
    for (number, line) in (1..).zip(transcript.split_inclusive('\n')) {
        read_line(&mut case, line, number)
            .map_err(|message| CaseError::at(name, number, message))?;
    }
    Ok(case)
}

/// Adds the file's line with this number to the case.
fn read_line(case: &mut Case, line: &str, number: usize) -> Result<(), String> {
    let end_line = |case: &mut Case, next: usize| {
        case.text.push('\n');
        case.file_lines.push(next);
    };
    let mut rest = line.trim_end_matches('\n');
    let mut is_first = true;
    while let Some(at) = rest.find("{{") {
        let (before, mark) = (&rest[..at], &rest[at + 2..]);
        if let Some(before) = before.strip_suffix('\\') {
            case.text.extend([before, "{{"]);
            (rest, is_first) = (mark, false);
            continue;
        }
        case.form = Form::Marked;
        let (inside, after) = split_mark(mark)
            .ok_or("falta fechar esta marca com `}}`. Para um `{{` de verdade, escreva `\\{{`.")?;
        let is_alone = is_first && before.trim().is_empty() && after.trim().is_empty();
        (rest, is_first) = (after, false);
        if let Some(directive) = inside.strip_prefix('#') {
            let character = apply_directive(directive, case)?;
            // A directive on a line of its own takes the line with it.
            if character.is_none() && is_alone {
                case.file_lines.pop();
                case.file_lines.push(number + 1);
                return Ok(());
            }
            case.text += before;
            case.text.extend(character);
        } else {
            case.text += before;
            case.typed.push(Typed { at: case.text.len(), line: typed_line(inside) });
            if rest.trim().is_empty() {
                // The line's own ending is this Enter.
                end_line(case, number + 1);
                return Ok(());
            }
            end_line(case, number);
        }
    }
    case.text += rest;
    if line.ends_with('\n') {
        end_line(case, number + 1);
    }
    Ok(())
}

/// What is inside a mark, and what follows its `}}`.
fn split_mark(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next_if(|(_, next)| ESCAPED.contains(next));
        } else if text[at..].starts_with("}}") {
            return Some((&text[..at], &text[at + 2..]));
        }
    }
    None
}

fn typed_line(inside: &str) -> String {
    let mut chars = inside.chars().peekable();
    let mut line = String::new();
    while let Some(c) = chars.next() {
        line.push(match c {
            '\\' if chars.next_if_eq(&'␀').is_some() => '\0',
            '\\' => chars.next_if(|next| ESCAPED.contains(next)).unwrap_or(c),
            _ => c,
        });
    }
    line
}

/// Applies a directive, and gives the character that it stands for, if any.
fn apply_directive(directive: &str, case: &mut Case) -> Result<Option<char>, String> {
    let (word, argument) = directive.trim().split_once(' ').unwrap_or((directive, ""));
    match fold(word).as_str() {
        "sorteio" => {
            let roll = parse_roll(argument).ok_or("um sorteio se escreve assim: {{#sorteio 1..6: 4}}")?;
            if !(roll.low..=roll.high).contains(&roll.value) {
                return Err(format!("o valor {} está fora da faixa {}..{}.", roll.value, roll.low, roll.high));
            }
            case.draws.get_or_insert_default().push(roll);
            Ok(None)
        }
        "caractere" => match argument.trim().parse().ok().and_then(char::from_u32) {
            Some(character) => Ok(Some(character)),
            None => Err("nenhum caractere tem esse código.".into()),
        },
        "formato" if argument.trim().parse() == Ok(FORMAT) => Ok(None),
        "formato" => Err("este caso foi gravado num formato que esta versão do peteqs não conhece. Atualize o peteqs.".into()),
        "nota" => Ok(None),
        _ => Err(format!("não conheço a diretiva `#{}`. As que existem são #sorteio, #nota, #caractere e #formato.", clip(word, 30))),
    }
}

fn parse_roll(text: &str) -> Option<Roll> {
    let (range, value) = text.split_once(':')?;
    let (low, high) = range.split_once("..")?;
    Some(Roll {
        low: low.trim().parse().ok()?,
        high: high.trim().parse().ok()?,
        value: value.trim().parse().ok()?,
    })
}

/// What comes after some output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Followed {
    ByMark,
    ByNothing,
}

/// Writes a marked transcript.
#[derive(Debug, Default)]
pub(super) struct Writer {
    written: String,
    /// Output since the last mark. How it is escaped depends on whether a mark follows.
    pending: String,
    has_marks: bool,
}

impl Writer {
    pub fn print(&mut self, text: &str) {
        self.pending += text;
    }

    pub fn len(&self) -> usize {
        self.written.len() + self.pending.len()
    }

    pub fn typed(&mut self, line: &str) {
        let mut escaped = String::new();
        for (at, c) in line.char_indices() {
            match c {
                '\0' => escaped += "\\␀",
                '#' if at > 0 => escaped.push(c),
                _ if ESCAPED.contains(&c) => escaped.extend(['\\', c]),
                _ => escaped.push(c),
            }
        }
        self.mark(&escaped);
        self.written.push('\n');
    }

    pub fn draw(&mut self, Roll { low, high, value }: Roll) {
        self.flush(Followed::ByMark);
        let at_line_start = |text: &str| text.is_empty() || text.ends_with('\n');
        let is_at_start = at_line_start(&self.written);
        // After only spaces, the directive would look alone on its line and take the line with it.
        if !is_at_start
            && at_line_start(
                self.written.trim_end_matches(|c: char| c.is_whitespace() && c != '\n'),
            )
            && let Some(blank) = self.written.pop()
        {
            self.character(blank);
        }
        self.mark(&format!("#sorteio {low}..{high}: {value}"));
        if is_at_start {
            self.written.push('\n');
        }
    }

    pub fn finish(mut self) -> String {
        self.flush(Followed::ByNothing);
        // With no mark at all it would be taken for a plain transcript, and a leading `%PDF` for a PDF.
        let needs_header = !self.has_marks || binary_kind(self.written.as_bytes()).is_some();
        if needs_header {
            format!("{{{{#formato {FORMAT}}}}}\n{}", self.written)
        } else {
            self.written
        }
    }

    fn mark(&mut self, inside: &str) {
        self.flush(Followed::ByMark);
        self.written.extend(["{{", inside, "}}"]);
        self.has_marks = true;
    }

    fn character(&mut self, c: char) {
        self.written += &format!("{{{{#caractere {}}}}}", u32::from(c));
    }

    /// Writes the pending output. Braces and backslashes just before a mark would be read as part of it.
    fn flush(&mut self, followed: Followed) {
        let pending = std::mem::take(&mut self.pending);
        let is_awkward = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || c == '\u{feff}';
        for piece in pending.split_inclusive(is_awkward) {
            let has_mark_after = followed == Followed::ByMark || piece.ends_with(is_awkward);
            let plain = if has_mark_after {
                piece.trim_end_matches(is_awkward).trim_end_matches(['\\', '{'])
            } else {
                piece
            };
            self.written += &plain.replace("{{", "\\{{");
            for c in piece[plain.len()..].chars() {
                self.character(c);
            }
        }
    }
}
