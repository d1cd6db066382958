//! Judges an answer that is text, as for "what does this program print?".
//!
//! It is right if its values are the solution's, and wrong if it holds nothing but other values. Any
//! other explanation is for a person to read.

use std::collections::HashSet;

use super::expected::Expected;
use super::number::{length_at_start, with_decimal_comma};
use super::print_facts::{PrintFacts, Rounding};
use super::report::Report;
use super::scan::{essence, has_minus, is_letter};
use super::values::Numeral;
use super::watch::watch;
use super::{Rules, Verdict};
use crate::program::Program;
use crate::runtime::Origin;
use crate::source::{clip, fold};
use crate::tree::ExprKind;

/// What an answer may start with and still hold nothing but values.
const LEAD_IN: &[&str] = &[
    "r",
    "resp",
    "resposta",
    "saida",
    "resultado",
    "o",
    "a",
    "os",
    "e",
    "programa",
    "algoritmo",
    "imprime",
    "impresso",
    "impressos",
    "sera",
    "serao",
    "vai",
    "imprimir",
    "valor",
    "valores",
    "sao",
];
const HEDGES: &[&str] = &["nao", "nem", "nunca", "ou", "exceto"];

#[derive(Debug, Clone)]
enum Term {
    Number(Numeral),
    /// Folded.
    Word(String),
}

/// How `7,5` is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comma {
    Separates,
    IsDecimal,
}

/// What the solution prints.
#[derive(Debug, Default)]
pub(crate) struct WrittenKey {
    text: String,
    /// Every number and word, as the screen shows them.
    terms: Vec<Term>,
    /// The ways to give just the values: with the quoted numbers, and without.
    values: [Vec<Term>; 2],
    /// The words that are values, here or in a branch that was not taken.
    value_words: HashSet<String>,
    tolerance: f64,
}

impl WrittenKey {
    /// With no solution, all that the cases show is the answer.
    pub fn new(solution: Option<&Program>, cases: &[Expected], rules: &Rules) -> Self {
        let listed = rules.words.iter().flat_map(|text| terms_in(text, Comma::Separates));
        let mut key = Self { tolerance: rules.tolerance, ..Self::default() };
        key.value_words.extend(
            listed.filter_map(Term::into_word).chain(["verdadeiro", "falso"].map(str::to_owned)),
        );
        for expected in cases {
            match solution {
                Some(solution) => key.add_run(solution, expected),
                None => key.add_transcript(expected),
            }
        }
        key.terms = terms_in(
            &key.text,
            if solution.is_some() { Comma::Separates } else { Comma::IsDecimal },
        );
        key
    }

    pub fn is_empty(&self) -> bool {
        essence(&self.text).is_empty()
    }

    fn add_transcript(&mut self, expected: &Expected) {
        for line in expected.lines().filter(|line| line.is_kept) {
            self.text.extend([line.text, "\n"]);
            let terms = terms_in(line.text, Comma::IsDecimal);
            if expected.rules.words.is_empty()
                && !terms.iter().any(|term| matches!(term, Term::Number(_)))
            {
                self.value_words.extend(terms.iter().cloned().filter_map(Term::into_word));
            }
            self.add_values(terms, Origin::Computed);
        }
    }

    fn add_run(&mut self, solution: &Program, expected: &Expected) {
        let (tree, facts) = (&solution.tree, PrintFacts::of(&solution.tree));
        let screen =
            watch(solution, &facts, expected, expected.case.draws.as_deref().unwrap_or_default())
                .screen;
        let prints_values = screen.pieces.iter().any(|piece| piece.origin == Origin::Computed);
        // Which message is printed is a part of the answer.
        for id in tree
            .all_statements()
            .into_iter()
            .filter(|&id| facts.is_conditional(id) || !prints_values)
        {
            for expr in tree.exprs_in_statement(id) {
                let ExprKind::Text(text) = &tree[expr].kind else { continue };
                let words: Vec<String> = terms_in(text, Comma::Separates)
                    .into_iter()
                    .filter_map(Term::into_word)
                    .collect();
                let is_alone = words.len() == 1 && !text.contains('=');
                self.value_words
                    .extend(words.into_iter().filter(|word| is_alone || word.len() > 2));
            }
        }
        for line in screen.lines().filter(|line| expected.keeps(line.as_str(), &mut String::new()))
        {
            self.text += line.as_str();
            for (piece, range) in line.parts() {
                let terms = terms_in(&screen.text[range], Comma::Separates);
                if piece.origin == Origin::Computed || !facts.is_literal(piece.slot.expr) {
                    self.value_words.extend(terms.iter().cloned().filter_map(Term::into_word));
                }
                self.add_values(terms, piece.origin);
            }
        }
        self.text.push('\n');
    }

