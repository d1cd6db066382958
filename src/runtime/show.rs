//! Values as text: in full for the program's output, and in brief for our messages.

use super::arithmetic::charge_product;
use super::decimal::push_real;
use super::fault::{Attempt, Refusal};
use super::ledger::{self, Costly};
use super::text::TextOrigin;
use super::value::{Logical, Value};
use crate::diagnostic::phrases::{Described, Operation, StandIn, Wanted};
use crate::source::{clip, printable};

const PREVIEW_CHARS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Reals {
    AsPrinted,
    Unrounded,
}

impl Value {
    /// Appends what `imprima` shows, unless `out` would outgrow the free memory.
    pub(super) fn print(&self, out: &mut String) -> Attempt<()> {
        match self.plain() {
            Value::Unset | Value::Noted(_) => out.push('0'),
            Value::Int(n) => out.push_str(itoa::Buffer::new().format(*n)),
            Value::Real(x) => {
                ledger::work(8);
                ledger::surcharge(Costly::Digits);
                push_real(out, x.get());
            }
            Value::Logical(Logical::True) => out.push_str("verdadeiro"),
            Value::Logical(Logical::False) => out.push_str("falso"),
            Value::Char(c) => out.push(c.get()),
            Value::Big(big) => {
                charge_product(big.number.bits(), big.number.bits());
                ledger::ensure_room(out.len())?;
                out.push_str(&big.number.to_string());
            }
            Value::Text(text) => {
                ledger::ensure_room(out.len() + text.len())?;
                ledger::touch(text.len() * 8);
                self.with_chars(|chars| out.extend(chars));
            }
            Value::Vector(vector) => {
                ledger::ensure_room(
                    out.len().saturating_add(self.least_printed_size(&mut Default::default())),
                )?;
                self.print_cells(vector, out)?;
            }
        }
        Ok(())
    }

    fn print_cells(&self, vector: &super::vector::Vector, out: &mut String) -> Attempt<()> {
        ledger::work(vector.len());
        out.push('[');
        for position in 1..=vector.len() {
            out.push_str(if position > 1 { ", " } else { "" });
            match vector.get(position) {
                Value::Vector(inner) => self.print_cells(&inner, out)?,
                cell => cell.print(out)?,
            }
        }
        out.push(']');
        ledger::ensure_room(out.len())
    }

    /// Found without printing, and once for each shared row, so that a refusal is immediate.
    fn least_printed_size(
        &self,
        known: &mut std::collections::HashMap<*const super::vector::Vector, usize>,
    ) -> usize {
        match self.plain() {
            Value::Vector(vector) => {
                let key = std::rc::Rc::as_ptr(vector);
                if let Some(&size) = known.get(&key) {
                    return size;
                }
                let commas = usize::try_from(vector.len()).unwrap_or(usize::MAX).saturating_mul(3);
                let cells = vector
                    .assigned()
                    .map(|(_, cell)| cell.least_printed_size(known).saturating_sub(1));
                let size = cells.fold(commas.max(2), usize::saturating_add);
                known.insert(key, size);
                size
            }
            Value::Big(big) => big.number.bits() as usize * 3 / 10,
            Value::Int(n) => n.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1,
            other => other.text_len(),
        }
    }

    /// A text, or a number as its digits: those that were typed, if it came from `leia`.
    pub(super) fn to_text(&self) -> Attempt<Value> {
        match self.typed_digits() {
            Some(digits) => Value::text(digits, TextOrigin::Computed),
            None if self.is_text() => Ok(self.clone()),
            None if self.is_number() => self.printed(),
            None => Err(Refusal::wrong_kind(Operation::Unnamed, Wanted::Text, self)),
        }
    }

    pub(super) fn printed(&self) -> Attempt<Value> {
        let mut printed = String::new();
        self.print(&mut printed)?;
        Value::text(&printed, TextOrigin::Computed)
    }

    /// As it would be written in a program, cut short if long.
    pub fn preview(&self) -> String {
        self.preview_within(PREVIEW_CHARS)
    }

    /// All the digits of a real that printing would round.
    pub fn unrounded(&self) -> Option<String> {
        let Value::Real(x) = self.plain() else { return None };
        let is_rounded = self.preview().parse() != Ok(x.get());
        is_rounded.then(|| format!("{:?}", x.get()).replace('e', "E"))
    }

    /// A preview with all the digits of each real in it.
    pub fn unrounded_preview(&self) -> String {
        let mut out = String::new();
        self.push_preview(&mut out, 2 * PREVIEW_CHARS, Reals::Unrounded);
        out
    }

    pub fn preview_within(&self, limit: usize) -> String {
        let mut out = String::new();
        self.push_preview(&mut out, limit, Reals::AsPrinted);
        out
    }

    fn push_preview(&self, out: &mut String, limit: usize, reals: Reals) {
        if reals == Reals::Unrounded
            && let Some(digits) = self.unrounded()
        {
            return out.push_str(&digits);
        }
        match self.plain() {
            Value::Vector(vector) => {
                out.push('[');
                for position in 1..=vector.len() {
                    out.push_str(if position > 1 { ", " } else { "" });
                    if out.len() > limit {
                        out.push('…');
                        break;
                    }
                    vector.get(position).push_preview(out, limit, reals);
                }
                out.push(']');
            }
            text if text.is_text() => {
                let start: String = text.with_chars(|chars| chars.iter().take(limit + 1).collect());
                *out += &format!("'{}'", printable(&clip(&start, limit)));
            }
            Value::Big(big) if big.number.bits() > 4_000 => {
                let digits = (big.number.bits() * 30_103) / 100_000;
                *out += &StandIn::HugeInteger { digits }.to_string();
            }
            Value::Big(big) => *out += &clip(&big.number.to_string(), limit),
            Value::Real(x) => {
                let mut digits = String::new();
                push_real(&mut digits, x.get());
                *out += &clip(&digits, limit);
            }
            // What is left is small, and printing it can't be refused.
            small => drop(small.print(out)),
        }
    }

    /// For the middle of a message.
    pub(super) fn describe(&self) -> Described {
        Described { value_type: self.value_type(), preview: self.preview() }
    }
}
