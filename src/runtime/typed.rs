//! What a typed line means: a number if it spells one, and otherwise a text.

use super::arithmetic::charge_product;
use super::fault::Attempt;
use super::text::TextOrigin;
use super::value::{Note, Value};
use crate::diagnostic::Problem;
use crate::limits::INTEGER_DIGITS;
use crate::source::{SpeltNumber, composed, spells_number, spelt_number};
use crate::tree::StatementId;

/// Nothing if `text` is no number.
pub(super) fn number(text: &str) -> Attempt<Option<Value>> {
    let digits = match spelt_number(text) {
        None => return Ok(None),
        Some(SpeltNumber::Real(x)) => return Value::real(x).map(Some),
        Some(SpeltNumber::Integer(digits)) => digits,
    };
    if digits.trim_start_matches(['-', '0']).len() > INTEGER_DIGITS {
        return Err(Problem::IntegerTooLarge.into());
    }
    charge_product(digits.len() as u64, digits.len() as u64);
    match digits.parse() {
        Ok(number) => Value::integer(number).map(Some),
        Err(_) => Ok(None),
    }
}

/// The value that this `leia` gets from `line`.
pub(super) fn value(line: &str, read: StatementId) -> Attempt<Value> {
    if let Ok(n) = line.parse::<i64>()
        && itoa::Buffer::new().format(n) == line
    {
        return Ok(Value::Int(n));
    }
    let Some(number) = number(line)? else {
        return Value::text(&composed(line), TextOrigin::Typed(read));
    };
    let mut printed = String::new();
    number.print(&mut printed)?;
    if printed == line.trim() {
        Ok(number)
    } else {
        number.noted(Note::TypedAs(line.trim().into()))
    }
}

/// Whether `line` is a list of numbers, such as `3 4`, `3, 4` or `3;4`.
pub(super) fn has_several_numbers(line: &str) -> bool {
    let mut numbers = line.split([' ', '\t', ';', ',']).filter(|part| !part.is_empty());
    !spells_number(line) && numbers.clone().count() > 1 && numbers.all(spells_number)
}

/// How many numbers `line` holds, if it holds nothing else.
pub(super) fn count_numbers(line: &str) -> Option<usize> {
    if line.split_whitespace().all(spells_number) {
        Some(line.split_whitespace().count())
    } else {
        None
    }
}
