//! The most that can be said of a line when no correction makes it parse.

use super::{FailedLine, brackets, quotes};
use crate::diagnostic::phrases::{Model, Remark};
use crate::diagnostic::{Finding, Problem};
use crate::source::printable;
use crate::syntax::lines::after_target;
use crate::syntax::token::{Kind, Word};

pub(super) fn diagnose(line: &FailedLine) -> Finding {
    let mut finding = plain_cause(line).unwrap_or_else(|| unlike_its_model(line));
    finding.notes.extend(remark(line));
    finding
}

/// A word on a habit from mathematics or from another language, if the line shows one.
fn remark(line: &FailedLine) -> Option<Remark> {
    let before_stop = line.span(line.previous()).gap_to(line.span(line.stop));
    let is_second_arrow = line.kind(line.stop) == Some(Kind::Arrow)
        && after_target(line.tokens).is_some_and(|first| first < line.stop);
    if before_stop.of(line.text).contains('{') {
        Some(Remark::BracesAreComments)
    } else if line.kind(line.previous()) == Some(Kind::Percent) {
        Some(Remark::NoPercentSign)
    } else if is_second_arrow {
        Some(Remark::OneArrowPerLine)
    } else if line.written(line.stop) == "√" {
        Some(Remark::SquareRootSign)
    } else {
        None
    }
}

fn plain_cause(line: &FailedLine) -> Option<Finding> {
    let stop = line.span(line.stop);
    if let [(Kind::Word(word @ (Word::Then | Word::Do)), span)] = line.tokens {
        return Some(Problem::WordBelowItsLine { word: word.spelling() }.error(*span));
    }
    if let Some(finding) = quotes::false_quote(line) {
        return Some(finding);
    }
    if let Some(text) = line.find(Kind::UnclosedText) {
        return Some(Problem::UnclosedText.error(line.span(text)));
    }
    if line.kind(line.stop) == Some(Kind::Unknown) {
        return Some(
            Problem::UnknownSymbol { symbol: quoted_symbol(line.written(line.stop)) }.error(stop),
        );
    }
    if line.is(0, Word::Read) && line.tokens.len() > 1 {
        return Some(Problem::ReadNeedsVariable.error(stop));
    }
    if line.kind(line.previous()).is_some_and(needs_value_after) {
        return Some(Problem::MissingValue { after: line.quoted(line.previous()) }.error(stop));
    }
    if let Some(finding) = brackets::unmatched(line) {
        return Some(finding);
    }
    if line.is(0, Word::For) && line.stop > 3 && line.find(Kind::Word(Word::To)).is_none() {
        return Some(Problem::MissingWord { word: "até" }.error(stop));
    }
    None
}

/// With its code if it isn't ASCII, as it may be invisible or look like another.
fn quoted_symbol(written: &str) -> String {
    match written.chars().next() {
        Some(c) if !c.is_ascii_graphic() => {
            format!("`{}` (U+{:04X})", printable(written), u32::from(c))
        }
        _ => format!("`{written}`"),
    }
}

fn needs_value_after(kind: Kind) -> bool {
    (kind.is_operator() && !kind.is_name())
        || matches!(kind, Kind::Arrow | Kind::Comma | Kind::Word(Word::To))
}

/// Shows a right line of the kind that this one starts as.
fn unlike_its_model(line: &FailedLine) -> Finding {
    let model = match line.kind(0) {
        Some(Kind::Word(Word::If)) => Model::If,
        Some(Kind::Word(Word::Else)) => Model::ElseIf,
        Some(Kind::Word(Word::While)) => Model::While,
        Some(Kind::Word(Word::For)) => Model::For,
        Some(Kind::Word(Word::Next)) => Model::Next,
        Some(Kind::Word(Word::Read)) => Model::Read,
        Some(Kind::Word(Word::Function)) => Model::Function,
        Some(Kind::Word(Word::Procedure)) => Model::Procedure,
        _ if line.prints() => Model::Print,
        _ if let Some(arrow) = line.find(Kind::Arrow) => {
            if arrow > 0 && line.stop <= arrow {
                return Problem::BadTarget.error(line.span(0).to(line.span(arrow - 1)));
            }
            Model::Assignment
        }
        Some(Kind::Word(Word::End)) => Model::End,
        Some(Kind::Word(Word::Program)) => Model::Program,
        Some(Kind::Word(Word::Variables)) => Model::Publics,
        _ => return Problem::NotACommand.error(line.whole()),
    };
    Problem::Malformed { model }.error(line.span(line.stop))
}
