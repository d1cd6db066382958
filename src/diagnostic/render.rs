//! Draws a diagnostic. ariadne draws the excerpt; the words around it are ours, as its own are English.

use std::collections::BTreeMap;
use std::ops::Range;

use ariadne::{Color, Config, Label, Report, ReportKind};

use super::{Diagnostic, Severity};
use crate::source::{Source, Span, clip, composed, printable, printable_char, unix_lines};

/// Characters of a long line that are shown on each side of the mistake.
const CONTEXT: usize = 70;
const CORRECTED_LINES: usize = 8;

impl Diagnostic {
    pub(crate) fn render(&self, colour: bool) -> String {
        let finding = &self.finding;
        let wording = finding.problem.wording();
        let (kind, ansi, tint) = match finding.severity {
            Severity::Error => ("Erro", "1;31", Color::Red),
            Severity::Warning => ("Aviso", "1;33", Color::Yellow),
        };
        let paint = |ansi: &str, text: &str| {
            if colour { format!("\x1b[{ansi}m{text}\x1b[0m") } else { text.into() }
        };

        let title = paint(ansi, &format!("{kind} {}:", self.code()));
        let mut out = format!("{title} {}\n", paint("1", &printable(&wording.message)));
        match finding.span {
            Some(span) => {
                let related = finding
                    .related
                    .iter()
                    .map(|(span, label)| (*span, label.to_string(), Color::Cyan));
                let labels: Vec<_> =
                    [(span, wording.label, tint)].into_iter().chain(related).collect();
                out += &excerpt(&self.source, &labels, colour);
            }
            None => out += &format!("  Arquivo: {}\n", printable(self.source.name())),
        }
        for note in &finding.notes {
            out += &format!("  {}\n", printable(&clip(&note.to_string(), 5 * CONTEXT)));
        }
        out += &format!("  {} {}\n", paint("1", "O que fazer:"), printable(&wording.help));
        if let Some(lines) =
            self.corrected_lines().map(|lines| dedented(&lines)).filter(|lines| !lines.is_empty())
        {
            out += &format!("  {}\n", paint("1", "Fica assim:"));
            for line in lines {
                out += &format!("      {}\n", paint("32", &line));
            }
        }
        out + &paint("2", &format!("  Para saber mais: peteqs explicar {}", self.code())) + "\n"
    }
}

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
fn excerpt(source: &Source, labels: &[(Span, String, Color)], colour: bool) -> String {
    let position = source.position(labels[0].0.start());
    let mut by_line: BTreeMap<usize, Vec<&(Span, String, Color)>> = BTreeMap::new();
    for label in
        labels.iter().filter(|label| source.position(label.0.start()).file == position.file)
    {
        by_line.entry(source.line_number(label.0)).or_default().push(label);
    }

    // ariadne sees only the labelled lines, cleaned and cut, each at its own line number.
    let (mut shown, mut shown_chars, mut last_line) = (String::new(), 0, 1);
    let mut drawn = Vec::new();
    for (line, labels) in by_line {
        shown += &"\n".repeat(line - last_line);
        shown_chars += line - last_line;
        last_line = line;
        let view = LineView::around(source, labels[0].0);
        for (span, text, tint) in labels {
            let columns = view.columns(*span);
            let range = shown_chars + columns.start..shown_chars + columns.end;
            drawn.push(
                Label::new(range)
                    .with_message(printable(&clip(text, 2 * CONTEXT)))
                    .with_color(*tint),
            );
        }
        shown += &view.text;
        shown_chars += view.text.chars().count();
    }

    let report =
        Report::build(ReportKind::Error, 0..0).with_config(Config::new().with_color(colour));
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
        let line = source.line_span(source.line_index(focus.start()));
        let at = focus.start().min(line.end());
        let before = source.slice(Span::new(line.start(), at)).chars().rev().take(CONTEXT);
        let start = at - before.map(char::len_utf8).sum::<usize>();
        let rest = source.slice(Span::new(start, line.end())).chars().take(2 * CONTEXT);
        let window = Span::new(start, start + rest.map(char::len_utf8).sum::<usize>());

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

    fn columns(&self, span: Span) -> Range<usize> {
        let column = |offset: usize| {
            let before = Span::new(self.window.start(), offset.min(self.window.end()));
            composed(self.source.slice(before)).chars().count() + usize::from(self.cut_at_start)
        };
        let start = column(span.start());
        start..column(span.end()).max(start + 1)
    }
}
