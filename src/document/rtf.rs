//! RTF, as Word, WordPad, TextEdit and LibreOffice write it.

use std::collections::HashSet;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};

use super::flow::Flow;
use super::symbols::in_symbol_font;
use super::{Line, PICTURE, UNKNOWN, Unreadable};
use crate::limits::NESTING;

/// Groups that hold no text of the body, besides those marked with `\*`.
const ASIDES: &[&str] = &[
    "annotation",
    "colortbl",
    "footer",
    "footerf",
    "footerl",
    "footerr",
    "footnote",
    "header",
    "headerf",
    "headerl",
    "headerr",
    "info",
    "nonesttables",
    "nonshppict",
    "shprslt",
    "stylesheet",
];
/// The character set of fonts such as Symbol and Wingdings.
const SYMBOLS: i32 = 2;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Line>, Unreadable> {
    let mut reader = Reader {
        rest: bytes,
        flow: Flow::default(),
        group: Group { stand_in_length: 1, ..Group::default() },
        outer: Vec::new(),
        boxes: Vec::new(),
        encoding: WINDOWS_1252,
        symbol_fonts: HashSet::new(),
        bytes: Vec::new(),
        units: Vec::new(),
        stand_ins_left: 0,
    };
    reader.read().ok_or(Unreadable::Corrupt)?;
    reader.flow.finish()
}

struct Reader<'b> {
    rest: &'b [u8],
    flow: Flow,
    group: Group,
    outer: Vec<Group>,
    /// The depth of each text box that is open.
    boxes: Vec<usize>,
    encoding: &'static Encoding,
    symbol_fonts: HashSet<i32>,
    /// Text that is yet to be decoded, as one character may take several bytes or UTF-16 units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    /// After `\u` come characters for readers that don't know it.
    stand_ins_left: i32,
}

/// The settings that last until the closing brace.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    content: Content,
    /// Hidden, struck out or deleted.
    is_left_out: bool,
    font: i32,
    stand_in_length: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Content {
    #[default]
    Text,
    Fonts,
    /// A shape's description, which may have a text box or a picture.
    Shape,
    /// Word writes a symbol as the instruction of a field: `SYMBOL 172 \f "Symbol"`.
    Field,
    Aside,
}

impl<'b> Reader<'b> {
    /// Nothing if the file ends before its braces close, goes on after them, or has bytes that no text does.
    fn read(&mut self) -> Option<()> {
        loop {
            match self.take(1)?[0] {
                b'{' if self.outer.len() < NESTING => {
                    self.flush();
                    self.outer.push(self.group);
                }
                b'{' => return None,
                b'}' => {
                    self.flush();
                    if self.boxes.pop_if(|depth| *depth == self.outer.len()).is_some() {
                        self.flow.close_box();
                    }
                    self.group = self.outer.pop()?;
                    if self.outer.is_empty() {
                        return if self.rest.contains(&b'\\') { None } else { Some(()) };
                    }
                }
                b'\\' => self.escape()?,
                b'\r' | b'\n' => {}
                0..=8 | 14..=31 => return None,
                byte => self.byte(byte),
            }
        }
    }

