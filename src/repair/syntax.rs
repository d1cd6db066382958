//! Edits that the text itself suggests: the fixes of its messages, and guesses where those fall short.

use std::mem::discriminant;
use std::rc::Rc;

use super::guesses::{about_names, guesses};
use super::mend::{Mend, Motive};
use crate::diagnostic::{Category, Diagnostic};
use crate::program::{Options, Program, Script, ScriptHost};
use crate::source::{Edit, Source, Span};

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
    let first =
        first.or(errors.iter().find(is_own)).or(errors.iter().find(has_fix)).or(errors.first());
    first.into_iter().flat_map(move |error| {
        let guessed = move |edits: Vec<Edit>| Mend {
            source: Rc::clone(source),
            focus: edits[0].span,
            edits,
            motive: Motive::Guess(error.clone()),
        };
        let guesses = std::iter::once_with(move || {
            let in_line = guesses(source, error).into_iter().map(|edit| vec![edit]);
            about_names(source, error).into_iter().chain(in_line)
        });
        let guesses = guesses.flatten().map(guessed);
        fixes_of(source, error, errors).into_iter().chain(guesses)
    })
}

/// Whether an edit took an error away, even if that brought to light another further on, or in
/// the blocks, which are not judged around a line that doesn't parse.
pub(super) fn is_progress(before: &[Diagnostic], after: &[Diagnostic]) -> bool {
    let in_lines = |errors: &[Diagnostic]| {
        errors.iter().filter(|error| error.finding.category() != Category::Blocks).count()
    };
    after.len() < before.len()
        || in_lines(after) < in_lines(before)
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
        motive: Motive::Fix(message.clone()),
    };
    fixes.into_iter().map(mend).collect()
}
