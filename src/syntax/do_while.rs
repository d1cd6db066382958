//! `repita … enquanto x < 3` and `faça … enquanto x < 3`: the loop that other languages test at its end.

use super::lines::{indent_before, logical_lines, net_depth, span_of};
use super::token::{Kind, Token, Word};
use crate::diagnostic::{Finding, Problem};
use crate::source::Edit;

/// The tokens with each such loop read as `repita … até`, and one finding for each.
pub(super) fn read_as_repeat(text: &str, tokens: &[Token]) -> (Vec<Token>, Vec<Finding>) {
    let (mut tokens, mut findings) = (tokens.to_vec(), Vec::new());
    let mut openers: Vec<Token> = Vec::new();
    for line in logical_lines(text, &tokens) {
        match line[..] {
            [opener @ (Kind::Word(Word::Repeat | Word::Do), _)] => openers.push(opener),
            [(Kind::Word(Word::To), _), ..] => _ = openers.pop(),
            [(Kind::Word(Word::While), closer), ref condition @ ..]
                if condition.last().is_some_and(|last| last.0 != Kind::Word(Word::Do))
                    && let Some((kind, opener)) = openers.pop_if(|opener| {
                        indent_before(text, opener.1) == indent_before(text, closer)
                    }) =>
            {
                let mut fix = Vec::new();
                if kind == Kind::Word(Word::Do) {
                    fix.push(Edit::replace(opener, Word::Repeat.spelling()));
                }
                let is_glued = closer.end() == span_of(condition).start();
                fix.push(Edit::replace(closer, if is_glued { "até " } else { "até" }));
                fix.extend(negation(condition));
                findings.push(Problem::WhileAtEnd.error(closer).fixed_by(fix));
                for (span, word) in [(opener, Word::Repeat), (closer, Word::To)] {
                    let at = tokens.partition_point(|token| token.1.start() < span.start());
                    tokens[at].0 = Kind::Word(word);
                }
            }
            _ => {}
        }
    }
    (tokens, findings)
}

fn negation(condition: &[Token]) -> Vec<Edit> {
    let condition = match condition {
        [rest @ .., (Kind::Semicolon, _)] if !rest.is_empty() => rest,
        whole => whole,
    };
    let is_logical = |kind: Kind| {
        matches!(kind, Kind::Word(Word::And | Word::Or | Word::Not) | Kind::AndAnd | Kind::OrOr)
    };
    let mut tests = (0..condition.len())
        .filter(|&at| condition[at].0.is_comparison() || is_logical(condition[at].0));
    // In `f(x < 3)`, the comparison is not the condition.
    let wrapping = condition.iter().take_while(|token| token.0.opens()).count();
    let is_outermost = |at: usize| net_depth(&condition[..at]).unsigned_abs() <= wrapping;
    match (tests.next(), tests.next()) {
        (Some(at), None)
            if is_outermost(at)
                && let Some(opposite) = opposite(condition[at].0) =>
        {
            vec![Edit::replace(condition[at].1, opposite)]
        }
        _ => Edit::around(span_of(condition), "não (", ")").into(),
    }
}

fn opposite(comparison: Kind) -> Option<&'static str> {
    Some(match comparison {
        Kind::Equal => "<>",
        Kind::NotEqual => "=",
        Kind::Less => ">=",
        Kind::LessOrEqual => ">",
        Kind::Greater => "<=",
        Kind::GreaterOrEqual => "<",
        _ => return None,
    })
}
