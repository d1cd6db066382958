//! The course's style. The formatter rewrites tokens, so comments and line breaks stay where they were.
//!
//! Slips are fixed first. Then each line is indented by its depth, its keywords and symbols are spelt as
//! the course does, and the spaces between tokens are decided again.

use std::collections::HashSet;

use super::WellFormed;
use crate::diagnostic::{Diagnostic, Problem};
use crate::program::apply_certain_fixes;
use crate::source::{Source, Span, unix_lines};
use crate::syntax::Layout;
use crate::syntax::token::{Kind, Token, Word};
use crate::tree::Tree;

const INDENT: &str = "    ";

/// `arrow` is how assignments are written. Fails if the file has a syntax error.
pub(crate) fn format(source: &Source, arrow: &'static str) -> Result<String, Vec<Diagnostic>> {
    let original = WellFormed::of(source)?;
    // The style has no slips, but comments are kept as they are.
    let (fixed, _) = apply_certain_fixes(source, |slip| *slip != Problem::ForeignComment);
    let fixed = Source::new(source.name(), fixed);
    let (text, parsed) = match WellFormed::of(&fixed) {
        Ok(parsed) => (fixed.text(), parsed),
        Err(_) => (source.text(), original),
    };
    let mut printer = Printer {
        text,
        arrow,
        names: names_in(&parsed.tree),
        operators: operators_in(&parsed.tree),
        out: String::new(),
        newlines: 0,
        previous: Previous::Other,
    };
    printer.file(&parsed);
    let formatted = printer.out.replace('\n', source.line_ending());
    // A defect here must never replace a program with one that doesn't parse.
    WellFormed::of(&Source::new(source.name(), formatted.clone()))?;
    Ok(formatted)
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
        names.extend(tree.mentions_in_statement(statement).into_iter().map(|name| name.span));
        names.extend(
            tree.calls_in_statement(statement).into_iter().map(|call| tree[call].name.span),
        );
    }
    names
}

