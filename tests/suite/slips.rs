//! One slip of the hand at a time, in a program that is right.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

pub struct Slip {
    pub kind: &'static str,
    /// From 0.
    pub line: usize,
    pub new_text: String,
}

impl Slip {
    pub fn made_in(&self, lines: &[&str]) -> String {
        let mut edited = lines.to_vec();
        edited[self.line] = &self.new_text;
        edited.join("\n")
    }
}

/// Every closer, quote, comma and bracket is dropped, and every word is given a typo.
pub fn of(lines: &[&str], random: &mut ChaCha8Rng) -> Vec<Slip> {
    let mut all = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let mut add = |kind, new_text: String| all.push(Slip { kind, line, new_text });
        if matches!(text.split_whitespace().next(), Some("fim" | "próximo")) {
            add("closer", String::new());
        }
        let code = text.split("//").next().unwrap();
        let (mut in_text, mut word_start) = (false, None);
        for (at, c) in code.char_indices().chain([(code.len(), ' ')]) {
            let without = || format!("{}{}", &text[..at], &text[at + 1..]);
            match (c.is_alphanumeric() && !in_text, word_start) {
                (true, None) => word_start = Some(at),
                (false, Some(start)) => {
                    word_start = None;
                    if let Some(word) = misspelt(&text[start..at], random) {
                        add("spelling", format!("{}{word}{}", &text[..start], &text[at..]));
                    }
                }
                _ => {}
            }
            match c {
                '\'' => {
                    in_text = !in_text;
                    add("quote", without());
                }
                ',' if !in_text => add("comma", without()),
                '(' | ')' | '[' | ']' if !in_text => add("bracket", without()),
                _ => {}
            }
        }
    }
    all
}

fn misspelt(word: &str, random: &mut ChaCha8Rng) -> Option<String> {
    let mut letters: Vec<char> = word.chars().collect();
    if letters.len() < 2 || !letters[0].is_alphabetic() {
        return None;
    }
    let place = random.random_range(0..letters.len() as u32 - 1) as usize;
    match random.random_range(0..3) {
        0 => drop(letters.remove(place + 1)),
        1 => letters.insert(place, letters[place]),
        _ => letters.swap(place, place + 1),
    }
    Some(String::from_iter(letters))
}
