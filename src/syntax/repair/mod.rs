//! Finds the cause of a syntax error by trying the corrections that a teacher would try.
//!
//! Each guess is an edit with its message. The first whose result parses is the diagnosis, and
//! the corrected line also tells the later stages what the line was meant to open or close.
//!
//! For `imprima 'Total:' soma`, reading stops at `soma`. One guess puts a comma before it, the line
//! then parses, and so the message is "falta uma vírgula".

mod brackets;
mod forms;
mod last_resort;
mod punctuation;
mod quotes;
mod rivals;
mod spelling;
mod times;

pub(super) use times::ends_counted_loop;

use super::ast::StatementForm;
use super::grammar::{Grammar, LineContext, Reading};
use super::guess::{as_parameters, broken_line};
use super::lexer::tokenize;
use super::line::{BlockKind, LineKind};
use super::lines::{Vocabulary, indent_before, logical_lines, past_limits, span_of};
use super::token::{Kind, Token, Word};
use crate::builtins::Builtin;
use crate::diagnostic::{Category, Finding, Problem, resembles};
use crate::source::{Edit, Source, Span, apply_edits, clip, name_key};

/// Parses spent on one line, and the longest line that is worth them.
const ATTEMPTS: usize = 120;
const LONGEST_LINE: usize = 1_000;
const MISTAKES_PER_LINE: usize = 6;
/// Subprograms that an unknown name is compared with.
const MOST_CANDIDATES: usize = 500;

const INDENT: &str = "    ";

/// Gives the guesses of one kind, each a finding with its edit.
type Guesser = fn(&FailedLine) -> Vec<Finding>;

pub(super) struct Repairer<'r> {
    pub source: &'r Source,
    pub vocabulary: &'r Vocabulary,
    pub context: LineContext,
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
    /// As fixes should write it.
    arrow: &'static str,
}

/// Tokens are known by their index. One past the end has no kind, and an empty span where the line ends.
impl FailedLine<'_> {
    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.0)
    }

    fn is(&self, at: usize, word: Word) -> bool {
        self.kind(at) == Some(Kind::Word(word))
    }

    fn find(&self, kind: Kind) -> Option<usize> {
        self.tokens.iter().position(|token| token.0 == kind)
    }

    fn span(&self, at: usize) -> Span {
        self.tokens.get(at).map_or(self.whole().end_point(), |token| token.1)
    }

    fn written(&self, at: usize) -> &str {
        self.span(at).of(self.text)
    }

    /// Short enough for a message.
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
        self.kind(0).is_some_and(Kind::prints)
    }

    fn opens_subprogram(&self) -> bool {
        self.is(0, Word::Function) || self.is(0, Word::Procedure)
    }

    /// Whether this token is `e` or `ou`.
    fn joins(&self, at: usize) -> bool {
        self.is(at, Word::And) || self.is(at, Word::Or)
    }

    fn is_subprogram(&self, at: usize) -> bool {
        self.vocabulary.subprograms.contains(&name_key(self.written(at)))
    }

    /// Whether this is a name that the program never gives a meaning.
    fn is_unknown_word(&self, at: usize) -> bool {
        self.kind(at).is_some_and(Kind::is_name) && !self.vocabulary.knows(self.written(at))
    }

    /// The likeliest first.
    fn guesses(&self) -> Vec<Finding> {
        let mut requoted = quotes::requoted(self);
        if quotes::are_unbalanced(self) {
            requoted.extend(quotes::unbalanced(self));
            return requoted;
        }
        if !requoted.is_empty() {
            return requoted;
        }
        if self.kind(self.stop).is_some_and(|kind| !kind.is_name())
            && self.vocabulary.knows(self.written(self.stop))
        {
            return forms::names(self);
        }
        let guessers: &[Guesser] = &[
            times::counted_loop,
            forms::line_number,
            forms::word_before_call,
            brackets::unopened_call,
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
            brackets::guesses,
            punctuation::separators,
            forms::missing_word,
            punctuation::extra,
            forms::reversed_assignment,
        ];
        guessers.iter().flat_map(|guesser| guesser(self)).collect()
    }
}

