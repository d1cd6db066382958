//! Guesses about the shape of a whole statement.

use super::{Scene, punctuation};
use crate::builtins::Builtin;
use crate::diagnostic::phrases::{Model, Remark};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Span, fold, printable};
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

pub(super) fn declaration(scene: &Scene) -> Vec<Finding> {
    let is_type = |&at: &usize| {
        let after_colon =
            at > 0 && scene.kind(at - 1) == Some(Kind::Colon) && !scene.is(at - 1, Word::Inputs);
        let before_name =
            scene.kind(at + 1).is_none_or(|next| next.is_name() || next == Kind::Colon);
        let may_lead = at == 0 || scene.is(0, Word::Function) || scene.is(0, Word::Procedure);
        TYPES.contains(&fold(scene.written(at)).as_str())
            && (after_colon || (before_name && may_lead))
    };
    let types: Vec<usize> = (0..scene.tokens.len()).filter(is_type).collect();
    let lists_publics = scene.is(0, Word::Variables) && scene.tokens.len() == 2;
    let Some(&first) = types.first().filter(|_| !scene.prints() && !lists_publics) else {
        return Vec::new();
    };
    let removal = |&at: &usize| match scene.kind(at + 1) {
        Some(next) if next.is_name() && !scene.is(at + 1, Word::Outputs) => {
            scene.span(at).to(scene.span(at + 1).start_point())
        }
        _ => scene.span(at.saturating_sub(1)).to(scene.span(at)),
    };
    let finding = Problem::Declaration.error(scene.span(first));
    let only_types = finding.clone().fixed_by(types.iter().map(removal).map(Edit::delete));
    let is_header = scene.tokens[0].0.starts_statement();
    std::iter::once(only_types)
        .chain((!is_header).then(|| finding.fixed_by([Edit::delete(scene.line())])))
        .collect()
}

/// A listing pasted with its numbers: `12 leia x` or `12. leia x`.
pub(super) fn line_number(scene: &Scene) -> Vec<Finding> {
    let first = 1 + usize::from(matches!(scene.written(1), "." | ":" | ")"));
    let is_numbered = scene.kind(0) == Some(Kind::Integer)
        && scene.kind(first).is_some_and(Kind::is_word)
        && !scene.touches_next(first - 1);
    let fix = Edit::delete(scene.line().to(scene.span(first).start_point()));
    is_numbered
        .then(|| Problem::LineNumber.error(scene.span(0)).fixed_by([fix]))
        .into_iter()
        .collect()
}

/// `raiz 4`.
pub(super) fn builtin_without_parentheses(scene: &Scene) -> Vec<Finding> {
    let (name, argument) = (scene.previous(), scene.span(scene.stop));
    let is_builtin = scene.is_unknown_word(name) && Builtin::named(scene.written(name)).is_some();
    let is_value = scene.kind(scene.stop).is_some_and(Kind::is_number)
        || scene.vocabulary.knows(scene.written(scene.stop));
    let fix = [Edit::replace(scene.span(name).gap_to(argument), "("), Edit::after(argument, ")")];
    (is_builtin && is_value)
        .then(|| Problem::MissingWord { word: "( )" }.error(argument).fixed_by(fix))
        .into_iter()
        .collect()
}

/// `i++`, `soma += x`.
pub(super) fn short_assignment(scene: &Scene) -> Vec<Finding> {
    let Some(at) = after_target(scene.tokens).filter(|&at| scene.touches_next(at)) else {
        return Vec::new();
    };
    let (target, operator) =
        (scene.span(0).to(scene.span(at - 1)).of(scene.text), scene.written(at));
    let rest = scene.span(at + 2).to(scene.line()).of(scene.text);
    let operand = match (scene.tokens[at].0, scene.tokens[at + 1].0) {
        (Kind::Plus, Kind::Plus) | (Kind::Minus, Kind::Minus) => "1".to_owned(),
        (Kind::Plus | Kind::Minus | Kind::Times | Kind::Slash, Kind::Equal)
            if scene.tokens.len() == at + 3 =>
        {
            rest.to_owned()
        }
        (Kind::Plus | Kind::Minus | Kind::Times | Kind::Slash, Kind::Equal) => format!("({rest})"),
        _ => return Vec::new(),
    };
    let symbol = scene.span(at).to(scene.span(at + 1));
    let fix = Edit::replace(
        scene.line(),
        format!("{target} {} {target} {operator} {operand}", scene.arrow),
    );
    vec![
        Problem::ShortAssignment { written: symbol.of(scene.text).to_owned() }
            .error(symbol)
            .fixed_by([fix]),
    ]
}

