//! Texts, as arrays of characters so that `s[i]` takes constant time.
//!
//! A text is the first `len` characters of a buffer that it may share. Whoever reaches the end of the
//! buffer can append in place without disturbing the shorter ones, so `s ← s + c` needs no copy.

use std::cell::RefCell;
use std::rc::Rc;

use super::fault::Attempt;
use super::host::{Origin, Piece, Writer};
use super::ledger::{self, Charge, Costly};
use super::seams::{Seam, Seams};
use super::value::Value;
use crate::tree::{Site, StatementId};

#[derive(Debug)]
pub(crate) struct Text {
    buffer: Rc<RefCell<Buffer>>,
    len: usize,
    pub(super) origin: TextOrigin,
    /// The buffer's seams tell what this text was joined from.
    has_seams: bool,
    _charge: Charge,
}

#[derive(Debug)]
struct Buffer {
    chars: Vec<char>,
    seams: Seams,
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

impl From<TextOrigin> for Origin {
    fn from(origin: TextOrigin) -> Self {
        if origin == TextOrigin::Quoted { Self::Quoted } else { Self::Computed }
    }
}

impl Buffer {
    fn with_capacity(capacity: usize) -> Attempt<Self> {
        ledger::surcharge(Costly::Allocation);
        let mut buffer =
            Self { chars: Vec::new(), seams: Seams::default(), charge: Charge::new(0)? };
        buffer.charge.reserve(&mut buffer.chars, capacity)?;
        Ok(buffer)
    }

    fn into_text(self, origin: TextOrigin) -> Attempt<Value> {
        Text::view(Rc::new(RefCell::new(self)), origin)
    }

    /// Appends an operand of a join, with its seams if a `writer` is to be recorded.
    fn append(&mut self, operand: &Value, writer: Option<Writer>) -> Attempt<()> {
        let start = self.chars.len();
        operand.with_chars(|chars| self.chars.extend_from_slice(chars));
        match (writer, operand) {
            (None, _) => Ok(()),
            (Some(_), Value::Text(text)) if text.has_seams => {
                let buffer = text.buffer.borrow();
                self.seams.append(buffer.seams.within(text.len), start, &mut self.charge)
            }
            (Some(_), _) if self.chars.len() == start => Ok(()),
            (Some(writer), _) => {
                let seam = Seam { start: 0, writer, origin: operand.origin().into() };
                self.seams.append(&[seam], start, &mut self.charge)
            }
        }
    }
}

impl Text {
    /// All that the buffer holds now.
    fn view(buffer: Rc<RefCell<Buffer>>, origin: TextOrigin) -> Attempt<Value> {
        let len = buffer.borrow().chars.len();
        let has_seams = !buffer.borrow().seams.within(len).is_empty();
        Ok(Value::Text(Rc::new(Self { buffer, len, origin, has_seams, _charge: Charge::new(0)? })))
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self.origin, TextOrigin::Typed(_))
    }

    pub(super) fn has_seams(&self) -> bool {
        self.has_seams
    }

    /// Adds a piece for each operand of this text, which was printed from the byte `start` on.
    pub(super) fn push_operands(&self, mut start: usize, pieces: &mut Vec<Piece>) {
        let buffer = self.buffer.borrow();
        let seams = buffer.seams.within(self.len);
        for (at, &Seam { start: first, writer, origin }) in seams.iter().enumerate() {
            let end = seams.get(at + 1).map_or(self.len, |next| next.start);
            let bytes: usize = buffer.chars[first..end].iter().map(|c| c.len_utf8()).sum();
            pieces.push(Piece { range: start..start + bytes, writer, origin });
            start += bytes;
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<char> {
        self.buffer.try_borrow().ok()?.chars.get(index).copied().filter(|_| index < self.len)
    }

    /// Appends in place, if that takes no more memory and no other text has continued this one.
    pub(super) fn push_within_capacity(&mut self, c: char) -> Option<()> {
        let chars = &mut self.buffer.borrow_mut().chars;
        if self.origin != TextOrigin::Computed
            || chars.len() != self.len
            || chars.len() == chars.capacity()
        {
            return None;
        }
        chars.push(c);
        self.len += 1;
        Some(())
    }

    /// Appends in place, if no other text has already continued this one.
    fn extended(&self, tail: &Value, seam_at: Option<Site>) -> Attempt<Option<Value>> {
        let is_own_tail =
            matches!(tail, Value::Text(tail) if Rc::ptr_eq(&tail.buffer, &self.buffer));
        if self.origin != TextOrigin::Computed
            || is_own_tail
            || self.buffer.borrow().chars.len() != self.len
        {
            return Ok(None);
        }
        {
            let Buffer { chars, seams, charge } = &mut *self.buffer.borrow_mut();
            charge.reserve(chars, self.len + tail.text_len())?;
            if let Some(site) = seam_at
                && !self.has_seams
                && self.len > 0
            {
                let whole = Seam { start: 0, writer: Writer::Head(site), origin: Origin::Computed };
                seams.append(&[whole], 0, charge)?;
            }
        }
        self.buffer.borrow_mut().append(tail, seam_at.map(Writer::Tail))?;
        Self::view(Rc::clone(&self.buffer), TextOrigin::Computed).map(Some)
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

/// With `seam_at`, the result remembers which operand each part came from.
pub(super) fn join(head: &Value, tail: &Value, seam_at: Option<Site>) -> Attempt<Value> {
    let tail_len = tail.text_len();
    if let Value::Text(text) = head
        && let Some(joined) = text.extended(tail, seam_at)?
    {
        ledger::touch(tail_len * size_of::<char>());
        return Ok(joined);
    }
    let mut buffer = Buffer::with_capacity(head.text_len() + tail_len)?;
    buffer.append(head, seam_at.map(Writer::Head))?;
    buffer.append(tail, seam_at.map(Writer::Tail))?;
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
        Value::Text(own) => {
            own.buffer.borrow_mut().chars[index] = c;
            // What was changed in place is no longer the texts that it was joined from.
            own.buffer.borrow_mut().seams = Seams::default();
            if let Some(own) = Rc::get_mut(own) {
                own.has_seams = false;
            }
        }
        _ => *text = Value::char(c),
    }
    Ok(())
}
