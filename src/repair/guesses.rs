//! What else may mend an error whose own fixes don't. Only the runs can tell if one does.

use crate::builtins::Builtin;
use crate::diagnostic::{Category, Diagnostic, Problem, resembles};
use crate::source::{Edit, Source, Span, apply_edits, fold};
use crate::syntax::lexer::tokenize;
use crate::syntax::line::LineKind;
use crate::syntax::token::{Kind, Token, Word};
use crate::syntax::{Glance, line_alone};

/// A line with more tokens than this gets no guesses.
const LONGEST_LINE: usize = 80;
const MOST_NAMES: usize = 200;
/// How many names are changed throughout, one at a time.
const MOST_SUBJECTS: usize = 8;

/// The likeliest first.
pub(super) fn guesses(source: &Source, error: &Diagnostic) -> Vec<Edit> {
    let Some(span) = error.finding.span.filter(|span| span.is_in_own_file()) else {
        return Vec::new();
    };
    let line = source.line_of(span);
    if error.finding.category() == Category::Blocks {
        let mut lines: Vec<Span> = source.lines().filter(|own| own.len() > 0).collect();
        lines.sort_by_key(|own| own.start().abs_diff(line.start()));
        return lines.into_iter().filter_map(|own| about_blocks(source, own)).collect();
    }
    let mut tokens = tokenize(source.text(), line);
    tokens.retain(|token| !token.0.is_layout());
    let (Some(&(first_kind, first)), ..=LONGEST_LINE) = (tokens.first(), tokens.len()) else {
        return Vec::new();
    };
    let words = known_words(source);
    let mut edits = [
        quotes(source, line),
        respellings(source, &tokens, &words),
        marks_between(&tokens),
        marks_inside_names(source, &tokens, &words),
        missing_words(&tokens),
        deletions(&tokens),
    ]
    .concat();
    edits.retain(|edit| Glance::at(&apply_edits(source.text(), line, [edit])).parses);
    // It may be the rest of the line above, or a remark with no `//`.
    let above = source.lines().take_while(|own| own.start() < line.start()).last();
    edits.extend(above.map(|above| Edit::replace(above.gap_to(first), " ")));
    if first_kind == Kind::Name && tokens.iter().all(|token| token.0 != Kind::Arrow) {
        edits.push(Edit::before(first, "// "));
    }
    edits
}

/// Each mends one mistake about a name, wherever the name is.
pub(super) fn about_names(source: &Source, error: &Diagnostic) -> Vec<Vec<Edit>> {
    let tokens = tokenize(source.text(), source.whole());
    let uses_of = |name: Span| -> Vec<usize> {
        let name = fold(source.slice(name));
        let is_use =
            |&at: &usize| tokens[at].0 == Kind::Name && fold(source.slice(tokens[at].1)) == name;
        (0..tokens.len()).filter(is_use).collect()
    };
    if let Problem::UnknownSubprogram { name } = &error.finding.problem {
        let headers = tokens.windows(2).filter(|pair| {
            matches!(
                (pair[0].0, pair[1].0),
                (Kind::Word(Word::Function | Word::Procedure), Kind::Name)
            )
        });
        let renamed = |at: usize| Edit::replace(tokens[at].1, name);
        let each = headers.take(MOST_SUBJECTS).map(|header| uses_of(header[1].1));
        return each.map(|uses| uses.into_iter().map(renamed).collect()).collect();
    }
    let Some(span) = error.finding.span.filter(|span| span.is_in_own_file()) else {
        return Vec::new();
    };
    let line = source.line_of(span);
    let called = tokens.windows(2).filter(|pair| {
        (pair[0].0, pair[1].0) == (Kind::Name, Kind::OpenParen) && line.contains(pair[0].1)
    });
    let as_cell = |at: usize| square_brackets(&tokens[at + 1..]);
    let each = called.take(MOST_SUBJECTS).map(|call| uses_of(call[0].1));
    let each = each.map(|uses| Vec::from_iter(uses.into_iter().filter_map(as_cell).flatten()));
    each.filter(|edits| !edits.is_empty()).collect()
}

/// For the parenthesis that these tokens start with, if they do, and its pair.
fn square_brackets(tokens: &[Token]) -> Option<[Edit; 2]> {
    let opener = tokens.first().filter(|first| first.0 == Kind::OpenParen)?;
    let mut depth = 0;
    let closer = tokens.iter().take(LONGEST_LINE).find(|token| {
        depth += i32::from(token.0 == Kind::OpenParen) - i32::from(token.0 == Kind::CloseParen);
        depth == 0
    })?;
    Some([Edit::replace(opener.1, "["), Edit::replace(closer.1, "]")])
}

