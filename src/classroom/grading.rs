//! Grades one submission. Nothing of it depends on any other, so a class can be graded in any order.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::candidate::{Attempt, Bench, Candidate};
use super::gradebook::{Answer, Graded};
use super::hand_in::HandIn;
use super::judge::Judge;
use super::marks::Marks;
use super::matching::Matching;
use super::repairs::Seeking;
use super::submissions::{HandedFile, Submission};
use crate::answers::{Excerpt, Statements};
use crate::check::{CaseError, Verdict, fingerprint};
use crate::document::PICTURE;
use crate::exercise::{Assignment, Question, Task};
use crate::repair::RepairFinder;

/// Each may be run on every question, so a hand-in with more could hold up its class.
const MOST_PROGRAMS: usize = 40;
const OUR_FAULT: &str = "o peteqs falhou ao corrigir esta entrega";

/// Grades the submissions to one assignment.
pub(crate) struct Grader<'a> {
    assignment: &'a Assignment,
    statements: Statements,
    seeking: Seeking,
    /// For each question whose answers are to be repaired.
    finders: Vec<Option<RepairFinder<'a>>>,
}

impl<'a> Grader<'a> {
    pub fn new(assignment: &'a Assignment, seeking: Seeking) -> Self {
        let mut statements = Statements::default();
        for Question { exercise, .. } in &assignment.questions {
            statements.add(&exercise.statement);
            exercise.teachers.provided.iter().for_each(|provided| statements.add(provided.text()));
        }
        let finder = |Question { exercise, .. }: &'a Question| {
            let is_wanted =
                seeking == Seeking::Always || exercise.settings.repair_discount.is_some();
            if is_wanted { RepairFinder::of(exercise) } else { None }
        };
        let finders = assignment.questions.iter().map(finder).collect();
        Self { assignment, statements, seeking, finders }
    }

    /// Fails only if one of the cases turns out to be unusable.
    pub fn grade(&self, submission: Submission) -> Result<Graded, CaseError> {
        // A defect of ours must cost no one else their grade.
        self.graded(submission, |files| {
            catch_unwind(AssertUnwindSafe(|| self.answers(files)))
                .unwrap_or_else(|_| Ok(self.all_in_doubt(OUR_FAULT)))
        })
    }

    /// For a submission whose grading broke off where that can't be caught, as in a browser.
    pub fn give_up(&self, submission: Submission) -> Result<Graded, CaseError> {
        self.graded(submission, |_| Ok(self.all_in_doubt(OUR_FAULT)))
    }

    /// Seeks the repairs that [`Seeking::ForCredit`] left out. No grade changes.
    pub fn complete_repairs(&self, graded: &mut Graded) {
        let questions = self.assignment.questions.iter().zip(&self.finders);
        for ((question, finder), answer) in questions.zip(&mut graded.answers) {
            if let Some(finder) = finder.as_ref().filter(|_| answer.awaits_repairs(question)) {
                answer.seek_repairs(finder, question, Seeking::Always);
            }
        }
    }

    /// A text as the answer to the question with this index, just as it stands.
    pub fn grade_text(&self, index: usize, text: String) -> Result<Answer, CaseError> {
        let (question, file) = (&self.assignment.questions[index], "resposta".to_owned());
        let excerpt = Excerpt { text, is_whole_file: true, ..Excerpt::default() };
        let marks = Marks::of(&question.exercise, excerpt.source(&file, 1))?;
        let attempt = Attempt { file_name: file.clone(), file, excerpt, marks, repair: None };
        let mut answer = Answer::sure(question, attempt);
        if let Some(finder) = &self.finders[index] {
            answer.seek_repairs(finder, question, self.seeking);
        }
        Ok(answer)
    }

    fn graded(
        &self,
        Submission { student, files }: Submission,
        answers_in: impl FnOnce(Vec<HandedFile>) -> Result<Vec<Answer>, CaseError>,
    ) -> Result<Graded, CaseError> {
        let first_file = files.first().map(|file| file.shown.clone()).unwrap_or_default();
        let of_files: Vec<u8> =
            files.iter().flat_map(|file| file.fingerprint.to_le_bytes()).collect();
        let mut answers = answers_in(files)?;
        for answer in &mut answers {
            let texts =
                answer.versions.iter().flat_map(|version| version.excerpt.text.split_whitespace());
            let text = texts.collect::<Vec<_>>().join(" ");
            // A picture is the same character whatever it shows.
            let is_all_text = !text.is_empty() && !text.contains(PICTURE);
            answer.fingerprint =
                if is_all_text { fingerprint(text) } else { fingerprint(&of_files) };
        }
        let file = answers
            .iter()
            .find_map(|answer| answer.versions.first())
            .map(|first| first.file.clone());
        Ok(Graded { student, file: file.unwrap_or(first_file), answers, decision: None })
    }

    fn all_in_doubt(&self, why: &str) -> Vec<Answer> {
        let questions = self.assignment.questions.iter();
        questions.map(|question| Answer::in_doubt(question, why.to_owned(), Vec::new())).collect()
    }

    fn answers(&self, files: Vec<HandedFile>) -> Result<Vec<Answer>, CaseError> {
        let assignment = self.assignment;
        let mut hand_in = HandIn::read(files, assignment, &self.statements);
        if !assignment.is_listed {
            take_lone_text_whole(&mut hand_in, &assignment.questions[0])?;
        }
        let bench = Bench::new(assignment);
        let programs = hand_in
            .files
            .iter()
            .flat_map(|file| file.contents.programs.iter().map(move |found| (file, found)));
        let candidates: Vec<Candidate> =
            programs.map(|(file, found)| Candidate::new(file, found, &bench)).collect();
        if candidates.iter().map(|own| own.found.parts.len().max(1)).sum::<usize>()
            > MOST_PROGRAMS.max(3 * assignment.questions.len())
        {
            return Ok(self
                .all_in_doubt("a entrega tem programas demais para saber quais são as respostas"));
        }
        let matching = Matching::of(candidates, &hand_in, assignment)?;
        let answer = |(index, question): (usize, &Question)| {
            let judge = Judge {
                hand_in: &hand_in,
                matching: &matching,
                question,
                index,
                is_listed: assignment.is_listed,
            };
            let mut answer = judge.answer()?;
            if let Some(why) = &hand_in.doubt {
                return Ok(Answer::in_doubt(question, why.clone(), answer.versions));
            }
            if bench.is_spent() && answer.verdict() != Verdict::Approved {
                let why = "a entrega tem programas demais que não terminam, e parei de executá-los";
                return Ok(Answer::in_doubt(question, why.to_owned(), answer.versions));
            }
            if let Some(finder) = &self.finders[index] {
                answer.seek_repairs(finder, question, self.seeking);
            }
            Ok(answer)
        };
        assignment.questions.iter().enumerate().map(answer).collect()
    }
}

/// For one exercise, a text file is the answer as it stands if it is a valid program, or has none to pick out.
fn take_lone_text_whole(hand_in: &mut HandIn, question: &Question) -> Result<(), CaseError> {
    let mut readable = hand_in.files.iter_mut().filter(|file| file.document.is_ok());
    let (Some(file), None) = (readable.next(), readable.next()) else { return Ok(()) };
    let Some(whole) = file.whole_text() else { return Ok(()) };
    let has_questions = file.contents.has_explicit_headings() && file.contents.sections.len() > 2;
    let is_whole = match (&question.exercise.task, &file.contents.programs[..]) {
        (Task::Written(_) | Task::Manual, _) => !has_questions,
        (_, []) => true,
        (_, [only]) if only.excerpt.is_whole_file => return Ok(()),
        _ if whole.excerpt.errors() > 0 => false,
        // Its headings are comments, which may only name the parts of one program.
        _ if has_questions => Marks::of(&question.exercise, whole.excerpt.source("", 1))?.fits(),
        _ => true,
    };
    if is_whole {
        file.contents.programs = vec![whole];
    }
    Ok(())
}
