//! Guesses about the shape of a whole statement.

use super::FailedLine;
use crate::builtins::Builtin;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, fold};
use crate::syntax::lines::{after_target, span_of};
use crate::syntax::misnomers::valid_name;
use crate::syntax::token::{Kind, Word};

/// Words that declare a variable or name its type in other pseudocodes and languages.
#[rustfmt::skip]
const TYPES: &[&str] = &[
    "var", "variavel", "variaveis", "declare", "inteiro", "inteiros", "inteira", "real", "reais",
    "logico", "caractere", "caracter", "cadeia", "literal", "texto", "vetor", "int", "float",
    "double", "string", "char", "bool",
];

const CALL_VERBS: [&str; 5] = ["call", "execute", "executa", "executar", "invoque"];

/// `inteiro n`, `n: inteiro`, or types in a header.
pub(super) fn declaration(line: &FailedLine) -> Vec<Finding> {
    let types: Vec<usize> = (0..line.tokens.len()).filter(|&at| is_type(line, at)).collect();
    let lists_publics = line.is(0, Word::Variables) && line.tokens.len() == 2;
    if types.is_empty() || line.prints() || lists_publics {
        return Vec::new();
    }
    let mut removals = Vec::new();
    for &at in &types {
        let precedes_name =
            line.kind(at + 1).is_some_and(Kind::is_name) && !line.is(at + 1, Word::Outputs);
        removals.push(Edit::delete(if precedes_name {
            line.span(at).to(line.span(at + 1).start_point())
        } else {
            line.span(at.saturating_sub(1)).to(line.span(at))
        }));
    }
    let finding = Problem::Declaration.error(line.span(types[0]));
    let mut guesses = vec![finding.clone().fixed_by(removals)];
    if !line.tokens[0].0.starts_statement() {
        guesses.push(finding.fixed_by([Edit::delete(line.whole())]));
    }
    guesses
}

fn is_type(line: &FailedLine, at: usize) -> bool {
    let follows_colon = at > 0 && line.kind(at - 1) == Some(Kind::Colon);
    let may_lead = at == 0 || line.opens_subprogram();
    let precedes_name = line.kind(at + 1).is_none_or(|next| next.is_name() || next == Kind::Colon);
    TYPES.contains(&fold(line.written(at)).as_str())
        && (follows_colon || (may_lead && precedes_name))
}

/// A listing pasted with its numbers: `12 leia x` or `12. leia x`.
pub(super) fn line_number(line: &FailedLine) -> Vec<Finding> {
    let first = if matches!(line.written(1), "." | ":" | ")") { 2 } else { 1 };
    let is_numbered = line.kind(0) == Some(Kind::Integer)
        && line.kind(first).is_some_and(Kind::is_word)
        && !line.touches_next(first - 1);
    if !is_numbered {
        return Vec::new();
    }
    let fix = Edit::delete(line.whole().to(line.span(first).start_point()));
    vec![Problem::LineNumber.error(line.span(0)).fixed_by([fix])]
}

/// `execute p()`, or `x ← chamar f()`.
pub(super) fn word_before_call(line: &FailedLine) -> Vec<Finding> {
    let before = line.previous();
    let announces =
        line.is(before, Word::Call) || CALL_VERBS.contains(&fold(line.written(before)).as_str());
    if !announces || !line.is_subprogram(line.stop) {
        return Vec::new();
    }
    let fix = Edit::delete(line.span(before).to(line.span(line.stop).start_point()));
    vec![Problem::ExtraWord { word: line.quoted(before) }.error(line.span(before)).fixed_by([fix])]
}

/// `raiz 4`.
pub(super) fn builtin_without_parentheses(line: &FailedLine) -> Vec<Finding> {
    let (name, argument) = (line.previous(), line.span(line.stop));
    let is_builtin = line.is_unknown_word(name) && Builtin::named(line.written(name)).is_some();
    let is_value = line.kind(line.stop).is_some_and(Kind::is_number)
        || line.vocabulary.knows(line.written(line.stop));
    if !is_builtin || !is_value {
        return Vec::new();
    }
    let fix = [Edit::replace(line.span(name).gap_to(argument), "("), Edit::after(argument, ")")];
    vec![Problem::MissingWord { word: "( )" }.error(argument).fixed_by(fix)]
}