    fn add_values(&mut self, terms: Vec<Term>, origin: Origin) {
        for term in terms {
            if self.is_value(&term) {
                if origin == Origin::Computed || matches!(term, Term::Word(_)) {
                    self.values[1].push(term.clone());
                }
                self.values[0].push(term);
            }
        }
    }

    fn is_value(&self, term: &Term) -> bool {
        match term {
            Term::Number(_) => true,
            Term::Word(word) => self.value_words.contains(word),
        }
    }

    fn is_own_word(&self, word: &str) -> bool {
        self.value_words.contains(word)
            || self.terms.iter().any(|term| matches!(term, Term::Word(own) if own == word))
    }

    /// The report says nothing of the right answer, which its author may not see.
    pub fn judge(&self, answer: &str) -> Report {
        let answer = without_remarks(answer);
        let readings = [Comma::Separates, Comma::IsDecimal]
            .map(|comma| self.spelt_out(terms_in(&answer, comma)));
        let is_prose = |term: &Term| matches!(term, Term::Word(word) if !self.is_own_word(word) && !LEAD_IN.contains(&word.as_str()));
        let is_hedged = readings[0].iter().any(|term| {
            is_prose(term) && matches!(term, Term::Word(word) if HEDGES.contains(&word.as_str()))
        });
        let doubt = |reason: &str| {
            Report::plain(Verdict::Review, format!("{reason}: «{}»", clip(answer.trim(), 80)))
        };
        if self.terms.is_empty() {
            let is_same = answer.split_whitespace().eq(self.text.split_whitespace());
            return if is_same {
                Report::plain(Verdict::Approved, String::new())
            } else {
                doubt("o desenho é diferente do esperado")
            };
        }
        if readings.iter().any(|terms| self.is_given_by(terms)) && !is_hedged {
            return Report::plain(Verdict::Approved, String::new());
        }
        let values = readings[0].iter().filter(|term| self.is_value(term)).count();
        let has_labels = readings[0].iter().any(|term| matches!(term, Term::Word(word) if !self.is_value(term) && self.is_own_word(word) && !LEAD_IN.contains(&word.as_str())));
        if values == 0 || readings[0].iter().any(is_prose) {
            doubt("há um texto que só uma pessoa pode avaliar")
        } else if self.ends_rows_of(&answer)
            || (has_labels && readings.iter().any(|terms| self.has_same_values(terms)))
        {
            doubt("os valores são os esperados, mas estão arrumados de outro jeito")
        } else {
            Report::plain(Verdict::Failed, "os valores não são os esperados".to_owned())
        }
    }

    /// `V` and `F` stand for the logical values, where those are asked for.
    fn spelt_out(&self, mut terms: Vec<Term>) -> Vec<Term> {
        let is_logical = |term: &Term| matches!(term, Term::Word(word) if word == "verdadeiro" || word == "falso");
        if self.terms.iter().any(is_logical) {
            for term in &mut terms {
                match term {
                    Term::Word(word) if word == "v" && !self.is_own_word(word) => {
                        *word = "verdadeiro".to_owned()
                    }
                    Term::Word(word) if word == "f" && !self.is_own_word(word) => {
                        *word = "falso".to_owned()
                    }
                    _ => {}
                }
            }
        }
        terms
    }

