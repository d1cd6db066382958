//! Guesses about keywords and symbols that are spelt wrongly.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem, closest, resembles};
use crate::source::{Edit, Span, fold};
use crate::syntax::lines::after_target;
use crate::syntax::slips::respell;
use crate::syntax::token::{Kind, Word};

/// Words from other languages, and other forms of our verbs.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "imprima",
        &[
            "imprimir", "escrever", "escreve", "mostre", "mostrar", "exiba", "exibir", "printf",
            "write",
        ],
    ),
    ("imprimaln", &["print", "println", "writeln", "escrevaln", "imprimirln"]),
    ("leia", &["ler", "le", "receba", "input", "read", "readln", "scanf", "leialn"]),
    ("se", &["if"]),
    ("então", &["then"]),
    ("senão", &["else"]),
    ("senão se", &["elif", "elseif", "senaose", "senao_se"]),
    ("enquanto", &["while"]),
    ("faça", &["do", "fazer", "faz"]),
    ("para", &["for"]),
    ("até", &["to", "a"]),
    ("e", &["and"]),
    ("ou", &["or"]),
    ("não", &["not"]),
    ("mod", &["resto"]),
    ("início", &["begin", "comeco", "iniciar"]),
    ("fim", &["end", "final"]),
    ("fim se", &["endif"]),
    ("função", &["def", "function"]),
    ("programa", &["algoritmo"]),
    ("públicas", &["globais"]),
    ("retorne", &["return", "retorna", "retornar", "devolva"]),
    ("interrompa", &["break", "pare"]),
];

const SYMBOLS: &[(&str, &str)] = &[
    ("**", "^"),
    ("=>", ">="),
    ("=<", "<="),
    ("><", "<>"),
    ("=!", "<>"),
    ("===", "="),
    ("< >", "<>"),
    ("< =", "<="),
    ("> =", ">="),
    ("..", "até"),
    ("!", "não"),
    ("&", "e"),
    ("|", "ou"),
    ("·", "*"),
    ("²", "^2"),
    ("³", "^3"),
    ("\\", "div"),
];

/// What people write for the arrow, and what it becomes in files that were saved or copied badly.
const FALSE_ARROWS: &[&str] =
    &["< -", "->", "<=", "<", "→", "⇐", "⬅", "?", "¬", "ß", "�", "â†\u{90}", ":"];

pub(super) fn keywords(line: &FailedLine) -> Vec<Finding> {
    let spellings = || {
        let worth_suggesting =
            |word: &&Word| !matches!(word, Word::From | Word::Div | Word::Write | Word::WriteLine);
        Word::ALL.iter().filter(worth_suggesting).map(|word| word.spelling())
    };
    let mut suspects = vec![0, line.stop, line.previous(), 1];
    suspects.dedup();
    let mut guesses = Vec::new();
    for at in suspects {
        let is_suspect = line.is_unknown_word(at)
            || (at == 0
                && line.kind(1).is_some_and(|next| !next.is_operator())
                && line.tokens[0].0.is_name());
        // Among the words of an unquoted sentence, one always looks like a keyword.
        if !is_suspect || (line.prints() && !line.vocabulary.knows(line.written(1))) {
            continue;
        }
        let written = line.written(at);
        let folded = fold(written);
        let synonyms = SYNONYMS
            .iter()
            .filter(|(_, others)| others.contains(&folded.as_str()))
            .map(|entry| entry.0);
        let similar = closest(written, spellings())
            .into_iter()
            .chain(spellings().filter(|meant| resembles(written, meant)));
        for meant in synonyms.chain(similar).filter(|&meant| {
            fold(meant) != folded && (meant != "até" || at > 0 || folded.len() > 1)
        }) {
            let problem = Problem::MisspeltKeyword { written: line.quoted(at), meant };
            guesses
                .push(problem.error(line.span(at)).fixed_by([Edit::replace(line.span(at), meant)]));
        }
    }
    guesses
}

