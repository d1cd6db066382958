//! The numbers and texts that an edit may write: the program's own, or those lent by the exercise.

use std::collections::{BTreeSet, HashSet};

use crate::tree::{Arithmetic, Binary, BinaryOp, ExprId, ExprKind, Term, Tree, UnaryOp};

/// How many different numbers, and texts, are taken from one source.
pub(super) const MOST_CONSTANTS: usize = 24;
const MOST_OPERATIONS: usize = 8;
pub(super) const LONGEST_TEXT: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Literal {
    Integer(i64),
    Real(f64),
}

/// Constants that an edit may write.
#[derive(Debug, Clone, Default)]
pub(crate) struct Constants {
    pub(super) numbers: Vec<Literal>,
    pub(super) texts: Vec<String>,
    /// An exercise's `palavras`, of which one may be written in a text for another.
    pub words: Vec<String>,
    /// Words that the exercise is known to spell so.
    pub spellings: BTreeSet<String>,
    /// Each operator that has a number on its right, with that number: `mod 60`.
    operations: Vec<(Arithmetic, Literal)>,
}

impl Literal {
    /// With its sign, if it has one.
    pub(super) fn of(tree: &Tree, expr: ExprId) -> Option<Self> {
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

    pub(super) fn value(self) -> f64 {
        match self {
            Self::Integer(number) => number as f64,
            Self::Real(number) => number,
        }
    }

    pub(super) fn plus(self, step: i8) -> Self {
        match self {
            Self::Integer(number) => Self::Integer(number.saturating_add(step.into())),
            // 0.1 + 1 is not to be written with seventeen digits.
            Self::Real(number) => {
                Self::Real(format!("{:.9}", number + f64::from(step)).parse().unwrap_or(number))
            }
        }
    }

    /// A real stays one, so that a division does.
    pub(super) fn in_place_of(self, written: Self) -> Self {
        if let Self::Real(_) = written { Self::Real(self.value()) } else { self }
    }

    pub(super) fn term(self) -> Term {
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
        self.add_numbers(exprs.iter().filter_map(|&expr| Literal::of(tree, expr)));
        for expr in exprs {
            if let Some(Binary { op: BinaryOp::Arithmetic(op), right, .. }) = tree.as_binary(expr)
                && let Some(number) = Literal::of(tree, right).filter(|own| own.value() > 1.0)
                && self.operations.len() < MOST_OPERATIONS
                && !self.operations.contains(&(op, number))
            {
                self.operations.push((op, number));
            }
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
            let real = digits.parse().ok().filter(|real: &f64| real.is_finite()).map(Literal::Real);
            digits.parse().ok().map(Literal::Integer).or(real)
        };
        self.add_numbers(words.filter_map(number));
    }

    /// Those of the same sort as `expr`, if it is a constant.
    pub(super) fn like(&self, tree: &Tree, expr: ExprId) -> Vec<Term> {
        match &tree[expr].kind {
            ExprKind::Text(text) if is_short(text) => self.characters().map(Term::Text).collect(),
            _ if Literal::of(tree, expr).is_some() => self.numbers().collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = Term> {
        self.numbers.iter().map(|number| number.term())
    }

    pub(super) fn operations(&self) -> impl Iterator<Item = (Arithmetic, Term)> {
        self.operations.iter().map(|&(op, number)| (op, number.term()))
    }

    /// Each text of one character, and the letters of those that may be lists of them, as `'aeiou'` is.
    pub(super) fn characters(&self) -> impl Iterator<Item = String> {
        let is_list = |text: &&String| text.len() <= 12 && text.chars().all(char::is_alphanumeric);
        let short = self.texts.iter().filter(|text| is_short(text)).cloned();
        let letters =
            self.texts.iter().filter(is_list).flat_map(|text| text.chars().map(String::from));
        let mut seen = HashSet::new();
        short.chain(letters).filter(move |text| seen.insert(text.clone())).take(MOST_CONSTANTS)
    }

    fn add_numbers(&mut self, numbers: impl Iterator<Item = Literal>) {
        let most = self.numbers.len() + MOST_CONSTANTS;
        for number in numbers {
            if self.numbers.len() < most && !self.has(number) {
                self.numbers.push(number);
            }
        }
    }

    pub(super) fn has(&self, number: Literal) -> bool {
        self.numbers.iter().any(|known| known.value() == number.value())
    }
}

pub(super) fn is_short(text: &str) -> bool {
    text.chars().nth(1).is_none()
}
