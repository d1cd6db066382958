//! Guesses about commas and operators.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span};
use crate::syntax::token::{Kind, Word};

/// `x ← 7,5`.
pub(super) fn decimal_comma(line: &FailedLine) -> Vec<Finding> {
    let (before, comma, after) = (line.previous(), line.stop, line.stop + 1);
    let is_decimal = line.kind(before).is_some_and(Kind::is_number)
        && [comma, after].map(|at| line.kind(at)) == [Kind::Comma, Kind::Integer].map(Some)
        && line.touches_next(before)
        && line.touches_next(comma);
    if !is_decimal {
        return Vec::new();
    }
    let number = line.span(before).to(line.span(after));
    // In `1.000,50` the point only separates thousands.
    let with_point = number.of(line.text).replace('.', "").replace(',', ".");
    vec![Problem::DecimalComma.error(number).fixed_by([Edit::replace(number, with_point)])]
}

/// Two values side by side.
pub(super) fn separators(line: &FailedLine) -> Vec<Finding> {
    let (Some(left), Some(right)) = (line.kind(line.previous()), line.kind(line.stop)) else {
        return Vec::new();
    };
    let (before, stop) = (line.span(line.previous()), line.span(line.stop));
    let comma_by = |span: Span, fix: Edit| Problem::MissingComma.error(span).fixed_by([fix]);
    let comma = comma_by(stop, Edit::after(before, ","));
    let operator = |operator: &'static str| {
        let fix = Edit::replace(before.gap_to(stop), format!(" {operator} "));
        Problem::MissingOperator { operator }.error(stop).fixed_by([fix])
    };
    let has_text = left == Kind::Text || right == Kind::Text;
    let are_glued = line.touches_next(line.previous());
    let in_condition =
        [Word::If, Word::Else, Word::While, Word::To].into_iter().any(|word| line.is(0, word));

    if right == Kind::Newline {
        let joined = Edit::replace(before.gap_to(line.span(line.stop + 1)), " ");
        vec![comma, Problem::BrokenLine.error(stop).fixed_by([joined])]
    } else if left == Kind::Semicolon {
        vec![comma_by(before, Edit::replace(before, ","))]
    } else if right == Kind::Semicolon {
        vec![comma_by(stop, Edit::replace(stop, ","))]
    } else if right == Kind::Word(Word::And) {
        vec![comma_by(stop, Edit::replace(before.end_point().to(stop), ","))]
    } else if line.is(0, Word::For) && !are_glued {
        vec![comma]
    } else if has_text && in_condition {
        vec![comma, operator("=")]
    } else if has_text {
        vec![comma_by(stop, Edit::replace(before.gap_to(stop), ", ")), operator("+")]
    } else if are_glued {
        vec![operator("*"), comma]
    } else if in_condition && left.closes() && right.opens() {
        vec![operator("e")]
    } else if line.is_unknown_word(line.stop) {
        // No operator makes sense of words that the program never defines.
        vec![comma]
    } else {
        let likely = if in_condition { ["=", "<>", "<", ">"] } else { ["*", "+", "-", "/"] };
        std::iter::once(comma).chain(likely.map(operator)).collect()
    }
}

/// A symbol or keyword that the line is better without.
pub(super) fn extra(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::from_iter(colon_for_last_word(line));
    for at in [line.stop, line.previous()] {
        let is_removable = match line.kind(at) {
            Some(Kind::Comma | Kind::Colon | Kind::Semicolon) => true,
            Some(Kind::Unknown) => line.written(at) == ".",
            Some(Kind::Word(Word::Then | Word::Do | Word::Begin)) => at == line.stop && at > 0,
            Some(kind) => {
                kind.is_operator() && at == line.stop && line.kind(line.previous()) == Some(kind)
            }
            None => false,
        };
        if is_removable {
            let problem = Problem::ExtraWord { word: line.quoted(at) };
            guesses.push(problem.error(line.span(at)).fixed_by([Edit::delete(line.span(at))]));
        }
    }
    guesses
}

/// `se x > 0:`, as in Python.
fn colon_for_last_word(line: &FailedLine) -> Option<Finding> {
    if line.kind(line.stop) != Some(Kind::Colon) || line.stop + 1 < line.tokens.len() {
        return None;
    }
    let word = match line.kind(0)? {
        Kind::Word(Word::If) => "então",
        Kind::Word(Word::While | Word::For) => "faça",
        _ => return None,
    };
    let colon = line.span(line.stop);
    Some(
        Problem::MissingWord { word }
            .error(colon)
            .fixed_by([Edit::replace(colon, format!(" {word}"))]),
    )
}