    fn are_same<'t>(&self, wanted: impl IntoIterator<Item = &'t Term>, given: &[&Term]) -> bool {
        let mut given = given.iter();
        wanted.into_iter().all(|wanted| {
            given.next().is_some_and(|given| wanted.is_given_by(given, self.tolerance))
        }) && given.len() == 0
    }

    fn is_given_by(&self, terms: &[Term]) -> bool {
        let values: Vec<&Term> = terms.iter().filter(|term| self.is_value(term)).collect();
        let on_screen = self.terms.iter().filter(|term| self.is_value(term));
        let has_values = self.are_same(on_screen, &values)
            || self
                .values
                .iter()
                .any(|wanted| !wanted.is_empty() && self.are_same(wanted, &values));
        // `y = 3, x = 5` has the values of `x = 3, y = 5`.
        let mut own_words = self.terms.iter().filter_map(Term::as_word);
        let mut labels = terms
            .iter()
            .filter_map(Term::as_word)
            .filter(|word| !self.value_words.contains(*word) && self.is_own_word(word));
        let keeps_labels = labels.all(|label| {
            own_words.any(|own| own == label) || (LEAD_IN.contains(&label) && label.len() > 1)
        });
        has_values && !values.is_empty() && keeps_labels
    }

    fn has_same_values(&self, terms: &[Term]) -> bool {
        let values: Vec<&Term> = terms.iter().filter(|term| self.is_value(term)).collect();
        let is_there =
            |wanted: &Term| values.iter().any(|given| wanted.is_given_by(given, self.tolerance));
        values.len() == self.values[1].len() && self.values[1].iter().take(200).all(is_there)
    }

    /// Whether it is a table whose last column is the answer.
    fn ends_rows_of(&self, answer: &str) -> bool {
        let rows = answer.lines().map(|line| self.spelt_out(terms_in(line, Comma::IsDecimal)));
        let last: Vec<Term> =
            rows.filter_map(|row| row.into_iter().rfind(|term| self.is_value(term))).collect();
        last.len() > 1 && self.are_same(&self.values[1], &last.iter().collect::<Vec<_>>())
    }
}

impl Term {
    fn as_word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn into_word(self) -> Option<String> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn is_given_by(&self, given: &Self, tolerance: f64) -> bool {
        match (self, given) {
            (Self::Number(wanted), Self::Number(given)) => {
                // Nobody writes all the decimals of a third.
                let mut given = given.clone();
                given.round_to(
                    if given.value.fract() == 0.0 { Rounding::Never } else { Rounding::MayCut },
                    given.decimals,
                );
                wanted.is_given_by(&given, tolerance)
            }
            (Self::Word(wanted), Self::Word(given)) => wanted == given,
            _ => false,
        }
    }
}

fn terms_in(text: &str, comma: Comma) -> Vec<Term> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        if c.is_ascii_digit() {
            at = start + length_at_start(&text[start..]);
            let mut digits = text[start..at].to_owned();
            if comma == Comma::IsDecimal
                && let Some(real) = with_decimal_comma(&digits, &text[at..])
            {
                (digits, at) = (real, at + 1 + length_at_start(&text[at + 1..]));
            }
            let numeral = Numeral::new(&digits);
            terms.push(Term::Number(if has_minus(text, start) {
                numeral.negated()
            } else {
                numeral
            }));
        } else if is_letter(c) {
            at = text[at..].find(|c| !is_letter(c)).map_or(text.len(), |length| at + length);
            terms.push(Term::Word(fold(&text[start..at])));
        }
    }
    terms
}

/// The answer less its comments, its heading, and the numbers of a numbered list.
fn without_remarks(answer: &str) -> String {
    let mut kept = String::new();
    for line in answer.lines() {
        let mut line =
            line.split("//").next().unwrap_or_default().trim_start_matches(['*', '#']).trim();
        let folded = fold(line);
        if ["nome:", "aluno:", "aluna:", "matricula:", "polo:"]
            .iter()
            .any(|field| folded.starts_with(field))
        {
            continue;
        }
        if folded.starts_with("questao") {
            line = line
                .trim_start_matches(is_letter)
                .trim_start()
                .trim_start_matches(|c: char| c.is_ascii_digit());
        }
        let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_marker = unnumbered.len() < line.len()
            && [") ", "º ", "ª ", "º) "].iter().any(|mark| unnumbered.starts_with(mark));
        kept.extend([
            if is_marker { unnumbered.trim_start_matches(['º', 'ª', ')']) } else { line },
            "\n",
        ]);
    }
    kept
}
