//! The course's style. The formatter rewrites tokens, so comments and line breaks stay where they were.

use std::collections::HashSet;

use super::WellFormed;
use crate::diagnostic::{Diagnostic, Problem};
use crate::program::apply_certain_fixes;
use crate::source::{Source, Span, unix_lines};
use crate::syntax::Layout;
use crate::syntax::token::{Kind, Token, Word};
use crate::tree::Tree;

const INDENT: &str = "    ";

pub(crate) fn format(source: &Source, arrow: &'static str) -> Result<String, Vec<Diagnostic>> {
    let original = WellFormed::of(source)?;
    // The style has no slips. Comments are kept as they are, so a fix that would lose one is not made.
    let fixed = Source::new(
        source.name(),
        apply_certain_fixes(source, |slip| *slip != Problem::ForeignComment).0,
    );
    let comments =
        |parsed: &WellFormed| parsed.tokens.iter().filter(|token| token.0 == Kind::Comment).count();
    let (text, parsed) = match WellFormed::of(&fixed) {
        Ok(parsed) if comments(&parsed) == comments(&original) => (fixed.text(), parsed),
        _ => (source.text(), original),
    };
    let mut printer = Printer {
        text,
        arrow,
        names: names_in(&parsed.tree),
        operators: operators_in(&parsed.tree),
        out: String::new(),
        newlines: 0,
        previous: None,
    };
    printer.file(&parsed);
    let formatted = printer.out.replace('\n', source.line_ending());
    WellFormed::of(&Source::new(source.name(), formatted.clone())).map(|_| formatted)
}

/// Where words such as `e` and `fim` are names, and so keep their spelling.
fn names_in(tree: &Tree) -> HashSet<Span> {
    let mut names = HashSet::new();
    names.extend(tree.title.iter().map(|title| title.span));
    names.extend(tree.public_list.iter().map(|public| public.name.span));
    for (routine, signature) in tree.subprograms() {
        names.insert(signature.name.span);
        names.extend(tree[routine].parameters().map(|parameter| parameter.name.span));
    }
    for statement in tree.all_statements() {
        names.extend(tree.mentions_of(statement).into_iter().map(|name| name.span));
        names.extend(tree.calls_of(statement).into_iter().map(|call| tree[call].name.span));
    }
    names
}

/// Where each binary operator starts. An arrow that starts at one is really `<` and a sign.
fn operators_in(tree: &Tree) -> HashSet<usize> {
    let mut starts = HashSet::new();
    for statement in tree.all_statements() {
        for expr in tree.all_exprs_of(statement) {
            if let Some(binary) = tree.as_binary(expr) {
                starts.insert(binary.op_span.start());
            }
        }
    }
    starts
}

/// What the last thing written means for the space after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Value,
    /// An opening bracket or a sign.
    Tight,
    Other,
}

struct Printer<'p> {
    text: &'p str,
    arrow: &'static str,
    names: HashSet<Span>,
    operators: HashSet<usize>,
    out: String,
    /// Line breaks that are due before anything more is written.
    newlines: usize,
    previous: Option<Previous>,
}

