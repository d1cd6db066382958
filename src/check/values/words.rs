//! Finds the exercise's `palavras` in a line, as a Portuguese sentence uses them.
//!
//! `não é um número primo` has the word `primo`, denied. `A nota é B` has `B`, and no `A`.

use std::ops::Range;

use crate::check::scan::{essence, is_ignored, is_letter, plainly};
use crate::source::fold;

/// Verbs and articles that a listed text may start with, and that don't change what it says.
const FILLERS: &[&str] = &["e", "eh", "foi", "esta", "sao", "estao", "um", "uma"];
/// What may stand between `não` and the word that it denies.
const LINKING: &[&str] =
    &["e", "eh", "foi", "esta", "sao", "estao", "era", "sera", "ficou", "se", "trata", "de"];
const ARTICLES: &[&str] = &["um", "uma", "o", "a"];
const DENIALS: &[&str] = &["nao", "nem", "nunca"];
/// After one of these, an earlier `não` is about something else.
const NEW_CLAUSE: &[&str] = &["mas", "logo", "portanto", "entao", "pois", "porque", "sim", "porem"];
/// How far back a `não` is looked for, in bytes.
const LONGEST_CLAUSE: usize = 80;

/// A listed word, as it was said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::check) struct Word {
    /// Among the list's cores.
    pub core: usize,
    pub is_denied: bool,
}

impl Word {
    pub fn opposite(self) -> Self {
        Self { is_denied: !self.is_denied, ..self }
    }
}

/// A listed word in a line.
pub(super) struct Mention {
    pub word: Word,
    pub range: Range<usize>,
    /// It may be no more than part of another word, or another form of it.
    pub is_doubtful: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct WordList {
    /// The essence of each listed text, less the `não é` that it may start with.
    cores: Vec<String>,
    /// Each listed text, as the teacher wrote it.
    listed: Vec<(Word, String)>,
    /// To deny one of these is to say the other.
    pub alternatives: Option<[usize; 2]>,
}

impl WordList {
    pub fn of(texts: &[String]) -> Self {
        let mut list = Self::default();
        for text in texts {
            let (core, is_denied) = core_of(text);
            if core.is_empty() {
                continue;
            }
            let known = list.cores.iter().position(|other| *other == core);
            let word = Word { core: known.unwrap_or(list.cores.len()), is_denied };
            if known.is_none() {
                list.cores.push(core);
            }
            list.listed.push((word, text.clone()));
        }
        list
    }

    /// Whether the list has it just so, denied or not.
    pub fn has(&self, word: Word) -> bool {
        self.listed().any(|listed| listed == word)
    }

    pub fn listed(&self) -> impl Iterator<Item = Word> {
        self.listed.iter().map(|&(word, _)| word)
    }

    /// As a report names it.
    pub fn spell(&self, word: Word) -> String {
        let find = |word| self.listed.iter().find(|(listed, _)| *listed == word);
        match (find(word), find(word.opposite())) {
            (Some((_, text)), _) => text.clone(),
            (None, Some((_, text))) if word.is_denied => format!("não {text}"),
            _ => self.cores[word.core].clone(),
        }
    }

    /// `cuts` are the offsets where a piece starts.
    pub fn find(&self, line: &str, cuts: &[usize]) -> Vec<Mention> {
        let mut mentions: Vec<Mention> = Vec::new();
        if self.cores.is_empty() {
            return mentions;
        }
        let (mut at, mut read) = (0, String::new());
        while let Some(c) = line[at..].chars().next() {
            let starts_clear = !is_letter(c) || !line[..at].ends_with(is_letter);
            let may_start = !is_ignored(c) && (starts_clear || cuts.binary_search(&at).is_ok());
            let found = if may_start { self.longest_at(line, at, cuts, &mut read) } else { None };
            let Some(mut mention) = found else {
                at += c.len_utf8();
                continue;
            };
            at = mention.range.end;
            mention.is_doubtful |= !starts_clear;
            // A `não` that is itself listed may still deny what follows it.
            let previous =
                mentions.iter().rev().take(2).find(|last| self.cores[last.word.core] != "nao");
            if self.read_in_sentence(
                line,
                cuts,
                previous.map_or(0, |last| last.range.end),
                &mut mention,
            ) {
                mentions.push(mention);
            }
        }
        mentions
    }