pub(super) fn crowded(scene: &Scene) -> Vec<Finding> {
    let may_start = |&at: &usize| {
        let Some((kind, previous)) =
            scene.kind(at).zip(at.checked_sub(1).and_then(|at| scene.kind(at)))
        else {
            return false;
        };
        let follows_header =
            matches!(previous, Kind::Semicolon | Kind::Word(Word::Then | Word::Do | Word::Begin));
        let assigns = after_target(&scene.tokens[at..])
            .is_some_and(|arrow| scene.kind(at + arrow) == Some(Kind::Arrow));
        let is_keyword = kind.starts_statement()
            || matches!(kind, Kind::Word(word) if word.spelling().starts_with("fim"));
        let calls =
            scene.vocabulary.subprograms.contains(&crate::source::name_key(scene.written(at)));
        // In `fim senão`, the second word is a wrong name for the block.
        let names_block = at == 1 && scene.is(0, Word::End);
        kind.is_word()
            && !names_block
            && (follows_header
                || assigns
                || is_keyword
                || (calls && previous == Kind::Word(Word::Else)))
    };
    let split = |at: usize| {
        Problem::CrowdedLine
            .error(scene.span(at))
            .fixed_by([Edit::replace(scene.span(at - 1).gap_to(scene.span(at)), "\n")])
    };
    let mut guesses: Vec<Finding> =
        [scene.stop, scene.previous()].into_iter().filter(may_start).map(split).collect();
    if scene.kind(scene.stop) == Some(Kind::Comma) && may_start(&(scene.stop + 1)) {
        let fix = Edit::replace(scene.span(scene.stop), "\n");
        guesses.push(Problem::CrowdedLine.error(scene.span(scene.stop + 1)).fixed_by([fix]));
    }
    guesses
}

pub(super) fn else_with_condition(scene: &Scene) -> Vec<Finding> {
    let condition = scene.span(1).to(scene.line());
    let guess =
        Problem::ElseWithCondition.error(condition).fixed_by([Edit::before(condition, "se ")]);
    (scene.is(0, Word::Else) && scene.stop == 1).then_some(guess).into_iter().collect()
}

/// `x > 1 e < 9`.
pub(super) fn half_comparison(scene: &Scene) -> Vec<Finding> {
    let is_comparison = |at: usize| scene.kind(at).is_some_and(Kind::is_comparison);
    let follows_join =
        scene.is(scene.previous(), Word::And) || scene.is(scene.previous(), Word::Or);
    let subject = (1..scene.stop)
        .rfind(|&at| is_comparison(at))
        .filter(|_| follows_join && is_comparison(scene.stop));
    let guess = |at: usize| {
        let fix = Edit::before(scene.span(scene.stop), format!("{} ", scene.written(at - 1)));
        Problem::HalfComparison { operator: scene.quoted(scene.stop) }
            .error(scene.span(scene.stop))
            .fixed_by([fix])
    };
    subject.map(guess).into_iter().collect()
}

