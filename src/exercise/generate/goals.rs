//! What the cases should reach between them.

use std::collections::{BTreeSet, HashSet};

use crate::exercise::Settings;
use crate::exercise::domain::Domain;
use crate::portuguese::list;
use crate::program::Program;
use crate::runtime::Value;
use crate::source::{Span, clip};
use crate::syntax::ast::{BinaryOp, ExprKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Goal {
    Line(Span),
    /// The comparison at this operator, with its sides this far apart.
    Sides(Span, Gap),
    /// A condition went this way with the index variable at the span holding this small value.
    /// It tells the rows of a board apart, which a solution with loops treats alike and an answer may not.
    Index(Span, i64, bool),
    /// The input with this number took this value: an end of its range, or an item of its list.
    Input(usize, i64),
    /// This input was read several times, always from the top quarter of its range, or always from the bottom one.
    /// It exposes a search for the largest value that starts from zero.
    OneSided(usize, bool),
    /// The draw at this line took this value, an end of its range.
    Draw(Span, bool),
}

/// The left side less the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Gap {
    Equal,
    /// For values that have no distance.
    Unequal,
    /// Whether the left is larger. For reals: up to 0.1, up to 1, and more.
    Hair(bool),
    One(bool),
    Far(bool),
}

impl Gap {
    pub fn between(left: &Value, right: &Value) -> Self {
        let Some(difference) = distance(left, right) else {
            return if left.equals(right) { Self::Equal } else { Self::Unequal };
        };
        match difference.abs() {
            0.0 => Self::Equal,
            ..0.100_001 => Self::Hair(difference > 0.0),
            ..1.000_001 => Self::One(difference > 0.0),
            _ => Self::Far(difference > 0.0),
        }
    }
}

pub(super) fn distance(left: &Value, right: &Value) -> Option<f64> {
    let code = |value: &Value| value.to_char().map(|c| f64::from(u32::from(c)));
    left.to_real()
        .zip(right.to_real())
        .or_else(|| code(left).zip(code(right)))
        .map(|(left, right)| left - right)
}

pub(super) fn input_goals(at: usize, domain: &Domain) -> Vec<Goal> {
    let (low, high) = domain.bounds();
    match domain {
        Domain::List(_) => (low..=high).map(|item| Goal::Input(at, item)).collect(),
        Domain::Range { .. } => vec![Goal::Input(at, low), Goal::Input(at, high)],
    }
}

/// The variables that stand as indexes in a condition.
pub(super) fn index_variables(solution: &Program) -> HashSet<Span> {
    let mut spans = HashSet::new();
    solution.syntax.walk(&mut |statement| {
        statement.walk_expressions(&mut |expr| match &expr.kind {
            ExprKind::Place(place) if !statement.blocks().is_empty() => {
                spans.extend(
                    place
                        .indexes
                        .iter()
                        .filter(|index| index.as_variable().is_some())
                        .map(|index| index.span),
                );
            }
            _ => {}
        });
    });
    spans
}

/// A line for each thing that no run reached. `orderable` has the comparisons that were seen between numbers.
pub(super) fn unreached(
    solution: &Program,
    settings: &Settings,
    reached: &HashSet<Goal>,
    orderable: &HashSet<Span>,
) -> Vec<String> {
    let source = &solution.sources;
    let mut missed = BTreeSet::new();
    solution.syntax.walk(&mut |statement| {
        let mut miss = |span: Span, what: &str| {
            let text = format!(
                "linha {}: `{}` {what}",
                source.line_number(span),
                clip(source.slice(span), 50)
            );
            missed.extend(span.is_in_own_file().then_some((span, text)));
        };
        let is_repeat = matches!(statement.kind, crate::syntax::ast::StatementKind::Repeat { .. });
        if !is_repeat && !reached.contains(&Goal::Line(statement.span)) {
            return miss(statement.span, "nunca foi executado");
        }
        statement.walk_expressions(&mut |expr| {
            let ExprKind::Binary(binary) = &expr.kind else { return };
            let has = |gap| reached.contains(&Goal::Sides(binary.op_span, gap));
            let near = |larger| has(Gap::One(larger)) || has(Gap::Hair(larger));
            let mut wanted = vec![(has(Gap::Equal), "iguais")];
            if orderable.contains(&binary.op_span) {
                let is_far = has(Gap::Far(true)) || has(Gap::Far(false));
                wanted.extend([
                    (near(false), "o esquerdo logo abaixo"),
                    (near(true), "o esquerdo logo acima"),
                    (is_far, "distantes"),
                ]);
            }
            let lacking: Vec<&str> =
                wanted.into_iter().filter(|gap| !gap.0).map(|gap| gap.1).collect();
            if matches!(binary.op, BinaryOp::Comparison(_)) && !lacking.is_empty() {
                miss(expr.span, &format!("nunca teve os lados assim: {}", list(lacking, "e")));
            }
        });
    });
    let inputs = settings.inputs.iter().enumerate().flat_map(|(at, (name, domain))| {
        input_goals(at, domain).into_iter().filter(|goal| !reached.contains(goal)).filter_map(
            move |goal| match goal {
                Goal::Input(_, value) => Some(format!(
                    "entrada `{}`: o valor {} nunca foi usado",
                    name.value,
                    domain.spell(value)
                )),
                _ => None,
            },
        )
    });
    missed.into_iter().map(|(_, text)| text).chain(inputs).collect()
}
