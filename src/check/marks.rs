//! The marks of a transcript: reading them, and writing them so that any run reads back the same.
//!
//! `{{…}}` is a typed line, `{{#…}}` a directive and `\{{` a literal `{{`.

use super::case::{Case, CaseError, Form, Roll, Typed};
use crate::source::{clip, fold};

const FORMAT: u32 = 1;
/// Inside a typed line, a backslash before one of these makes it plain.
const ESCAPED: [char; 4] = ['\\', '{', '}', '#'];

pub(super) fn parse(name: &str, transcript: &str) -> Result<Case, CaseError> {
    let (text, file_lines, typed) = (String::new(), vec![1], Vec::new());
    let mut case = Case {
        name: name.to_owned(),
        form: Form::Plain,
        text,
        file_lines,
        typed,
        draws: None,
        needed_draws: 0,
    };
    for (number, line) in (1..).zip(transcript.split_inclusive('\n')) {
        read_line(&mut case, line, number)
            .map_err(|message| CaseError::at(name, number, message))?;
    }
    Ok(case)
}

fn read_line(case: &mut Case, line: &str, number: usize) -> Result<(), String> {
    let end_line = |case: &mut Case, next: usize| {
        case.text.push('\n');
        case.file_lines.push(next);
    };
    let (mut rest, mut has_ending) = (line.trim_end_matches('\n'), line.ends_with('\n'));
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
        match inside.strip_prefix('#').map(|directive| directive_in(directive, case)).transpose()? {
            Some(None) if is_alone => {
                case.file_lines.pop();
                case.file_lines.push(number + 1);
                return Ok(());
            }
            Some(character) => case.text.extend(before.chars().chain(character)),
            None => {
                case.text += before;
                case.typed.push(Typed { at: case.text.len(), line: typed_line(inside) });
                // The line's own ending is this Enter.
                let is_last = rest.trim().is_empty();
                end_line(case, number + usize::from(is_last));
                (rest, has_ending) = if is_last { ("", false) } else { (rest, has_ending) };
            }
        }
    }
    case.text += rest;
    if has_ending {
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
fn directive_in(directive: &str, case: &mut Case) -> Result<Option<char>, String> {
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
        "caractere" => argument.trim().parse().ok().and_then(char::from_u32).map(Some).ok_or_else(|| "nenhum caractere tem esse código.".into()),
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
        let needs_escape = |at: usize, c: char| ESCAPED.contains(&c) && (c != '#' || at == 0);
        let escaped = line.char_indices().map(|(at, c)| match c {
            '\0' => "\\␀".to_owned(),
            _ if needs_escape(at, c) => format!("\\{c}"),
            _ => c.to_string(),
        });
        self.mark(&escaped.collect::<String>());
        self.written.push('\n');
    }

    pub fn draw(&mut self, Roll { low, high, value }: Roll) {
        self.flush(true);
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
        self.written += if is_at_start { "\n" } else { "" };
    }

    pub fn finish(mut self) -> String {
        self.flush(false);
        // With no mark at all it would be taken for a plain transcript, and a leading `%PDF` for a PDF.
        let needs_header =
            !self.has_marks || crate::source::binary_kind(self.written.as_bytes()).is_some();
        if needs_header {
            format!("{{{{#formato {FORMAT}}}}}\n{}", self.written)
        } else {
            self.written
        }
    }

    fn mark(&mut self, inside: &str) {
        self.flush(true);
        self.written.extend(["{{", inside, "}}"]);
        self.has_marks = true;
    }

    fn character(&mut self, c: char) {
        self.written += &format!("{{{{#caractere {}}}}}", u32::from(c));
    }

    /// Writes the pending output. Braces and backslashes just before a mark would be read as part of it.
    fn flush(&mut self, before_mark: bool) {
        let pending = std::mem::take(&mut self.pending);
        let is_awkward = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || c == '\u{feff}';
        for piece in pending.split_inclusive(is_awkward) {
            let has_mark_after = before_mark || piece.ends_with(is_awkward);
            let plain = if has_mark_after {
                piece.trim_end_matches(is_awkward).trim_end_matches(['\\', '{'])
            } else {
                piece
            };
            self.written += &plain.replace("{{", "\\{{");
            piece[plain.len()..].chars().for_each(|c| self.character(c));
        }
    }
}
