//! Tells code from prose, one line at a time. The grammar settles most lines, and their looks the rest.

use super::row::Shape;
use super::wording;
use crate::diagnostic::resembles;
use crate::source::fold;
use crate::syntax::Glance;
use crate::syntax::ast::StatementForm;
use crate::syntax::line::LineKind;
use crate::syntax::token::{Kind, Token, Word};

/// This many words in a row, with no operator between them, are a sentence.
pub(super) const SENTENCE_WORDS: usize = 3;
/// What students write in place of the language's words, and in declarations that it doesn't have.
const FOREIGN_WORDS: &[&str] = &[
    "ler",
    "mostre",
    "mostrar",
    "exiba",
    "exibir",
    "escrever",
    "imprimir",
    "print",
    "declare",
    "var",
    "inteiro",
    "real",
    "caractere",
    "logico",
    "fimalgoritmo",
];

/// The shape that a line has, whatever is around it.
pub(super) fn alone(text: &str, glance: &Glance) -> Shape {
    match (&glance.tokens[..], glance.comment) {
        ([], None) => Shape::Blank,
        ([], Some(_)) => Shape::Comment,
        (tokens, _) if glance.parses => of_statement(text, tokens, &glance.kind),
        _ => Misfit::new(text, glance).shape(),
    }
}

fn of_statement(text: &str, tokens: &[Token], kind: &LineKind) -> Shape {
    match kind {
        LineKind::Simple(StatementForm::Call(_)) if tokens.len() > 2 => Shape::Faint,
        LineKind::Simple(StatementForm::Call(_)) if is_misspelt(tokens[0].1.of(text)) => {
            Shape::Faint
        }
        LineKind::Simple(StatementForm::Call(_)) => Shape::Prose,
        LineKind::Simple(StatementForm::Assign { .. })
            if !tokens.iter().any(|token| matches!(token.0, Kind::Arrow | Kind::ColonEquals)) =>
        {
            Shape::Faint
        }
        // A first name.
        _ if tokens[0].1.of(text) == "Léia" => Shape::Prose,
        LineKind::End(None, _) | LineKind::Until(_) => Shape::Faint,
        _ => Shape::Code,
    }
}

fn is_misspelt(word: &str) -> bool {
    let keywords = Word::ALL.iter().filter(|&&keyword| opens_line(keyword));
    let mut spellings = keywords.map(|keyword| keyword.spelling());
    word.chars().count() > 2
        && spellings.any(|spelling| spelling.len() > 3 && resembles(word, spelling))
}

fn opens_line(word: Word) -> bool {
    use Word::*;
    Kind::Word(word).starts_statement()
        || word.spelling().starts_with("fim")
        || matches!(word, Begin | Program | Write | WriteLine | Return | Repeat | To | Variables)
}

/// A line that doesn't parse.
struct Misfit<'m> {
    text: &'m str,
    glance: &'m Glance,
    /// The most words in a row, after the first, with no operator between them.
    run: usize,
    has_final_stop: bool,
}

impl<'m> Misfit<'m> {
    fn new(text: &'m str, glance: &'m Glance) -> Self {
        let is_plain_word = |kind: Kind| {
            let is_link = matches!(kind, Kind::Word(Word::Then | Word::Do | Word::To | Word::Step));
            kind.is_word() && !kind.is_operator() && !is_link
        };
        let runs = glance.tokens[1..].split(|token| !is_plain_word(token.0));
        let run = runs.map(<[Token]>::len).max().unwrap_or(0);
        let code_end = glance.tokens.last().map_or(0, |last| last.1.end());
        Self { text, glance, run, has_final_stop: wording::ends_sentence(&text[..code_end]) }
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.glance.tokens.get(at).map(|token| token.0)
    }

    fn word(&self, at: usize) -> &str {
        self.glance.tokens.get(at).map_or("", |token| token.1.of(self.text))
    }

