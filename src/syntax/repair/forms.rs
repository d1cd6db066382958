//! Guesses about the shape of a whole statement.

use super::FailedLine;
use crate::builtins::Builtin;
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, fold};
use crate::syntax::lines::after_target;
use crate::syntax::token::{Kind, Word};

const TYPES: &[&str] = &[
    "var",
    "variavel",
    "variaveis",
    "declare",
    "inteiro",
    "inteiros",
    "inteira",
    "real",
    "reais",
    "logico",
    "caractere",
    "caracter",
    "cadeia",
    "literal",
    "texto",
    "vetor",
    "int",
    "float",
    "double",
    "string",
    "char",
    "bool",
];

pub(super) fn declaration(line: &FailedLine) -> Vec<Finding> {
    let is_type = |&at: &usize| {
        let after_colon =
            at > 0 && line.kind(at - 1) == Some(Kind::Colon) && !line.is(at - 1, Word::Inputs);
        let before_name =
            line.kind(at + 1).is_none_or(|next| next.is_name() || next == Kind::Colon);
        let may_lead = at == 0 || line.is(0, Word::Function) || line.is(0, Word::Procedure);
        TYPES.contains(&fold(line.written(at)).as_str())
            && (after_colon || (before_name && may_lead))
    };
    let types: Vec<usize> = (0..line.tokens.len()).filter(is_type).collect();
    let lists_publics = line.is(0, Word::Variables) && line.tokens.len() == 2;
    let Some(&first) = types.first().filter(|_| !line.prints() && !lists_publics) else {
        return Vec::new();
    };
    let removal = |&at: &usize| match line.kind(at + 1) {
        Some(next) if next.is_name() && !line.is(at + 1, Word::Outputs) => {
            line.span(at).to(line.span(at + 1).start_point())
        }
        _ => line.span(at.saturating_sub(1)).to(line.span(at)),
    };
    let finding = Problem::Declaration.error(line.span(first));
    let only_types = finding.clone().fixed_by(types.iter().map(removal).map(Edit::delete));
    let is_header = line.tokens[0].0.starts_statement();
    std::iter::once(only_types)
        .chain((!is_header).then(|| finding.fixed_by([Edit::delete(line.whole())])))
        .collect()
}

/// A listing pasted with its numbers: `12 leia x` or `12. leia x`.
pub(super) fn line_number(line: &FailedLine) -> Vec<Finding> {
    let first = 1 + usize::from(matches!(line.written(1), "." | ":" | ")"));
    let is_numbered = line.kind(0) == Some(Kind::Integer)
        && line.kind(first).is_some_and(Kind::is_word)
        && !line.touches_next(first - 1);
    let fix = Edit::delete(line.whole().to(line.span(first).start_point()));
    is_numbered
        .then(|| Problem::LineNumber.error(line.span(0)).fixed_by([fix]))
        .into_iter()
        .collect()
}

