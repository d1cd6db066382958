//! Draws a diagnostic. ariadne draws the excerpt; the words around it are ours, as its own are English.

use std::collections::BTreeMap;
use std::ops::Range;

use ariadne::{Color, Config, Label, Report, ReportKind};

use super::{Diagnostic, Severity};
use crate::source::{
    Edit, FrontEnd, Source, Span, clip, composed, printable, printable_char, unix_lines,
};

/// Characters of a long line that are shown on each side of the mistake.
const CONTEXT: usize = 70;
const CORRECTED_LINES: usize = 8;
const NEAR_LINES: usize = 2;
const FIXES_SHOWN: usize = 4;

/// Whether a report may use the terminal's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Styling {
    Plain,
    Coloured,
}

const BOLD: &str = "1";
const FAINT: &str = "2";
const GREEN: &str = "32";
pub(crate) const BOLD_RED: &str = "1;31";
const BOLD_YELLOW: &str = "1;33";

impl Styling {
    /// `style` is an ANSI parameter, such as [`BOLD_RED`].
    pub fn paint(self, style: &str, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Coloured => format!("\x1b[{style}m{text}\x1b[0m"),
        }
    }
}

/// A span to underline, and what to write under it.
struct Underline {
    span: Span,
    text: String,
    colour: Color,
}

impl Diagnostic {
    pub(crate) fn render(&self, styling: Styling) -> String {
        let finding = &self.finding;
        let wording = self.wording();
        let (kind, style, colour) = match finding.severity {
            Severity::Error => ("Erro", BOLD_RED, Color::Red),
            Severity::Warning => ("Aviso", BOLD_YELLOW, Color::Yellow),
        };

        let title = styling.paint(style, &format!("{kind} {}:", self.code()));
        let mut out = format!("{title} {}\n", styling.paint(BOLD, &printable(&wording.message)));
        match finding.span {
            Some(span) => {
                let mut underlines = vec![Underline { span, text: wording.label, colour }];
                for (other, label) in &finding.related {
                    if other.file() == span.file() {
                        let text = label.to_string();
                        underlines.push(Underline { span: *other, text, colour: Color::Cyan });
                    }
                }
                out += &excerpt(self.sources.file(span), &underlines, styling);
            }
            None => out += &format!("  Arquivo: {}\n", printable(self.sources.own.name())),
        }
        for note in &finding.notes {
            out += &format!("  {}\n", printable(&clip(&note.to_string(), 5 * CONTEXT)));
        }
        out += &format!("  {} {}\n", styling.paint(BOLD, "O que fazer:"), printable(&wording.help));
        out += &self.corrections(styling);
        if self.sources.front_end() == FrontEnd::Page {
            return out;
        }
        let lesson = format!("  Para saber mais: peteqs explicar {}", self.code());
        out + &styling.paint(FAINT, &lesson) + "\n"
    }

    /// The likeliest fix; or all of them, when none is and they are few.
    fn corrections(&self, styling: Styling) -> String {
        let finding = &self.finding;
        let (heading, fixes) = match finding.other_fixes.len() {
            1..=FIXES_SHOWN if finding.fix.is_empty() => {
                ("Pode ser assim:", &finding.other_fixes[..])
            }
            _ => ("Fica assim:", std::slice::from_ref(&finding.fix)),
        };
        let headings = std::iter::once(heading).chain(std::iter::repeat("Ou assim:"));
        let mut out = String::new();
        for (heading, fix) in headings.zip(fixes) {
            let corrected = dedented(&self.corrected_passages(fix));
            if !corrected.is_empty() {
                out += &format!("  {}\n", styling.paint(BOLD, heading));
            }
            for line in corrected {
                out += &format!("      {}\n", styling.paint(GREEN, &line));
            }
        }
        out
    }

    /// Like `corrected_lines`, with a mark in place of each long run of lines that stay as they are.
    fn corrected_passages(&self, fix: &[Edit]) -> String {
        let mut edits = fix.to_vec();
        edits.sort_by_key(|edit| edit.span);
        let line = |span: Span| self.sources.line_number(span);
        let are_near = |a: &Edit, b: &Edit| line(b.span) <= line(a.span.end_point()) + NEAR_LINES;
        let passages = edits.chunk_by(are_near).take(CORRECTED_LINES);
        let mut out = String::new();
        for passage in passages.filter_map(|passage| self.corrected_lines(passage)) {
            if !out.is_empty() {
                let indentation = &passage[..passage.len() - passage.trim_start().len()];
                out += &format!("\n{indentation}…\n");
            }
            out += &passage;
        }
        out
    }
}