/// `i++`, `soma += x`.
pub(super) fn short_assignment(line: &FailedLine) -> Vec<Finding> {
    let Some(at) = after_target(line.tokens).filter(|&at| line.touches_next(at)) else {
        return Vec::new();
    };
    let (target, operator) = (line.span(0).to(line.span(at - 1)).of(line.text), line.written(at));
    let rest = line.span(at + 2).to(line.whole()).of(line.text);
    let operand = match (line.tokens[at].0, line.tokens[at + 1].0) {
        (Kind::Plus, Kind::Plus) | (Kind::Minus, Kind::Minus) => "1".to_owned(),
        (Kind::Plus | Kind::Minus | Kind::Times | Kind::Slash, Kind::Equal)
            if line.tokens.len() == at + 3 =>
        {
            rest.to_owned()
        }
        (Kind::Plus | Kind::Minus | Kind::Times | Kind::Slash, Kind::Equal) => format!("({rest})"),
        _ => return Vec::new(),
    };
    let symbol = line.span(at).to(line.span(at + 1));
    let fix = Edit::replace(
        line.whole(),
        format!("{target} {} {target} {operator} {operand}", line.arrow),
    );
    vec![
        Problem::ShortAssignment { written: symbol.of(line.text).to_owned() }
            .error(symbol)
            .fixed_by([fix]),
    ]
}

/// Two statements on one line.
pub(super) fn crowded(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::new();
    for at in [line.stop, line.previous()] {
        if may_start_second_statement(line, at) {
            let fix = Edit::replace(line.span(at - 1).gap_to(line.span(at)), "\n");
            guesses.push(Problem::CrowdedLine.error(line.span(at)).fixed_by([fix]));
        }
    }
    if line.kind(line.stop) == Some(Kind::Comma) && may_start_second_statement(line, line.stop + 1)
    {
        let fix = Edit::replace(line.span(line.stop), "\n");
        guesses.push(Problem::CrowdedLine.error(line.span(line.stop + 1)).fixed_by([fix]));
    }
    guesses
}

fn may_start_second_statement(line: &FailedLine, at: usize) -> bool {
    let Some(kind) = line.kind(at) else { return false };
    // In `fim senão`, the second word is a wrong name for the block.
    let names_block = at == 1 && line.is(0, Word::End);
    if at == 0 || !kind.is_word() || names_block {
        return false;
    }
    let follows_header = matches!(
        line.tokens[at - 1].0,
        Kind::Semicolon | Kind::Word(Word::Then | Word::Do | Word::Begin)
    );
    let assigns = after_target(&line.tokens[at..])
        .is_some_and(|arrow| line.kind(at + arrow) == Some(Kind::Arrow));
    let is_keyword = kind.starts_statement()
        || matches!(kind, Kind::Word(word) if word.spelling().starts_with("fim"));
    let calls_after_else = line.is_subprogram(at) && line.is(at - 1, Word::Else);
    follows_header || assigns || is_keyword || calls_after_else
}

/// `senão x < 0`.
pub(super) fn else_with_condition(line: &FailedLine) -> Vec<Finding> {
    if !line.is(0, Word::Else) || line.stop != 1 {
        return Vec::new();
    }
    let condition = line.span(1).to(line.whole());
    vec![Problem::ElseWithCondition.error(condition).fixed_by([Edit::before(condition, "se ")])]
}

/// `x > 1 e < 9`.
pub(super) fn half_comparison(line: &FailedLine) -> Vec<Finding> {
    let is_comparison = |at: usize| line.kind(at).is_some_and(Kind::is_comparison);
    if line.joins(line.previous())
        && is_comparison(line.stop)
        && let Some(earlier) = (1..line.stop).rfind(|&at| is_comparison(at))
    {
        let stop = line.span(line.stop);
        let fix = Edit::before(stop, format!("{} ", line.written(earlier - 1)));
        return vec![
            Problem::HalfComparison { operator: line.quoted(line.stop) }
                .error(stop)
                .fixed_by([fix]),
        ];
    }
    Vec::new()
}

/// Names that can't be: keywords, several words, a leading digit.
pub(super) fn names(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::new();
    let is_assigned = line.kind(1) == Some(Kind::Arrow);
    if is_assigned {
        guesses.extend(reserved_name(line, 0));
    }
    if line.stop > 0 && may_be_meant_as_name(line, line.stop) {
        guesses.extend(reserved_name(line, line.stop));
    }
    guesses.extend(name_in_parts(line));
    guesses
}

fn reserved_name(line: &FailedLine, at: usize) -> Option<Finding> {
    let Kind::Word(word) = line.kind(at)? else { return None };
    if !word.is_reserved() {
        return None;
    }
    let problem = Problem::ReservedName { word: line.written(at).to_lowercase() };
    Some(problem.error(line.span(at)).fixed_by([Edit::after(line.span(at), "1")]))
}

/// An operator, an `até` or a header's last word where a value should be is more often a value left out.
fn may_be_meant_as_name(line: &FailedLine, at: usize) -> bool {
    let ends_header = at + 1 == line.tokens.len()
        && (line.is(at, Word::Then) || line.is(at, Word::Do))
        && !line.is(0, Word::Read);
    !ends_header && !line.kind(at).is_some_and(Kind::is_operator) && !line.is(at, Word::To)
}