/// `raiz 4`.
pub(super) fn builtin_without_parentheses(line: &FailedLine) -> Vec<Finding> {
    let (name, argument) = (line.previous(), line.span(line.stop));
    let is_builtin = line.is_unknown_word(name) && Builtin::named(line.written(name)).is_some();
    let is_value = line.kind(line.stop).is_some_and(Kind::is_number)
        || line.vocabulary.knows(line.written(line.stop));
    let fix = [Edit::replace(line.span(name).gap_to(argument), "("), Edit::after(argument, ")")];
    (is_builtin && is_value)
        .then(|| Problem::MissingWord { word: "( )" }.error(argument).fixed_by(fix))
        .into_iter()
        .collect()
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

pub(super) fn crowded(line: &FailedLine) -> Vec<Finding> {
    let may_start = |&at: &usize| {
        let Some((kind, previous)) =
            line.kind(at).zip(at.checked_sub(1).and_then(|at| line.kind(at)))
        else {
            return false;
        };
        let follows_header =
            matches!(previous, Kind::Semicolon | Kind::Word(Word::Then | Word::Do | Word::Begin));
        let assigns = after_target(&line.tokens[at..])
            .is_some_and(|arrow| line.kind(at + arrow) == Some(Kind::Arrow));
        let is_keyword = kind.starts_statement()
            || matches!(kind, Kind::Word(word) if word.spelling().starts_with("fim"));
        let calls =
            line.vocabulary.subprograms.contains(&crate::source::name_key(line.written(at)));
        // In `fim senão`, the second word is a wrong name for the block.
        let names_block = at == 1 && line.is(0, Word::End);
        kind.is_word()
            && !names_block
            && (follows_header
                || assigns
                || is_keyword
                || (calls && previous == Kind::Word(Word::Else)))
    };
    let split = |at: usize| {
        Problem::CrowdedLine
            .error(line.span(at))
            .fixed_by([Edit::replace(line.span(at - 1).gap_to(line.span(at)), "\n")])
    };
    let mut guesses: Vec<Finding> =
        [line.stop, line.previous()].into_iter().filter(may_start).map(split).collect();
    if line.kind(line.stop) == Some(Kind::Comma) && may_start(&(line.stop + 1)) {
        let fix = Edit::replace(line.span(line.stop), "\n");
        guesses.push(Problem::CrowdedLine.error(line.span(line.stop + 1)).fixed_by([fix]));
    }
    guesses
}

pub(super) fn else_with_condition(line: &FailedLine) -> Vec<Finding> {
    let condition = line.span(1).to(line.whole());
    let guess =
        Problem::ElseWithCondition.error(condition).fixed_by([Edit::before(condition, "se ")]);
    (line.is(0, Word::Else) && line.stop == 1).then_some(guess).into_iter().collect()
}

/// `x > 1 e < 9`.
pub(super) fn half_comparison(line: &FailedLine) -> Vec<Finding> {
    let is_comparison = |at: usize| line.kind(at).is_some_and(Kind::is_comparison);
    let follows_join = line.is(line.previous(), Word::And) || line.is(line.previous(), Word::Or);
    let subject = (1..line.stop)
        .rfind(|&at| is_comparison(at))
        .filter(|_| follows_join && is_comparison(line.stop));
    let guess = |at: usize| {
        let fix = Edit::before(line.span(line.stop), format!("{} ", line.written(at - 1)));
        Problem::HalfComparison { operator: line.quoted(line.stop) }
            .error(line.span(line.stop))
            .fixed_by([fix])
    };
    subject.map(guess).into_iter().collect()
}

/// Names that can't be: keywords, several words, a leading digit.
pub(super) fn names(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::new();
    let is_reserved =
        |&at: &usize| line.kind(at).is_some_and(|kind| kind.is_word() && !kind.is_name());
    let ends_header = |at: usize| {
        at + 1 == line.tokens.len()
            && (line.is(at, Word::Then) || line.is(at, Word::Do))
            && !line.is(0, Word::Read)
    };
    let assigned = (line.kind(1) == Some(Kind::Arrow)).then_some(0);
    for at in assigned.into_iter().chain([line.stop]).filter(is_reserved) {
        // An operator word where a value should be is more often a value left out.
        if at == 0 && assigned.is_some()
            || at > 0
                && !ends_header(at)
                && !line.tokens[at].0.is_operator()
                && !line.is(at, Word::To)
        {
            let problem = Problem::ReservedName { word: line.written(at).to_lowercase() };
            guesses.push(problem.error(line.span(at)).fixed_by([Edit::after(line.span(at), "1")]));
        }
    }

    let declares =
        [Word::Program, Word::Function, Word::Procedure].into_iter().any(|word| line.is(0, word));
    let first = usize::from(declares || line.is(0, Word::Read));
    let end = line
        .tokens
        .iter()
        .position(|token| matches!(token.0, Kind::Arrow | Kind::OpenParen))
        .or((first == 1).then_some(line.tokens.len()));
    let parts = end.and_then(|end| line.tokens.get(first..end)).unwrap_or_default();
    let is_part = |at: usize| match line.tokens[at].0 {
        Kind::Minus | Kind::Unknown => line.touches_next(at) || at > 0 && line.touches_next(at - 1),
        Kind::Integer => parts.len() > 1,
        kind => {
            kind.is_name()
                && (!line.is(0, Word::Read) || parts.iter().any(|part| !part.0.is_name()))
        }
    };
    let assigns = end.is_some_and(|end| first == 1 || line.kind(end) == Some(Kind::Arrow));
    if assigns
        && parts.len() > 1
        && (first..first + parts.len()).all(is_part)
        && parts.iter().any(|part| part.0.is_word())
    {
        let written = |keep: fn(Kind) -> bool| {
            parts.iter().filter(move |part| keep(part.0)).map(|part| part.1.of(line.text))
        };
        let name = written(Kind::is_word).collect::<Vec<_>>().join("_")
            + &written(Kind::is_number).collect::<String>();
        let span = crate::syntax::lines::span_of(parts);
        guesses.push(Problem::BadName.error(span).fixed_by([Edit::replace(span, name)]));
    }
    guesses
}

pub(super) fn missing_word(line: &FailedLine) -> Vec<Finding> {
    let (stop, before) = (line.span(line.stop), line.span(line.previous()));
    let at_stop = |word: &'static str, text: String| {
        Problem::MissingWord { word }.error(stop).fixed_by([Edit::after(before, text)])
    };
    let at_start = |word: &'static str| {
        Problem::MissingWord { word }
            .error(line.span(0))
            .fixed_by([Edit::before(line.span(0), format!("{word} "))])
    };
    let last = line.tokens.len() - 1;
    let mut guesses = Vec::new();
    if last == 0 && line.tokens[0].0.is_word() {
        return guesses;
    } else if line.is(last, Word::Then) {
        guesses.push(at_start("se"));
    } else if line.is(last, Word::Do) {
        guesses.extend([at_start("para"), at_start("enquanto")]);
    } else if line.kind(0) == Some(Kind::Text) {
        guesses.push(at_start("imprima"));
    }
    if after_target(line.tokens) == Some(line.stop)
        && line.kind(line.stop).is_some_and(|kind| !kind.is_operator())
    {
        let is_variable = line.is(0, Word::For)
            || line.vocabulary.knows(line.written(0))
            || !line.tokens[line.stop].0.is_name();
        guesses.extend(is_variable.then(|| at_stop("←", format!(" {}", line.arrow))));
    }
    if line.is(0, Word::For) {
        guesses.push(at_stop("até", " até".into()));
    }
    if line.is(line.previous(), Word::Inputs) || line.is(line.previous(), Word::Outputs) {
        guesses.push(at_stop(":", ":".into()));
    }
    if line.is(line.stop, Word::Outputs) {
        guesses.push(
            Problem::MissingWord { word: ":" }.error(stop).fixed_by([Edit::after(stop, ":")]),
        );
    }
    if line.vocabulary.subprograms.contains(&crate::source::name_key(line.written(0)))
        && line.stop == 1
    {
        let fix = [Edit::replace(before.gap_to(stop), "("), Edit::after(line.whole(), ")")];
        guesses.insert(0, Problem::MissingWord { word: "( )" }.error(stop).fixed_by(fix));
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
    let mut guesses =
        vec![Problem::BadTarget.error(left).fixed_by([Edit::replace(line.whole(), swapped)])];
    if line.kind(1) == Some(Kind::OpenParen) && line.kind(arrow - 1) == Some(Kind::CloseParen) {
        let fix = [Edit::replace(line.span(1), "["), Edit::replace(line.span(arrow - 1), "]")];
        guesses
            .insert(0, Problem::VariableCalled { name: line.quoted(0) }.error(left).fixed_by(fix));
    }
    guesses
}
