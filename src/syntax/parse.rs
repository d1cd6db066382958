//! Runs the stages, from text to tree, and reads the lines one by one between them.

use super::assemble::{Layout, assemble};
use super::ast::{StatementForm, SyntaxTree};
use super::grammar::{Grammar, LineContext, Reading};
use super::guess::broken_line;
use super::lexer::tokenize;
use super::line::{BlockKind, Line, LineKind};
use super::lines::{
    Vocabulary, indent_before, logical_lines, past_limits, prefer_declared, span_of,
    starts_statement,
};
use super::repair::{Repairer, ends_counted_loop};
use super::token::{Kind, Token, Word};
use super::{braces, comments, do_while, line_breaks, misnomers, nesting, slips};
use crate::diagnostic::{Category, Finding, Problem, Severity, resembles};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, Source, Span};

/// Repairs take many parses, so they stop once their messages could no longer be shown.
const MOST_REPAIRS: usize = 4 * DIAGNOSTICS_SHOWN;

/// A file's tree, and the syntax errors and slips in it.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub tree: SyntaxTree,
    pub findings: Vec<Finding>,
    /// Findings on lines that were left out of the tree.
    pub set_aside: Vec<Finding>,
    /// Every token, comments included, and where each line belongs: what the formatter needs.
    pub tokens: Vec<Token>,
    pub layout: Vec<Layout>,
    /// A comment has swallowed part of the program, so the tree is not worth checking.
    pub has_hidden_code: bool,
}

pub(crate) fn parse(source: &Source) -> Parsed {
    parse_knowing(source, &[])
}

/// Parses a file that may call subprograms of another. `provided` has the keys of their names.
pub(super) fn parse_knowing(source: &Source, provided: &[String]) -> Parsed {
    let text = source.text();
    let mut parsed = parse_tokens(source, tokenize(text, source.whole()), provided);
    parsed = reread(source, parsed, provided, |first| {
        misnomers::read_as_names(text, &first.tokens, &first.findings)
    });
    parsed =
        reread(source, parsed, provided, |first| do_while::read_as_repeat(text, &first.tokens));
    braces::explain(text, &mut parsed);
    match swallowing_comment(text, &parsed) {
        // Whatever else was found is only an effect of the code that the comment hides.
        Some(finding) => Parsed { findings: vec![finding], has_hidden_code: true, ..parsed },
        None => parsed,
    }
}

/// A second reading, with the tokens taken another way, if it leaves fewer errors than the first.
fn reread(
    source: &Source,
    first: Parsed,
    provided: &[String],
    another_way: impl Fn(&Parsed) -> (Vec<Token>, Vec<Finding>),
) -> Parsed {
    let errors = |parsed: &Parsed| parsed.findings.iter().filter(|found| found.is_error()).count();
    if errors(&first) == 0 {
        return first;
    }
    let (tokens, findings) = another_way(&first);
    if findings.is_empty() {
        return first;
    }
    let mut second = parse_tokens(source, tokens, provided);
    let has_helped = errors(&second) < errors(&first);
    second.findings.extend(findings);
    if has_helped { second } else { first }
}

/// A comment that is never closed, or that only a later comment's `}` closes, in a program that fails to parse.
fn swallowing_comment(text: &str, parsed: &Parsed) -> Option<Finding> {
    let first_error = parsed.findings.iter().find(|finding| finding.is_error())?;
    let runs_into_next_comment = |span: Span| {
        let later_lines =
            span.of(text).strip_prefix('{').and_then(|inside| inside.split_once(['\r', '\n']));
        later_lines.is_some_and(|(_, rest)| rest.contains('{'))
    };
    let &(_, span) = parsed.tokens.iter().find(|&&(kind, span)| {
        kind == Kind::UnclosedComment
            || (first_error.category() == Category::Blocks && runs_into_next_comment(span))
    })?;
    let (width, closer) = if span.of(text).starts_with('{') { (1, "}") } else { (2, "*/") };
    let first_line = span.of(text).split(['\r', '\n']).next().unwrap_or_default();
    let fix = Edit::after(span.part(0..first_line.trim_end().len()), format!(" {closer}"));
    Some(Problem::UnclosedComment { closer }.error(span.part(0..width)).fixed_by([fix]))
}

fn parse_tokens(source: &Source, tokens: Vec<Token>, provided: &[String]) -> Parsed {
    let text = source.text();
    let mut token_lines = logical_lines(text, &tokens);
    let mut vocabulary = Vocabulary::of(text, &token_lines);
    vocabulary.subprograms.extend(provided.iter().cloned());
    for line in &mut token_lines {
        prefer_declared(text, line, &vocabulary.subprograms);
    }

    let mut reader = Reader {
        source,
        grammar: Grammar::new(text),
        vocabulary: &vocabulary,
        lines: Vec::new(),
        findings: slips::in_comments(text, &tokens),
        broken_lines: 0,
        counted_loops: Vec::new(),
    };
    for (at, line) in token_lines.iter().enumerate() {
        reader.read(line, token_lines.get(at + 1).map(Vec::as_slice));
    }
    let Reader { lines, mut findings, .. } = reader;
    let lines = nesting::balance(source, lines, &mut findings);
    slips::drop_doubtful_words(&mut findings);
    let (tree, layout) = assemble(source, lines, &mut findings);
    comments::keep_in_fixes(source, &tokens, &mut findings);
    Parsed { tree, findings, tokens, layout, ..Parsed::default() }
}

