//! Texts, as arrays of characters so that `s[i]` takes constant time.
//!
//! A text is the first `len` characters of a buffer that it may share. Whoever reaches the end of the
//! buffer can append in place without disturbing the shorter ones, so `s ← s + c` needs no copy.

use std::cell::RefCell;
use std::rc::Rc;

use super::fault::Attempt;
use super::ledger::{self, Charge};
use super::value::Value;
use crate::tree::StatementId;

#[derive(Debug)]
pub(crate) struct Text {
    buffer: Rc<RefCell<Buffer>>,
    len: usize,
    pub(super) origin: TextOrigin,
    _charge: Charge,
}

#[derive(Debug)]
struct Buffer {
    chars: Vec<char>,
    charge: Charge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TextOrigin {
    Computed,
    /// Written between quotes in the program.
    Quoted,
    /// Read by this `leia`.
    Typed(StatementId),
}

impl Buffer {
    fn with_capacity(capacity: usize) -> Attempt<Self> {
        let mut buffer = Self { chars: Vec::new(), charge: Charge::new(0)? };
        buffer.charge.reserve(&mut buffer.chars, capacity)?;
        Ok(buffer)
    }

    fn into_text(self, origin: TextOrigin) -> Attempt<Value> {
        Text::view(self.chars.len(), Rc::new(RefCell::new(self)), origin)
    }
}

impl Text {
    fn view(len: usize, buffer: Rc<RefCell<Buffer>>, origin: TextOrigin) -> Attempt<Value> {
        Ok(Value::Text(Rc::new(Self { buffer, len, origin, _charge: Charge::new(0)? })))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<char> {
        self.buffer.borrow().chars.get(index).copied().filter(|_| index < self.len)
    }

    /// Appends in place, if no other text has already continued this one.
    fn extended(&self, tail: &Value, tail_len: usize) -> Attempt<Option<Value>> {
        let is_own_tail =
            matches!(tail, Value::Text(tail) if Rc::ptr_eq(&tail.buffer, &self.buffer));
        if self.origin != TextOrigin::Computed
            || is_own_tail
            || self.buffer.borrow().chars.len() != self.len
        {
            return Ok(None);
        }
        let Buffer { chars, charge } = &mut *self.buffer.borrow_mut();
        charge.reserve(chars, self.len + tail_len)?;
        tail.with_chars(|tail| chars.extend_from_slice(tail));
        Self::view(chars.len(), Rc::clone(&self.buffer), TextOrigin::Computed).map(Some)
    }
}

impl Value {
    pub(super) fn text(text: &str, origin: TextOrigin) -> Attempt<Value> {
        let mut buffer = Buffer::with_capacity(text.chars().count())?;
        buffer.chars.extend(text.chars());
        buffer.into_text(origin)
    }

    pub(super) fn from_chars(chars: &[char]) -> Attempt<Value> {
        if let [only] = chars {
            return Ok(Value::char(*only));
        }
        let mut buffer = Buffer::with_capacity(chars.len())?;
        buffer.chars.extend_from_slice(chars);
        buffer.into_text(TextOrigin::Computed)
    }

    /// Lends a text's characters. Any other value has none.
    pub(super) fn with_chars<T>(&self, use_chars: impl FnOnce(&[char]) -> T) -> T {
        match self {
            Value::Char(c) => use_chars(&[c.get()]),
            Value::Text(text) => use_chars(&text.buffer.borrow().chars[..text.len]),
            _ => use_chars(&[]),
        }
    }

    pub(super) fn text_len(&self) -> usize {
        self.with_chars(<[char]>::len)
    }

    pub(super) fn origin(&self) -> TextOrigin {
        if let Value::Text(text) = self { text.origin } else { TextOrigin::Computed }
    }
}

pub(super) fn join(head: &Value, tail: &Value) -> Attempt<Value> {
    let tail_len = tail.text_len();
    if let Value::Text(text) = head
        && let Some(joined) = text.extended(tail, tail_len)?
    {
        ledger::touch(tail_len * size_of::<char>());
        return Ok(joined);
    }
    let mut buffer = Buffer::with_capacity(head.text_len() + tail_len)?;
    for part in [head, tail] {
        part.with_chars(|chars| buffer.chars.extend_from_slice(chars));
    }
    buffer.into_text(TextOrigin::Computed)
}

/// Puts `c` at `index`, which must be inside `text`, copying first if the text is shared.
pub(super) fn replace_char(text: &mut Value, index: usize, c: char) -> Attempt<()> {
    let is_shared =
        |text: &Rc<Text>| Rc::strong_count(text) > 1 || Rc::strong_count(&text.buffer) > 1;
    if !matches!(text, Value::Text(own) if !is_shared(own) && own.origin == TextOrigin::Computed) {
        *text = text.with_chars(Value::from_chars)?;
    }
    match text {
        Value::Text(own) => own.buffer.borrow_mut().chars[index] = c,
        _ => *text = Value::char(c),
    }
    Ok(())
}
