//! Examples as the course writes them, with no questions and no marks:
//!
//! ```text
//! Exemplo 1
//! Entradas: 100, -0.2
//! Saídas:
//! 80
//! 0.25
//! ```

use super::case::{Case, Form, Typed};
use crate::source::{fold, spells_number};

/// What a line may start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Section {
    /// `Exemplo 2`, or whatever comes before the first heading.
    Title,
    Inputs,
    Outputs,
}

/// The examples in a plain case; none unless it has both headings.
pub(super) fn split(case: &Case) -> Vec<Case> {
    let mut examples: Vec<Case> = Vec::new();
    let mut section = Section::Title;
    for (line, &number) in case.text.lines().zip(&case.file_lines) {
        let mut rest = line;
        let mut is_heading = false;
        // `Entrada: 5   Saída: 120` has two headings on one line.
        loop {
            let heading = first_heading(rest, if is_heading { section } else { Section::Title });
            let content = heading.map_or(rest, |(_, start, _)| &rest[..start]);
            let is_content =
                if is_heading || heading.is_some() { !content.trim().is_empty() } else { true };
            if let Some(example) = examples.last_mut().filter(|_| is_content) {
                add(example, section, if is_heading { content.trim() } else { content }, number);
            }
            let Some((next, _, end)) = heading else { break };
            match (section, next) {
                (Section::Inputs, Section::Outputs) | (_, Section::Title) => {}
                (Section::Inputs, Section::Inputs) | (Section::Outputs, Section::Outputs) => {}
                (Section::Title, Section::Outputs) => return Vec::new(),
                (_, Section::Inputs) => examples.push(Case::empty(&case.name, Form::Example)),
            }
            (section, rest, is_heading) = (next, &rest[end..], true);
        }
    }
    if examples.iter().any(|example| example.text.trim().is_empty()) {
        return Vec::new();
    }
    examples
}

/// The heading that starts `line`, with its range. After `Entradas:`, that of the outputs may come anywhere.
fn first_heading(line: &str, after: Section) -> Option<(Section, usize, usize)> {
    let starts = line.char_indices().map(|(at, _)| at);
    let mut word_starts = starts
        .filter(|&at| at == 0 || line[..at].ends_with(char::is_whitespace))
        .filter(|&at| line[at..].starts_with(['s', 'S']));
    match after {
        Section::Title => heading_at(line).map(|(section, end)| (section, 0, end)),
        Section::Inputs => word_starts.find_map(|at| match heading_at(&line[at..]) {
            Some((Section::Outputs, end)) => Some((Section::Outputs, at, at + end)),
            _ => None,
        }),
        Section::Outputs => None,
    }
}

/// The heading that `text` starts with, and its length.
fn heading_at(text: &str) -> Option<(Section, usize)> {
    const LONGEST: usize = 60;
    let end =
        text.bytes().take(LONGEST).position(|byte| byte == b':').map_or(text.len(), |at| at + 1);
    if end > LONGEST {
        return None;
    }
    let heading = fold(&text[..end]).replace("(s)", "");
    let words: Vec<&str> =
        heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_alone = text[..end].ends_with(':') || !heading.contains(|c: char| c.is_ascii_digit());
    match words[..] {
        ["entrada" | "entradas"] | ["exemplo" | "exemplos", "de", "entrada" | "entradas"]
            if is_alone =>
        {
            Some((Section::Inputs, end))
        }
        ["saida" | "saidas"]
        | ["saida" | "saidas", "esperada" | "esperadas"]
        | ["exemplo" | "exemplos", "de", "saida" | "saidas"]
            if is_alone =>
        {
            Some((Section::Outputs, end))
        }
        ["exemplo" | "exemplos"] | ["outro", "exemplo"] => Some((Section::Title, end)),
        _ => None,
    }
}

fn add(example: &mut Case, section: Section, content: &str, number: usize) {
    match section {
        Section::Title => {}
        Section::Inputs => {
            let lines = typed_lines(content.trim()).into_iter();
            example.typed.extend(lines.map(|line| Typed { at: 0, line: line.to_owned() }));
        }
        Section::Outputs if example.text.is_empty() && content.trim().is_empty() => {}
        Section::Outputs => {
            example.text.extend([content, "\n"]);
            example.file_lines.push(number);
        }
    }
}

/// Each number of `3, 4 e 5` or `n = 3` is typed on its own line. A text is typed as it stands.
fn typed_lines(content: &str) -> Vec<&str> {
    let mut numbers = Vec::new();
    let words: Vec<&str> =
        content.split([' ', '\t', ';', '[', ']']).filter(|word| !word.is_empty()).collect();
    for (at, word) in words.iter().enumerate() {
        let value = word.rsplit('=').next().unwrap_or(word).trim_end_matches(',');
        let is_name = word.ends_with(['=', ':'])
            || words.get(at + 1).is_some_and(|next| next.starts_with('='));
        if spells_number(value) {
            numbers.push(value);
        } else if value.split(',').all(spells_number) {
            numbers.extend(value.split(','));
        } else if !is_name && !matches!(value, "e" | "") {
            return vec![content.trim_matches(['"', '“', '”'])];
        }
    }
    if numbers.is_empty() && !content.is_empty() { vec![content] } else { numbers }
}
