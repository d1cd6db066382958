//! A text added to a number, as in `imprima 'Total: ' + n`, and the way to mend it.
//!
//! Where the chain holds a quoted text it joins, as a slip. Anywhere else it stops the run. Some of
//! either kind can be told beforehand; `'Olá, ' + x` has to wait for what `x` turns out to be.

use std::collections::HashSet;

use super::known::{KnownKind, KnownKinds};
use super::usage::Usage;
use super::{Strictness, Subject};
use crate::diagnostic::phrases::{Described, Remark};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, clip, fold, spells_number};
use crate::tree::{Chain, ExprId, ExprKind, PlaceId, StatementId, StatementKind, Tree, VariableId};
use crate::value_type::ValueType;

/// What beginners call their numbers, without accents or digits.
#[rustfmt::skip]
const NUMBER_NAMES: &[&str] = &[
    "n", "num", "numero", "idade", "nota", "total", "valor", "soma", "qtd", "quantidade", "ano", "peso",
    "altura", "preco", "salario", "media", "cont", "contador",
];

pub(super) fn check(subject: Subject, known: &KnownKinds, strictness: Strictness) -> Vec<Finding> {
    let sums = Sums::new(subject, known);
    // A name is reason enough for a warning, but not for refusing a program.
    let is_number = |term: ExprId| {
        sums.is_number(term) || (strictness == Strictness::Lenient && sums.is_named_as_number(term))
    };
    let finding = |chain: &Chain| {
        if subject.tree.holds_quoted_text(chain) {
            chain.terms().any(is_number).then(|| sums.slip(chain))
        } else {
            sums.certain_failure(chain)
        }
    };
    subject.tree.all_chains().iter().filter_map(finding).collect()
}

/// A slip for each chain in which one of these sums joined a text and another value.
pub(crate) fn explain_joins(subject: Subject, joined: &HashSet<ExprId>) -> Vec<Finding> {
    let known = KnownKinds::new(subject.tree, &Usage::of(subject.tree));
    let sums = Sums::new(subject, &known);
    let has_joined = |chain: &&Chain| chain.links.iter().any(|link| joined.contains(&link.so_far));
    subject.tree.all_chains().iter().filter(has_joined).map(|chain| sums.slip(chain)).collect()
}

/// The fix for a `+` that stopped a run with a text and a number.
pub(crate) fn text_plus_number_fix(subject: Subject, sum: ExprId) -> Vec<Edit> {
    let known = KnownKinds::new(subject.tree, &Usage::of(subject.tree));
    let has_sum = |chain: &&Chain| chain.links.iter().any(|link| link.so_far == sum);
    let chains = subject.tree.all_chains();
    let fix = chains.iter().find(has_sum).map(|chain| Sums::new(subject, &known).joining(chain));
    fix.unwrap_or_default()
}

/// Where a variable that this `leia` fills is added to, or ordered against, something that is no quoted text.
pub(crate) fn use_as_number(tree: &Tree, read: StatementId) -> Option<ExprId> {
    // With another number of indexes it would be one of the text's characters.
    let identity = |place: PlaceId| (tree[place].name.variable, tree[place].indexes.len());
    let targets: HashSet<_> = tree[read].targets().iter().copied().map(identity).collect();
    let is_target = |&side: &ExprId| {
        tree.as_place(side).is_some_and(|place| targets.contains(&identity(place)))
    };
    let sums = tree.all_chains().into_iter().filter(|chain| !tree.holds_quoted_text(chain));
    let exprs =
        tree.all_statements().into_iter().flat_map(|statement| tree.exprs_in_statement(statement));
    let ordered = exprs
        .filter_map(|expr| tree.as_comparison(expr))
        .filter(|(comparison, _)| !comparison.is_equality());
    let terms = sums.flat_map(|chain| chain.terms().collect::<Vec<_>>());
    terms.chain(ordered.flat_map(|(_, sides)| [sides.left, sides.right])).find(is_target)
}

fn used_as_numbers(tree: &Tree) -> HashSet<VariableId> {
    let places = tree.numeric_operands().into_iter().filter_map(|expr| tree.as_variable(expr));
    places.map(|place| tree[place].name.variable).collect()
}

struct Sums<'s> {
    subject: Subject<'s>,
    known: &'s KnownKinds<'s>,
    meant_as_numbers: HashSet<VariableId>,
    /// The left side of each comparison that is an item of an `imprima`.
    compared_in_print: HashSet<ExprId>,
}

impl<'s> Sums<'s> {
    fn new(subject: Subject<'s>, known: &'s KnownKinds<'s>) -> Self {
        let tree = subject.tree;
        let mut compared_in_print = HashSet::new();
        for statement in tree.all_statements() {
            if let StatementKind::Print { items, .. } = &tree[statement].kind {
                compared_in_print.extend(
                    items.iter().filter_map(|&item| Some(tree.as_comparison(item)?.1.left)),
                );
            }
        }
        Self { subject, known, meant_as_numbers: used_as_numbers(tree), compared_in_print }
    }

    fn span(&self, expr: ExprId) -> Span {
        self.subject.tree[expr].span
    }

    fn is_text(&self, term: ExprId) -> bool {
        self.known.of(term) == Some(KnownKind::Text)
    }

    fn is_number(&self, term: ExprId) -> bool {
        let tree = self.subject.tree;
        match self.known.of(term) {
            Some(KnownKind::Typed) => tree
                .as_variable(term)
                .is_some_and(|place| self.meant_as_numbers.contains(&tree[place].name.variable)),
            kind => kind == Some(KnownKind::Number),
        }
    }

