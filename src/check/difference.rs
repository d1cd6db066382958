//! Words what was due and what came in its place.

use super::Mode;
use super::case::line_around;
use super::expected::{Atom, Expected, Item};
use super::scan::essence;
use super::values::Remark;
use crate::source::{clip, printable, printable_char};

pub(super) const LINE_WIDTH: usize = 160;

pub(super) struct Difference {
    pub expected: Option<String>,
    pub printed: Option<String>,
    /// Both in one sentence.
    pub symptom: String,
    /// The same for the same mistake in other words.
    pub signature: String,
}

impl Difference {
    /// When all there is to say is the `kind` of failure.
    pub fn general(kind: &str) -> Self {
        Self { expected: None, printed: None, symptom: kind.to_owned(), signature: kind.to_owned() }
    }

    /// `next` is the first atom that was not matched, and `printed` the line that failed to.
    pub fn of_lines(
        kind: &str,
        next: Option<&Atom>,
        expected: &Expected,
        printed: Option<String>,
    ) -> Self {
        let due = next.map(|atom| expected.case.line_at(atom.range.start));
        let due = due.map(|(line, number)| (visible(line, expected.rules.mode), number));
        let symptom = match (&due, &printed) {
            (Some((due, _)), Some(printed)) if !due.is_empty() => {
                format!("imprimiu «{}» em vez de «{}»", printed.trim(), due.trim())
            }
            _ => kind.to_owned(),
        };
        Self {
            expected: Some(match due {
                Some((line, _))
                    if line.is_empty()
                        && next.is_some_and(|atom| matches!(atom.item, Item::Input)) =>
                {
                    "ler um valor".to_owned()
                }
                Some((line, Some(number))) => format!("«{line}» (linha {number} do caso)"),
                Some((line, None)) => format!("«{line}»"),
                None => "nada mais".to_owned(),
            }),
            printed: printed.map(|line| format!("«{line}»")),
            signature: essence(&symptom),
            symptom,
        }
    }

    /// `printed` is the line that the remark is about.
    pub fn of_results(remark: &Remark, expected: &Expected, printed: Option<String>) -> Self {
        let text =
            expected.case.model.as_ref().map_or(&expected.case.text, |model| &model.screen.text);
        let due = remark.wanted.as_ref().map(|(value, at)| {
            in_line(value, &visible(&text[line_around(text, *at)], Mode::Values))
        });
        Self {
            expected: due,
            printed: printed.map(|line| match &remark.printed {
                Some(value) => in_line(value, &line),
                None => format!("«{}»", line.trim()),
            }),
            symptom: remark.reason.strip_prefix("o programa ").unwrap_or(&remark.reason).to_owned(),
            signature: remark.signature.clone(),
        }
    }
}

/// `7.5, em «Média: 7.5»`, or just the value if it is all that its line says.
fn in_line(value: &str, line: &str) -> String {
    let (value, line) = (printable(value), line.trim());
    if value.trim_matches(['«', '»']) == line { value } else { format!("{value}, em «{line}»") }
}

/// Names the characters that can't be seen and, where spaces count, shows those too.
pub(super) fn visible(line: &str, mode: Mode) -> String {
    let spaces_count = matches!(mode, Mode::Exact | Mode::Drawing);
    let shown = |c: char| match c {
        ' ' if spaces_count => "·".to_owned(),
        '\t' if spaces_count => "→".to_owned(),
        ' ' | '\t' => " ".to_owned(),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            format!("<U+{:04X}>", u32::from(c))
        }
        _ if c.is_whitespace() || printable_char(c) != c => format!("<U+{:04X}>", u32::from(c)),
        _ => c.to_string(),
    };
    clip(line, LINE_WIDTH).chars().map(shown).collect()
}
