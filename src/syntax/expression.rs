//! The grammar of expressions: chumsky's Pratt parser over the levels in `operator::precedence`.

use std::ops::Range;

use chumsky::error::Cheap;
use chumsky::input::{MapExtra, MappedInput};
use chumsky::pratt::{infix, left, prefix, right};
use chumsky::prelude::{Boxed, Parser, any, choice, just, recursive};
use chumsky::{IterParser, extra, select};

use super::ast::{BinarySyntax, CallSyntax, ExprForm, ExprSyntax, Name, PlaceSyntax};
use super::lexer::unquoted;
use super::operator::precedence::{AND, COMPARISON, NOT, OR, POWER, PRODUCT, SIGN, SUM};
use super::operator::{Arithmetic, BinaryOp, Comparison, UnaryOp};
use super::token::{Kind, Token, Word};
use crate::limits::INTEGER_DIGITS;
use crate::source::{FileId, Span, composed, name_key};

pub(super) type Tokens<'t> = MappedInput<'t, Kind, Span, &'t [Token]>;
/// Errors carry only a place: `repair` finds their cause by trying corrections there.
pub(super) type Extra = extra::Err<Cheap<Span>>;
pub(super) type Rule<'t, T> = Boxed<'t, 't, Tokens<'t>, T, Extra>;

impl chumsky::span::Span for Span {
    type Context = FileId;
    type Offset = usize;

    fn new(file: FileId, range: Range<usize>) -> Self {
        Span::new(file, range)
    }

    fn context(&self) -> FileId {
        self.file()
    }

    fn start(&self) -> usize {
        Span::start(*self)
    }

    fn end(&self) -> usize {
        Span::end(*self)
    }
}

pub(super) fn word<'t>(word: Word) -> impl Parser<'t, Tokens<'t>, Kind, Extra> + Clone {
    just(Kind::Word(word))
}

pub(super) fn name_at(text: &str, span: Span) -> Name {
    Name { key: name_key(span.of(text)), written: composed(span.of(text)).into_owned(), span }
}

pub(super) fn name<'t>(text: &'t str) -> Rule<'t, Name> {
    any().filter(|kind: &Kind| kind.is_name()).map_with(|_, e| name_at(text, e.span())).boxed()
}

pub(super) fn list<'t, T: 't>(item: Rule<'t, T>) -> Rule<'t, Vec<T>> {
    item.separated_by(just(Kind::Comma)).collect().boxed()
}

pub(super) fn in_parentheses<'t, T: 't>(inner: Rule<'t, T>) -> Rule<'t, T> {
    inner.delimited_by(just(Kind::OpenParen), just(Kind::CloseParen)).boxed()
}

/// `[i]`, `[i, j]` and `[i][j]` as one list. The `[]` that marks a whole vector adds nothing.
fn indexes<'t>(expr: Rule<'t, ExprSyntax>) -> Rule<'t, Vec<ExprSyntax>> {
    let group = list(expr).delimited_by(just(Kind::OpenBracket), just(Kind::CloseBracket));
    group
        .repeated()
        .collect::<Vec<_>>()
        .map(|groups| groups.into_iter().flatten().collect())
        .boxed()
}

pub(super) fn place<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, PlaceSyntax> {
    name(text)
        .then(indexes(expr))
        .map_with(|(name, indexes), e| PlaceSyntax { name, indexes, span: e.span() })
        .boxed()
}

pub(super) fn call<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, CallSyntax> {
    let arguments = in_parentheses(list(expr));
    name(text)
        .then(arguments)
        .map_with(|(name, arguments), e| CallSyntax { name, arguments, span: e.span() })
        .boxed()
}

fn literal(kind: Kind, written: &str) -> Option<ExprForm> {
    Some(match kind {
        // Converting a huge literal takes long.
        Kind::Integer if written.len() > INTEGER_DIGITS => ExprForm::HugeInteger,
        Kind::Integer => ExprForm::Integer(written.parse().ok()?),
        Kind::Real => ExprForm::Real(written.replace(['–', '−'], "-").parse().ok()?),
        Kind::Text => ExprForm::Text(composed(unquoted(written)).into_owned()),
        Kind::Word(Word::True) => ExprForm::Logical(true),
        Kind::Word(Word::False) => ExprForm::Logical(false),
        _ => return None,
    })
}

