//! Suggests `palavras`: the words by which a solution's messages tell its outcomes apart.

use crate::source::fold;
use crate::tree::{ExprKind, StatementId, StatementKind, Tree};

const MOST_SUGGESTED: usize = 12;
const NEGATION: &str = "nao";
/// Folded. No outcome is known by one of these.
const FILLERS: &str = "a as o os um uma e eh esta estao foi sao ha de do da dos das em no na com por para que se \
    voce ele ela seu sua este esse numero numeros valor valores aluno parabens infelizmente";

/// A quoted text that only some runs reach.
#[derive(PartialEq)]
struct Message {
    words: Vec<String>,
    /// A value is printed right after it.
    leads_to_value: bool,
}

/// In the order of the text. A teacher has the last word on each.
pub(crate) fn suggested_words(tree: &Tree) -> Vec<String> {
    let mut messages = conditional_messages(tree);
    // Labels are no outcomes, unless they differ only as `Aprovado com` and `Reprovado com` do.
    let last_words: Vec<Option<String>> = messages
        .iter()
        .filter(|own| own.leads_to_value)
        .map(|own| own.words.last().cloned())
        .collect();
    messages.retain(|own| {
        let rivals = last_words.iter().filter(|last| last.as_ref() == own.words.last()).count();
        !own.leads_to_value || rivals > 1
    });
    let mut suggested = Vec::new();
    for phrase in messages.iter().filter_map(|message| message.telling_phrase(&messages)) {
        if !suggested.contains(&phrase) {
            suggested.push(phrase);
        }
    }
    suggested.truncate(MOST_SUGGESTED);
    suggested
}

fn conditional_messages(tree: &Tree) -> Vec<Message> {
    let mut conditional: Vec<StatementId> = Vec::new();
    for id in tree.all_statements() {
        if matches!(tree[id].kind, StatementKind::If { .. }) {
            conditional.extend(tree[id].blocks().into_iter().flatten());
        }
    }
    conditional.sort_by_key(|&id| tree[id].span);
    let mut messages = Vec::new();
    for id in conditional.into_iter().filter(|&id| tree[id].is_simple()) {
        let items = tree.outer_exprs(id);
        for (at, &item) in items.iter().enumerate() {
            let ExprKind::Text(text) = &tree[item].kind else { continue };
            let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            let message = Message {
                words: words.map(str::to_owned).collect(),
                leads_to_value: at + 1 < items.len(),
            };
            let is_question = text.trim_end().ends_with([':', '?', '=']);
            if !is_question && !messages.contains(&message) && messages.len() < 10 * MOST_SUGGESTED
            {
                messages.push(message);
            }
        }
    }
    messages
}

impl Message {
    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| fold(own) == fold(word))
    }

    /// A word that no other message has, or else the last, with its negation.
    fn telling_phrase(&self, all: &[Self]) -> Option<String> {
        let is_letter = |word: &str| word.len() == 1 && word != word.to_lowercase();
        let mut content: Vec<&str> = Vec::new();
        for (at, word) in self.words.iter().enumerate() {
            let is_grade = is_letter(word) && at + 1 == self.words.len();
            let folded = fold(word);
            if is_grade || !(folded == NEGATION || FILLERS.split(' ').any(|own| own == folded)) {
                content.push(word);
            }
        }
        let is_own = |word: &&&str| all.iter().filter(|other| other.has(word)).count() == 1;
        let word = content.iter().rev().find(is_own).or(content.last());
        let word =
            word.map(|&word| if is_letter(word) { word.to_owned() } else { word.to_lowercase() });
        match (self.has(NEGATION), word) {
            (false, word) => word,
            (true, None) => Some("não".to_owned()),
            (true, Some(word)) if all.iter().any(|other| other != self && other.has(&word)) => {
                Some(format!("não {word}"))
            }
            (true, Some(_)) => {
                let from = self.words.iter().position(|word| fold(word) == NEGATION)?;
                Some(self.words[from..].join(" ").to_lowercase())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Options, compile};

    #[test]
    fn suggests_the_words_that_tell_outcomes_apart() {
        let examples: [(&[&str], &[&str]); 7] = [
            (&["'Aluno APROVADO!'", "'Aluno em recuperação'"], &["aprovado", "recuperação"]),
            (&["n, ' é primo'", "n, ' não é primo'"], &["primo", "não primo"]),
            (&["'Aprovado com ', n", "'Reprovado com ', n"], &["aprovado", "reprovado"]),
            (&["'Conceito A'", "'Conceito B'"], &["A", "B"]),
            (&["'Sim'", "'Não'"], &["sim", "não"]),
            (&["'A raiz é ', n", "'Não há raízes reais'"], &["não há raízes reais"]),
            (&["'O maior é ', n", "'O maior é ', 2 * n"], &[]),
        ];
        for (items, expected) in examples {
            let text = format!(
                "imprimaln 'Título'\nleia n\nse n > 1 então\nimprimaln {}\nsenão\nimprimaln {}\nfim se",
                items[0], items[1]
            );
            let program = compile("", text, &Options::default()).unwrap();
            assert_eq!(super::suggested_words(&program.tree), expected);
        }
    }
}