/// `nota final ← 1`, `leia 1nota`, `função maior-valor(a)`.
fn name_in_parts(line: &FailedLine) -> Option<Finding> {
    let reads = line.is(0, Word::Read);
    let follows_keyword = reads || line.is(0, Word::Program) || line.opens_subprogram();
    let end = line.tokens.iter().position(|token| matches!(token.0, Kind::Arrow | Kind::OpenParen));
    let positions = match end {
        _ if follows_keyword => 1..end.unwrap_or(line.tokens.len()),
        Some(end) if line.kind(end) == Some(Kind::Arrow) => 0..end,
        _ => return None,
    };
    let parts = line.tokens.get(positions.clone())?;
    let is_part = |at: usize| match line.tokens[at].0 {
        Kind::Minus | Kind::Unknown => {
            line.touches_next(at) || (at > 0 && line.touches_next(at - 1))
        }
        Kind::Integer => true,
        kind => kind.is_name(),
    };
    // `leia a b` is two variables with no comma.
    let lists_variables = reads && parts.iter().all(|part| part.0.is_name());
    if parts.len() < 2 || lists_variables || !positions.into_iter().all(is_part) {
        return None;
    }
    parts.iter().find(|part| part.0.is_word())?;
    let span = span_of(parts);
    Some(Problem::BadName.error(span).fixed_by([Edit::replace(span, valid_name(line.text, parts))]))
}

/// A keyword, an arrow, a colon or a pair of parentheses that was left out.
pub(super) fn missing_word(line: &FailedLine) -> Vec<Finding> {
    let last = line.tokens.len() - 1;
    if last == 0 && line.tokens[0].0.is_word() {
        return Vec::new();
    }
    let (first, before, stop) = (line.span(0), line.span(line.previous()), line.span(line.stop));
    let at_start = |word: &'static str| {
        Problem::MissingWord { word }
            .error(first)
            .fixed_by([Edit::before(first, format!("{word} "))])
    };
    let at_stop =
        |word: &'static str, fix: Edit| Problem::MissingWord { word }.error(stop).fixed_by([fix]);

    let mut guesses = Vec::new();
    if line.is_subprogram(0) && line.stop == 1 {
        let opener = Edit::replace(before.gap_to(stop), "(");
        guesses.push(at_stop("( )", opener).fixed_by([Edit::after(line.whole(), ")")]));
    }
    if line.is(last, Word::Then) {
        guesses.push(at_start("se"));
    } else if line.is(last, Word::Do) {
        guesses.extend([at_start("para"), at_start("enquanto")]);
    } else if line.kind(0) == Some(Kind::Text) {
        guesses.push(at_start("imprima"));
    }
    if after_target(line.tokens) == Some(line.stop)
        && let Some(after) = line.kind(line.stop)
        && !after.is_operator()
        // Two unknown words side by side are more likely prose.
        && (line.is(0, Word::For) || line.vocabulary.knows(line.written(0)) || !after.is_name())
    {
        guesses.push(at_stop("←", Edit::after(before, format!(" {}", line.arrow))));
    }
    if line.is(0, Word::For) {
        guesses.push(at_stop("até", Edit::after(before, " até")));
    }
    if line.is(line.previous(), Word::Inputs) || line.is(line.previous(), Word::Outputs) {
        guesses.push(at_stop(":", Edit::after(before, ":")));
    }
    if line.is(line.stop, Word::Outputs) {
        guesses.push(at_stop(":", Edit::after(stop, ":")));
    }
    guesses
}

/// `a + b ← total`.
pub(super) fn reversed_assignment(line: &FailedLine) -> Vec<Finding> {
    let is_arrow = |token: &(Kind, Span)| {
        matches!(token.0, Kind::Arrow | Kind::Equal) || token.1.of(line.text) == "→"
    };
    let Some(arrow) = line.tokens.iter().position(is_arrow).filter(|&at| at > 0) else {
        return Vec::new();
    };
    let (left, right) =
        (line.span(0).to(line.span(arrow - 1)), line.span(arrow + 1).to(line.whole()));
    let swapped = format!("{} {} {}", right.of(line.text), line.arrow, left.of(line.text));
    let mut guesses = Vec::new();
    // `v(i) ← x`.
    if line.kind(1) == Some(Kind::OpenParen) && line.kind(arrow - 1) == Some(Kind::CloseParen) {
        let fix = [Edit::replace(line.span(1), "["), Edit::replace(line.span(arrow - 1), "]")];
        guesses.push(Problem::VariableCalled { name: line.quoted(0) }.error(left).fixed_by(fix));
    }
    guesses.push(Problem::BadTarget.error(left).fixed_by([Edit::replace(line.whole(), swapped)]));
    guesses
}
