//! Exact copies of variables, to tell later whether they are the same.
//!
//! A clone of a vector would share it, and make the program pay for a copy at its next change. So
//! values are spelt out as words, which the program's books know nothing of.

use std::ops::Range;

use super::host::Variables;
use super::value::Value;
use crate::tree::{Tree, VariableId};

/// Some variables as they once were.
pub(super) struct Snapshot {
    kept: Vec<Kept>,
    /// The words of all that is kept, and after them those being compared.
    words: Vec<u64>,
    /// How many more words may be written. It bounds both the memory and the time.
    allowance: usize,
}

struct Kept {
    variable: VariableId,
    words: Range<usize>,
    has_differed: bool,
}

impl Snapshot {
    /// Nothing if the values are too large for the allowance.
    pub fn take(
        ids: impl Iterator<Item = VariableId>,
        tree: &Tree,
        variables: Variables,
        allowance: usize,
    ) -> Option<Self> {
        let mut snapshot = Self { kept: Vec::new(), words: Vec::new(), allowance };
        for variable in ids {
            let start = snapshot.words.len();
            snapshot.spell(variables.value_of(&tree[variable]).unwrap_or(&Value::Unset))?;
            snapshot.kept.push(Kept {
                variable,
                words: start..snapshot.words.len(),
                has_differed: false,
            });
        }
        Some(snapshot)
    }

    /// Whether all are as they were. Nothing once the allowance is used up.
    pub fn matches(&mut self, tree: &Tree, variables: Variables) -> Option<bool> {
        let (end, mut are_all_same) = (self.words.len(), true);
        for at in 0..self.kept.len() {
            self.spell(variables.value_of(&tree[self.kept[at].variable]).unwrap_or(&Value::Unset))?;
            if self.words[self.kept[at].words.clone()] != self.words[end..] {
                (self.kept[at].has_differed, are_all_same) = (true, false);
            }
            self.words.truncate(end);
        }
        Some(are_all_same)
    }

    /// Those that were different at some comparison.
    pub fn differed(&self) -> impl Iterator<Item = VariableId> {
        self.kept.iter().filter(|kept| kept.has_differed).map(|kept| kept.variable)
    }

    /// Values that a program could tell apart are spelt differently, and no spelling starts another.
    fn spell(&mut self, value: &Value) -> Option<()> {
        self.spend(2)?;
        match value {
            Value::Unset => self.words.extend([0, 0]),
            Value::Int(n) => self.words.extend([1, *n as u64]),
            Value::Real(x) => self.words.extend([2, x.get().to_bits()]),
            Value::Logical(truth) => self.words.extend([3, *truth as u64]),
            Value::Char(c) => self.words.extend([4, c.get().into()]),
            Value::Noted(noted) => {
                let digits = value.typed_digits().unwrap_or_default();
                self.spend(digits.len() as u64)?;
                self.words.extend([5, digits.len() as u64]);
                self.words.extend(digits.bytes().map(u64::from));
                self.spell(noted.unwatched())?;
            }
            Value::Big(big) => {
                let digits = big.number.iter_u64_digits();
                self.spend(digits.len() as u64)?;
                self.words.extend([6, digits.len() as u64, big.number.sign() as u64]);
                self.words.extend(digits);
            }
            Value::Text(text) => {
                self.spend(text.len() as u64)?;
                self.words.extend([7, text.len() as u64, text.is_typed().into()]);
                value.with_chars(|chars| self.words.extend(chars.iter().copied().map(u64::from)));
            }
            Value::Vector(vector) => {
                self.spend(vector.stored_cells() as u64)?;
                self.words.push(8);
                for (position, cell) in vector.assigned() {
                    self.words.push(position);
                    self.spell(&cell)?;
                }
                self.words.push(0);
            }
        }
        Some(())
    }

    fn spend(&mut self, words: u64) -> Option<()> {
        self.allowance = self.allowance.checked_sub(words.try_into().ok()?)?;
        Some(())
    }
}