    fn longest_at(
        &self,
        line: &str,
        start: usize,
        cuts: &[usize],
        read: &mut String,
    ) -> Option<Mention> {
        let mention = |core, end, is_doubtful| Mention {
            word: Word { core, is_denied: false },
            range: start..end,
            is_doubtful,
        };
        let mut longest = None;
        read.clear();
        for (offset, c) in line[start..].char_indices().filter(|(_, c)| !is_ignored(*c)) {
            plainly(c, |c| read.push(c));
            if !self.cores.iter().any(|core| core.starts_with(read.as_str())) {
                break;
            }
            let end = start + offset + c.len_utf8();
            let ends_clear = !line[end..].starts_with(|next: char| {
                (is_letter(next) && is_letter(c)) || (next.is_ascii_digit() && c.is_ascii_digit())
            });
            // A word that only a cut sets apart must not take a number with it.
            let may_count = ends_clear
                || (cuts.binary_search(&end).is_ok()
                    && !read.contains(|c: char| c.is_ascii_digit()));
            if may_count && let Some(core) = self.cores.iter().position(|core| core == read) {
                longest = Some(mention(core, end, !ends_clear));
            }
        }
        if longest.is_some() || read.len() < 4 {
            return longest;
        }
        // `aprovada`, `inválidos`.
        let end = line[start..].find(|c| !is_letter(c)).map_or(line.len(), |length| start + length);
        let form = essence(&line[start..end]);
        let mut cores = (0..self.cores.len()).filter(|&core| {
            [uninflected(&self.cores[core]), &self.cores[core]].contains(&uninflected(&form))
        });
        match (cores.next(), cores.next()) {
            (Some(core), None) => Some(mention(core, end, true)),
            _ => None,
        }
    }

    /// Sees what the words around a mention do to it. Gives whether it says anything at all.
    fn read_in_sentence(
        &self,
        line: &str,
        cuts: &[usize],
        previous_end: usize,
        mention: &mut Mention,
    ) -> bool {
        let Range { start, end } = mention.range;
        let from = line.floor_char_boundary(start.saturating_sub(LONGEST_CLAUSE)).max(previous_end);
        let clause = line[from..start]
            .rsplit([',', '.', ';', ':', '!', '?', '('])
            .next()
            .unwrap_or_default();
        let after = &line[end..];
        let is_followed = after.starts_with(' ') && after.trim_start().starts_with(is_letter);
        match self.cores[mention.word.core].as_str() {
            "a" | "e" | "o" => match self.letter_use(line, &mention.range, cuts) {
                LetterUse::Answer => {}
                LetterUse::Either => mention.is_doubtful = true,
                LetterUse::Grammar => return false,
            },
            "nao" => {
                mention.is_doubtful |= is_followed;
                return true;
            }
            _ => {}
        }
        match denial_in(clause) {
            Denial::None => mention.word.is_denied = is_answered_no(after),
            Denial::Certain => mention.word.is_denied = true,
            Denial::Unclear => return false,
        }
        if let Some([one, other]) = self.alternatives
            && mention.word.is_denied
            && [one, other].contains(&mention.word.core)
        {
            mention.word = Word { core: one + other - mention.word.core, is_denied: false };
        }
        true
    }

