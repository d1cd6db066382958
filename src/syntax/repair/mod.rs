//! Finds the cause of a syntax error by trying the corrections that a teacher would try.
//!
//! Each guess is an edit with its message. The first whose result parses is the diagnosis, and
//! the corrected line also tells the later stages what the line was meant to open or close.

mod forms;
mod punctuation;
mod quotes;
mod spelling;

use super::ast::StatementForm;
use super::grammar::{Grammar, broken_line};
use super::lexer::tokenize;
use super::line::{BlockKind, LineKind};
use super::lines::{Vocabulary, indent_before, logical_lines, past_limits, span_of};
use super::token::{Kind, Token, Word};
use crate::builtins::Builtin;
use crate::diagnostic::{Category, Finding, Problem};
use crate::source::{Edit, Source, Span, apply_edits, clip};

/// Parses spent on one line, and the longest line that is worth them.
const ATTEMPTS: usize = 120;
const LONGEST_LINE: usize = 1_000;
const MISTAKES_PER_LINE: usize = 6;

pub(super) struct Repairer<'r> {
    pub source: &'r Source,
    pub vocabulary: &'r Vocabulary,
    pub among_publics: bool,
}

pub(super) struct Repair {
    pub finding: Finding,
    /// What the corrected line means, if a correction was found.
    pub lines: Option<Vec<LineKind>>,
}

/// A line that fails to parse.
struct FailedLine<'s> {
    text: &'s str,
    tokens: &'s [Token],
    /// The token where reading stopped; past the last when the line ended too soon.
    stop: usize,
    vocabulary: &'s Vocabulary,
    arrow: &'static str,
}

impl FailedLine<'_> {
    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.0)
    }

    fn is(&self, at: usize, word: Word) -> bool {
        self.kind(at) == Some(Kind::Word(word))
    }

    fn span(&self, at: usize) -> Span {
        self.tokens.get(at).map_or(self.whole().end_point(), |token| token.1)
    }

    fn written(&self, at: usize) -> &str {
        self.span(at).of(self.text)
    }

    fn quoted(&self, at: usize) -> String {
        clip(self.written(at), 40)
    }

    fn whole(&self) -> Span {
        span_of(self.tokens)
    }

    /// The token before the stop. At the start of the line there is none, and this is past its end.
    fn previous(&self) -> usize {
        self.stop.checked_sub(1).unwrap_or(self.tokens.len())
    }

    fn touches_next(&self, at: usize) -> bool {
        at + 1 < self.tokens.len() && self.span(at).end() == self.span(at + 1).start()
    }

    fn prints(&self) -> bool {
        [Word::Print, Word::PrintLine, Word::Write, Word::WriteLine]
            .into_iter()
            .any(|word| self.is(0, word))
    }

    fn is_unknown_word(&self, at: usize) -> bool {
        self.kind(at).is_some_and(Kind::is_name) && !self.vocabulary.knows(self.written(at))
    }

    /// The likeliest first.
    fn guesses(&self) -> Vec<Finding> {
        if quotes::are_unbalanced(self) {
            return quotes::unbalanced(self);
        }
        if self.kind(self.stop).is_some_and(|kind| !kind.is_name())
            && self.vocabulary.knows(self.written(self.stop))
        {
            return forms::names(self);
        }
        let kinds: [fn(&FailedLine) -> Vec<Finding>; 19] = [
            forms::line_number,
            forms::builtin_without_parentheses,
            forms::declaration,
            forms::short_assignment,
            spelling::symbols,
            punctuation::decimal_comma,
            spelling::split_keyword,
            spelling::keywords,
            quotes::missing,
            forms::crowded,
            forms::else_with_condition,
            forms::half_comparison,
            spelling::glued,
            forms::names,
            punctuation::brackets,
            punctuation::separators,
            forms::missing_word,
            punctuation::extra,
            forms::reversed_assignment,
        ];
        kinds.into_iter().flat_map(|kind| kind(self)).collect()
    }
}

