//! What the rest of a program says that its variables are for.

use std::collections::{HashMap, HashSet};

use super::{is, is_short};
use crate::analysis::Subject;
use crate::diagnostic::phrases::Quotient;
use crate::source::fold;
use crate::tree::{Arithmetic, Binary, ExprId, ExprKind, PlaceId, StatementKind, Tree, VariableId};

const PERCENTAGE_WORDS: [&str; 4] = ["percent", "porcent", "perc_", "pct"];

#[derive(Default)]
pub(super) struct Roles {
    /// Used as indexes, as bounds of a `para`, or with `mod`.
    pub whole: HashSet<VariableId>,
    /// Calculated with or handed on, and not just shown.
    pub used_further: HashSet<VariableId>,
    /// As in `s ← s + x`.
    pub totals: HashSet<VariableId>,
    /// Printed under a label that says what they are.
    pub labelled: HashMap<VariableId, Quotient>,
    /// Each variable that goes into another's value, with that other.
    pub feeds: HashSet<(VariableId, VariableId)>,
    /// Each `x mod y`, as the folded texts of its sides.
    remainders: HashSet<[String; 2]>,
}

impl Roles {
    pub fn of(subject: Subject) -> Self {
        let tree = subject.tree;
        let mut roles = Self::default();
        for id in tree.all_statements() {
            let mut whole: Vec<ExprId> = Vec::new();
            for place in tree.places_in_statement(id).iter().chain(tree[id].targets()) {
                whole.extend(&tree[*place].indexes);
            }
            for binary in
                tree.exprs_in_statement(id).into_iter().filter_map(|expr| tree.as_binary(expr))
            {
                let sides = [binary.left, binary.right];
                if is(binary, Arithmetic::Mod) && sides.iter().all(|&side| is_short(tree, side)) {
                    whole
                        .extend(sides.into_iter().filter(|&side| tree.as_variable(side).is_some()));
                    roles.remainders.insert(sides_of(subject, binary));
                }
            }
            match &tree[id].kind {
                StatementKind::For { .. } => whole.extend(tree.outer_exprs(id)),
                StatementKind::Assign { target, value } => {
                    roles.note_assignment(tree, *target, *value)
                }
                StatementKind::Call(call) => {
                    roles.used_further.extend(variables_in(tree, &tree[*call].arguments))
                }
                StatementKind::Print { items, .. } => {
                    let labelled = |at: usize| {
                        Some((
                            tree[tree.as_place(items[at])?].name.variable,
                            label_of(tree, items, at)?,
                        ))
                    };
                    roles.labelled.extend((0..items.len()).filter_map(labelled));
                }
                _ => {}
            }
            roles.whole.extend(variables_in(tree, &whole));
        }
        roles
    }

    fn note_assignment(&mut self, tree: &Tree, target: PlaceId, value: ExprId) {
        let (target, used) = (tree[target].name.variable, variables_in(tree, &[value]));
        if used.len() > 1 && used.contains(&target) && tree.as_chain(value).is_some() {
            self.totals.insert(target);
        }
        self.feeds.extend(used.iter().filter(|&&from| from != target).map(|&from| (from, target)));
        self.used_further.extend(used);
    }

    /// Whether the program also takes this division's remainder.
    pub fn has_remainder(&self, subject: Subject, division: Binary) -> bool {
        self.remainders.contains(&sides_of(subject, division))
    }
}

pub(super) fn variables_in(tree: &Tree, exprs: &[ExprId]) -> Vec<VariableId> {
    let places = exprs.iter().flat_map(|&expr| tree.places_in_expr(expr));
    places.map(|place| tree[place].name.variable).collect()
}

fn sides_of(subject: Subject, binary: Binary) -> [String; 2] {
    [binary.left, binary.right]
        .map(|side| fold(subject.text(subject.tree[side].span)).replace(' ', ""))
}

/// What the texts on each side of an `imprima`'s item say that it is.
pub(super) fn label_of(tree: &Tree, items: &[ExprId], at: usize) -> Option<Quotient> {
    let text = |at: usize| match &tree[*items.get(at)?].kind {
        ExprKind::Text(text) => Some(text),
        _ => None,
    };
    let words = at
        .checked_sub(1)
        .and_then(text)
        .into_iter()
        .flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    // In "acima da média: ", the value is something else.
    let is_other_thing = |word: &str| ["acima", "abaixo", "inteira"].contains(&fold(word).as_str());
    let before = words.clone().find_map(named).filter(|_| !words.clone().any(is_other_thing));
    let has_sign = text(at + 1).is_some_and(|text| text.trim_start().starts_with('%'));
    before.or(has_sign.then_some(Quotient::Percentage))
}

/// What a name or a word says that its value is: `médiaFinal`, `salárioMédio`, `percentual`.
pub(super) fn named(word: &str) -> Option<Quotient> {
    let word = fold(word);
    let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_mean = word == "med"
        || (word.starts_with("media") && !word.starts_with("median"))
        || (word.ends_with("media") && !word.ends_with("comedia"))
        || word.contains("_media")
        || (word.ends_with("medio") && word.len() > "medio".len() && !word.starts_with("ponto"));
    let is_percentage =
        PERCENTAGE_WORDS.iter().any(|start| word.starts_with(start)) || word == "perc";
    is_mean.then_some(Quotient::Mean).or(is_percentage.then_some(Quotient::Percentage))
}
