//! The grammar of one line, as chumsky rules over its tokens.
//!
//! A line that fails still gets a meaning, from [`broken_line`], so that the blocks around it match.

use chumsky::input::Input;
use chumsky::prelude::{Parser, any, choice, empty, end, just, one_of, via_parser};
use chumsky::{IterParser, select};

use super::ast::{
    CallSyntax, CountingSyntax, ExprSyntax, ParameterSyntax, SignatureSyntax, StatementForm,
};
use super::expression::{
    Extra, Rule, Tokens, call, expression, in_parentheses, list, name, place, word,
};
use super::guess::broken_line;
use super::line::{BlockKind, LineKind};
use super::lines::span_of;
use super::token::{Kind, Token, Word};
use crate::source::Span;

/// The rules, built once for a text.
pub(super) struct Grammar<'t> {
    statement: Rule<'t, LineKind>,
    public_names: Rule<'t, LineKind>,
}

/// What a line is expected to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineContext {
    Statements,
    /// More names, after `variáveis públicas`.
    PublicNames,
}

pub(super) struct Reading {
    /// For a line with a syntax error, this is the best guess.
    pub kind: LineKind,
    /// Where reading stopped, if it did.
    pub stop: Option<Span>,
}

impl<'t> Grammar<'t> {
    pub fn new(text: &'t str) -> Self {
        let names =
            parameter(text).separated_by(just(Kind::Comma)).at_least(1).allow_trailing().collect();
        let recovery = any().map_with(|kind, e| (kind, e.span())).repeated().collect();
        let recovery =
            recovery.map_with(|tokens: Vec<Token>, e| broken_line(text, &tokens, e.span()));
        let whole_line = |rule: Rule<'t, LineKind>| rule.recover_with(via_parser(recovery)).boxed();
        Self {
            statement: whole_line(line(text)),
            public_names: whole_line(to_line_end(names.map(LineKind::Names))),
        }
    }

    pub fn read(&self, tokens: &'t [Token], context: LineContext) -> Reading {
        let line_end = span_of(tokens).end_point();
        let rule = match context {
            LineContext::Statements => &self.statement,
            LineContext::PublicNames => &self.public_names,
        };
        let (kind, errors) = rule.parse(tokens.split_token_span(line_end)).into_output_errors();
        let stop = errors.first().map(|error| *error.span());
        Reading { kind: kind.unwrap_or(LineKind::Simple(StatementForm::Broken(Vec::new()))), stop }
    }
}

fn to_line_end<'t, T: 't>(rule: impl Parser<'t, Tokens<'t>, T, Extra> + 't) -> Rule<'t, T> {
    rule.then_ignore(just(Kind::Semicolon).or_not()).then_ignore(end()).boxed()
}

fn line<'t>(text: &'t str) -> Rule<'t, LineKind> {
    let expr = expression(text);
    choice((
        // Assignment goes first, so that every word that is not reserved can be a variable.
        assignment(text, expr.clone()).map(LineKind::Simple),
        command(text, expr.clone()).map(LineKind::Simple),
        to_line_end(control(text, expr.clone())),
        to_line_end(closer(text)),
        to_line_end(definition(text)),
        call_statement(text, expr).map(|call| LineKind::Simple(StatementForm::Call(call))),
    ))
    .boxed()
}

fn arrow<'t>() -> Rule<'t, Kind> {
    one_of([Kind::Arrow, Kind::Equal, Kind::ColonEquals]).boxed()
}

/// What stands after an arrow.
enum Assigned {
    Value(ExprSyntax),
    /// A `leia`, with its prompt.
    Typed(Vec<ExprSyntax>),
}

fn assignment<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, StatementForm> {
    let target = place(text, expr.clone()).then_ignore(arrow());
    // The slip `x ← leia('…')`. It goes first, as `leia` is no expression.
    let prompt = word(Word::Read).ignore_then(in_parentheses(list(expr.clone())).or_not());
    let value = choice((
        prompt.map(|prompt| Assigned::Typed(prompt.unwrap_or_default())),
        expr.map(Assigned::Value),
    ));
    to_line_end(target.then(value).map(|(target, value)| match value {
        Assigned::Value(value) => StatementForm::Assign { target, value },
        Assigned::Typed(prompt) => StatementForm::Read { prompt, targets: vec![target] },
    }))
}