    /// What the `a`, `e` or `o` in this range of a line is.
    fn letter_use(
        &self,
        line: &str,
        Range { start, end }: &Range<usize>,
        cuts: &[usize],
    ) -> LetterUse {
        let (before, letter, after) = (&line[..*start], &line[*start..*end], &line[*end..]);
        let is_ending = after.starts_with(')')
            && before.strip_suffix('(').is_some_and(|word| word.ends_with(is_letter));
        if is_ending || !letter.is_ascii() {
            return LetterUse::Grammar;
        }
        let is_whole_piece = cuts.binary_search(start).is_ok() && cuts.binary_search(end).is_ok();
        let next = after.strip_prefix(' ').and_then(|rest| rest.split_whitespace().next());
        let Some(next) =
            next.filter(|next| next.starts_with(char::is_alphanumeric) && !is_whole_piece)
        else {
            return LetterUse::Answer;
        };
        let is_capital = |word: &str| word.starts_with(char::is_uppercase);
        let is_in_list = self.cores.contains(&essence(next))
            && next.is_ascii()
            && is_capital(next) == is_capital(letter);
        let follows_word =
            before.trim_end().chars().rev().take_while(|&c| is_letter(c)).nth(1).is_some();
        match before.trim_end().chars().next_back() {
            // The `E` of `SEU CONCEITO E B` has lost its accent.
            _ if letter == "E" && follows_word && essence(next).len() == 1 && is_capital(next) => {
                LetterUse::Grammar
            }
            _ if is_in_list => LetterUse::Answer,
            // It starts a sentence, or stands between two numbers.
            None | Some('.' | '!' | '?' | '0'..='9')
                if !next.starts_with(|c: char| c.is_ascii_digit()) || !before.is_empty() =>
            {
                LetterUse::Grammar
            }
            _ if is_capital(letter) => LetterUse::Either,
            _ => LetterUse::Grammar,
        }
    }
}

enum LetterUse {
    Answer,
    /// An article, a preposition, a conjunction, a verb or the ending of `aluno(a)`.
    Grammar,
    Either,
}

/// A listed text's core, and whether the text denies it.
fn core_of(text: &str) -> (String, bool) {
    let folded = fold(text);
    let mut words: Vec<&str> = folded.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let count = words.len();
    let is_denied = count > 1 && words[0] == "nao";
    if is_denied {
        words.remove(0);
    }
    // `E é maior` names the letter E.
    let starts_with_name = !is_denied && text.starts_with("E ");
    while words.len() > 1 && FILLERS.contains(&words[0]) && !starts_with_name {
        words.remove(0);
    }
    (if words.len() == count { essence(text) } else { essence(&words.concat()) }, is_denied)
}

/// A word without its gender, number or person.
fn uninflected(word: &str) -> &str {
    let singular = word.strip_suffix(['s', 'm']).unwrap_or(word);
    singular.strip_suffix(['a', 'o']).unwrap_or(singular)
}

enum Denial {
    None,
    Certain,
    /// There is a `não`, but it may be about something else.
    Unclear,
}

/// Whether the words that lead to a listed one deny it.
fn denial_in(clause: &str) -> Denial {
    if !clause.contains(['n', 'N']) {
        return Denial::None;
    }
    let folded = fold(clause);
    let words: Vec<&str> =
        folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let Some(at) = words.iter().rposition(|word| DENIALS.contains(word)) else {
        return Denial::None;
    };
    let between = &words[at + 1..];
    if between.iter().any(|word| NEW_CLAUSE.contains(word)) {
        return Denial::None;
    }
    let is_empty =
        |word: &str| LINKING.contains(&word) || ARTICLES.contains(&word) || word.ends_with("mente");
    match (between, between.iter().filter(|word| !is_empty(word)).count()) {
        ([] | [_], _) | (_, 0) => Denial::Certain,
        // `não é um número`, `não forma um`; but not `não divide e é`.
        ([first, ..], 1) if LINKING.contains(first) => Denial::Certain,
        ([_, article] | [_, article, _], _) if ARTICLES.contains(article) => Denial::Certain,
        _ => Denial::Unclear,
    }
}

/// `Primo? Não.`
fn is_answered_no(after: &str) -> bool {
    let Some(answer) = after.trim_start().strip_prefix([':', '?', '=']) else { return false };
    answer.len() < 12 && matches!(essence(answer).as_str(), "nao" | "falso")
}

#[cfg(test)]
mod tests {
    use super::WordList;

    fn said(listed: &[&str], line: &str) -> String {
        let list = WordList::of(&listed.iter().map(ToString::to_string).collect::<Vec<_>>());
        let words = list.find(line, &[]).into_iter().map(|mention| list.spell(mention.word));
        words.collect::<Vec<_>>().join("|")
    }

    #[test]
    fn a_denial_reaches_only_its_own_word() {
        let table = [
            ("7 É PRIMO!", "é primo"),
            ("nao e primo", "não primo"),
            ("8 não é um número primo", "não primo"),
            ("não é um número realmente primo", "não primo"),
            ("não-primo", "não primo"),
            ("Primo? Não.", "não primo"),
            ("Não, é primo", "é primo"),
            ("Não achei divisores então é primo", "é primo"),
            ("não conseguiu ser primo", ""),
            ("primorosa", ""),
        ];
        for (line, word) in table {
            assert_eq!(said(&["é primo", "não primo"], line), word, "{line}");
        }
    }

    #[test]
    fn an_article_is_not_a_letter() {
        let table = [
            ("A nota é B", "B"),
            ("Parabéns, aluno(a)! O conceito é A", "A"),
            ("Você tirou A parabéns", "A"),
            ("SEU CONCEITO E B", "B"),
            ("SEU CONCEITO E E!", "E"),
            ("SEU CONCEITO E F", ""),
            ("A B E", "A|B|E"),
            ("refaça a prova e volte", ""),
        ];
        for (line, words) in table {
            assert_eq!(said(&["A", "B", "E"], line), words, "{line}");
        }
    }
}