fn operand<'t>(text: &'t str, expr: Rule<'t, ExprSyntax>) -> Rule<'t, ExprSyntax> {
    let base = choice((
        call(text, expr.clone()).map(ExprForm::Call),
        place(text, expr.clone()).map(ExprForm::Place),
        chumsky::primitive::select(|kind, e: &mut MapExtra<'t, '_, Tokens<'t>, Extra>| {
            literal(kind, e.span().of(text))
        }),
        in_parentheses(expr.clone()).map(|inner| ExprForm::Parenthesised(Box::new(inner))),
        list(expr.clone())
            .delimited_by(just(Kind::OpenBracket), just(Kind::CloseBracket))
            .map(ExprForm::Vector),
    ));
    base.map_with(|kind, e| ExprSyntax { kind, span: e.span() })
        .then(indexes(expr))
        .map_with(|(base, indexes), e| {
            if indexes.is_empty() {
                return base;
            }
            ExprSyntax { kind: ExprForm::Index(Box::new(base), indexes), span: e.span() }
        })
        .boxed()
}

fn binary_operator(kind: Kind) -> Option<BinaryOp> {
    Some(match kind {
        Kind::Word(Word::Or) | Kind::OrOr => BinaryOp::Or,
        Kind::Word(Word::And) | Kind::AndAnd => BinaryOp::And,
        Kind::Equal => BinaryOp::Comparison(Comparison::Equal),
        Kind::NotEqual => BinaryOp::Comparison(Comparison::NotEqual),
        Kind::Less => BinaryOp::Comparison(Comparison::Less),
        Kind::LessOrEqual => BinaryOp::Comparison(Comparison::LessOrEqual),
        Kind::Greater => BinaryOp::Comparison(Comparison::Greater),
        Kind::GreaterOrEqual => BinaryOp::Comparison(Comparison::GreaterOrEqual),
        Kind::Plus => BinaryOp::Arithmetic(Arithmetic::Add),
        Kind::Minus => BinaryOp::Arithmetic(Arithmetic::Subtract),
        Kind::Times => BinaryOp::Arithmetic(Arithmetic::Multiply),
        Kind::Slash => BinaryOp::Arithmetic(Arithmetic::Divide),
        Kind::Word(Word::Div) => BinaryOp::Arithmetic(Arithmetic::Div),
        Kind::Word(Word::Mod) | Kind::Percent => BinaryOp::Arithmetic(Arithmetic::Mod),
        Kind::Caret => BinaryOp::Arithmetic(Arithmetic::Power),
        _ => return None,
    })
}

pub(super) fn expression<'t>(text: &'t str) -> Rule<'t, ExprSyntax> {
    let operator_at = |level: u16| {
        chumsky::primitive::select(move |kind, e: &mut MapExtra<'t, '_, Tokens<'t>, Extra>| {
            let op = binary_operator(kind).filter(|op| op.precedence() == level)?;
            Some((op, e.span()))
        })
    };
    let binary = |left: ExprSyntax,
                  (op, op_span),
                  right: ExprSyntax,
                  _: &mut MapExtra<'t, '_, Tokens<'t>, Extra>| ExprSyntax {
        span: left.span.to(right.span),
        kind: ExprForm::Binary(Box::new(BinarySyntax { op, op_span, left, right })),
    };
    let unary = |op, operand, e: &mut MapExtra<'t, '_, Tokens<'t>, Extra>| ExprSyntax {
        kind: ExprForm::Unary(op, Box::new(operand)),
        span: e.span(),
    };
    let sign = select! { Kind::Minus => UnaryOp::Minus, Kind::Plus => UnaryOp::Plus };
    recursive(|expr| {
        operand(text, expr.boxed()).pratt((
            infix(left(OR), operator_at(OR), binary),
            infix(left(AND), operator_at(AND), binary),
            prefix(NOT, word(Word::Not).to(UnaryOp::Not), unary),
            infix(left(COMPARISON), operator_at(COMPARISON), binary),
            infix(left(SUM), operator_at(SUM), binary),
            infix(left(PRODUCT), operator_at(PRODUCT), binary),
            prefix(SIGN, sign, unary),
            infix(right(POWER), operator_at(POWER), binary),
        ))
    })
    .boxed()
}
