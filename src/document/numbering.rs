//! Automatic numbering, where alone a heading such as "Questão 1" may exist.

/// Word has nine levels, and LibreOffice ten.
pub(super) const LEVELS: usize = 10;
const LONGEST_PATTERN: usize = 100;

/// How one level of a list is labelled.
#[derive(Debug, Clone, Default)]
pub(super) struct Level {
    /// The label, with `%1` for the first level's number. A bullet has none.
    pattern: String,
    numerals: Numerals,
    start: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Numerals {
    #[default]
    Arabic,
    Ordinal,
    Letters,
    Roman,
}

/// The number that each level of a list has reached.
#[derive(Debug, Clone, Default)]
pub(super) struct Counters([Option<usize>; LEVELS]);

impl Level {
    pub fn new(pattern: &str, numerals: Numerals, start: Option<usize>) -> Self {
        let pattern = pattern.chars().take(LONGEST_PATTERN).collect();
        Self { pattern, numerals, start: start.unwrap_or(1) }
    }
}

impl Counters {
    /// The next item of this level will have this number.
    pub fn restart(&mut self, depth: usize, number: usize) {
        if let Some(counter) = self.0.get_mut(depth) {
            *counter = number.checked_sub(1);
        }
    }

    /// Counts one more item, and gives its label with a space after it.
    pub fn next(&mut self, levels: &[Level], depth: usize) -> String {
        let Some(level) = levels.get(depth).filter(|_| depth < LEVELS) else {
            return String::new();
        };
        self.0[depth] = Some(self.0[depth].map_or(level.start, |last| last.saturating_add(1)));
        self.0[depth + 1..].fill(None);
        let mut label = level.pattern.clone();
        for ((place, level), counter) in (1..).zip(levels).zip(self.0) {
            let number = level.numerals.write(counter.unwrap_or(level.start));
            label = label.replace(&format!("%{place}"), &number);
        }
        if label.is_empty() { label } else { label + " " }
    }
}

impl Numerals {
    fn write(self, number: usize) -> String {
        const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
        match (self, number) {
            (Self::Ordinal, _) => format!("{number}ª"),
            (Self::Letters, 1..=26) => char::from(b'a' + number as u8 - 1).to_string(),
            (Self::Roman, 1..40) => "X".repeat(number / 10) + UNITS[number % 10],
            _ => number.to_string(),
        }
    }
}
