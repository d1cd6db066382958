//! Edits to numbers, logical values and quoted texts.

use std::collections::{BTreeMap, HashSet};

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::outline::Role;
use super::{EditKind, Frequency, Proposals};
use crate::source::fold;
use crate::tree::{Change, ExprId, ExprKind, StatementKind, Term, Tree, UnaryOp};

/// How many different numbers, and texts, are taken from one source.
const MOST_CONSTANTS: usize = 24;
/// A long text may become one of this many that are most like it.
const LIKE_TEXTS: usize = 4;
const LONGEST_TEXT: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Number {
    Integer(i64),
    Real(f64),
}

/// Constants that an edit may write.
#[derive(Debug, Clone, Default)]
pub(crate) struct Constants {
    numbers: Vec<Number>,
    texts: Vec<String>,
}

impl Number {
    /// With its sign, if it has one.
    fn of(tree: &Tree, expr: ExprId) -> Option<Self> {
        match tree[expr].kind {
            ExprKind::Integer(ref number) => number.try_into().ok().map(Self::Integer),
            ExprKind::Real(number) if number.is_finite() => Some(Self::Real(number)),
            ExprKind::Unary(UnaryOp::Minus, operand) => match Self::of(tree, operand)? {
                Self::Integer(number) => Some(Self::Integer(-number)),
                Self::Real(number) => Some(Self::Real(-number)),
            },
            _ => None,
        }
    }