/// Names that can't be: keywords, several words, a leading digit.
pub(super) fn names(scene: &Scene) -> Vec<Finding> {
    let mut guesses = Vec::new();
    let is_reserved =
        |&at: &usize| scene.kind(at).is_some_and(|kind| kind.is_word() && !kind.is_name());
    let ends_header = |at: usize| {
        at + 1 == scene.tokens.len()
            && (scene.is(at, Word::Then) || scene.is(at, Word::Do))
            && !scene.is(0, Word::Read)
    };
    let assigned = (scene.kind(1) == Some(Kind::Arrow)).then_some(0);
    for at in assigned.into_iter().chain([scene.stop]).filter(is_reserved) {
        // An operator word where a value should be is more often a value left out.
        if at == 0 && assigned.is_some()
            || at > 0
                && !ends_header(at)
                && !scene.tokens[at].0.is_operator()
                && !scene.is(at, Word::To)
        {
            let problem = Problem::ReservedName { word: scene.written(at).to_lowercase() };
            guesses
                .push(problem.error(scene.span(at)).fixed_by([Edit::after(scene.span(at), "1")]));
        }
    }

    let declares =
        [Word::Program, Word::Function, Word::Procedure].into_iter().any(|word| scene.is(0, word));
    let first = usize::from(declares || scene.is(0, Word::Read));
    let end = scene
        .tokens
        .iter()
        .position(|token| matches!(token.0, Kind::Arrow | Kind::OpenParen))
        .or((first == 1).then_some(scene.tokens.len()));
    let parts = end.and_then(|end| scene.tokens.get(first..end)).unwrap_or_default();
    let is_part = |at: usize| match scene.tokens[at].0 {
        Kind::Minus | Kind::Unknown => {
            scene.touches_next(at) || at > 0 && scene.touches_next(at - 1)
        }
        Kind::Integer => parts.len() > 1,
        kind => {
            kind.is_name()
                && (!scene.is(0, Word::Read) || parts.iter().any(|part| !part.0.is_name()))
        }
    };
    let assigns = end.is_some_and(|end| first == 1 || scene.kind(end) == Some(Kind::Arrow));
    if assigns
        && parts.len() > 1
        && (first..first + parts.len()).all(is_part)
        && parts.iter().any(|part| part.0.is_word())
    {
        let written = |keep: fn(Kind) -> bool| {
            parts.iter().filter(move |part| keep(part.0)).map(|part| part.1.of(scene.text))
        };
        let name = written(Kind::is_word).collect::<Vec<_>>().join("_")
            + &written(Kind::is_number).collect::<String>();
        let span = crate::syntax::lines::span_of(parts);
        guesses.push(Problem::BadName.error(span).fixed_by([Edit::replace(span, name)]));
    }
    guesses
}

pub(super) fn missing_word(scene: &Scene) -> Vec<Finding> {
    let (stop, before) = (scene.span(scene.stop), scene.span(scene.previous()));
    let at_stop = |word: &'static str, text: String| {
        Problem::MissingWord { word }.error(stop).fixed_by([Edit::after(before, text)])
    };
    let at_start = |word: &'static str| {
        Problem::MissingWord { word }
            .error(scene.span(0))
            .fixed_by([Edit::before(scene.span(0), format!("{word} "))])
    };
    let last = scene.tokens.len() - 1;
    let mut guesses = Vec::new();
    if last == 0 && scene.tokens[0].0.is_word() {
        return guesses;
    } else if scene.is(last, Word::Then) {
        guesses.push(at_start("se"));
    } else if scene.is(last, Word::Do) {
        guesses.extend([at_start("para"), at_start("enquanto")]);
    } else if scene.kind(0) == Some(Kind::Text) {
        guesses.push(at_start("imprima"));
    }
    if after_target(scene.tokens) == Some(scene.stop)
        && scene.kind(scene.stop).is_some_and(|kind| !kind.is_operator())
    {
        let is_variable = scene.is(0, Word::For)
            || scene.vocabulary.knows(scene.written(0))
            || !scene.tokens[scene.stop].0.is_name();
        guesses.extend(is_variable.then(|| at_stop("←", format!(" {}", scene.arrow))));
    }
    if scene.is(0, Word::For) {
        guesses.push(at_stop("até", " até".into()));
    }
    if scene.is(scene.previous(), Word::Inputs) || scene.is(scene.previous(), Word::Outputs) {
        guesses.push(at_stop(":", ":".into()));
    }
    if scene.is(scene.stop, Word::Outputs) {
        guesses.push(
            Problem::MissingWord { word: ":" }.error(stop).fixed_by([Edit::after(stop, ":")]),
        );
    }
    if scene.vocabulary.subprograms.contains(&crate::source::name_key(scene.written(0)))
        && scene.stop == 1
    {
        let fix = [Edit::replace(before.gap_to(stop), "("), Edit::after(scene.line(), ")")];
        guesses.insert(0, Problem::MissingWord { word: "( )" }.error(stop).fixed_by(fix));
    }
    guesses
}

