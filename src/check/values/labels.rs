//! The words that say what a value is: `Média: 7`, `3 anos`, or the heading above a list.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crate::check::scan::{essence, is_letter};
use crate::check::screen::{Screen, Stretch};
use crate::runtime::Origin;
use crate::source::fold;

/// Words that say nothing of which value it is.
const FILLERS: &[&str] = &[
    "a", "o", "as", "os", "e", "eh", "de", "do", "da", "dos", "das", "em", "no", "na", "nos",
    "nas", "um", "uma", "foi", "foram", "sao", "sera", "esta", "que", "para", "por", "com", "ao",
    "seu", "sua", "s", "es", "ou", "tem", "igual", "vale", "r",
];
/// Words that a teacher would take for the same label.
const SYNONYMS: &[(&str, &str)] = &[
    ("maxim", "maior"),
    ("max", "maior"),
    ("minim", "menor"),
    ("min", "menor"),
    ("somatori", "soma"),
    ("indic", "posica"),
    ("sobr", "rest"),
    ("sobram", "rest"),
];
/// Names that a label may give by their initials.
const ACRONYMS: &[(&str, &str)] = &[
    ("maximo divisor comum", "mdc"),
    ("maior divisor comum", "mdc"),
    ("minimo multiplo comum", "mmc"),
    ("menor multiplo comum", "mmc"),
    ("indice de massa corporal", "imc"),
];
/// Stems that are each other's opposites.
const OPPOSITES: &[(&str, &str)] = &[
    ("maior", "menor"),
    ("par", "impar"),
    ("positiv", "negativ"),
    ("ant", "depoi"),
    ("primeir", "ultim"),
];
/// Stems that may stand in the label of any value.
const VAGUE: &[&str] = &["valor", "total", "numer", "resultad", "quantidad", "respost"];
/// Stands in the wording where another `imprima` starts.
const NEXT_PRINT: char = '\u{1}';

/// The stems of a label's words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Label(Arc<BTreeSet<String>>);