/// A list that ends the line, with or without parentheses. They are the list's only if the closing one is last.
fn items<'t, T: 't>(items: Rule<'t, Vec<T>>) -> Rule<'t, Vec<T>> {
    to_line_end(in_parentheses(items.clone())).or(to_line_end(items)).boxed()
}

/// The statements that start with a keyword and have no block.
fn command<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, StatementForm> {
    let print = select! {
        Kind::Word(Word::Print | Word::Write) => false,
        Kind::Word(Word::PrintLine | Word::WriteLine) => true,
    };
    let targets =
        place(text, expr.clone()).separated_by(just(Kind::Comma)).at_least(1).collect().boxed();
    choice((
        print
            .then(items(list(expr.clone())))
            .map(|(ends_line, items)| StatementForm::Print { items, ends_line }),
        word(Word::Read)
            .ignore_then(items(targets))
            .map(|targets| StatementForm::Read { prompt: Vec::new(), targets }),
        to_line_end(word(Word::Break).map(|_| StatementForm::Break)),
        to_line_end(
            word(Word::Return)
                .or(word(Word::Returns))
                .ignore_then(expr.or_not())
                .map(StatementForm::Return),
        ),
    ))
    .boxed()
}

fn call_statement<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, CallSyntax> {
    let bare = name(text).map(|name| CallSyntax { span: name.span, name, arguments: Vec::new() });
    let call = call(text, expr).or(bare).boxed();
    // The slip `chame p()`. With no name after it, `chame` is itself one.
    let announced = word(Word::Call)
        .then(word(Word::Procedure).or(word(Word::Function)).or_not())
        .ignore_then(call.clone());
    to_line_end(announced.or(call))
}

/// The lines that open or continue a `se` or a loop.
fn control<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, LineKind> {
    let then_or_do = word(Word::Then).or(word(Word::Do)).or_not();
    let condition = expr.clone().then_ignore(then_or_do.clone());
    let counting = name(text)
        .then_ignore(arrow().or(word(Word::From)))
        .then(expr.clone())
        .then_ignore(word(Word::To))
        .then(expr.clone())
        .then(word(Word::Step).ignore_then(expr.clone()).or_not())
        .then_ignore(then_or_do)
        .map(|(((counter, start), end), step)| {
            Box::new(CountingSyntax { counter, start, end, step })
        });
    choice((
        word(Word::If).ignore_then(condition.clone()).map(LineKind::If),
        word(Word::Else).then(word(Word::If)).ignore_then(condition.clone()).map(LineKind::ElseIf),
        word(Word::Else).map(|_| LineKind::Else),
        word(Word::While).ignore_then(condition).map(LineKind::While),
        word(Word::For).ignore_then(counting).map(LineKind::For),
        word(Word::Repeat).map(|_| LineKind::Repeat),
        word(Word::To).ignore_then(expr).map(LineKind::Until),
    ))
    .boxed()
}

pub(super) fn block_named(kind: Kind) -> Option<BlockKind> {
    let Kind::Word(word) = kind else { return None };
    Some(match word {
        Word::If | Word::EndIf => BlockKind::If,
        Word::While | Word::EndWhile => BlockKind::While,
        Word::For | Word::EndFor => BlockKind::For,
        Word::Function | Word::EndFunction => BlockKind::Function,
        Word::Procedure | Word::EndProcedure => BlockKind::Procedure,
        Word::Program | Word::EndProgram => BlockKind::Main,
        _ => return None,
    })
}

/// `fimse`, `fim_para` and the like.
pub(super) fn is_joined_closer(kind: Kind) -> bool {
    matches!(kind, Kind::Word(word) if word.spelling().starts_with("fim "))
}

fn closer<'t>(text: &'t str) -> Rule<'t, LineKind> {
    let block = any().filter(|&kind| block_named(kind).is_some()).map(block_named);
    choice((
        any()
            .filter(|&kind| is_joined_closer(kind))
            .map(|kind| LineKind::End(block_named(kind), None)),
        word(Word::End)
            .ignore_then(just(Kind::Minus).or_not().ignore_then(block).or(empty().to(None)))
            .map(|block| LineKind::End(block, None)),
        word(Word::Next)
            .ignore_then(name(text).or_not())
            .map(|name| LineKind::End(Some(BlockKind::For), name)),
    ))
    .boxed()
}

fn parameter<'t>(text: &'t str) -> Rule<'t, ParameterSyntax> {
    let brackets =
        just(Kind::OpenBracket).then(just(Kind::Comma).repeated()).then(just(Kind::CloseBracket));
    name(text)
        .then(brackets.repeated().count())
        .map(|(name, marks)| ParameterSyntax { name, is_vector: marks > 0 })
        .boxed()
}

/// The lines that start a subprogram, the public variables or the main block.
fn definition<'t>(text: &'t str) -> Rule<'t, LineKind> {
    let label = |which: Word| word(which).then(just(Kind::Colon));
    // A list of parameters stops before `saídas:`, which would otherwise read as a name.
    let parameters = list(parameter(text).and_is(label(Word::Outputs).not()).boxed());
    let inputs = label(Word::Inputs).or_not().ignore_then(parameters.clone());
    let separator = one_of([Kind::Comma, Kind::Semicolon]).or_not();
    let outputs = separator.then(label(Word::Outputs)).ignore_then(parameters.clone());
    let lists =
        in_parentheses(inputs.then(outputs.or_not().map(Option::unwrap_or_default)).boxed());
    let colon = just(Kind::Colon).or_not();

    let header =
        select! { Kind::Word(Word::Function) => true, Kind::Word(Word::Procedure) => false }
            .then(name(text))
            .then(lists.or_not().map(Option::unwrap_or_default))
            .then_ignore(colon)
            .map(|((is_function, name), (inputs, outputs))| {
                LineKind::Header(SignatureSyntax {
                    name,
                    is_function,
                    inputs,
                    outputs,
                    is_broken: false,
                })
            });
    let publics = word(Word::Variables).then(word(Word::Public)).then(colon);
    choice((
        header,
        publics
            .ignore_then(parameters)
            .then_ignore(just(Kind::Comma).or_not())
            .map(LineKind::Publics),
        word(Word::Program).ignore_then(name(text).or_not()).map(LineKind::Program),
        word(Word::Begin).map(|_| LineKind::Begin),
    ))
    .boxed()
}
