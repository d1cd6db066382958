//! Commands for the user to copy, quoted for the system that they are on.

use std::fmt;

use crate::source::printable;

/// The words that follow `peteqs`.
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub fn of<W: Into<String>>(words: impl IntoIterator<Item = W>) -> Self {
        Self(words.into_iter().map(Into::into).collect())
    }

    pub fn extend(&mut self, words: Vec<String>) {
        self.0.extend(words);
    }

    pub fn option(&mut self, name: &str, value: impl ToString) {
        self.0.extend([name.to_owned(), value.to_string()]);
    }

    fn for_unix(&self) -> String {
        self.0.iter().map(|word| format!(" {}", unix_word(word))).collect()
    }

    /// For `cmd`, and the same in PowerShell wherever one spelling can be.
    fn for_windows(&self) -> String {
        // PowerShell 5 drops `""`. Only an option's value is ever empty.
        let spelt = |word: &String| match word.as_str() {
            "" => "=".to_owned(),
            word => format!(" {}", windows_word(word)),
        };
        self.0.iter().map(spelt).collect()
    }

    /// What to add to the sentence that offers the command.
    pub fn caveat(&self) -> &'static str {
        if cfg!(windows) && self.0.iter().any(|word| upsets_powershell(word)) {
            ", no Prompt de Comando (o PowerShell a mudaria)"
        } else {
            ""
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = if cfg!(windows) { self.for_windows() } else { self.for_unix() };
        write!(f, "peteqs{}", printable(&words))
    }
}

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c))
}

/// Double quotes where they are safe, as they also serve someone who reads the report on Windows.
fn unix_word(word: &str) -> String {
    if is_plain(&word.replace(',', ".")) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) || word.ends_with('\\') || word.contains("\\\\") {
        format!("'{}'", word.replace('\'', "'\\''"))
    } else {
        format!("\"{word}\"")
    }
}

fn windows_word(word: &str) -> String {
    // PowerShell splits `-a.b` at the dot.
    if is_plain(word) && !(word.starts_with('-') && word.contains('.')) {
        return word.to_owned();
    }
    // Only the backslashes before a quote are doubled. A doubled quote keeps `cmd` inside the text.
    let between_quotes = word.split('"').map(|part| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    });
    between_quotes.collect()
}

/// Even between double quotes.
fn upsets_powershell(word: &str) -> bool {
    let has_variable = word.split('$').skip(1).any(|rest| !rest.starts_with(' '));
    has_variable || word.contains(['"', '“', '”', '„', '`']) || word.ends_with('\\')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_gets_its_own_quotes() {
        for (word, unix, windows) in [
            ("q1.txt", "q1.txt", "q1.txt"),
            ("Ana Lúcia", r#""Ana Lúcia""#, r#""Ana Lúcia""#),
            ("1,3", "1,3", r#""1,3""#),
            ("-2.5", "-2.5", r#""-2.5""#),
            ("Oi, d'água!", r"'Oi, d'\''água!'", r#""Oi, d'água!""#),
            ("a&b", r#""a&b""#, r#""a&b""#),
            ("", r#""""#, "="),
            ("R$5", "'R$5'", r#""R$5""#),
            (r#"a\"b"\"#, r#"'a\"b"\'"#, r#""a\\""b""\\""#),
        ] {
            let line = CommandLine::of([word]);
            assert_eq!((line.for_unix().trim(), line.for_windows().trim()), (unix, windows));
            assert_eq!(upsets_powershell(word), word.contains(['$', '"']));
        }
    }
}
