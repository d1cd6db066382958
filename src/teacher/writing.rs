//! What the page tells a teacher about a question that is being written.

use super::draft::{AssignmentDraft, CaseFile};
use super::protocol::{Preview, SolutionFacts, VariableRead};
use crate::classroom::packed::Unpacked;
use crate::diagnostic::phrases::LineName;
use crate::editor::protocol::{Document, PageScript};
use crate::exercise::{
    AnswerKind, AssignmentFolder, Generated, MOST_CASES, is_generated, suggested_words,
    variables_read,
};
use crate::files::Failure;
use crate::link::ExerciseLink;
use crate::program::Script;

pub(super) fn inspect(solution: &Document) -> Option<SolutionFacts> {
    let program = solution.compile().ok()?;
    let mut read = Vec::from_iter(variables_read(&program.tree));
    read.sort_by_key(|(_, name)| program.tree[name.variable].name.span);
    let mut reads = Vec::new();
    for (key, name) in read {
        let line = LineName::of(&program.sources, name.span).to_string();
        reads.push(VariableRead { key, name: name.written.clone(), line });
    }
    let tree = &program.tree;
    let needs_main_block = tree[tree.main].body.is_empty() && tree.subprograms().next().is_some();
    Some(SolutionFacts { reads, words: suggested_words(tree), needs_main_block })
}

/// `draft` has one question.
pub(super) fn preview(draft: &AssignmentDraft, count: Option<usize>) -> Result<Preview, Failure> {
    let Unpacked { files, root } = draft.files();
    let folder = AssignmentFolder::open(&files, &root)?.questions.remove(0).exercise;
    if folder.settings.kind != AnswerKind::Program || draft.questions[0].solution.trim().is_empty()
    {
        return draft.ready().map(|_| Preview::default());
    }
    let generated = folder.generate(count.map(|count| count.clamp(1, MOST_CASES)))?;
    let as_file = |(name, text): (String, &str)| CaseFile { name, text: text.to_owned() };
    let new_cases: Vec<CaseFile> = generated.files().map(as_file).collect();

    let mut renewed = draft.clone();
    let cases = &mut renewed.questions[0].cases;
    cases.retain(|case| !is_generated(case.stem()));
    cases.extend(new_cases.iter().cloned());
    let Generated { results, unreached, planted, survivors, warnings, .. } = generated;
    let listed = results.unwrap_or_default();
    Ok(Preview {
        generated: new_cases,
        results: listed.results,
        asides: listed.asides,
        unreached,
        planted,
        survivors,
        warnings,
        refusal: renewed.ready().err().map(|Failure(why)| why),
    })
}

/// `draft` has one question.
pub(super) fn link(draft: &AssignmentDraft) -> Result<ExerciseLink, Failure> {
    let mut assignment = draft.ready()?;
    let title = Some(assignment.title.as_str()).filter(|_| assignment.is_listed);
    ExerciseLink::of(assignment.questions.remove(0), title).map_err(|why| Failure(why.to_owned()))
}

/// The transcript of a run that was played in the page.
pub(super) fn record(solution: &Document, script: &PageScript) -> Result<String, Failure> {
    let unfinished = || Failure("o gabarito não chegou ao fim, e nada foi gravado.".to_owned());
    let program = solution.compile().map_err(|_| unfinished())?;
    let script = Script { seed: script.seed.into(), ..Script::typing(&script.input) };
    program.record(&script).map_err(|_| unfinished())
}