impl Repairer<'_> {
    fn failed_line<'s>(&'s self, text: &'s str, tokens: &'s [Token], stop: Span) -> FailedLine<'s> {
        let stop = tokens.partition_point(|token| token.1 < stop && token.1.start() < stop.start());
        FailedLine { text, tokens, stop, vocabulary: self.vocabulary, arrow: self.source.arrow() }
    }

    pub fn explain(
        &self,
        tokens: &[Token],
        stop: Span,
        next: Option<&[Token]>,
        try_hard: bool,
    ) -> Repair {
        let line = self.failed_line(self.source.text(), tokens, stop);
        let is_short = line.whole().len() <= LONGEST_LINE;
        let found = (try_hard && is_short)
            .then(|| self.search(&line, line.guesses(), MISTAKES_PER_LINE, &mut { ATTEMPTS }));
        match found.flatten() {
            Some((finding, corrected)) => self.conclude(line.whole(), finding, corrected, next),
            // A lone `então` or `faça` opens nothing.
            None => Repair {
                finding: forms::last_resort(&line),
                lines: (tokens.len() == 1 && !tokens[0].0.starts_statement()).then(Vec::new),
            },
        }
    }

    /// `inicoi` and `imprimaa(x)` parse, as calls.
    pub fn keyword_taken_for_call(&self, tokens: &[Token]) -> Option<Repair> {
        let line = self.failed_line(self.source.text(), tokens, tokens[0].1);
        let name = line.written(0);
        let is_meant_as_call = Builtin::named(name).is_some()
            || self
                .vocabulary
                .subprograms
                .iter()
                .take(500)
                .any(|declared| crate::diagnostic::resembles(name, declared));
        if is_meant_as_call || line.whole().len() > LONGEST_LINE {
            return None;
        }
        let mut guesses = [forms::declaration(&line), spelling::keywords(&line)].concat();
        if tokens.len() == 1 {
            guesses.extend(spelling::glued(&line));
        }
        let (finding, corrected) = self.search(&line, guesses, 1, &mut { ATTEMPTS })?;
        Some(self.conclude(line.whole(), finding, corrected, None))
    }

    /// The first guess that makes the line parse, alone or with further ones, and the text that results.
    fn search(
        &self,
        line: &FailedLine,
        guesses: Vec<Finding>,
        mistakes: usize,
        attempts: &mut usize,
    ) -> Option<(Finding, String)> {
        let unread = line.whole().end() - line.span(line.stop).start();
        let mut partial = Vec::new();
        for guess in guesses {
            *attempts = attempts.checked_sub(1)?;
            let corrected = apply_edits(line.text, line.whole(), &guess.fix);
            match self.first_failure(&corrected) {
                None => return Some((guess, corrected)),
                Some((tokens, stop)) if mistakes > 1 && corrected.len() - stop.start() < unread => {
                    partial.push((guess, corrected, tokens, stop));
                }
                Some(_) => {}
            }
        }
        partial.into_iter().find_map(|(guess, corrected, tokens, stop)| {
            let rest = self.failed_line(&corrected, &tokens, stop);
            // Enough different edits make anything parse. Only a repeated mistake, or plain typos, make a believable chain.
            let is_plain = |finding: &Finding| finding.category() == Category::Typo;
            let mut further = rest.guesses();
            further.retain(|next| {
                next.problem.code() == guess.problem.code() || is_plain(next) || is_plain(&guess)
            });
            let (_, mended) = self.search(&rest, further, mistakes - 1, attempts)?;
            let whole = Span::covering(&corrected);
            let corrected = apply_edits(&corrected, whole, &[Edit::replace(rest.whole(), mended)]);
            let is_good = self.first_failure(&corrected).is_none();
            is_good.then(|| {
                (Finding { fix: vec![Edit::replace(line.whole(), &corrected)], ..guess }, corrected)
            })
        })
    }

    fn first_failure(&self, text: &str) -> Option<(Vec<Token>, Span)> {
        let lines = lines_of(text);
        let grammar = Grammar::new(text);
        lines.iter().find_map(|tokens| {
            if past_limits(tokens).is_some() {
                return Some((tokens.clone(), tokens[0].1));
            }
            let stop = match grammar.read(tokens, self.among_publics) {
                // Any lone word parses, as a call; that is no correction.
                (LineKind::Simple(StatementForm::Call(call)), None) if tokens.len() == 1 => {
                    (!self.vocabulary.subprograms.contains(&call.name.key)).then_some(call.span)
                }
                (_, stop) => stop,
            };
            Some((tokens.clone(), stop?))
        })
    }

    fn conclude(
        &self,
        line: Span,
        mut finding: Finding,
        corrected: String,
        next: Option<&[Token]>,
    ) -> Repair {
        let pieces = lines_of(&corrected);
        let meaning = |tokens: &Vec<Token>| match broken_line(&corrected, tokens, line) {
            LineKind::Simple(StatementForm::Broken(names)) if self.among_publics => {
                LineKind::Names(
                    names
                        .into_iter()
                        .map(|name| super::ast::ParameterSyntax { name, is_vector: false })
                        .collect(),
                )
            }
            kind => kind,
        };
        let lines: Vec<LineKind> = pieces.iter().map(meaning).collect();
        if finding.problem == Problem::CrowdedLine {
            let texts =
                pieces.iter().map(|tokens| span_of(tokens).of(&corrected).trim_end_matches(';'));
            finding.fix =
                vec![Edit::replace(line, self.one_per_line(line, texts.zip(&lines), next))];
        }
        Repair { finding, lines: Some(lines) }
    }

    /// Indents the statements of a crowded line, and closes its block if the next line is not part of it.
    fn one_per_line<'p>(
        &self,
        line: Span,
        pieces: impl Iterator<Item = (&'p str, &'p LineKind)>,
        next: Option<&[Token]>,
    ) -> String {
        let mut open: Vec<BlockKind> = Vec::new();
        let mut lines = Vec::new();
        for (text, kind) in pieces {
            let continues = matches!(kind, LineKind::Else | LineKind::ElseIf(_));
            if continues || matches!(kind, LineKind::End(..) | LineKind::Until(_)) {
                open.pop();
            }
            lines.push(format!("{}{text}", "    ".repeat(open.len())));
            open.extend(if continues {
                Some(BlockKind::If)
            } else {
                kind.opens().filter(|block| !block.is_routine())
            });
        }
        let text = self.source.text();
        let goes_on = next.is_some_and(|next| {
            let (its_indent, indent) = (indent_before(text, next[0].1), indent_before(text, line));
            let is_closer = matches!(
                broken_line(text, next, line),
                LineKind::End(Some(_), _) | LineKind::Else | LineKind::ElseIf(_)
            );
            its_indent > indent || (its_indent == indent && is_closer)
        });
        while let Some(block) = open.pop().filter(|_| !goes_on) {
            lines.push(format!("{}{}", "    ".repeat(open.len()), block.closer()));
        }
        lines.join(&self.source.line_break_like(line))
    }
}

fn lines_of(text: &str) -> Vec<Vec<Token>> {
    logical_lines(text, &tokenize(text, Span::covering(text)))
}