/// `se não` for `senão`, `imprima ln` for `imprimaln`.
pub(super) fn split_keyword(line: &FailedLine) -> Vec<Finding> {
    let both = line.span(0).to(line.span(1));
    let joined = Word::spelt(&format!("{}{}", line.written(0), line.written(1)));
    let joined =
        joined.filter(|word| matches!(word, Word::Else | Word::PrintLine) && line.tokens.len() > 1);
    let is_else = line.tokens.len() == 2 || line.is(2, Word::If) || line.is(2, Word::Then);
    let guess = |word: Word| {
        let problem = Problem::MisspeltKeyword {
            written: both.of(line.text).to_owned(),
            meant: word.spelling(),
        };
        problem.error(both).fixed_by([Edit::replace(both, word.spelling())])
    };
    joined.filter(|&word| word != Word::Else || is_else).map(guess).into_iter().collect()
}

pub(super) fn symbols(line: &FailedLine) -> Vec<Finding> {
    let starting_at = |at: usize, symbol: &str| {
        let start = line.tokens.get(at)?.1.start();
        line.text[start..].starts_with(symbol).then(|| line.span(at).part(0..symbol.len()))
    };
    let guess = |span: Span, meant: &'static str, replacement: &str| {
        let problem = Problem::WrongSymbol { written: span.of(line.text).to_owned(), meant };
        problem.error(span).fixed_by([respell(line.text, span, replacement)])
    };
    let mut guesses = Vec::new();
    for &(symbol, meant) in SYMBOLS {
        let found = [line.previous(), line.stop].into_iter().find_map(|at| starting_at(at, symbol));
        guesses.extend(found.map(|span| guess(span, meant, meant)));
    }
    let false_arrow = after_target(line.tokens)
        .and_then(|at| FALSE_ARROWS.iter().find_map(|arrow| starting_at(at, arrow)));
    guesses.extend(false_arrow.map(|span| guess(span, "←", line.arrow)));

    let stop = line.span(line.stop);
    match line.written(line.stop) {
        "x" | "X" | "."
            if !line.vocabulary.knows("x")
                || line.kind(line.previous()).is_some_and(Kind::is_number) =>
        {
            let is_between_values =
                line.kind(line.stop + 1).is_some_and(|next| !next.is_operator());
            guesses.extend(is_between_values.then(|| guess(stop, "*", "*")));
        }
        "`" | "´" | "«" => {
            let fix = Edit::replace(
                line.whole(),
                line.whole().of(line.text).replace(['`', '´', '«', '»'], "'"),
            );
            guesses.push(Finding { fix: vec![fix], ..guess(stop, "'", "'") });
        }
        _ if line.kind(line.stop) == Some(Kind::Arrow)
            && line.tokens[0].0.is_word()
            && !line.tokens[0].0.is_name()
            && line.stop > 1 =>
        {
            guesses
                .push(Problem::ArrowInCondition.error(stop).fixed_by([Edit::replace(stop, "=")]));
        }
        _ => {}
    }
    guesses
}

/// `16mod2`, `leiax`, `até10`.
pub(super) fn glued(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::new();
    for at in [line.stop, 0].into_iter().filter(|&at| line.is_unknown_word(at)) {
        let (written, span) = (line.written(at), line.span(at));
        let follows_number = at > 0 && line.touches_next(at - 1);
        let whole = if follows_number { line.span(at - 1).to(span) } else { span };
        for (cut, _) in written.char_indices().take(14).skip(1) {
            let (keyword, rest) = written.split_at(cut);
            let is_keyword =
                Word::spelt(keyword).is_some_and(|word| word.is_reserved() || word == Word::Div);
            if is_keyword
                && (rest.bytes().all(|c| c.is_ascii_digit())
                    || line.vocabulary.knows(rest)
                    || rest.len() == 1)
            {
                let apart = format!("{}{keyword} {rest}", if follows_number { " " } else { "" });
                let problem =
                    Problem::MissingSpace { written: crate::source::clip(whole.of(line.text), 40) };
                guesses.push(problem.error(whole).fixed_by([Edit::replace(span, apart)]));
            }
        }
    }
    guesses
}
