//! Guesses about keywords and symbols that are spelt wrongly.

use super::FailedLine;
use crate::diagnostic::{Finding, Problem, closest, resembles};
use crate::source::{Edit, Span, clip, fold};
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
    ("retorne", &["return", "devolva", "devolve", "devolver"]),
    ("interrompa", &["break", "pare"]),
];

/// Each as people write it, then as PETEQS does.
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

/// No keyword has this many letters.
const LONGEST_KEYWORD: usize = 14;

/// `enqanto`, `while`, `imprimir`.
pub(super) fn keywords(line: &FailedLine) -> Vec<Finding> {
    // Among the words of an unquoted sentence, one always looks like a keyword.
    if line.prints() && !line.vocabulary.knows(line.written(1)) {
        return Vec::new();
    }
    let leads_like_keyword =
        line.tokens[0].0.is_name() && line.kind(1).is_some_and(|next| !next.is_operator());
    let mut suspects = vec![0, line.stop, line.previous(), 1];
    suspects.dedup();
    suspects.retain(|&at| line.is_unknown_word(at) || (at == 0 && leads_like_keyword));

    let mut guesses = Vec::new();
    for at in suspects {
        let (span, folded) = (line.span(at), fold(line.written(at)));
        for meant in keywords_like(line.written(at)) {
            // A line that starts with `a` is no `até`.
            let is_far_fetched = meant == "até" && at == 0 && folded.len() <= 1;
            if fold(meant) != folded && !is_far_fetched {
                let problem = Problem::MisspeltKeyword { written: line.quoted(at), meant };
                guesses.push(problem.error(span).fixed_by([Edit::replace(span, meant)]));
            }
        }
    }
    guesses
}

/// The likeliest first.
fn keywords_like(written: &str) -> Vec<&'static str> {
    let folded = fold(written);
    let mut keywords = Vec::new();
    for &(keyword, synonyms) in SYNONYMS {
        if synonyms.contains(&folded.as_str()) {
            keywords.push(keyword);
        }
    }
    // `div` is too short to tell from a typo of something else.
    let suggested = Word::ALL.iter().filter(|word| !word.is_slip() && **word != Word::Div);
    let similar: Vec<&str> = suggested
        .map(|word| word.spelling())
        .filter(|keyword| resembles(written, keyword))
        .collect();
    keywords.extend(closest(written, similar.iter().copied()));
    keywords.extend(similar);
    keywords
}

/// `se não` for `senão`, `imprima ln` for `imprimaln`.
pub(super) fn split_keyword(line: &FailedLine) -> Vec<Finding> {
    // `se não achou` is a condition.
    let may_be_else = line.tokens.len() == 2 || line.is(2, Word::If) || line.is(2, Word::Then);
    let meant = match Word::spelt(&format!("{}{}", line.written(0), line.written(1))) {
        _ if line.tokens.len() < 2 => return Vec::new(),
        Some(Word::Else) if may_be_else => Word::Else.spelling(),
        Some(Word::PrintLine) => Word::PrintLine.spelling(),
        _ => return Vec::new(),
    };
    let both = line.span(0).to(line.span(1));
    let problem = Problem::MisspeltKeyword { written: both.of(line.text).to_owned(), meant };
    vec![problem.error(both).fixed_by([Edit::replace(both, meant)])]
}

/// `=>` for `>=`, `->` for the arrow, `x` for `*`.
pub(super) fn symbols(line: &FailedLine) -> Vec<Finding> {
    let wrong_symbol = |span: Span, meant: &'static str| {
        Problem::WrongSymbol { written: span.of(line.text).to_owned(), meant }.error(span)
    };
    let mut guesses = Vec::new();
    for &(symbol, meant) in SYMBOLS {
        if let Some(span) =
            symbol_at(line, line.previous(), symbol).or(symbol_at(line, line.stop, symbol))
        {
            guesses.push(wrong_symbol(span, meant).fixed_by([respell(line.text, span, meant)]));
        }
    }
    if let Some(at) = after_target(line.tokens)
        && let Some(span) = FALSE_ARROWS.iter().find_map(|arrow| symbol_at(line, at, arrow))
    {
        guesses.push(wrong_symbol(span, "←").fixed_by([respell(line.text, span, line.arrow)]));
    }

    let stop = line.span(line.stop);
    if stands_for_times(line) {
        guesses.push(wrong_symbol(stop, "*").fixed_by([Edit::replace(stop, "*")]));
    } else if line.kind(line.stop) == Some(Kind::Arrow)
        && line.stop > 1
        && matches!(line.kind(0), Some(Kind::Word(first)) if first.is_reserved())
    {
        guesses.push(Problem::ArrowInCondition.error(stop).fixed_by([Edit::replace(stop, "=")]));
    }
    guesses
}

/// Where `symbol` is, if the text has it at the start of this token. It may span several.
fn symbol_at(line: &FailedLine, at: usize, symbol: &str) -> Option<Span> {
    let &(_, token) = line.tokens.get(at)?;
    if line.text[token.start()..].starts_with(symbol) {
        Some(token.part(0..symbol.len()))
    } else {
        None
    }
}

/// `base x altura`, or `2 . n`.
fn stands_for_times(line: &FailedLine) -> bool {
    let follows_number = line.kind(line.previous()).is_some_and(Kind::is_number);
    matches!(line.written(line.stop), "x" | "X" | ".")
        && (follows_number || !line.vocabulary.knows("x"))
        && line.kind(line.stop + 1).is_some_and(|next| !next.is_operator())
}

/// `16mod2`, `leiax`, `até10`.
pub(super) fn glued(line: &FailedLine) -> Vec<Finding> {
    let mut guesses = Vec::new();
    for at in [line.stop, 0].into_iter().filter(|&at| line.is_unknown_word(at)) {
        let (written, span) = (line.written(at), line.span(at));
        let follows_number = at > 0 && line.touches_next(at - 1);
        let (whole, space) =
            if follows_number { (line.span(at - 1).to(span), " ") } else { (span, "") };
        for (cut, _) in written.char_indices().take(LONGEST_KEYWORD).skip(1) {
            let (keyword, rest) = written.split_at(cut);
            let is_keyword =
                Word::spelt(keyword).is_some_and(|word| word.is_reserved() || word == Word::Div);
            let is_value = rest.len() == 1
                || rest.bytes().all(|c| c.is_ascii_digit())
                || line.vocabulary.knows(rest);
            if is_keyword && is_value {
                let problem = Problem::MissingSpace { written: clip(whole.of(line.text), 40) };
                guesses.push(
                    problem
                        .error(whole)
                        .fixed_by([Edit::replace(span, format!("{space}{keyword} {rest}"))]),
                );
            }
        }
    }
    guesses
}
