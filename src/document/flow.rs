//! Collects a word processor's text into lines.

use std::mem::take;

use super::{Line, Unreadable};
use crate::limits::SOURCE_BYTES;

/// The lines so far, and the one being written.
#[derive(Default)]
pub(super) struct Flow {
    lines: Vec<Line>,
    current: Line,
    pages_turned: usize,
    /// Word marks a page break twice: where it was asked for, and where it fell.
    is_page_blank: bool,
    bytes: usize,
    /// The text boxes of the current line, which come after it wherever in it they are anchored.
    boxed: Vec<Line>,
    /// For each box that is open: its first line's index, and the line and boxes that it interrupted.
    interrupted: Vec<(usize, Line, Vec<Line>)>,
}

impl Flow {
    pub fn push(&mut self, text: &str) {
        self.bytes += text.len();
        if self.bytes > SOURCE_BYTES {
            return;
        }
        if !text.trim().is_empty() {
            self.is_page_blank = false;
            self.current.page.get_or_insert(self.pages_turned + 1);
        }
        self.current.text += text;
    }

    pub fn push_char(&mut self, c: char) {
        self.push(c.encode_utf8(&mut [0; 4]));
    }

    pub fn end_line(&mut self) {
        self.bytes += 1;
        if self.bytes <= SOURCE_BYTES {
            self.lines.push(take(&mut self.current));
            self.lines.append(&mut self.boxed);
        }
    }

    pub fn open_box(&mut self) {
        self.interrupted.push((self.lines.len(), take(&mut self.current), take(&mut self.boxed)));
    }

    pub fn close_box(&mut self) {
        self.start_line();
        if let Some((first, current, mut boxed)) = self.interrupted.pop() {
            boxed.extend(self.lines.drain(first..).chain([Line::default()]));
            (self.current, self.boxed) = (current, boxed);
        }
    }

    /// Ends the line, unless nothing is on it yet.
    pub fn start_line(&mut self) {
        if !self.current.text.is_empty() || !self.boxed.is_empty() {
            self.end_line();
        }
    }

    pub fn turn_page(&mut self) {
        self.pages_turned += usize::from(!self.is_page_blank);
        self.is_page_blank = true;
    }

    pub fn finish(mut self) -> Result<Vec<Line>, Unreadable> {
        self.start_line();
        if self.bytes > SOURCE_BYTES {
            return Err(Unreadable::TooMuchText);
        }
        // With no break on record, the file may have one page or may just not say.
        if self.pages_turned == 0 {
            self.lines.iter_mut().for_each(|line| line.page = None);
        }
        Ok(self.lines)
    }
}