    fn value(self) -> f64 {
        match self {
            Self::Integer(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    fn plus(self, step: i8) -> Self {
        match self {
            Self::Integer(number) => Self::Integer(number.saturating_add(step.into())),
            // 0.1 + 1 is not to be written with seventeen digits.
            Self::Real(number) => {
                Self::Real(format!("{:.9}", number + f64::from(step)).parse().unwrap_or(number))
            }
        }
    }

    /// A real stays one, so that a division does.
    fn in_place_of(self, written: Self) -> Self {
        if let Self::Real(_) = written { Self::Real(self.value()) } else { self }
    }

    fn term(self) -> Term {
        match self {
            Self::Integer(number) => Term::integer(number),
            Self::Real(number) => Term::Real(number),
        }
    }
}

impl Constants {
    /// Adds those of a program's own file.
    pub fn add_from_program(&mut self, tree: &Tree) {
        let own = tree.all_statements().into_iter().filter(|&own| tree[own].span.is_in_own_file());
        let exprs: Vec<ExprId> = own.flat_map(|own| tree.exprs_in_statement(own)).collect();
        self.add_numbers(exprs.iter().filter_map(|&expr| Number::of(tree, expr)));
        for expr in exprs {
            if let ExprKind::Text(text) = &tree[expr].kind
                && text.len() <= LONGEST_TEXT
                && !(text.contains('\'') && text.contains('"'))
                && self.texts.len() < 4 * MOST_CONSTANTS
                && !self.texts.contains(text)
            {
                self.texts.push(text.clone());
            }
        }
    }

    /// Adds the numbers that a statement of an exercise gives.
    pub fn add_from_prose(&mut self, prose: &str) {
        let words = prose.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ','));
        let number = |word: &str| {
            let digits = word.trim_matches(['.', ',']).replace(',', ".");
            let real = digits.parse().ok().filter(|real: &f64| real.is_finite()).map(Number::Real);
            digits.parse().ok().map(Number::Integer).or(real)
        };
        self.add_numbers(words.filter_map(number));
    }

    fn add_numbers(&mut self, numbers: impl Iterator<Item = Number>) {
        let most = self.numbers.len() + MOST_CONSTANTS;
        for number in numbers {
            if self.numbers.len() < most && !self.has(number) {
                self.numbers.push(number);
            }
        }
    }

    fn has(&self, number: Number) -> bool {
        self.numbers.iter().any(|known| known.value() == number.value())
    }
}

pub(super) fn propose(all: &mut Proposals, borrowed: &Constants) {
    let (tree, outline) = (all.tree, all.outline);
    let mut own = Constants::default();
    own.add_from_program(tree);
    let mut repeated: BTreeMap<u64, Vec<(ExprId, Number)>> = BTreeMap::new();
    for &expr in &outline.exprs {
        let is_signed =
            outline.site(expr).parent.is_some_and(|own| Number::of(tree, own).is_some());
        if let Some(written) = Number::of(tree, expr).filter(|_| !is_signed) {
            let kind = kind_at(all, expr);
            for (other, frequency) in other_numbers(written, &own, borrowed) {
                all.at_expr(expr, kind, frequency, Change::Replace(expr, other.term()));
            }
            whole_for_real(all, expr, written);
            repeated.entry(written.value().to_bits()).or_default().push((expr, written));
        } else if let ExprKind::Logical(truth) = tree[expr].kind {
            let change = Change::Replace(expr, Term::Logical(!truth));
            all.at_expr(expr, kind_at(all, expr), Usual, change);
        } else if let ExprKind::Text(text) = &tree[expr].kind
            && all.rarest >= Rare
        {
            for (other, frequency) in other_texts(text, &own, borrowed) {
                let change = Change::Replace(expr, Term::Text(other));
                all.at_expr(expr, EditKind::Wording, frequency, change);
            }
        }
    }
    for same in repeated.values().filter(|same| same.len() > 1) {
        change_everywhere(all, same, &own, borrowed);
    }
}

/// What a value at this place is about.
pub(super) fn kind_at(all: &Proposals, expr: ExprId) -> EditKind {
    let (tree, site) = (all.tree, all.outline.site(expr));
    let statement = site.line.statement;
    match (site.role, &tree[statement].kind) {
        (Role::LoopBound, _) => EditKind::LoopBound,
        (Role::Index, _) => EditKind::Position,
        (Role::DrawBound, _) => EditKind::DrawRange,
        (_, &StatementKind::Assign { value, .. })
            if value == expr && super::missing::is_start(all, statement) =>
        {
            EditKind::StartValue
        }
        _ => EditKind::Constant,
    }
}

fn other_numbers(
    written: Number,
    own: &Constants,
    borrowed: &Constants,
) -> Vec<(Number, Frequency)> {
    let mut others = vec![(written.plus(1), Usual)];
    others.push((written.plus(-1), if let Number::Real(_) = written { Occasional } else { Usual }));
    // One that the solution has and the answer lacks is likely to be the one that is missing.
    let lacking = borrowed.numbers.iter().filter(|&&number| !own.has(number));
    others.extend(lacking.map(|&number| (number, Occasional)));
    let known = borrowed.numbers.iter().chain(&own.numbers).copied();
    let usual = [0, 1, 2].map(Number::Integer);
    others.extend(known.chain(usual).map(|number| (number, Rare)));
    if let Number::Integer(number) = written {
        let near = [number.saturating_add(2), number.saturating_sub(2), number.saturating_neg()];
        others.extend(near.map(|number| (Number::Integer(number), Remote)));
    }
    let mut values = vec![written.value()];
    others.retain(|(other, _)| {
        let is_new = !values.contains(&other.value());
        values.push(other.value());
        is_new
    });
    others.into_iter().map(|(other, frequency)| (other.in_place_of(written), frequency)).collect()
}

/// Writing `2` for `2.0` makes a division whole.
fn whole_for_real(all: &mut Proposals, expr: ExprId, written: Number) {
    if let Number::Real(number) = written
        && number.abs() < 1e15
    {
        let kind = if number.fract() == 0.0 { EditKind::WholeDivision } else { EditKind::Constant };
        all.at_expr(expr, kind, Usual, Change::Replace(expr, Term::integer(number as i64)));
    }
}

/// One wrong number in all its places, as with a year of 360 days.
fn change_everywhere(
    all: &mut Proposals,
    same: &[(ExprId, Number)],
    own: &Constants,
    borrowed: &Constants,
) {
    let (first, written) = same[0];
    let is_one_kind = same.iter().all(|&(expr, _)| kind_at(all, expr) == kind_at(all, first));
    let kind = if is_one_kind { kind_at(all, first) } else { EditKind::Constant };
    for (other, frequency) in other_numbers(written, own, borrowed) {
        if frequency <= Occasional && other.value() >= 0.0 {
            let change = |&(expr, own): &(ExprId, Number)| {
                (expr, Change::Replace(expr, other.in_place_of(own).term()))
            };
            all.at_exprs(kind, Rare, same.iter().map(change).collect());
        }
    }
}

fn other_texts(written: &str, own: &Constants, borrowed: &Constants) -> Vec<(String, Frequency)> {
    let is_short = |text: &str| text.chars().nth(1).is_none();
    let mut others: Vec<(String, Frequency)> = Vec::new();
    if written.len() > LONGEST_TEXT {
        return others;
    }
    let mut known: Vec<&String> = borrowed.texts.iter().chain(&own.texts).collect();
    known.retain(|text| *text != written && is_short(text) == is_short(written));
    if is_short(written) {
        let plain = ["", " "].into_iter().filter(|plain| *plain != written);
        others.extend(
            known.into_iter().map(String::as_str).chain(plain).map(|own| (own.into(), Rare)),
        );
    } else {
        let folded = fold(written);
        let likeness = |text: &str| strsim::sorensen_dice(&folded, &fold(text));
        let mut ranked: Vec<(f64, &String)> =
            known.into_iter().map(|text| (likeness(text), text)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (likeness, text) in ranked.into_iter().take(LIKE_TEXTS) {
            others.push((text.clone(), if likeness > 0.5 { Rare } else { Remote }));
        }
    }
    let mut seen = HashSet::new();
    others.retain(|(text, _)| seen.insert(text.clone()));
    others
}
