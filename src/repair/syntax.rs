//! Edits that the text itself suggests: the fixes of its messages, and guesses where those fall short.

use std::mem::discriminant;
use std::rc::Rc;

use super::mend::{Mend, Origin};
use crate::diagnostic::{Category, Diagnostic};
use crate::program::{Options, Program, Script, ScriptHost};
use crate::source::{Edit, Source, Span, apply_edits};
use crate::syntax::lexer::tokenize;
use crate::syntax::line::LineKind;
use crate::syntax::token::Kind;
use crate::syntax::{Glance, line_alone};

/// A line with more tokens or words than this gets no guesses.
const LONGEST_LINE: usize = 60;
const MOST_WARNINGS: usize = 6;

/// For the first of a text's `errors`, the likeliest first. The guesses are made only if asked for.
pub(super) fn mends<'m>(
    source: &'m Rc<Source>,
    errors: &'m [Diagnostic],
) -> impl Iterator<Item = Mend> {
    let is_own = |error: &&Diagnostic| error.finding.span.is_some_and(Span::is_in_own_file);
    let has_fix = |error: &&Diagnostic| !fixes_of(source, error, errors).is_empty();
    // A line that doesn't parse can upset the blocks around it, so it goes first.
    let of_line =
        errors.iter().filter(is_own).find(|error| error.finding.category() != Category::Blocks);
    let first = of_line.filter(|error| error.finding.category() != Category::Flow);
    let first = first.or(errors.iter().find(is_own)).or(errors.iter().find(has_fix));
    first.into_iter().flat_map(move |error| {
        let guessed = move |edits: Vec<Edit>| Mend {
            source: Rc::clone(source),
            focus: edits[0].span,
            edits,
            origin: Origin::Guess(error.clone()),
        };
        let guesses = std::iter::once_with(move || guesses(source, error)).flatten().map(guessed);
        fixes_of(source, error, errors).into_iter().chain(guesses)
    })
}

/// Whether an edit took an error away, even if that brought to light another further on.
pub(super) fn is_progress(before: &[Diagnostic], after: &[Diagnostic]) -> bool {
    after.len() < before.len()
        || (after.len() == before.len() && after[0].line() > before[0].line())
}

/// The fixes of a program's warnings, and of the error that stops it on this script.
pub(super) fn mends_of_warnings(
    source: &Rc<Source>,
    program: &Program,
    script: &Script,
    options: &Options,
) -> Vec<Mend> {
    let ending = program.run_on(&mut ScriptHost::new(script), options);
    let mut messages = program.messages_after(&ending);
    messages.extend_from_slice(program.warnings());
    messages.retain(|message| message.finding.category() != Category::Slip);
    let each = messages.iter().take(MOST_WARNINGS);
    each.flat_map(|message| fixes_of(source, message, program.warnings())).collect()
}

/// One mistake that is made on several lines is mended on all of them at once, or else on this one.
fn fixes_of(source: &Rc<Source>, message: &Diagnostic, all: &[Diagnostic]) -> Vec<Mend> {
    let finding = &message.finding;
    let is_repeat = |other: &&Diagnostic| {
        discriminant(&other.finding.problem) == discriminant(&finding.problem)
            && finding.category() != Category::Blocks
            && !other.finding.fix.is_empty()
    };
    let mut fixes: Vec<Vec<Edit>> = finding.fixes().map(<[Edit]>::to_vec).collect();
    let repeats: Vec<&Diagnostic> = all.iter().filter(is_repeat).collect();
    if repeats.len() > 1 && !finding.fix.is_empty() {
        fixes.insert(0, repeats.iter().flat_map(|repeat| repeat.finding.fix.clone()).collect());
    }
    fixes.retain(|fix| fix.iter().all(|edit| edit.span.is_in_own_file()));
    // The message about a missing closer is at the opener, and the runs tell where it goes.
    let is_telling = |span: &Span| span.is_in_own_file() && finding.category() != Category::Blocks;
    let mend = |edits: Vec<Edit>| Mend {
        source: Rc::clone(source),
        focus: finding.span.filter(is_telling).unwrap_or(edits[0].span),
        edits,
        origin: Origin::Fix(message.clone()),
    };
    fixes.into_iter().map(mend).collect()
}

fn guesses(source: &Source, error: &Diagnostic) -> Vec<Vec<Edit>> {
    let Some(span) = error.finding.span.filter(|span| span.is_in_own_file()) else {
        return Vec::new();
    };
    let line = source.line_of(span);
    if error.finding.category() == Category::Blocks {
        let mut all: Vec<Span> =
            source.lines().filter(|&own| !source.slice(own).trim().is_empty()).collect();
        all.sort_by_key(|own| own.start().abs_diff(line.start()));
        return all.into_iter().flat_map(|own| about_blocks(source, own)).collect();
    }
    let parses = |edit: &Edit| Glance::at(&apply_edits(source.text(), line, [edit])).parses;
    let mut all: Vec<Vec<Edit>> =
        within_line(source, line).into_iter().filter(parses).map(|edit| vec![edit]).collect();
    let code = line.part(source.indentation(line).len()..line.len());
    if let Some(above) = source.lines().take_while(|own| own.start() < line.start()).last() {
        all.push(vec![Edit::replace(above.gap_to(code), " ")]);
    }
    all.push(vec![Edit::before(code, "// ")]);
    all
}

/// A line that only frames a block may be one too many, or lack its partner.
fn about_blocks(source: &Source, line: Span) -> Vec<Vec<Edit>> {
    let code = tokenize(source.text(), line).into_iter().filter(|token| !token.0.is_layout());
    let Some(code) = code.map(|token| token.1).reduce(Span::to) else { return Vec::new() };
    match line_alone(source.slice(line)) {
        LineKind::End(..) | LineKind::Begin | LineKind::Else => vec![vec![source.deletion(code)]],
        LineKind::If(_) => vec![vec![Edit::before(code, "senão ")]],
        _ => Vec::new(),
    }
}

/// A mark put in, or a token taken out.
fn within_line(source: &Source, line: Span) -> Vec<Edit> {
    let (text, tokens) = (source.slice(line), tokenize(source.text(), line));
    if tokens.len() > LONGEST_LINE {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for &(_, token) in tokens.iter().filter(|token| !token.0.is_layout()) {
        edits.extend([",", ")", "]"].map(|mark| Edit::after(token, mark)));
        edits.extend(["(", "["].map(|mark| Edit::before(token, mark)));
    }
    for quote in ['\'', '"'].into_iter().filter(|&quote| text.matches(quote).count() % 2 == 1) {
        let is_edge = |&(at, c): &(usize, char)| {
            !c.is_alphanumeric() || !text[..at].ends_with(char::is_alphanumeric)
        };
        let edges = text.char_indices().filter(is_edge).map(|(at, _)| at).chain([text.len()]);
        edits.extend(edges.take(3 * LONGEST_LINE).map(|at| Edit::before(line.part(at..at), quote)));
    }
    let is_kept = |kind: Kind| kind.is_layout() || matches!(kind, Kind::Text | Kind::UnclosedText);
    edits
        .extend(tokens.iter().filter(|token| !is_kept(token.0)).map(|token| Edit::delete(token.1)));
    edits
}