    fn is_named_as_number(&self, term: ExprId) -> bool {
        let tree = self.subject.tree;
        let name = tree.as_place(term).map(|place| fold(&tree[place].name.written));
        let is_listed =
            |name: String| NUMBER_NAMES.contains(&name.trim_end_matches(char::is_numeric));
        !self.is_text(term) && name.is_some_and(is_listed)
    }

    fn certain_failure(&self, chain: &Chain) -> Option<Finding> {
        let (mut left, mut kind) = (chain.first, self.known.of(chain.first));
        for link in chain.links.iter().take_while(|link| link.adds) {
            let right = self.known.of(link.term);
            let number = match (kind, right) {
                (Some(KnownKind::Text), Some(KnownKind::Number)) => link.term,
                (Some(KnownKind::Number), Some(KnownKind::Text)) => left,
                _ => {
                    (left, kind) = (link.so_far, KnownKind::of_sum(kind, right));
                    continue;
                }
            };
            let preview = format!("`{}`", clip(self.subject.text(self.span(number)), 30));
            let other = Described { value_type: ValueType::Integer, preview };
            let finding = Problem::TextPlusNumber { other }.warning(self.span(link.so_far));
            return Some(finding.fixed_by(self.joining(chain)));
        }
        None
    }

    fn slip(&self, chain: &Chain) -> Finding {
        let problem = if chain.is_printed { Problem::PlusInPrint } else { Problem::PlusJoins };
        let finding = problem.warning(self.span(chain.whole()));
        let (joining, adding) = (self.joining(chain), self.mended(chain, Numbers::Added));
        // A fix that only spelt out the join would silence the one sign of these mistakes.
        if let Some(fix) = self.unquoting(chain).or_else(|| self.comma_before_comparison(chain)) {
            return Finding { other_fixes: vec![fix, joining], ..finding };
        }
        if joining == adding || chain.links.iter().any(|link| !link.adds) {
            return finding.fixed_by(adding);
        }
        // In `'Soma: ' + a + b`, the fix that keeps the meaning would keep a likely mistake.
        finding.noting(Remark::JoinsInsteadOfAdding).fixed_by_one_of(vec![adding, joining])
    }

    /// `'5' + 3`, whose only text was likely meant as a number.
    fn unquoting(&self, chain: &Chain) -> Option<Vec<Edit>> {
        let texts = chain.terms().filter(|&term| self.is_text(term));
        let unquote = |term: ExprId| match &self.subject.tree[term].kind {
            ExprKind::Text(text) if spells_number(text) => {
                Some(Edit::replace(self.span(term), text.trim().replace(',', ".")))
            }
            _ => None,
        };
        texts.map(unquote).collect::<Option<Vec<Edit>>>().filter(|edits| !edits.is_empty())
    }

    /// `imprima 'Maior: ' + n > 2`, which compares the whole message.
    fn comma_before_comparison(&self, chain: &Chain) -> Option<Vec<Edit>> {
        let as_item = Chain { is_printed: true, first: chain.first, links: chain.links.clone() };
        self.compared_in_print
            .contains(&chain.whole())
            .then(|| self.mended(&as_item, Numbers::Added))
    }

    fn joining(&self, chain: &Chain) -> Vec<Edit> {
        self.mended(chain, Numbers::Joined)
    }

    /// In an `imprima`, commas between the chain's parts. Elsewhere, `texto(…)` around each that may be
    /// no text. Nothing if that might change what the program does.
    fn mended(&self, chain: &Chain, numbers: Numbers) -> Vec<Edit> {
        let terms: Vec<ExprId> = chain.terms().collect();
        let Some(first_text) = terms.iter().position(|&term| self.is_text(term)) else {
            return Vec::new();
        };
        // The terms before the first text stay a sum, which they might only have been as a join.
        let could_have_joined =
            terms[..first_text].iter().any(|&term| self.known.of(term).is_none());
        let has_own_texto = self.subject.tree.subprogram_named("texto").is_some();
        if (first_text > 1 && could_have_joined) || (has_own_texto && !chain.is_printed) {
            return Vec::new();
        }

        let (mut edits, mut part_start) = (Vec::new(), 0);
        for at in 0..terms.len() {
            let next = chain.links.get(at);
            let ends_part = next.is_none_or(|link| {
                let touches_text = self.is_text(terms[at]) || self.is_text(link.term);
                link.adds && (touches_text || (at > first_text && numbers == Numbers::Joined))
            });
            if !ends_part {
                continue;
            }
            if chain.is_printed {
                edits.extend(next.map(|link| self.comma_for(link.op_span, terms[at], link.term)));
            } else if part_start < at || !self.is_text(terms[at]) {
                let part = self.span(terms[part_start]).to(self.span(terms[at]));
                edits.extend(Edit::around(part, "texto(", ")"));
            }
            part_start = at + 1;
        }
        edits
    }

    /// Comments and line breaks around the `+` stay.
    fn comma_for(&self, plus: Span, before: ExprId, after: ExprId) -> Edit {
        let gap = self.span(before).gap_to(self.span(after));
        if self.subject.text(gap).trim_matches([' ', '\t']) == "+" {
            Edit::replace(gap, ", ")
        } else {
            Edit::replace(plus, ",")
        }
    }
}

/// What becomes of two values in a row after a text, as in `'Soma: ' + a + b`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    Joined,
    Added,
}