/// Gives each line its meaning.
struct Reader<'t> {
    source: &'t Source,
    grammar: Grammar<'t>,
    vocabulary: &'t Vocabulary,
    lines: Vec<Line>,
    findings: Vec<Finding>,
    /// How many lines a repair has been sought for.
    broken_lines: usize,
    /// Each `repita 3 vezes` that has had no `fim repita`: which finding is its, and its new counter.
    counted_loops: Vec<(usize, &'static str)>,
}

impl<'t> Reader<'t> {
    fn read(&mut self, tokens: &'t [Token], next: Option<&[Token]>) {
        let text = self.source.text();
        let span = span_of(tokens);
        let indent = indent_before(text, span);
        let guessed = |kind| Line { kind, span, indent, is_guess: true };
        if let Some(finding) = past_limits(tokens) {
            self.findings.push(finding);
            return self.lines.push(guessed(broken_line(text, tokens, span)));
        }
        if !self.counted_loops.is_empty()
            && ends_counted_loop(text, tokens)
            && let Some((finding, counter)) = self.counted_loops.pop()
        {
            self.findings[finding].fix.push(Edit::replace(span, format!("próximo {counter}")));
            return self.lines.push(guessed(LineKind::End(Some(BlockKind::For), None)));
        }

        let context = if self.continues_publics(tokens, next) {
            LineContext::PublicNames
        } else {
            LineContext::Statements
        };
        let Reading { kind, stop } = self.grammar.read(tokens, context);
        match line_breaks::in_line(self.source, tokens, self.vocabulary) {
            // `imprima 'a' /n` parses, as a division, and so stops only a run that reaches it.
            Some(finding) if stop.is_none() => {
                self.findings.push(Finding { severity: Severity::Warning, ..finding })
            }
            Some(finding) if finding.is_error() => {
                self.findings.push(finding);
                return self.lines.push(guessed(kind));
            }
            _ => {}
        }
        let repairer = Repairer { source: self.source, vocabulary: self.vocabulary, context };
        let is_worth_repairing = self.broken_lines < MOST_REPAIRS;
        if stop.is_some() || self.calls_unknown(&kind) {
            self.broken_lines += 1;
        }
        let repair = match stop {
            Some(stop) if is_worth_repairing => Some(repairer.explain(tokens, stop, next)),
            Some(stop) => Some(repairer.explain_without_trying(tokens, stop)),
            None if is_worth_repairing && self.calls_unknown(&kind) => {
                repairer.keyword_taken_for_call(tokens)
            }
            None => None,
        };
        let Some(repair) = repair else {
            self.findings.extend(slips::in_line(self.source, tokens, &kind));
            self.lines.push(Line { kind, span, indent, is_guess: false });
            return;
        };
        if !self.is_follow_on(&repair.finding, tokens) {
            if let Problem::RepeatTimes { counter } = repair.finding.problem {
                self.counted_loops.push((self.findings.len(), counter));
            }
            self.findings.push(repair.finding);
        }
        for guess in repair.lines.unwrap_or_else(|| vec![kind]) {
            self.lines.push(guessed(guess));
        }
    }

    /// Whether this line goes on with a list of public variables.
    fn continues_publics(&self, tokens: &[Token], next: Option<&[Token]>) -> bool {
        let Some(Line { kind: LineKind::Publics(_) | LineKind::Names(_), .. }) = self.lines.last()
        else {
            return false;
        };
        let text = self.source.text();
        let looks_like = |word: Word| resembles(tokens[0].1.of(text), word.spelling());
        match tokens {
            [(Kind::Word(Word::Begin | Word::End), _)] | [(Kind::Word(Word::Program), _), ..] => {
                false
            }
            // `inicial` may be a variable. Only a command after it shows that `início` was meant.
            [_] if looks_like(Word::Begin) => next.is_none_or(|next| {
                !starts_statement(text, next)
                    || matches!(next[0].0, Kind::Word(Word::Function | Word::Procedure))
            }),
            [_, (Kind::Name, _), ..]
                if [Word::Function, Word::Procedure, Word::Program].into_iter().any(looks_like) =>
            {
                false
            }
            _ => {
                !starts_statement(text, tokens)
                    && tokens.iter().all(|token| token.0 != Kind::OpenParen)
            }
        }
    }

    fn calls_unknown(&self, kind: &LineKind) -> bool {
        matches!(kind, LineKind::Simple(StatementForm::Call(call)) if !self.vocabulary.knows(&call.name.key))
    }

    /// Whether an earlier message already covers this one.
    fn is_follow_on(&self, finding: &Finding, tokens: &[Token]) -> bool {
        match finding.problem {
            Problem::ReservedName { .. } | Problem::Declaration | Problem::LineNumber => {
                self.findings.iter().any(|earlier| earlier.problem == finding.problem)
            }
            _ => self.continues_unclosed_text(tokens),
        }
    }

    /// Whether this line is the rest of a text that was wrapped.
    fn continues_unclosed_text(&self, tokens: &[Token]) -> bool {
        let (Some(earlier), Some(line_above)) = (self.findings.last(), self.lines.last()) else {
            return false;
        };
        earlier.problem == Problem::UnclosedText
            && earlier.span.is_some_and(|span| line_above.span.contains(span))
            && tokens.iter().any(|token| token.0 == Kind::UnclosedText)
            && !starts_statement(self.source.text(), tokens)
    }
}
