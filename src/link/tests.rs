//! A link gives the command's verdicts on the cases that it carries.

#[path = "../../tests/suite/sections.rs"]
mod sections;

use std::path::Path;

use super::{Link, SharedExercise};
use crate::check::Verdict;
use crate::exercise::{Exercise, ExerciseFolder, Task};
use crate::files::MemoryFiles;
use crate::limits::with_deep_stack;
use crate::program::{Options, Program, compile};
use crate::source::{Source, Sources};

fn opened(fragment: &str) -> Box<SharedExercise> {
    match Link::from_fragment(fragment.trim()).unwrap() {
        Link::Exercise(shared) => shared,
        Link::Program { .. } => panic!("not an exercise"),
    }
}

#[test]
fn a_link_agrees_with_the_command_on_every_answer() {
    // On a test's small stack, each of the many runs would map a stack of its own.
    with_deep_stack(compare_every_answer);
}

fn compare_every_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/verdicts");
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let (answers, own): (Vec<_>, Vec<_>) = sections::of(&text)
            .into_iter()
            .partition(|(heading, _)| sections::verdict_of(heading).is_some());
        let mut files: MemoryFiles =
            own.into_iter().map(|(name, text)| (Path::new("e").join(name), text.into())).collect();
        let generated =
            ExerciseFolder::open(&files, Path::new("e")).unwrap().generate(None).unwrap();
        files.extend(
            generated.files().map(|(name, text)| (Path::new("e/casos").join(name), text.into())),
        );
        let load = || Exercise::new(ExerciseFolder::open(&files, Path::new("e")).unwrap()).unwrap();
        let shared =
            opened(&Link::Exercise(Box::new(SharedExercise::of(load()))).fragment().unwrap());
        let (exercise, exam) = (load(), shared.exam().unwrap());
        let Task::Program(trial) = &exercise.task else { continue };

        for (name, source) in answers {
            let program = Program::compile(
                Sources::new(Source::new(name, source.to_string()), &exercise.teachers),
                &exercise.settings.options,
            )
            .unwrap();
            let in_command = trial.assess(&program, &exercise.settings).unwrap().stored;
            let sitting = exam.sit(&program).unwrap();
            for (case, report) in in_command.iter().enumerate() {
                let in_link = sitting.report(case);
                // A link has no solution, with which the command settles a doubt about a die.
                let is_settled =
                    in_link.verdict() == Verdict::Review && sitting.is_doubt_about_draws(case);
                if !is_settled {
                    assert_eq!(in_link.to_string(), report.to_string(), "{path:?} {name}");
                }
            }
        }
    }
}

#[test]
fn a_link_that_the_first_release_made_still_grades() {
    let fragment = include_str!("../../tests/data/v1/media-fragment.txt");
    let solution = include_str!("../../tests/data/v1/media/gabarito.peteqs");
    let shared = opened(fragment);
    let exam = shared.exam().unwrap();
    for (source, verdict) in
        [(solution.to_owned(), Verdict::Approved), (solution.replace("2.0", "2"), Verdict::Failed)]
    {
        let program = compile("p", source, &Options::default()).unwrap();
        assert_eq!(exam.sit(&program).unwrap().worst_verdict(), verdict);
    }
    // A draft is found again by comparing its exercise with the link's.
    assert_eq!(Link::Exercise(shared).fragment().unwrap(), fragment.trim());
}
