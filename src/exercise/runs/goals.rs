//! What the cases should reach between them: every line, both sides of every boundary, and the ends
//! of every range.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::exercise::Settings;
use crate::exercise::domain::Domain;
use crate::portuguese::list;
use crate::program::Program;
use crate::runtime::Value;
use crate::source::{Span, clip};
use crate::tree::{ExprId, LineId, StatementKind, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::exercise) enum Goal {
    Line(LineId),
    /// A comparison, with its sides this far apart.
    Sides {
        comparison: ExprId,
        gap: Gap,
    },
    /// A condition went this way while an index variable in it held this small value.
    /// It tells the rows of a board apart, which a solution with loops treats alike and an answer may not.
    Index {
        index: ExprId,
        value: i64,
        holds: bool,
    },
    /// An input took an end of its range, or an item of its list.
    Input {
        input: usize,
        value: i64,
    },
    /// An input was read several times, always from the quarter of its range at this end.
    /// It exposes a search for the largest value that starts from zero.
    OneSided {
        input: usize,
        end: RangeEnd,
    },
    /// A draw on this line took an end of its range.
    Draw {
        line: LineId,
        end: RangeEnd,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::exercise) enum RangeEnd {
    Low,
    High,
}

/// A goal, reached by a run with a certain last line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::exercise) struct Target {
    /// The goal's kind, then its place in the text. The seeded search picks targets in this order,
    /// so the cases don't depend on how the tree numbers its nodes.
    order: (u8, Span),
    pub goal: Goal,
    /// The number of that last line.
    pub last_line: usize,
}

impl Target {
    pub fn new(tree: &Tree, goal: Goal, last_line: usize) -> Self {
        let order = match goal {
            Goal::Line(line) => (0, tree.span_of_line(line)),
            Goal::Sides { comparison, .. } => {
                (1, tree.as_binary(comparison).map_or(Span::default(), |binary| binary.op_span))
            }
            Goal::Index { index, .. } => (2, tree[index].span),
            Goal::Input { .. } | Goal::OneSided { .. } => (3, Span::default()),
            Goal::Draw { line, .. } => (4, tree.span_of_line(line)),
        };
        Self { order, goal, last_line }
    }
}

/// How far apart the sides of a comparison are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::exercise) enum Gap {
    Equal,
    /// For values that have no distance.
    Unequal,
    /// By up to 0.1.
    Hair(Larger),
    /// By up to 1.
    One(Larger),
    Far(Larger),
}

/// Which side of a comparison is the larger.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::exercise) enum Larger {
    Right,
    Left,
}

impl Gap {
    pub fn between(left: &Value, right: &Value) -> Self {
        let Some(difference) = distance(left, right) else {
            return if left.equals(right) { Self::Equal } else { Self::Unequal };
        };
        let larger = if difference > 0.0 { Larger::Left } else { Larger::Right };
        match difference.abs() {
            0.0 => Self::Equal,
            ..0.100_001 => Self::Hair(larger),
            ..1.000_001 => Self::One(larger),
            _ => Self::Far(larger),
        }
    }
}

/// The left side less the right, for two numbers or two characters.
pub(in crate::exercise) fn distance(left: &Value, right: &Value) -> Option<f64> {
    if let (Some(left), Some(right)) = (left.to_real(), right.to_real()) {
        return Some(left - right);
    }
    let code = |c: char| f64::from(u32::from(c));
    Some(code(left.to_char()?) - code(right.to_char()?))
}

/// The variables that stand as indexes in a condition, each with that condition's line.
pub(in crate::exercise) fn index_variables(tree: &Tree) -> HashMap<ExprId, LineId> {
    let mut found = HashMap::new();
    for line in tree.all_statements().into_iter().flat_map(|statement| tree.lines_of(statement)) {
        let Some(condition) = tree.condition_of(line) else { continue };
        for place in tree.places_in_expr(condition) {
            for &index in &tree[place].indexes {
                if tree.as_variable(index).is_some() {
                    found.insert(index, line);
                }
            }
        }
    }
    found
}

/// A sentence for each thing that no run reached. `orderable` has the comparisons that were seen between numbers.
pub(in crate::exercise) fn unreached(
    solution: &Program,
    settings: &Settings,
    reached: &HashSet<Goal>,
    orderable: &HashSet<ExprId>,
) -> Vec<String> {
    let tree = &solution.tree;
    let mut missed = BTreeSet::new();
    for id in tree.all_statements() {
        let statement = &tree[id];
        if !statement.span.is_in_own_file() {
            continue;
        }
        // A `repita` does nothing on its own first line.
        let is_repeat = matches!(statement.kind, StatementKind::Repeat { .. });
        if !is_repeat && !reached.contains(&Goal::Line(LineId::first_of(id))) {
            missed.insert((statement.span, "nunca foi executado".to_owned()));
            continue;
        }
        for expr in tree.exprs_in_statement(id) {
            if tree.as_comparison(expr).is_some()
                && let Some(lacking) = lacking_gaps(expr, reached, orderable)
            {
                missed.insert((tree[expr].span, format!("nunca foi testado {lacking}")));
            }
        }
    }

    let file = &solution.sources.own;
    let mut sentences = Vec::new();
    for (span, what) in missed {
        sentences.push(format!(
            "linha {}: `{}` {what}",
            file.line_number(span),
            clip(file.slice(span), 50)
        ));
    }
    sentences.extend(unused_input_values(settings, reached));
    sentences
}

/// The ways in which a comparison's sides never stood, as a list.
fn lacking_gaps(
    comparison: ExprId,
    reached: &HashSet<Goal>,
    orderable: &HashSet<ExprId>,
) -> Option<String> {
    let lacks =
        |gaps: &[Gap]| gaps.iter().all(|&gap| !reached.contains(&Goal::Sides { comparison, gap }));
    let mut lacking = Vec::new();
    if lacks(&[Gap::Equal]) {
        lacking.push("com os dois lados iguais");
    }
    if orderable.contains(&comparison) {
        if lacks(&[Gap::One(Larger::Right), Gap::Hair(Larger::Right)]) {
            lacking.push("com o lado esquerdo só um pouco menor");
        }
        if lacks(&[Gap::One(Larger::Left), Gap::Hair(Larger::Left)]) {
            lacking.push("com o lado esquerdo só um pouco maior");
        }
        if lacks(&[Gap::Far(Larger::Left), Gap::Far(Larger::Right)]) {
            lacking.push("com os lados bem diferentes");
        }
    }
    if lacking.is_empty() { None } else { Some(list(lacking, "nem")) }
}

/// A sentence for each end of a range, and each item of a list, that no run typed.
pub(in crate::exercise) fn unused_input_values(
    settings: &Settings,
    reached: &HashSet<Goal>,
) -> Vec<String> {
    let mut sentences = Vec::new();
    for (input, setting) in settings.inputs.iter().enumerate() {
        let (low, high) = setting.domain.bounds();
        let wanted = match setting.domain {
            Domain::List(_) => (low..=high).collect(),
            Domain::Range { .. } => vec![low, high],
        };
        for value in wanted {
            if !reached.contains(&Goal::Input { input, value }) {
                let (name, spelt) = (&setting.variable.value, setting.domain.spell(value));
                sentences.push(format!("entrada `{name}`: o valor {spelt} nunca foi usado"));
            }
        }
    }
    sentences
}