/// The first lines of `text` that aren't blank, without the indentation that they share.
fn dedented(text: &str) -> Vec<String> {
    let text = unix_lines(&composed(text)).replace('\t', "    ");
    let lines: Vec<String> =
        text.lines().map(printable).filter(|line| !line.trim().is_empty()).collect();
    let margin =
        lines.iter().map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    lines
        .iter()
        .take(CORRECTED_LINES)
        .map(|line| clip(line[margin..].trim_end(), 2 * CONTEXT))
        .collect()
}

/// The labelled lines under a `file:line:column` heading that points at the first label.
fn excerpt(source: &Source, underlines: &[Underline], styling: Styling) -> String {
    let position = source.position(underlines[0].span);
    let mut by_line: BTreeMap<usize, Vec<&Underline>> = BTreeMap::new();
    for underline in underlines {
        by_line.entry(source.line_number(underline.span)).or_default().push(underline);
    }

    // ariadne sees only the labelled lines, cleaned and cut, each at its own line number.
    let (mut shown, mut shown_chars, mut last_line) = (String::new(), 0, 1);
    let mut drawn = Vec::new();
    for (line, underlines) in by_line {
        shown += &"\n".repeat(line - last_line);
        shown_chars += line - last_line;
        last_line = line;
        let view = LineView::around(source, underlines[0].span);
        for Underline { span, text, colour } in underlines {
            let columns = view.columns(*span);
            let range = shown_chars + columns.start..shown_chars + columns.end;
            drawn.push(
                Label::new(range)
                    .with_message(printable(&clip(text, 2 * CONTEXT)))
                    .with_color(*colour),
            );
        }
        shown += &view.text;
        shown_chars += view.text.chars().count();
    }

    let report = Report::build(ReportKind::Error, 0..0)
        .with_config(Config::new().with_color(styling == Styling::Coloured));
    let cache = ariadne::Source::from(shown);
    let mut bytes = Vec::new();
    // Writing to memory can't fail.
    report.with_labels(drawn).finish().write(cache, &mut bytes).ok();

    let margin = " ".repeat(last_line.to_string().len() + 2);
    let mut out =
        format!("{margin}╭─ {}:{}:{}\n", printable(position.file), position.line, position.column);
    for line in String::from_utf8_lossy(&bytes).lines().skip(2) {
        out += line.trim_end();
        out.push('\n');
    }
    out
}

/// The part of a line that is shown.
struct LineView<'s> {
    source: &'s Source,
    window: Span,
    cut_at_start: bool,
    text: String,
}

impl<'s> LineView<'s> {
    fn around(source: &'s Source, focus: Span) -> Self {
        let line = source.line_of(focus);
        let at = focus.start().min(line.end());
        let before = source.slice(line.with_range(line.start()..at)).chars().rev().take(CONTEXT);
        let start = at - before.map(char::len_utf8).sum::<usize>();
        let rest = source.slice(line.with_range(start..line.end())).chars().take(2 * CONTEXT);
        let window = line.with_range(start..start + rest.map(char::len_utf8).sum::<usize>());

        let cut_at_start = window.start() > line.start();
        let mut text = String::from(if cut_at_start { "…" } else { "" });
        text.extend(
            composed(source.slice(window))
                .chars()
                .map(|c| if c == '\t' { c } else { printable_char(c) }),
        );
        // The closing space gives something to underline when the mistake is what the line lacks.
        text += if window.end() < line.end() { "… " } else { " " };
        Self { source, window, cut_at_start, text }
    }

    /// Where `span` is in the shown text, in characters. It is never empty.
    fn columns(&self, span: Span) -> Range<usize> {
        let column = |offset: usize| {
            let before = self.window.with_range(self.window.start()..offset.min(self.window.end()));
            composed(self.source.slice(before)).chars().count() + usize::from(self.cut_at_start)
        };
        let start = column(span.start());
        start..column(span.end()).max(start + 1)
    }
}
