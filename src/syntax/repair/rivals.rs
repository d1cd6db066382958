//! Other corrections of the same mistake, which parse as well and mean something else.
//!
//! `(a + b / 2` can be closed after `b` or after `2`. Nothing in the line says which was meant, so
//! both are shown and neither is recommended.

use std::collections::HashSet;

use super::{FailedLine, Repairer, brackets, lines_of};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, apply_edits};
use crate::syntax::ast::{ExprForm, ExprSyntax};
use crate::syntax::grammar::Grammar;

/// Parses spent on one line's rivals.
const ATTEMPTS: usize = 40;

impl Repairer<'_> {
    /// `finding` has the first correction that made `line` parse.
    pub(super) fn with_rivals(&self, line: &FailedLine, finding: Finding) -> Finding {
        let corrected = |fix: &[Edit]| apply_edits(line.text, line.whole(), fix);
        let parses = |fix: &Vec<Edit>| self.first_failure(&corrected(fix)).is_none();
        let mut seen = HashSet::new();
        if let Problem::UnclosedBracket { .. } | Problem::StrayBracket { .. } = finding.problem {
            let rivals = brackets::other_places(line).into_iter().take(ATTEMPTS).filter(parses);
            let mut fixes: Vec<_> = std::iter::once(finding.fix.clone()).chain(rivals).collect();
            // Of fixes that mean the same the first is kept. Beside `e` and `ou`, that should be the
            // one that puts a comparison in parentheses.
            let joins = (0..line.tokens.len()).any(|at| line.joins(at));
            if joins && matches!(finding.problem, Problem::StrayBracket { .. }) {
                fixes.reverse();
            }
            fixes.retain(|fix| seen.insert(self.order_of_operations(&corrected(fix))));
            fixes.sort_by_key(|fix| fix.iter().map(|edit| edit.span).min());
            return finding.fixed_by_one_of(fixes);
        }

        if !offers_choice(&finding.problem) {
            return finding;
        }

        let chosen = corrected(&finding.fix);
        let most_unknown = self.unknown_words(&chosen);
        seen.insert(chosen);
        let alike = line.guesses().into_iter().filter(|guess| is_alike(guess, &finding));
        let mut other_fixes: Vec<_> = alike.take(ATTEMPTS).map(|guess| guess.fix).collect();
        other_fixes.retain(|fix| {
            let text = corrected(fix);
            self.unknown_words(&text) <= most_unknown && seen.insert(text) && parses(fix)
        });
        Finding { other_fixes, ..finding }
    }

    fn unknown_words(&self, text: &str) -> usize {
        let names = lines_of(text).into_iter().flatten().filter(|token| token.0.is_name());
        names.filter(|token| !self.vocabulary.knows(token.1.of(text))).count()
    }

    /// The same for two lines that differ only in parentheses that change nothing.
    fn order_of_operations(&self, text: &str) -> String {
        let lines = lines_of(text);
        let grammar = Grammar::new(text);
        let mut order = String::new();
        for tokens in &lines {
            for expr in grammar.read(tokens, self.context).kind.exprs() {
                push_outline(expr, &mut order);
            }
        }
        order
    }
}

fn offers_choice(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::MissingOperator { .. } | Problem::MisspeltKeyword { .. } | Problem::UnclosedText
    )
}

fn is_alike(guess: &Finding, chosen: &Finding) -> bool {
    guess.problem.shares_lesson_with(&chosen.problem) && guess.span == chosen.span
}

/// The expression's shape, as nested brackets.
fn push_outline(expr: &ExprSyntax, outline: &mut String) {
    let parts: Vec<&ExprSyntax> = match &expr.kind {
        ExprForm::Parenthesised(inner) => return push_outline(inner, outline),
        ExprForm::Vector(items) => items.iter().collect(),
        ExprForm::Place(place) => place.indexes.iter().collect(),
        ExprForm::Index(base, indexes) => std::iter::once(&**base).chain(indexes).collect(),
        ExprForm::Call(call) => call.arguments.iter().collect(),
        ExprForm::Unary(_, operand) => vec![operand],
        ExprForm::Binary(binary) => vec![&binary.left, &binary.right],
        _ => Vec::new(),
    };
    outline.push('(');
    for part in parts {
        push_outline(part, outline);
    }
    outline.push(')');
}