/// `a + b ← total`.
pub(super) fn reversed_assignment(scene: &Scene) -> Vec<Finding> {
    let is_arrow = |token: &(Kind, Span)| {
        matches!(token.0, Kind::Arrow | Kind::Equal) || token.1.of(scene.text) == "→"
    };
    let Some(arrow) = scene.tokens.iter().position(is_arrow).filter(|&at| at > 0) else {
        return Vec::new();
    };
    let (left, right) =
        (scene.span(0).to(scene.span(arrow - 1)), scene.span(arrow + 1).to(scene.line()));
    let swapped = format!("{} {} {}", right.of(scene.text), scene.arrow, left.of(scene.text));
    let mut guesses =
        vec![Problem::BadTarget.error(left).fixed_by([Edit::replace(scene.line(), swapped)])];
    if scene.kind(1) == Some(Kind::OpenParen) && scene.kind(arrow - 1) == Some(Kind::CloseParen) {
        let fix = [Edit::replace(scene.span(1), "["), Edit::replace(scene.span(arrow - 1), "]")];
        guesses
            .insert(0, Problem::VariableCalled { name: scene.quoted(0) }.error(left).fixed_by(fix));
    }
    guesses
}

/// The most that can be said when no correction works.
pub(super) fn last_resort(scene: &Scene) -> Finding {
    let mut finding = plainest_cause(scene);
    let gap = scene.span(scene.previous()).gap_to(scene.span(scene.stop));
    if gap.of(scene.text).contains('{') {
        finding.notes.push(Remark::BracesAreComments);
    } else if scene.kind(scene.previous()) == Some(Kind::Percent) {
        finding.notes.push(Remark::NoPercentSign);
    } else if scene.kind(scene.stop) == Some(Kind::Arrow)
        && after_target(scene.tokens).is_some_and(|at| at < scene.stop)
    {
        finding.notes.push(Remark::OneArrowPerLine);
    } else if scene.written(scene.stop) == "√" {
        finding.notes.push(Remark::SquareRootSign);
    }
    finding
}

fn plainest_cause(scene: &Scene) -> Finding {
    if let [(Kind::Word(word @ (Word::Then | Word::Do)), span)] = scene.tokens {
        return Problem::WordBelowItsLine { word: word.spelling() }.error(*span);
    }
    let find = |wanted: Kind| scene.tokens.iter().position(|token| token.0 == wanted);
    let (stop, previous) = (scene.span(scene.stop), scene.kind(scene.previous()));
    if let Some(at) = find(Kind::UnclosedText) {
        return Problem::UnclosedText.error(scene.span(at));
    }
    if scene.kind(scene.stop) == Some(Kind::Unknown) {
        let written = scene.written(scene.stop);
        let symbol = match written.chars().next() {
            Some(c) if !c.is_ascii_graphic() => {
                format!("`{}` (U+{:04X})", printable(written), c as u32)
            }
            _ => format!("`{written}`"),
        };
        return Problem::UnknownSymbol { symbol }.error(stop);
    }
    if scene.is(0, Word::Read) && scene.tokens.len() > 1 {
        return Problem::ReadNeedsVariable.error(stop);
    }
    if previous.is_some_and(|kind| {
        (kind.is_operator() && !kind.is_name())
            || matches!(kind, Kind::Arrow | Kind::Comma | Kind::Word(Word::To))
    }) {
        return Problem::MissingValue { after: scene.quoted(scene.previous()) }.error(stop);
    }
    if let Some(finding) = punctuation::unmatched_bracket(scene) {
        return finding;
    }
    if scene.is(0, Word::For) && scene.stop > 3 && find(Kind::Word(Word::To)).is_none() {
        return Problem::MissingWord { word: "até" }.error(stop);
    }
    let model = match scene.kind(0) {
        Some(Kind::Word(Word::If)) => Model::If,
        Some(Kind::Word(Word::Else)) => Model::ElseIf,
        Some(Kind::Word(Word::While)) => Model::While,
        Some(Kind::Word(Word::For)) => Model::For,
        Some(Kind::Word(Word::Next)) => Model::Next,
        Some(Kind::Word(Word::Read)) => Model::Read,
        Some(Kind::Word(Word::Function)) => Model::Function,
        Some(Kind::Word(Word::Procedure)) => Model::Procedure,
        _ if scene.prints() => Model::Print,
        _ => match find(Kind::Arrow) {
            Some(arrow) if scene.stop <= arrow && arrow > 0 => {
                return Problem::BadTarget.error(scene.span(0).to(scene.span(arrow - 1)));
            }
            Some(_) => Model::Assignment,
            None if scene.is(0, Word::End) => Model::End,
            None if scene.is(0, Word::Program) => Model::Program,
            None if scene.is(0, Word::Variables) => Model::Publics,
            None => return Problem::NotACommand.error(scene.line()),
        },
    };
    Problem::Malformed { model }.error(stop)
}