impl Label {
    pub fn of(wording: &str) -> Self {
        let mut folded = fold(wording);
        if let Some((name, initials)) = ACRONYMS.iter().find(|(name, _)| folded.contains(name)) {
            folded = folded.replace(name, initials);
        }
        let words: Vec<&str> =
            folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stems: BTreeSet<String> =
            words.iter().filter(|word| !FILLERS.contains(word)).map(|word| stem(word)).collect();
        // The `A` of `Valor de A:` is a name.
        if let Some(named) = wording.trim_end().strip_suffix([':', '='])
            && let Some(name) = named.split_whitespace().next_back()
            && name.len() == 1
            && name.starts_with(is_letter)
            && (words.len() == 1
                || name.starts_with(char::is_uppercase)
                || (name == "a" && wording.trim_end().ends_with('=')))
        {
            stems.insert(fold(name));
        }
        Self(Arc::new(stems))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn shares_a_word_with(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }

    /// Whether it says `menor` and not `maior`, where `other` says `maior` and not `menor`.
    pub fn opposes(&self, other: &Self) -> bool {
        let says = |label: &Self, word: &str, opposite: &str| {
            label.0.contains(word) && !label.0.contains(opposite)
        };
        OPPOSITES.iter().any(|&(a, b)| {
            (says(self, a, b) && says(other, b, a)) || (says(self, b, a) && says(other, a, b))
        })
    }

    /// Whether all that tells it from `other` are words such as `valor`.
    pub fn is_vague_beside(&self, other: &Self) -> bool {
        self.0.difference(&other.0).all(|word| VAGUE.contains(&word.as_str()))
    }

    /// With each initial or abbreviation spelt out, where just one word of `labels` starts with it.
    pub fn spelt_out(&self, labels: &[Self]) -> Self {
        let known: BTreeSet<&String> = labels.iter().flat_map(|label| label.0.iter()).collect();
        let in_full = |word: &String| {
            let mut longer = known.iter().filter(|known| {
                word.len() <= 3 && word.starts_with(is_letter) && known.starts_with(word.as_str())
            });
            match (longer.next(), longer.next()) {
                (Some(&only), None) => only.clone(),
                _ => word.clone(),
            }
        };
        Self(Arc::new(self.0.iter().map(in_full).collect()))
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(Arc::new(&*self.0 | &*other.0))
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.0.is_superset(&other.0)
    }

    /// Whether it has a word that `one` has and `other` lacks.
    pub fn favours(&self, one: &Self, other: &Self) -> bool {
        self.0.iter().any(|word| one.0.contains(word) && !other.0.contains(word))
    }
}

/// A word without its gender and number.
fn stem(word: &str) -> String {
    let singular = match word {
        _ if word.len() <= 3 => word.to_owned(),
        _ if let Some(root) = word.strip_suffix("oes") => format!("{root}ao"),
        _ if let Some(root) = word.strip_suffix("ais")
            && root.len() > 1 =>
        {
            format!("{root}al")
        }
        _ if let Some(root) = word.strip_suffix("es") => root.to_owned(),
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    let root = if singular.len() > 4 { singular.strip_suffix(['a', 'e', 'o']) } else { None };
    let root = root.unwrap_or(&singular);
    SYNONYMS
        .iter()
        .find(|(synonym, _)| *synonym == root)
        .map_or(root, |(_, usual)| usual)
        .to_owned()
}

/// The quoted text in a range of the screen.
pub(super) fn wording(screen: &Screen, range: Range<usize>) -> String {
    let mut wording = String::new();
    for (piece, part) in screen.stretch(range).parts() {
        if piece.starts_print && part.start == piece.range.start {
            wording.push(NEXT_PRINT);
        }
        wording += if piece.origin == Origin::Quoted { &screen.text[part] } else { " " };
    }
    wording
}

/// What is left of a line without its numbers.
pub(super) fn shape_of(line: &str) -> String {
    essence(&line.replace(|c: char| c.is_ascii_digit() || c == '-', ""))
}

/// Whether wording leads up to a value, as `Total: ` and `o total é ` do.
pub(super) fn announces(wording: &str) -> bool {
    let wording = wording.trim_end_matches([' ', NEXT_PRINT, '$', 'R']);
    wording.ends_with([':', '='])
        || wording
            .split_whitespace()
            .next_back()
            .is_some_and(|last| matches!(fold(last).as_str(), "e" | "eh" | "foi" | "vale"))
}

/// The label of each value. `values` are their ranges, in order; any other value is passed over.
pub(super) fn of_values(screen: &Screen, values: &[Range<usize>]) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::with_capacity(values.len());
    // What the lines with no words of their own are under.
    let mut heading = Label::default();
    for line in screen.lines() {
        let rest = &values[labels.len()..];
        let on_line = &rest[..rest.partition_point(|value| value.start < line.end)];
        let has_words = line.quotes().any(|quote| quote.contains(is_letter));
        if !has_words {
            labels.extend(on_line.iter().map(|_| heading.clone()));
        } else if on_line.is_empty() {
            heading = Label::of(&wording(screen, line.start..line.end));
        } else {
            label_line(screen, line, on_line, &mut labels);
            heading = Label::default();
        }
        if screen.reads_before(line.end) > screen.reads_before(line.start) {
            heading = Label::default();
        }
    }
    labels.resize(values.len(), Label::default());
    labels
}

fn label_line(screen: &Screen, line: Stretch, values: &[Range<usize>], labels: &mut Vec<Label>) {
    let between = |start: usize, end: usize| wording(screen, start..end.max(start));
    let trailing = between(values[values.len() - 1].end, line.end);
    let style = if Label::of(&trailing).is_empty() { Style::Before } else { Style::After };
    // In `9 e o maior e 1 e o menor`, each value is followed by an `é` with no accent.
    let verb = if trailing.starts_with(" e ") { " e" } else { "" };
    let mut before = between(line.start, values[0].start);
    let is_bare_list = style == Style::Before
        && values.windows(2).all(|pair| Label::of(&between(pair[0].end, pair[1].start)).is_empty());
    if is_bare_list && let Some(each) = respectively(&before, values.len()) {
        return labels.extend(each);
    }
    if let Some((_, of_second)) = comparison(&before) {
        before = of_second;
    }
    for (at, value) in values.iter().enumerate() {
        let gap = values.get(at + 1).map(|next| between(value.end, next.start));
        let (after, next_before) = match &gap {
            None => (trailing.clone(), String::new()),
            Some(gap) if let Some(shared) = comparison(gap) => shared,
            // In `A média das 3 notas é 7`, the sentence is about the last value.
            Some(gap)
                if announces(gap)
                    && !announces(&before)
                    && !Label::of(&before).is_empty()
                    && !has_break(gap) =>
            {
                (gap.clone(), std::mem::take(&mut before) + gap)
            }
            Some(gap) => share(gap.strip_prefix(verb).unwrap_or(gap), style),
        };
        let label = match (Label::of(&before), Label::of(&after)) {
            // The rest of a list.
            (before, after) if at > 0 && before.is_empty() && after.is_empty() => {
                labels[labels.len() - 1].clone()
            }
            (before, after) => before.with(&after),
        };
        labels.push(label);
        before = next_before;
    }
}

/// Where a line puts its labels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Before,
    /// Words follow its last value.
    After,
}

/// `7 é maior que 3` says `maior` of the first value, and so `menor` of the second.
fn comparison(wording: &str) -> Option<(String, String)> {
    let wording = wording.trim_end();
    let said = fold(wording.strip_suffix(" que").or(wording.strip_suffix(" igual a"))?);
    let (first, second) = match (said.contains("maior"), said.contains("menor")) {
        (true, false) => ("maior", "menor"),
        (false, true) => ("menor", "maior"),
        _ => return None,
    };
    if said.contains("nao") { None } else { Some((first.to_owned(), second.to_owned())) }
}

/// `A área e o perímetro são ` names two values, in that order.
fn respectively(wording: &str, values: usize) -> Option<Vec<Label>> {
    let (first, last) = wording.split_once(" e ")?;
    let labels: Vec<Label> = first.split(',').chain([last]).map(Label::of).collect();
    (labels.len() == values && !labels.iter().any(Label::is_empty)).then_some(labels)
}

fn is_break(c: char) -> bool {
    matches!(c, ',' | ';' | '.' | '|' | '/' | NEXT_PRINT)
}

fn has_break(wording: &str) -> bool {
    wording.contains(is_break) || wording.trim_end().contains(" e ") || wording.contains(" - ")
}

/// Shares the wording between two values: what is said of the first, and what of the second.
fn share(wording: &str, style: Style) -> (String, String) {
    let parted = wording.replace(" e ", ",").replace(" - ", ",");

    let leads_on = style == Style::Before
        || wording.trim_end_matches([' ', NEXT_PRINT]).ends_with([':', '=', 'é']);
    match parted.split_once(is_break) {
        Some((first, rest)) if !leads_on || !Label::of(rest).is_empty() => {
            (first.to_owned(), rest.to_owned())
        }
        _ if leads_on => (String::new(), wording.to_owned()),
        _ => (wording.to_owned(), String::new()),
    }
}
