//! Reading and writing `x[i, j]`.

use super::fault::{Attempt, Refusal};
use super::text::replace_char;
use super::value::Value;
use super::vector::{Vector, depth_around};
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Wanted};

fn position(index: &Value) -> Attempt<u64> {
    match index.to_whole() {
        Some(position @ 1..) => Ok(position as u64),
        Some(_) => Err(Problem::IndexBelowOne { index: index.preview() }.into()),
        None => Err(Refusal::needs_number(Operation::Indexing, Wanted::Integer, index)),
    }
}

/// The index from 0 that a position from 1 has in `text`.
pub(super) fn index_in_text(text: &Value, index: &Value) -> Attempt<usize> {
    let length = text.text_len();
    match position(index)? {
        position if position <= length as u64 => Ok(position as usize - 1),
        _ => {
            Err(Problem::IndexPastText { index: index.preview(), text: text.preview(), length }
                .into())
        }
    }
}

pub(super) fn char_at(text: &Value, index: &Value) -> Attempt<Value> {
    let index = index_in_text(text, index)?;
    Ok(Value::char(text.with_chars(|chars| chars[index])))
}

/// What `base[indexes]` holds: `Unset` for a cell, or a whole row, that was never assigned.
pub(super) fn look_up(base: &Value, indexes: &[Value]) -> Attempt<Value> {
    let Some((index, rest)) = indexes.split_first() else { return Ok(base.clone()) };
    match base {
        Value::Vector(vector) => look_up(&vector.get(position(index)?), rest),
        Value::Unset => {
            for index in indexes {
                position(index)?;
            }
            Ok(Value::Unset)
        }
        text if text.is_text() => {
            let mut c = char_at(text, index)?;
            for index in rest {
                c = char_at(&c, index)?;
            }
            Ok(c)
        }
        other => Err(Problem::NotIndexable { found: other.describe() }.into()),
    }
}

/// A cell that was never assigned reads as 0.
pub(super) fn read(base: &Value, indexes: &[Value]) -> Attempt<Value> {
    look_up(base, indexes).map(|cell| if cell.is_set() { cell } else { Value::Int(0) })
}

/// Makes the vectors on the way if need be, and copies those that are shared.
pub(super) fn write(base: &mut Value, indexes: &[Value], value: Value) -> Attempt<()> {
    let mut depth = depth_around(&value, indexes.len())?;
    let mut target = base;
    for (at, index) in indexes.iter().enumerate() {
        if target.is_text() && at + 1 == indexes.len() {
            let index = index_in_text(target, index)?;
            let c = value.to_text().ok().and_then(|text| text.to_char());
            let c = c.ok_or_else(|| {
                Refusal::wrong_kind(Operation::ReplacingCharacter, Wanted::OneCharacter, &value)
            })?;
            return replace_char(target, index, c);
        }
        let position = position(index)?;
        if position == i64::MAX as u64 && !matches!(index.plain(), Value::Int(_)) {
            return Err(Problem::IndexTooLarge { index: index.preview() }.into());
        }
        if !target.is_set() {
            *target = Value::vector(Vec::new())?;
        }
        let Value::Vector(shared) = target else {
            return Err(Problem::NotIndexable { found: target.describe() }.into());
        };
        let vector = Vector::unshared(shared)?;
        vector.deepen(depth);
        depth -= 1;
        if at + 1 == indexes.len() {
            return vector.set(position, value);
        }
        target = vector.cell(position)?;
    }
    *target = value;
    Ok(())
}