/// A line that only frames a block may be one too many, and a `se` may be meant to go on another.
fn about_blocks(source: &Source, line: Span) -> Option<Edit> {
    let tokens = tokenize(source.text(), line).into_iter().filter(|token| !token.0.is_layout());
    let code = tokens.map(|token| token.1).reduce(Span::to)?;
    match line_alone(source.slice(line)) {
        LineKind::End(..) | LineKind::Begin | LineKind::Else => Some(source.deletion(code)),
        LineKind::If(_) => Some(Edit::before(code, "senão ")),
        _ => None,
    }
}

/// The language's words and built-in functions, and the names in the text.
fn known_words(source: &Source) -> Vec<&str> {
    let tokens = tokenize(source.text(), source.whole()).into_iter();
    let mut names: Vec<&str> =
        tokens.filter(|token| token.0 == Kind::Name).map(|token| source.slice(token.1)).collect();
    names.sort_unstable();
    names.dedup();
    names.truncate(MOST_NAMES);
    let keywords = Word::ALL.iter().filter(|word| !word.is_slip()).map(|word| word.spelling());
    keywords.chain(Builtin::ALL.iter().map(|builtin| builtin.name())).chain(names).collect()
}

fn names(tokens: &[Token]) -> impl Iterator<Item = Span> {
    tokens.iter().filter(|token| token.0 == Kind::Name).map(|token| token.1)
}

fn respellings(source: &Source, tokens: &[Token], words: &[&str]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for name in names(tokens).filter(|name| name.len() > 1) {
        let written = source.slice(name);
        let alike = words.iter().filter(|&&word| word != written && resembles(written, word));
        edits.extend(alike.map(|&word| Edit::replace(name, word)));
    }
    edits
}

fn marks_between(tokens: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &(_, token) in tokens {
        edits.extend([",", ")", "]", ":"].map(|mark| Edit::after(token, mark)));
        edits.extend(["(", "["].map(|mark| Edit::before(token, mark)));
    }
    edits
}

/// Without its bracket, `raiz(d)` has the one name `raizd`.
fn marks_inside_names(source: &Source, tokens: &[Token], words: &[&str]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for name in names(tokens) {
        let written = source.slice(name);
        let is_word = |&at: &usize| {
            let start = fold(&written[..at]);
            Word::spelt(&written[at..]).is_some() || words.iter().any(|word| fold(word) == start)
        };
        for at in written.char_indices().map(|(at, _)| at).skip(1).take(30).filter(is_word) {
            edits.extend(["(", "[", " "].map(|mark| Edit::before(name.part(at..at), mark)));
        }
    }
    edits
}

/// The word that says what a line is, an arrow, or the `até` of a `para`.
fn missing_words(tokens: &[Token]) -> Vec<Edit> {
    let openers = ["se ", "senão se ", "enquanto ", "para ", "função ", "procedimento "];
    let mut edits = Vec::from(openers.map(|word| Edit::before(tokens[0].1, word)));
    for &(kind, token) in &tokens[1..] {
        edits.extend(["← ", "até "].map(|word| Edit::before(token, word)));
        edits.extend((kind == Kind::Name).then(|| Edit::replace(token, "até")));
    }
    edits
}

fn deletions(tokens: &[Token]) -> Vec<Edit> {
    let unquoted =
        tokens.iter().filter(|token| !matches!(token.0, Kind::Text | Kind::UnclosedText));
    unquoted.map(|token| Edit::delete(token.1)).collect()
}

/// Where a text may start or end, for each kind of quote that the line has an odd number of.
fn quotes(source: &Source, line: Span) -> Vec<Edit> {
    let text = source.slice(line);
    let first_word_end = source.indentation(line).len() + text.trim_start().find(' ').unwrap_or(0);
    let starts = |&at: &usize| {
        let (before, has_space) =
            text[..at].strip_suffix(' ').map_or((&text[..at], false), |own| (own, true));
        (has_space && before.len() == first_word_end)
            || (before.ends_with([',', '(', '[', '+', '=', '←', '-', '>'])
                && (has_space || !text[at..].starts_with(' ')))
    };
    let ends = |&at: &usize| {
        let rest = &text[at..];
        rest.is_empty()
            || rest.starts_with([',', ')', ']'])
            || [" +", " e ", " ou ", " ent", " fa"].iter().any(|next| rest.starts_with(next))
    };
    let places = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let places: Vec<usize> =
        places.filter(|at| starts(at) || ends(at)).take(LONGEST_LINE).collect();
    let odd = ['\'', '"'].into_iter().filter(|&quote| text.matches(quote).count() % 2 == 1);
    odd.flat_map(|quote| places.iter().map(move |&at| Edit::before(line.part(at..at), quote)))
        .collect()
}
