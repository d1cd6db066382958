//! The ways in which students say which question comes next.

use super::wording::words;

/// No assignment has more.
const HIGHEST_NUMBER: usize = 40;
const QUESTION: &[&str] = &["questao", "quest", "q", "exercicio", "exerc", "problema", "pergunta"];
/// What may stand before `Questão 1`.
const LEAD_IN: &[&str] = &[
    "resposta",
    "resolucao",
    "solucao",
    "algoritmo",
    "programa",
    "codigo",
    "inicio",
    "da",
    "do",
    "de",
    "para",
    "a",
    "pda",
    "ad",
    "ap",
    "apx",
];
const ORDINALS: &[&str] =
    &["primeir", "segund", "terceir", "quart", "quint", "sext", "setim", "oitav", "non", "decim"];
const CARDINALS: &[&str] =
    &["um", "dois", "tres", "quatro", "cinco", "seis", "sete", "oito", "nove", "dez"];
const ROMAN: &[&str] = &["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

/// The question that a heading or a name gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    pub number: usize,
    /// It says that it is a question. A bare `2)` may also be an item of a list.
    pub is_explicit: bool,
}

fn digits(word: &str) -> Option<usize> {
    word.parse().ok().filter(|number| (1..=HIGHEST_NUMBER).contains(number))
}

fn among(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|&name| name == word).map(|index| index + 1)
}

fn ordinal(word: &str) -> Option<usize> {
    among(ORDINALS, word.strip_suffix(['a', 'o'])?)
}

/// The number of the question that these words start by naming, and how many of them do it.
fn named_question(words: &[String]) -> Option<(usize, usize)> {
    let words: Vec<&str> = words.iter().take(3).map(String::as_str).collect();
    let is_question = |word: &str| QUESTION.contains(&word);
    let number = |word| digits(word).or(among(CARDINALS, word)).or(among(ROMAN, word));
    match words[..] {
        ["q", word, ..] => Some((digits(word)?, 2)),
        [question, "n" | "no" | "nº" | "numero", word] if is_question(question) => {
            Some((number(word)?, 3))
        }
        [question, word, ..] if is_question(question) => Some((number(word)?, 2)),
        [word, "ª" | "º" | "a" | "o", question] if is_question(question) => {
            Some((digits(word)?, 3))
        }
        [word, question, ..] if is_question(question) && question != "q" => {
            Some((ordinal(word).or(digits(word))?, 2))
        }
        _ => None,
    }
}

/// The label of a line of text or a comment, if it is a heading.
pub(super) fn of_line(text: &str) -> Option<Label> {
    let mut words = words(text);
    let is_letter_spaced = words.len() > 6 && words.iter().all(|word| word.chars().count() == 1);
    if is_letter_spaced {
        words = super::wording::words(&words.concat());
    }
    // `AD2` is two words, and automatic numbering may come before a typed heading.
    let is_lead = |at: usize| {
        LEAD_IN.contains(&words[at].as_str()) || words[at].starts_with(|c: char| c.is_ascii_digit())
    };
    let lead = (0..words.len()).take(8).take_while(|&at| is_lead(at)).count();
    let named = (0..=lead).rev().find_map(|at| Some((named_question(&words[at..])?, at)));
    match named {
        Some(((number, length), at)) => {
            let is_heading = !goes_on_as_sentence(text, &words[at + length..]);
            is_heading.then_some(Label { number, is_explicit: true })
        }
        None => Some(Label { number: bare_number(text, &words)?, is_explicit: false }),
    }
}

/// Whether a question may start at this line.
pub(crate) fn is_heading(text: &str) -> bool {
    of_line(text).is_some()
}

/// Whether a sentence speaks of the question with this number.
pub(super) fn mentions(text: &str, number: usize) -> bool {
    let words = words(text);
    (0..words.len())
        .any(|at| named_question(&words[at..]).is_some_and(|(named, _)| named == number))
}

/// `A questão 1 usa o mesmo laço` only speaks of a question.
fn goes_on_as_sentence(text: &str, rest: &[String]) -> bool {
    let Some(next) = rest.first() else { return false };
    let mut typed = text.split_whitespace().peekable();
    while let (Some(before), Some(word)) = (typed.next(), typed.peek()) {
        if words(word).first() == Some(next) {
            let is_joined = before.ends_with(|c: char| c.is_alphanumeric() || c == ',');
            let is_detail =
                ["valor", "vale", "item", "letra", "nao", "a", "b", "c"].contains(&&**next);
            return is_joined
                && word.starts_with(char::is_lowercase)
                && !is_detail
                && rest.len() > 2;
        }
    }
    false
}

/// `2)`, `02 -`, `2ª`, `Ex. 2`, `Resposta 2` or `Segunda:`.
fn bare_number(text: &str, words: &[String]) -> Option<usize> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [word] if ordinal(word).is_some() => return ordinal(word),
        // `Resposta: 2` is an answer.
        ["resposta" | "r", ..]
            if text
                .split(|c: char| c.is_ascii_digit())
                .next()
                .is_some_and(|lead| lead.contains([':', '=', '.'])) =>
        {
            return None;
        }
        ["resposta", "da", word, ..]
        | ["ex" | "resposta" | "r" | "algoritmo" | "programa" | "item", word, ..] => {
            return digits(word);
        }
        _ => {}
    }
    let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_mark =
        rest.trim_start().strip_prefix([')', '.', '-', '–', '—', ':', 'ª', 'º', '°', '(']);
    let is_marked = match after_mark {
        Some(after) => rest.contains('(') || !after.starts_with(|c: char| c.is_ascii_digit()),
        None => words.len() == 1,
    };
    digits(words.first().filter(|_| is_marked)?)
}

/// The question that a file's or a program's name gives, and the name's other words.
pub(crate) fn label_in_name(name: &str) -> Option<(Label, String)> {
    let mut words = words(name);
    if let [only] = &words[..] {
        return Some((Label { number: digits(only)?, is_explicit: false }, String::new()));
    }
    for word in &mut words {
        // `AnaQuestao1`, `ex1`.
        if word == "ex" || word.ends_with("questao") {
            "questao".clone_into(word);
        }
    }
    // In `AD1 questão 2`, the number that counts comes after the word.
    let find = |words: &[String]| {
        (0..words.len()).rev().find_map(|at| Some((named_question(&words[at..])?, at)))
    };
    let ((number, length), at) = find(&words)?;
    words.drain(at..at + length);
    let names_one = find(&words).is_none() && words.get(at).is_none_or(|word| word != "e");
    names_one.then(|| (Label { number, is_explicit: true }, words.join(" ")))
}

/// What a heading's line holds after the question's number and worth.
pub(super) fn rest_of(heading: &str) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric() && !"-([".contains(c);
    let ends = heading
        .char_indices()
        .filter(|(_, c)| !c.is_alphanumeric())
        .map(|(at, c)| at + c.len_utf8());
    let Some(end) = ends.take(20).find(|&end| of_line(&heading[..end]) == of_line(heading)) else {
        return "";
    };
    let mut rest = heading[end..].trim_start_matches(is_mark);
    if let Some((worth, after)) = rest.split_once(')')
        && words(worth)
            .iter()
            .any(|word| ["valor", "vale", "ponto", "pontos", "pts"].contains(&word.as_str()))
    {
        rest = after.trim_start_matches(is_mark);
    }
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    if rest.contains(char::is_alphanumeric) { rest } else { "" }
}