    fn has(&self, is_wanted: impl Fn(Kind) -> bool) -> bool {
        self.glance.tokens.iter().any(|token| is_wanted(token.0))
    }

    fn after_target(&self) -> Option<Kind> {
        self.glance.after_target().map(|token| token.0)
    }

    fn is_lower_case(&self) -> bool {
        self.word(0).starts_with(char::is_lowercase)
    }

    /// Whether a quoted text comes right after its first word.
    fn has_text(&self) -> bool {
        matches!(self.kind(1), Some(Kind::Text | Kind::UnclosedText))
    }

    fn ends_as_header(&self) -> bool {
        matches!(self.glance.tokens.last(), Some((Kind::Word(Word::Then | Word::Do), _)))
    }

    fn is_sentence(&self) -> bool {
        !self.has_text() && (self.run >= SENTENCE_WORDS || (self.run > 0 && self.has_final_stop))
    }

    fn shape(&self) -> Shape {
        let assigns = matches!(self.after_target(), Some(Kind::Arrow | Kind::ColonEquals));
        match self.kind(0) {
            _ if assigns && self.kind(2).is_none() && wording::announces_answer(self.text) => {
                Shape::Prose
            }
            _ if assigns && self.is_sentence() => Shape::Faint,
            // A pasted run, with notes: `35 <- o total`.
            Some(first) if first.is_number() => Shape::Prose,
            _ if assigns => Shape::Broken,
            Some(Kind::Word(word)) if opens_line(word) => self.after_keyword(word),
            Some(Kind::Name) if matches!(self.glance.kind, LineKind::Header(_)) => Shape::Broken,
            // `Exemplo: c ← 15`.
            _ if self.is_sentence() || self.kind(1) == Some(Kind::Colon) => Shape::Prose,
            _ if self.has(|kind| kind == Kind::Arrow) || self.ends_as_header() => Shape::Broken,
            Some(Kind::Name) => self.after_name(),
            _ => Shape::Prose,
        }
    }

    fn after_keyword(&self, keyword: Word) -> Shape {
        use Word::*;
        let has_bracket = self.kind(2) == Some(Kind::OpenParen) || self.glance.open_brackets() < 0;
        let has_parameters = has_bracket && self.run <= SENTENCE_WORDS;
        let has_sign = self.has(|kind| kind.is_comparison() || kind == Kind::Arrow);
        match keyword {
            PrintLine | WriteLine => Shape::Broken,
            Function | Procedure if has_parameters => Shape::Broken,
            // Titles start with these too.
            Function | Procedure | Program | Begin | Variables => {
                if self.is_lower_case() && !self.is_sentence() {
                    Shape::Faint
                } else {
                    Shape::Prose
                }
            }
            End if self.run > 1 => Shape::Faint,
            _ if !self.is_sentence() || self.ends_as_header() => Shape::Broken,
            _ if self.has_final_stop && !self.is_lower_case() => Shape::Prose,
            If | Else | While | For | Next | To if !has_sign => Shape::Prose,
            _ => Shape::Faint,
        }
    }

    fn after_name(&self) -> Shape {
        let is_typo = is_misspelt(self.word(0));
        // `Lia Souza` is no `leia`, and `Aluno(a): Lia` no call.
        let is_name_or_field =
            self.word(1).starts_with(char::is_uppercase) || self.has(|kind| kind == Kind::Colon);
        let is_call = self.after_target() == Some(Kind::OpenParen) && !is_name_or_field;
        if is_typo && (self.has_text() || (self.is_lower_case() && !is_name_or_field)) {
            Shape::Broken
        } else if (is_typo && !is_name_or_field)
            || FOREIGN_WORDS.contains(&fold(self.word(0)).as_str())
            || self.after_target() == Some(Kind::Equal)
            || (self.is_lower_case() && (self.has_text() || is_call))
        {
            Shape::Faint
        } else {
            Shape::Prose
        }
    }
}