/// Where each binary operator starts. An arrow that starts at one is really `<` and a sign.
fn operators_in(tree: &Tree) -> HashSet<usize> {
    let mut starts = HashSet::new();
    for statement in tree.all_statements() {
        for expr in tree.exprs_in_statement(statement) {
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

/// Whether something is written apart from what is before it on the line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Spaced,
    Joined,
}

struct Printer<'p> {
    text: &'p str,
    arrow: &'static str,
    names: HashSet<Span>,
    operators: HashSet<usize>,
    out: String,
    /// Line breaks that are due before anything more is written.
    newlines: usize,
    previous: Previous,
}

impl Printer<'_> {
    fn file(&mut self, parsed: &WellFormed) {
        let mut rest = &parsed.tokens[..];
        for line in &parsed.layout {
            let start = rest.partition_point(|token| token.1.start() < line.span.start());
            let end = rest.partition_point(|token| token.1.end() <= line.span.end());
            let (before, own) = (&rest[..start], &rest[start..end]);
            rest = &rest[end..];
            // A comment just before a closer or a `senão` belongs to the block above it.
            let ends_block =
                line.closer.is_some() || matches!(own[0].0, Kind::Word(Word::Else | Word::To));
            let starts_line =
                before.iter().rposition(|token| token.0 == Kind::Newline).map_or(0, |at| at + 1);
            self.between(&before[..starts_line], line.depth + usize::from(ends_block));
            self.between(&before[starts_line..], line.depth);
            let next_doubt =
                parsed.doubtful.partition_point(|span| span.start() < line.span.start());
            if parsed.doubtful.get(next_doubt).is_some_and(|&span| line.span.contains(span)) {
                // Its spaces are the clue: `10% - 5` is a percentage, and `10 % -5` a remainder.
                self.write(&unix_lines(line.span.of(self.text)), line.depth, Spacing::Spaced);
            } else {
                self.line(line, own);
            }
        }
        self.between(rest, 0);
        if !self.out.is_empty() {
            self.out.push('\n');
        }
    }

    /// Comments and line breaks.
    fn between(&mut self, tokens: &[Token], depth: usize) {
        for &(kind, span) in tokens {
            match kind {
                Kind::Newline => self.newlines += 1,
                _ => self.write(unix_lines(span.of(self.text)).trim_end(), depth, Spacing::Spaced),
            }
        }
    }

    fn write(&mut self, text: &str, depth: usize, spacing: Spacing) {
        if self.out.is_empty() {
            self.out += &INDENT.repeat(depth);
        } else if self.newlines > 0 {
            // Several blank lines become one.
            self.out += &"\n".repeat(self.newlines.min(2));
            self.out += &INDENT.repeat(depth);
        } else if spacing == Spacing::Spaced {
            self.out.push(' ');
        }
        self.out += text;
        self.newlines = 0;
    }

    fn line(&mut self, line: &Layout, tokens: &[Token]) {
        self.previous = Previous::Other;
        if let Some(closer) = &line.closer {
            self.write(closer, line.depth, Spacing::Spaced);
            let mut comments = tokens.to_vec();
            comments.retain(|token| token.0 == Kind::Comment);
            return self.between(&comments, line.depth);
        }
        let tokens = self.in_course_form(tokens);
        let mut open_brackets = 0_usize;
        for (at, &(kind, span)) in tokens.iter().enumerate() {
            // A line that goes on below is indented by its open brackets, and at least once.
            let depth = if kind.closes() {
                open_brackets -= 1;
                line.depth + open_brackets
            } else if at == 0 {
                line.depth
            } else {
                line.depth + open_brackets.max(1)
            };
            if kind.opens() {
                open_brackets += 1;
            }
            match kind {
                Kind::Newline => self.newlines = 1,
                Kind::Comment => self.between(&[(kind, span)], depth),
                _ => {
                    let follows_comment = at > 0 && tokens[at - 1].0 == Kind::Comment;
                    let spacing =
                        if follows_comment { Spacing::Spaced } else { self.spacing_before(kind) };
                    self.token(kind, span, depth, spacing);
                }
            }
        }
    }

    /// The token's word, unless it is used as a name here.
    fn keyword(&self, &(kind, span): &Token) -> Option<Word> {
        match kind {
            Kind::Word(word) if !self.names.contains(&span) => Some(word),
            _ => None,
        }
    }

    /// Adds the optional words that the course writes, and drops the optional symbols that it doesn't.
    fn in_course_form(&self, tokens: &[Token]) -> Vec<Token> {
        let mut tokens = tokens.to_vec();
        match self.keyword(&tokens[0]) {
            Some(Word::If | Word::Else) => {
                let words: Vec<Word> =
                    tokens.iter().filter_map(|token| self.keyword(token)).collect();
                if words.contains(&Word::If) && !matches!(words.last(), Some(Word::Then | Word::Do))
                {
                    tokens.push(added(Kind::Word(Word::Then)));
                }
            }
            Some(Word::Print | Word::PrintLine | Word::Read) => {
                while is_wrapped(&tokens[1..]) {
                    tokens.pop();
                    tokens.remove(1);
                }
            }
            Some(Word::Function | Word::Procedure | Word::Variables) => {
                self.tidy_header(&mut tokens)
            }
            _ => {}
        }
        tokens
    }

    /// `procedimento p(a; saídas: b):` becomes `procedimento p(entradas: a saídas: b)`.
    fn tidy_header(&self, tokens: &mut Vec<Token>) {
        tokens.pop_if(|last| last.0 == Kind::Colon);
        if let Some(outputs) =
            tokens.iter().position(|token| self.keyword(token) == Some(Word::Outputs))
            && matches!(tokens[outputs - 1].0, Kind::Comma | Kind::Semicolon)
        {
            tokens.remove(outputs - 1);
        }
        if let Some(opener) = tokens.iter().position(|token| token.0 == Kind::OpenParen)
            && let Some(first) = (opener + 1..tokens.len()).find(|&at| !tokens[at].0.is_layout())
            && self.names.contains(&tokens[first].1)
        {
            tokens.splice(first..first, [added(Kind::Word(Word::Inputs)), added(Kind::Colon)]);
        }
    }

    fn spacing_before(&self, kind: Kind) -> Spacing {
        let clings = kind.closes()
            || matches!(kind, Kind::Comma | Kind::Colon | Kind::Semicolon)
            || (kind.opens() && self.previous == Previous::Value);
        if clings || self.previous == Previous::Tight { Spacing::Joined } else { Spacing::Spaced }
    }

    fn token(&mut self, kind: Kind, span: Span, depth: usize, spacing: Spacing) {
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
        self.write(spelling, depth, spacing);
        let is_sign = matches!(kind, Kind::Plus | Kind::Minus) && self.previous != Previous::Value;
        self.previous = if is_name || kind.is_literal() || kind.closes() {
            Previous::Value
        } else if is_sign || is_less_minus || kind.opens() {
            Previous::Tight
        } else {
            Previous::Other
        };
    }
}

/// A token that is not in the text.
fn added(kind: Kind) -> Token {
    (kind, Span::default())
}

/// Whether one pair of parentheses holds all of these tokens, on one line.
fn is_wrapped(tokens: &[Token]) -> bool {
    let Some((Kind::OpenParen, _)) = tokens.first() else { return false };
    let mut depth = 0;
    for (at, &(kind, _)) in tokens.iter().enumerate() {
        depth += i32::from(kind.opens()) - i32::from(kind.closes());
        if kind.is_layout() {
            return false;
        } else if depth == 0 {
            return at == tokens.len() - 1;
        }
    }
    false
}