/// A guess that worked, and the line's text after it.
struct Correction {
    finding: Finding,
    text: String,
}

/// Where a corrected text still fails.
struct StillFailing {
    tokens: Vec<Token>,
    stop: Span,
}

impl Repairer<'_> {
    fn failed_line<'s>(&'s self, text: &'s str, tokens: &'s [Token], stop: Span) -> FailedLine<'s> {
        let stop = tokens.partition_point(|token| token.1.start() < stop.start());
        FailedLine { text, tokens, stop, vocabulary: self.vocabulary, arrow: self.source.arrow() }
    }

    /// `next` is the following line, which tells whether a block that this one opens goes on.
    pub fn explain(&self, tokens: &[Token], stop: Span, next: Option<&[Token]>) -> Repair {
        let line = self.failed_line(self.source.text(), tokens, stop);
        let mut attempts = ATTEMPTS;
        if line.whole().len() <= LONGEST_LINE
            && let Some(correction) =
                self.search(&line, line.guesses(), MISTAKES_PER_LINE, &mut attempts)
        {
            let finding = self.with_rivals(&line, correction.finding);
            return self.conclude(line.whole(), Correction { finding, ..correction }, next);
        }
        self.explain_without_trying(tokens, stop)
    }

    pub fn explain_without_trying(&self, tokens: &[Token], stop: Span) -> Repair {
        let finding = last_resort::diagnose(&self.failed_line(self.source.text(), tokens, stop));
        match tokens {
            // A lone `então` or `faça` opens nothing.
            [(only, _)] if !only.starts_statement() => Repair { finding, lines: Some(Vec::new()) },
            _ => Repair { finding, lines: None },
        }
    }

    /// `inicoi` and `imprimaa(x)` parse, as calls.
    pub fn keyword_taken_for_call(&self, tokens: &[Token]) -> Option<Repair> {
        let line = self.failed_line(self.source.text(), tokens, tokens[0].1);
        let name = line.written(0);
        let mut declared = self.vocabulary.subprograms.iter().take(MOST_CANDIDATES);
        let is_meant_as_call = line.is(0, Word::Call)
            || Builtin::named(name).is_some()
            || declared.any(|other| resembles(name, other));
        if is_meant_as_call || line.whole().len() > LONGEST_LINE {
            return None;
        }
        let mut guesses = forms::declaration(&line);
        guesses.extend(spelling::keywords(&line));
        if tokens.len() == 1 {
            guesses.extend(spelling::glued(&line));
        }
        let mut attempts = ATTEMPTS;
        let correction = self.search(&line, guesses, 1, &mut attempts)?;
        Some(self.conclude(line.whole(), correction, None))
    }

    /// The first guess that makes the line parse; or else the first that does with further ones, up to
    /// this many `mistakes` in all.
    fn search(
        &self,
        line: &FailedLine,
        guesses: Vec<Finding>,
        mistakes: usize,
        attempts: &mut usize,
    ) -> Option<Correction> {
        let unread = line.whole().end() - line.span(line.stop).start();
        let mut promising = Vec::new();
        for finding in guesses {
            if *attempts == 0 {
                return None;
            }
            *attempts -= 1;
            let text = apply_edits(line.text, line.whole(), &finding.fix);
            let Some(failing) = self.first_failure(&text) else {
                return Some(Correction { finding, text });
            };
            let reads_further = text.len() - failing.stop.start() < unread;
            if mistakes > 1 && reads_further {
                promising.push((Correction { finding, text }, failing));
            }
        }
        for (partial, failing) in promising {
            if let Some(text) = self.mend_rest(&partial, &failing, mistakes - 1, attempts) {
                let fix = vec![Edit::replace(line.whole(), &text)];
                return Some(Correction { finding: Finding { fix, ..partial.finding }, text });
            }
        }
        None
    }

    /// The text of a `partial` correction, with what still fails in it corrected too.
    fn mend_rest(
        &self,
        partial: &Correction,
        failing: &StillFailing,
        mistakes: usize,
        attempts: &mut usize,
    ) -> Option<String> {
        let rest = self.failed_line(&partial.text, &failing.tokens, failing.stop);
        let mut guesses = rest.guesses();
        guesses.retain(|next| is_believable_chain(&partial.finding, next));
        let mended = self.search(&rest, guesses, mistakes, attempts)?;
        let text = apply_edits(
            &partial.text,
            Span::covering(&partial.text),
            &[Edit::replace(rest.whole(), mended.text)],
        );
        if self.first_failure(&text).is_none() { Some(text) } else { None }
    }

    fn first_failure(&self, text: &str) -> Option<StillFailing> {
        let lines = lines_of(text);
        let grammar = Grammar::new(text);
        for tokens in &lines {
            let failing_at = |stop| Some(StillFailing { tokens: tokens.clone(), stop });
            if past_limits(tokens).is_some() {
                return failing_at(tokens[0].1);
            }
            match grammar.read(tokens, self.context) {
                Reading { stop: Some(stop), .. } => return failing_at(stop),
                // Any lone word parses, as a call; that is no correction.
                Reading { kind: LineKind::Simple(StatementForm::Call(call)), .. }
                    if tokens.len() == 1
                        && !self.vocabulary.subprograms.contains(&call.name.key) =>
                {
                    return failing_at(call.span);
                }
                Reading { .. } => {}
            }
        }
        None
    }

    fn conclude(
        &self,
        line: Span,
        Correction { mut finding, text }: Correction,
        next: Option<&[Token]>,
    ) -> Repair {
        let pieces = lines_of(&text);
        let mut lines = Vec::new();
        for tokens in &pieces {
            lines.push(match broken_line(&text, tokens, line) {
                LineKind::Simple(StatementForm::Broken(names))
                    if self.context == LineContext::PublicNames =>
                {
                    LineKind::Names(as_parameters(&names))
                }
                kind => kind,
            });
        }
        if finding.problem == Problem::CrowdedLine {
            let texts = pieces.iter().map(|tokens| span_of(tokens).of(&text).trim_end_matches(';'));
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
            if kind.is_else() || kind.is_closer() {
                open.pop();
            }
            lines.push(INDENT.repeat(open.len()) + text);
            match kind.opens() {
                _ if kind.is_else() => open.push(BlockKind::If),
                Some(block) if !block.is_routine() => open.push(block),
                _ => {}
            }
        }
        if !next.is_some_and(|next| self.is_in_block_of(line, next)) {
            while let Some(block) = open.pop() {
                lines.push(INDENT.repeat(open.len()) + block.closer());
            }
        }
        lines.join(&self.source.line_break_like(line))
    }

    /// Whether the indentation shows `next` to be inside a block that `line` opens, or to be its closer.
    fn is_in_block_of(&self, line: Span, next: &[Token]) -> bool {
        let text = self.source.text();
        let (indent, next_indent) = (indent_before(text, line), indent_before(text, next[0].1));
        let kind = broken_line(text, next, line);
        let closes = kind.is_else() || matches!(kind, LineKind::End(Some(_), _));
        next_indent > indent || (next_indent == indent && closes)
    }
}

/// Enough different edits make anything parse. Only a repeated mistake, or plain typos, are believable.
fn is_believable_chain(first: &Finding, second: &Finding) -> bool {
    first.problem.shares_lesson_with(&second.problem)
        || first.category() == Category::Typo
        || second.category() == Category::Typo
}

fn lines_of(text: &str) -> Vec<Vec<Token>> {
    logical_lines(text, &tokenize(text, Span::covering(text)))
}