    fn take(&mut self, length: usize) -> Option<&'b [u8]> {
        self.rest.split_off(..length)
    }

    fn take_while(&mut self, belongs: fn(&u8) -> bool) -> Option<&'b str> {
        let length = self.rest.iter().take_while(|byte| belongs(byte)).count();
        str::from_utf8(self.take(length)?).ok()
    }

    fn escape(&mut self) -> Option<()> {
        let word = self.take_while(u8::is_ascii_alphabetic)?;
        if !word.is_empty() {
            let number = self.take_while(|&byte| byte == b'-' || byte.is_ascii_digit())?;
            self.rest = self.rest.strip_prefix(b" ").unwrap_or(self.rest);
            return self.control(word, number.parse().ok());
        }
        match self.take(1)?[0] {
            b'\'' => {
                let digits = str::from_utf8(self.take(2)?).ok()?;
                self.byte(u8::from_str_radix(digits, 16).ok()?);
            }
            b'*' if self.group.content == Content::Text => {
                let holds = |name: &[u8]| self.rest.trim_ascii_start().starts_with(name);
                self.group.content = if holds(b"\\shpinst") || holds(b"\\shppict") {
                    Content::Shape
                } else if holds(b"\\fldinst") {
                    Content::Field
                } else {
                    Content::Aside
                };
            }
            b'\r' | b'\n' => self.control("par", None)?,
            b'~' => self.byte(b' '),
            b'_' => self.byte(b'-'),
            byte @ (b'\\' | b'{' | b'}') => self.byte(byte),
            _ => {}
        }
        Some(())
    }

    fn byte(&mut self, byte: u8) {
        if self.stand_ins_left > 0 {
            self.stand_ins_left -= 1;
        } else if matches!(self.group.content, Content::Text | Content::Field) {
            if !self.units.is_empty() {
                self.flush();
            }
            self.bytes.push(byte);
        }
    }

    fn flush(&mut self) {
        self.stand_ins_left = 0;
        let (bytes, units) = (std::mem::take(&mut self.bytes), std::mem::take(&mut self.units));
        let mut text: String = if self.symbol_fonts.contains(&self.group.font) {
            bytes.iter().map(|&byte| in_symbol_font(byte.into())).collect()
        } else if let Ok(text) = str::from_utf8(&bytes) {
            text.to_owned()
        } else {
            self.encoding.decode_without_bom_handling(&bytes).0.into_owned()
        };
        text.extend(char::decode_utf16(units).map(|c| c.unwrap_or(UNKNOWN)));
        if self.group.content != Content::Field {
            self.write(&text);
        } else if let ["SYMBOL", code, ..] = text.split_whitespace().collect::<Vec<_>>()[..]
            && !self.group.is_left_out
        {
            self.flow.push_char(code.parse().map_or(UNKNOWN, in_symbol_font));
        }
    }

    fn write(&mut self, text: &str) {
        if self.is_shown() {
            self.flow.push(text);
        }
    }

    fn is_shown(&self) -> bool {
        self.group.content == Content::Text && !self.group.is_left_out
    }

    fn control(&mut self, word: &str, number: Option<i32>) -> Option<()> {
        if let ("u", Some(unit)) = (word, number) {
            self.units.push(unit as u16);
            self.stand_ins_left = self.group.stand_in_length;
            return Some(());
        }
        self.flush();
        let content = self.group.content;
        match (word, number) {
            ("bin", Some(length)) => drop(self.take(length.try_into().ok()?)?),
            ("ansicpg", Some(10000)) | ("mac", _) => self.encoding = MACINTOSH,
            ("uc", Some(length)) => self.group.stand_in_length = length,
            ("f", Some(font)) => self.group.font = font,
            ("fonttbl", _) => self.group.content = Content::Fonts,
            ("fcharset", Some(SYMBOLS)) if content == Content::Fonts => {
                self.symbol_fonts.insert(self.group.font);
            }
            ("v" | "strike" | "striked" | "deleted", _) => {
                self.group.is_left_out = number != Some(0)
            }
            ("plain", _) => self.group.is_left_out = false,
            ("shptxt", _) if content == Content::Shape => {
                self.group.content = Content::Text;
                self.boxes.push(self.outer.len());
                self.flow.open_box();
            }
            ("pict", _) => {
                if matches!(content, Content::Text | Content::Shape) {
                    self.flow.push_char(PICTURE);
                }
                self.group.content = Content::Aside;
            }
            _ if ASIDES.contains(&word) => self.group.content = Content::Aside,
            ("par" | "line" | "cell" | "nestcell", _) if content == Content::Text => {
                self.flow.end_line()
            }
            ("page" | "sect", _) if content == Content::Text => {
                self.flow.start_line();
                self.flow.turn_page();
            }
            _ => self.write(character_named(word)),
        }
        Some(())
    }
}

fn character_named(word: &str) -> &'static str {
    match word {
        "tab" => "\t",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        "endash" => "–",
        "emdash" => "—",
        "bullet" => "•",
        "enspace" | "emspace" | "qmspace" => " ",
        _ => "",
    }
}
