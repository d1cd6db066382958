//! What VPL's Run button gives a program. It doesn't know which question a file answers.

use indexmap::IndexSet;

use crate::exercise::{Assignment, Task, read_provided};
use crate::program::Options;

pub(super) struct RunSetup {
    /// Those that every question has.
    pub options: Vec<String>,
    /// Every question's subprograms, unless they clash. An answer's own win over them.
    pub provided: String,
    /// No question needs anything that was left out.
    pub is_whole: bool,
}

impl RunSetup {
    pub fn of(assignment: &Assignment) -> Self {
        let exercises = assignment.questions.iter().map(|question| &question.exercise);
        let programs = exercises.filter(|own| matches!(own.task, Task::Program(_)));
        let (mut all_options, mut texts) = (IndexSet::new(), IndexSet::new());
        for exercise in programs {
            // The step limit is the grader's, and VPL has a time limit.
            let options = Options { max_steps: None, ..exercise.settings.options.clone() };
            all_options.insert(options.as_arguments());
            texts.extend(exercise.teachers.provided.as_ref().map(|file| file.text()));
        }
        let mut options = all_options.first().cloned().unwrap_or_default();
        options.retain(|flag| all_options.iter().all(|own| own.contains(flag)));
        let joined = Vec::from_iter(texts).join("\n");
        let fits_together = joined.is_empty() || read_provided("", joined.as_bytes()).is_ok();
        Self {
            options,
            provided: if fits_together { joined } else { String::new() },
            is_whole: fits_together && all_options.len() <= 1,
        }
    }
}
