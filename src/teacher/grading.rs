//! The work that touches what a student handed in, and so may bring a worker down.

use super::protocol::{FileText, GradingTask, VersionCard};
use super::{cards, decoded};
use crate::check::checking_options;
use crate::classroom::{Answer, Graded, Grader, Seeking, Submission};
use crate::diagnostic::Problem;
use crate::document::{self, PICTURE};
use crate::editor::protocol::{Document, PageScript};
use crate::editor::screen_of;
use crate::exercise::{Assignment, Question};
use crate::files::Failure;
use crate::limits::CALL_DEPTH;
use crate::source::clip;

/// Any browser's stack holds this many calls.
const SHALLOW_CALL_DEPTH: usize = 200;
const CHARACTERS_SHOWN: usize = 200_000;
const TOO_DEEP: &str = "a recursão vai mais fundo do que este navegador aguenta, e pode não ter fim. No Chrome ou no Edge, ela é corrigida sozinha";

/// How many calls a run may have under way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stack {
    /// As many as in the command.
    Whole,
    /// So few that reaching the limit proves nothing.
    Shallow,
}

impl Stack {
    pub fn call_depth(self) -> usize {
        match self {
            Self::Whole => CALL_DEPTH,
            Self::Shallow => SHALLOW_CALL_DEPTH,
        }
    }

    /// Leaves to the teacher an answer that the command might not have stopped.
    fn doubt_if_too_deep(self, answer: &mut Answer, question: &Question) {
        let too_deep = Problem::EndlessRecursion { name: String::new() }.code();
        let mut results = answer.marks.results(&question.exercise);
        if self == Self::Shallow && results.any(|(_, result)| result.reason.contains(too_deep)) {
            drop(results);
            let (fingerprint, versions) =
                (answer.fingerprint, std::mem::take(&mut answer.versions));
            *answer = Answer::in_doubt(question, TOO_DEEP.to_owned(), versions);
            answer.fingerprint = fingerprint;
        }
    }
}

/// `bytes` are a submission or, for its repairs, its grades.
pub(super) fn carry_out(
    task: GradingTask,
    assignment: &Assignment,
    bytes: &[u8],
    stack: Stack,
) -> Result<Graded, Failure> {
    Ok(match task {
        GradingTask::Verdicts => {
            let mut graded = Grader::new(assignment, Seeking::ForCredit).grade(decoded(bytes)?)?;
            for (answer, question) in graded.answers.iter_mut().zip(&assignment.questions) {
                stack.doubt_if_too_deep(answer, question);
            }
            graded
        }
        GradingTask::GiveUp => {
            Grader::new(assignment, Seeking::ForCredit).give_up(decoded(bytes)?)?
        }
        GradingTask::Repairs => {
            let mut graded = decoded(bytes)?;
            Grader::new(assignment, Seeking::Always).complete_repairs(&mut graded);
            graded
        }
    })
}

pub(super) fn awaits_repairs(graded: &Graded, assignment: &Assignment) -> bool {
    graded.by_question(assignment).any(|(question, answer)| answer.awaits_repairs(question))
}

/// `assignment` has one question.
pub(super) fn try_text(
    assignment: &Assignment,
    text: String,
    stack: Stack,
) -> Result<VersionCard, Failure> {
    let question = &assignment.questions[0];
    let mut answer = Grader::new(assignment, Seeking::Always).grade_text(0, text)?;
    stack.doubt_if_too_deep(&mut answer, question);
    Ok(cards::of_answer(question, &answer))
}

/// What a terminal would show, as far as a case's run may go.
pub(super) fn screen(document: &Document, script: &PageScript) -> String {
    let Ok(program) = document.compile() else { return String::new() };
    screen_of(&program, script, &checking_options(&program))
}

pub(super) fn read_files(submission: Submission) -> Vec<FileText> {
    let mut texts = Vec::new();
    for file in submission.files {
        let read = |bytes: Vec<u8>| document::read(&bytes).map_err(|why| why.to_string());
        texts.push(match file.contents.and_then(read) {
            Ok(document) => {
                let lines = Vec::from_iter(document.lines.iter().map(|line| line.text.as_str()));
                let text = clip(&lines.join("\n"), CHARACTERS_SHOWN).replace(PICTURE, "[imagem]");
                FileText { text, problem: None }
            }
            Err(why) => FileText { text: String::new(), problem: Some(why) },
        });
    }
    texts
}
