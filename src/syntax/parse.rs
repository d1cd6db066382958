//! Runs the stages, from text to tree.

use super::assemble::{Layout, assemble};
use super::ast::{StatementForm, SyntaxTree};
use super::grammar::Grammar;
use super::lexer::tokenize;
use super::line::{Line, LineKind};
use super::lines::{
    Vocabulary, indent_before, logical_lines, past_limits, prefer_declared, span_of,
    starts_statement,
};
use super::repair::Repairer;
use super::token::{Kind, Token, Word};
use super::{grammar, nesting, slips};
use crate::diagnostic::{Category, Finding, Problem};
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::source::{Edit, Source, Span};

#[derive(Debug, Default)]
pub(crate) struct Parsed {
    pub tree: SyntaxTree,
    pub findings: Vec<Finding>,
    /// Every token, comments included, and where each line belongs: what the formatter needs.
    pub tokens: Vec<Token>,
    pub layout: Vec<Layout>,
    /// An unclosed comment has swallowed part of the program, so the tree is not worth checking.
    pub has_hidden_code: bool,
}

pub(crate) fn parse(source: &Source) -> Parsed {
    let parsed = parse_tokens(source, tokenize(source.text(), source.whole()));
    match swallowing_comment(source.text(), &parsed) {
        // Whatever else was found is only an effect of the code that the comment hides.
        Some(finding) => Parsed { findings: vec![finding], has_hidden_code: true, ..parsed },
        None => parsed,
    }
}

/// What one line opens or closes, without the rest of its file.
pub(crate) fn line_alone(text: &str) -> LineKind {
    let tokens = logical_lines(text, &tokenize(text, Span::covering(text)))
        .into_iter()
        .next()
        .unwrap_or_default();
    if past_limits(&tokens).is_some() {
        grammar::broken_line(text, &tokens, Span::default())
    } else {
        Grammar::new(text).read(&tokens, false).0
    }
}

/// A comment that is never closed, or that only a later comment's `}` closes, in a program that fails to parse.
fn swallowing_comment(text: &str, parsed: &Parsed) -> Option<Finding> {
    let last_error = parsed.findings.iter().find(|finding| finding.is_error())?;
    let &(_, span) = parsed.tokens.iter().find(|&&(kind, span)| {
        let later_lines =
            span.of(text).strip_prefix('{').and_then(|inside| inside.split_once(['\r', '\n']));
        let breaks_blocks = last_error.category() == Category::Blocks;
        kind == Kind::UnclosedComment
            || (breaks_blocks && later_lines.is_some_and(|(_, rest)| rest.contains('{')))
    })?;
    let (width, closer) = if span.of(text).starts_with('{') { (1, "}") } else { (2, "*/") };
    let first_line = span.of(text).split(['\r', '\n']).next().unwrap_or_default();
    let fix = Edit::after(span.part(0..first_line.trim_end().len()), format!(" {closer}"));
    Some(Problem::UnclosedComment { closer }.error(span.part(0..width)).fixed_by([fix]))
}

fn parse_tokens(source: &Source, tokens: Vec<Token>) -> Parsed {
    let text = source.text();
    let mut token_lines = logical_lines(text, &tokens);
    let vocabulary = Vocabulary::of(text, &token_lines);
    token_lines.iter_mut().for_each(|line| prefer_declared(text, line, &vocabulary.subprograms));

    let mut reader = Reader {
        source,
        grammar: Grammar::new(text),
        vocabulary: &vocabulary,
        lines: Vec::new(),
        findings: slips::in_comments(text, &tokens),
        broken_lines: 0,
    };
    for (at, line) in token_lines.iter().enumerate() {
        reader.read(line, token_lines.get(at + 1).map(Vec::as_slice));
    }
    let Reader { lines, mut findings, .. } = reader;
    let lines = nesting::balance(source, lines, &mut findings);
    let (tree, layout) = assemble(source, lines, &mut findings);
    Parsed { tree, findings, tokens, layout, has_hidden_code: false }
}

struct Reader<'t> {
    source: &'t Source,
    grammar: Grammar<'t>,
    vocabulary: &'t Vocabulary,
    lines: Vec<Line>,
    findings: Vec<Finding>,
    broken_lines: usize,
}

impl<'t> Reader<'t> {
    fn read(&mut self, tokens: &'t [Token], next: Option<&[Token]>) {
        let text = self.source.text();
        let span = span_of(tokens);
        let line =
            |kind, is_guess| Line { kind, span, indent: indent_before(text, span), is_guess };
        if let Some(finding) = past_limits(tokens) {
            self.findings.push(finding);
            return self.lines.push(line(grammar::broken_line(text, tokens, span), true));
        }

        let among_publics = self.among_publics(tokens, next);
        let (kind, stop) = self.grammar.read(tokens, among_publics);
        let repairer = Repairer { source: self.source, vocabulary: self.vocabulary, among_publics };
        // Repairs take many parses, so they stop once their messages could no longer be shown.
        let worth_repairing = self.broken_lines < 4 * DIAGNOSTICS_SHOWN;
        let repair = match stop {
            None if self.calls_unknown(&kind) && worth_repairing => {
                self.broken_lines += 1;
                repairer.keyword_taken_for_call(tokens)
            }
            None => None,
            Some(stop) => {
                self.broken_lines += 1;
                Some(repairer.explain(tokens, stop, next, worth_repairing))
            }
        };
        let Some(repair) = repair else {
            self.findings.extend(slips::in_line(self.source, tokens, &kind));
            return self.lines.push(line(kind, false));
        };
        if !self.is_follow_on(&repair.finding, tokens) {
            self.findings.push(repair.finding);
        }
        self.lines.extend(
            repair.lines.unwrap_or_else(|| vec![kind]).into_iter().map(|kind| line(kind, true)),
        );
    }

    /// Whether this line goes on with a list of public variables.
    fn among_publics(&self, tokens: &[Token], next: Option<&[Token]>) -> bool {
        let text = self.source.text();
        let follows_list = matches!(
            self.lines.last(),
            Some(Line { kind: LineKind::Publics(_) | LineKind::Names(_), .. })
        );
        let resembles =
            |word: Word| crate::diagnostic::resembles(tokens[0].1.of(text), word.spelling());
        follows_list
            && match tokens {
                [(Kind::Word(Word::Begin | Word::End), _)]
                | [(Kind::Word(Word::Program), _), ..] => false,
                // `inicial` may be a variable. Only a command after it shows that `início` was meant.
                [_] if resembles(Word::Begin) => next.is_none_or(|next| {
                    !starts_statement(text, next)
                        || matches!(next[0].0, Kind::Word(Word::Function | Word::Procedure))
                }),
                [_, (Kind::Name, _), ..]
                    if [Word::Function, Word::Procedure, Word::Program]
                        .into_iter()
                        .any(resembles) =>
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
            // The rest of a text that was wrapped onto the next line.
            _ => {
                let wrapped = |(earlier, line): (&Finding, &Line)| {
                    earlier.problem == Problem::UnclosedText
                        && earlier.span.is_some_and(|span| line.span.contains(span))
                };
                self.findings.last().zip(self.lines.last()).is_some_and(wrapped)
                    && tokens.iter().any(|token| token.0 == Kind::UnclosedText)
                    && !starts_statement(self.source.text(), tokens)
            }
        }
    }
}