impl Printer<'_> {
    fn file(&mut self, parsed: &WellFormed) {
        let mut rest = &parsed.tokens[..];
        for line in &parsed.layout {
            let (before, own) =
                rest.split_at(rest.partition_point(|token| token.1.start() < line.span.start()));
            let (own, after) =
                own.split_at(own.partition_point(|token| token.1.end() <= line.span.end()));
            rest = after;
            // A comment just before a closer or a `senão` belongs to the block above it.
            let ends_block =
                line.closer.is_some() || matches!(own[0].0, Kind::Word(Word::Else | Word::To));
            let starts_line =
                before.iter().rposition(|token| token.0 == Kind::Newline).map_or(0, |at| at + 1);
            self.between(&before[..starts_line], line.depth + usize::from(ends_block));
            self.between(&before[starts_line..], line.depth);
            self.line(line, own);
        }
        self.between(rest, 0);
        self.out += if self.out.is_empty() { "" } else { "\n" };
    }

    /// Comments and line breaks.
    fn between(&mut self, tokens: &[Token], depth: usize) {
        for &(kind, span) in tokens {
            match kind {
                Kind::Newline => self.newlines += 1,
                _ => self.write(unix_lines(span.of(self.text)).trim_end(), depth, true),
            }
        }
    }

    fn write(&mut self, text: &str, depth: usize, is_spaced: bool) {
        if self.newlines > 0 || self.out.is_empty() {
            self.out += &"\n".repeat(if self.out.is_empty() { 0 } else { self.newlines.min(2) });
            self.out += &INDENT.repeat(depth);
        } else if is_spaced {
            self.out.push(' ');
        }
        self.out += text;
        self.newlines = 0;
    }

    fn line(&mut self, line: &Layout, tokens: &[Token]) {
        self.previous = None;
        if let Some(closer) = &line.closer {
            self.write(closer, line.depth, true);
            return self.between(
                &tokens
                    .iter()
                    .copied()
                    .filter(|token| token.0 == Kind::Comment)
                    .collect::<Vec<_>>(),
                line.depth,
            );
        }
        let tokens = self.in_course_form(tokens);
        let mut open = 0_usize;
        for (at, &(kind, span)) in tokens.iter().enumerate() {
            open -= usize::from(kind.closes());
            let depth = line.depth + open.max(usize::from(at > 0 && !kind.closes()));
            open += usize::from(kind.opens());
            match kind {
                Kind::Newline => self.newlines = 1,
                Kind::Comment => self.between(&[(kind, span)], depth),
                _ => self.token(kind, span, depth, at > 0 && tokens[at - 1].0 == Kind::Comment),
            }
        }
    }

    /// Adds the optional words that the course writes, and drops the optional symbols that it doesn't.
    fn in_course_form(&self, tokens: &[Token]) -> Vec<Token> {
        let mut tokens = tokens.to_vec();
        let keyword = |token: &Token| {
            if let Kind::Word(word) = token.0 {
                Some(word).filter(|_| !self.names.contains(&token.1))
            } else {
                None
            }
        };
        let added = |kind| (kind, Span::default());
        let words: Vec<Word> = tokens.iter().filter_map(keyword).collect();
        match keyword(&tokens[0]) {
            Some(Word::If | Word::Else)
                if words.contains(&Word::If)
                    && !matches!(words.last(), Some(Word::Then | Word::Do)) =>
            {
                tokens.push(added(Kind::Word(Word::Then)));
            }
            Some(Word::Print | Word::PrintLine | Word::Read) => {
                while is_wrapped(&tokens[1..]) {
                    tokens.pop();
                    tokens.remove(1);
                }
            }
            Some(Word::Function | Word::Procedure | Word::Variables) => {
                tokens.pop_if(|last| last.0 == Kind::Colon);
                let outputs = tokens.iter().position(|token| keyword(token) == Some(Word::Outputs));
                if let Some(at) =
                    outputs.filter(|&at| matches!(tokens[at - 1].0, Kind::Comma | Kind::Semicolon))
                {
                    tokens.remove(at - 1);
                }
                let opener = tokens
                    .iter()
                    .position(|token| token.0 == Kind::OpenParen)
                    .unwrap_or(tokens.len());
                let first = (opener + 1..tokens.len())
                    .find(|&at| !matches!(tokens[at].0, Kind::Newline | Kind::Comment));
                if let Some(at) = first.filter(|&at| self.names.contains(&tokens[at].1)) {
                    tokens.splice(at..at, [Kind::Word(Word::Inputs), Kind::Colon].map(added));
                }
            }
            _ => {}
        }
        tokens
    }

    fn token(&mut self, kind: Kind, span: Span, depth: usize, follows_comment: bool) {
        let is_name = kind == Kind::Name || self.names.contains(&span);
        let is_less_minus = kind == Kind::Arrow && self.operators.contains(&span.start());
        let spelling = match kind {
            Kind::Word(word) if !is_name => word.spelling(),
            Kind::Arrow if is_less_minus => "< -",
            Kind::Arrow => self.arrow,
            Kind::NotEqual => "<>",
            Kind::LessOrEqual => "<=",
            Kind::GreaterOrEqual => ">=",
            Kind::Colon => ":",
            Kind::Minus => "-",
            Kind::Times => "*",
            Kind::Slash => "/",
            _ => span.of(self.text),
        };
        let after_value = self.previous == Some(Previous::Value);
        let clings = kind.closes()
            || matches!(kind, Kind::Comma | Kind::Colon | Kind::Semicolon)
            || (kind.opens() && after_value);
        self.write(
            spelling,
            depth,
            follows_comment || !(clings || self.previous == Some(Previous::Tight)),
        );
        let is_value = is_name
            || kind.is_number()
            || kind.closes()
            || matches!(kind, Kind::Text | Kind::Word(Word::True | Word::False));
        self.previous = Some(match kind {
            _ if is_value => Previous::Value,
            Kind::Plus | Kind::Minus if !after_value => Previous::Tight,
            _ if kind.opens() || is_less_minus => Previous::Tight,
            _ => Previous::Other,
        });
    }
}

/// Whether one pair of parentheses holds all of these tokens, on one line.
fn is_wrapped(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let closed_at = tokens.iter().position(|token| {
        depth += i32::from(token.0.opens()) - i32::from(token.0.closes());
        depth == 0
    });
    tokens.first().is_some_and(|first| first.0 == Kind::OpenParen)
        && closed_at == Some(tokens.len() - 1)
        && tokens.iter().all(|token| !matches!(token.0, Kind::Newline | Kind::Comment))
}
