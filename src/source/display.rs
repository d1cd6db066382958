//! Makes a user's text fit to be shown: short, on one line, and unable to steer a terminal.

/// At most `limit` characters of `text`, with `…` where it was cut.
pub(crate) fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// `text` on one line, with a visible stand-in for each character that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

pub(crate) fn printable_char(c: char) -> char {
    match c {
        '\n' => '↵',
        '\t' | '\u{c}' | '\u{a0}' => ' ',
        // The Symbol font's arrows, which PDFs hold and terminals can't draw.
        '\u{f0ac}' | '\u{f0df}' => '←',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '�',
        _ if c.is_control() => '�',
        _ => c,
    }
}
