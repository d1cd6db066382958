//! Lines from stdin, in whatever encoding and with whatever endings they come.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::interrupt::{self, InterruptibleStdin};
use crate::diagnostic::Problem;
use crate::files::read_all;
use crate::limits::{INPUT_LINE_BYTES, MEMORY_BYTES};
use crate::runtime::Stop;
use crate::source::{decode, utf16_of};

pub(super) struct Keyboard {
    reader: BufReader<Box<dyn Read>>,
    is_at_start: bool,
    /// The last line ended in CR, so a LF that comes next is part of that ending.
    after_return: bool,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, Box::new(InterruptibleStdin)),
            is_at_start: true,
            after_return: false,
        }
    }

    /// Whether no whole line has been read ahead.
    pub fn might_wait(&self) -> bool {
        let mut unread = self.reader.buffer().iter().skip(usize::from(self.after_return));
        !unread.any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    pub fn line(&mut self) -> Result<String, Stop> {
        let bytes = self.bytes();
        interrupt::unless_pressed()?;
        match bytes {
            Ok(Some(line)) if line.len() > INPUT_LINE_BYTES => {
                Err(Stop::Problem(Problem::InputLineTooLong))
            }
            Ok(Some(line)) => Ok(decode(&line).0),
            Ok(None) => Err(Stop::InputEnded),
            Err(_) => Err(Stop::Problem(Problem::InputFailed)),
        }
    }

    /// The next line, without its ending. Nothing at the end of the input.
    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_at_start) {
            match self.reader.fill_buf()? {
                // A terminal reports Ctrl-D only once, so asking again would wait.
                [] => return Ok(None),
                // PowerShell's `>` writes UTF-16, whose lines can't be split as bytes.
                start if utf16_of(start).is_some() => {
                    let (text, _) = decode(&read_all(&mut self.reader, MEMORY_BYTES / 4)?);
                    self.reader = BufReader::new(Box::new(Cursor::new(text)));
                }
                _ => {}
            }
        }
        let mut line = Vec::new();
        while line.len() <= INPUT_LINE_BYTES {
            let available = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                available => available?,
            };
            if std::mem::take(&mut self.after_return) && available.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            if available.is_empty() {
                return Ok(if line.is_empty() { None } else { Some(line) });
            }
            let ending = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = ending.unwrap_or(available.len());
            line.extend(&available[..length]);
            self.after_return = available.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(ending.is_some()));
            if ending.is_some() {
                break;
            }
        }
        Ok(Some(line))
    }
}
