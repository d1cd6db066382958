//! A class as the page has it: what was handed in, its grades, and the decisions that lie over them.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::protocol::{
    AnswerRow, ClassOverview, DecisionEntry, DecisionOwner, GradeState, QuestionHeading,
    StudentRow, UnusedDecision, VersionCard,
};
use super::{cards, misunderstood};
use crate::classroom::decisions::{DecisionRow, Unclaimed, fingerprint_text};
use crate::classroom::packed::Unpacked;
use crate::classroom::{
    self, Answer, Collection, Decision, Graded, Submission, distinct_names, is_zip_name, rounded,
};
use crate::exercise::Assignment;
use crate::files::{Failure, MemoryFiles, name_of, shown};
use crate::portuguese::{decimal, list};
use crate::source::clip;

#[derive(Default)]
pub(super) struct Ledger {
    submissions: Vec<Submission>,
    /// Those of the submissions that have been entered, in the same order.
    pub class: Vec<Graded>,
    pub unclaimed: Vec<Unclaimed>,
    /// Each student who handed in again, with the source that counts.
    resubmissions: Vec<String>,
}

pub(super) fn owner_of(graded: &Graded, distinct_name: &str) -> DecisionOwner {
    let student = graded.name_in_decisions(distinct_name).to_owned();
    DecisionOwner { student, moodle_id: graded.student.moodle_id }
}

/// With no number from Moodle, only the same file's name says so.
fn is_same_student(a: &Submission, b: &Submission) -> bool {
    let [a_file, b_file] = [a, b].map(|own| own.files.first().map(|file| &file.shown));
    (&a.student.name, a.student.moodle_id) == (&b.student.name, b.student.moodle_id)
        && (a.student.moodle_id.is_some() || (a_file.is_some() && a_file == b_file))
}

/// Of a question, if it exists, or of the whole assignment.
pub(super) fn top_grade(question: Option<usize>, assignment: &Assignment) -> Option<f64> {
    match question {
        Some(at) => Some(assignment.questions.get(at)?.worth),
        None => Some(assignment.top_grade()),
    }
}

impl From<&DecisionEntry> for DecisionRow {
    fn from(entry: &DecisionEntry) -> Self {
        let DecisionEntry { owner, question, grade, comment, fingerprint, text } = entry.clone();
        let DecisionOwner { student, moodle_id } = owner;
        let decision = Decision { grade, comment };
        Self { place: student.clone(), student, moodle_id, question, fingerprint, decision, text }
    }
}

impl Ledger {
    /// Each of the `sources` is as one of the command's arguments. But a student who is in two has handed in again.
    pub fn gather(
        &mut self,
        files: &MemoryFiles,
        sources: &[String],
        assignment: &Assignment,
    ) -> Result<usize, Failure> {
        let paths: Vec<PathBuf> = sources.iter().map(PathBuf::from).collect();
        for (path, bytes) in paths.iter().filter_map(|path| files.get_key_value(path)) {
            if is_zip_name(&name_of(path)) && Unpacked::has_settings_at_top(Cursor::new(bytes)) {
                let name = shown(path);
                return Err(Failure(format!(
                    "`{name}` é um trabalho, e não as entregas dos alunos. Tire-o da lista."
                )));
            }
        }
        let source_of = |submission: &Submission| {
            let origin = submission.files.iter().find_map(|file| file.origin.as_ref())?;
            paths.iter().position(|path| origin.file.starts_with(path))
        };
        *self = Self::default();
        for submission in Collection::gather(files, &paths, assignment, Path::new(""))?.submissions
        {
            let Some(earlier) = self.submissions.pop_if(|last| is_same_student(last, &submission))
            else {
                self.submissions.push(submission);
                continue;
            };
            let latest = std::cmp::max_by_key(earlier, submission, source_of);
            let source = source_of(&latest).map_or("", |at| &sources[at]);
            self.resubmissions.push(format!("{} (`{source}`)", latest.student.name));
            self.submissions.push(latest);
        }
        Ok(self.submissions.len())
    }

    pub fn submission(&self, student: usize) -> Result<&Submission, Failure> {
        self.submissions.get(student).ok_or_else(misunderstood)
    }

    /// Grades that replace a student's keep the decisions about them.
    pub fn enter(&mut self, student: usize, mut graded: Graded) -> Result<(), Failure> {
        self.submission(student)?;
        if student == self.class.len() {
            self.class.push(graded);
            return Ok(());
        }
        let earlier = self.class.get_mut(student).ok_or_else(misunderstood)?;
        graded.decision = earlier.decision.take();
        for (new, old) in graded.answers.iter_mut().zip(&mut earlier.answers) {
            new.decision = old.decision.take();
        }
        *earlier = graded;
        Ok(())
    }

    pub fn original(
        &self,
        student: usize,
        file: usize,
        files: &MemoryFiles,
    ) -> Result<Vec<u8>, Failure> {
        let file = self.submission(student)?.files.get(file).ok_or_else(misunderstood)?;
        let bytes = file.origin.as_ref().and_then(|origin| origin.read(files));
        bytes.ok_or_else(|| {
            Failure("não consegui tirar este arquivo das entregas. Abra-o pelo Moodle.".into())
        })
    }

    pub fn examine(
        &self,
        student: usize,
        index: usize,
        assignment: &Assignment,
    ) -> Result<Vec<VersionCard>, Failure> {
        let graded = self.class.get(student).ok_or_else(misunderstood)?;
        let (question, answer) =
            graded.by_question(assignment).nth(index).ok_or_else(misunderstood)?;
        let alone = answer.versions.iter().map(|version| Answer::of_version(question, version));
        Ok(alone.map(|answer| cards::of_answer(question, &answer)).collect())
    }

    /// Where the command would stop at a decision, the page sets it aside with the reason.
    pub fn decide(
        &mut self,
        decisions: &[DecisionEntry],
        assignment: &Assignment,
    ) -> ClassOverview {
        self.unclaimed.clear();
        for graded in &mut self.class {
            graded.decision = None;
            graded.answers.iter_mut().for_each(|answer| answer.decision = None);
        }
        let names = distinct_names(&self.class);
        let mut students: Vec<StudentRow> =
            (0..names.len()).map(|at| self.undecided_row(at, &names[at], assignment)).collect();
        // Nothing for an owner that two submissions have.
        let mut positions: HashMap<DecisionOwner, Option<usize>> = HashMap::new();
        for (at, row) in students.iter().enumerate() {
            positions.entry(row.owner.clone()).and_modify(|own| *own = None).or_insert(Some(at));
        }

        let mut unused = Vec::new();
        for (index, entry) in decisions.iter().enumerate() {
            match self.apply(
                entry,
                positions.get(&entry.owner).copied().flatten(),
                &names,
                assignment,
            ) {
                Ok(student) => match entry.question {
                    Some(question) => {
                        students[student].answers[question].state.decision = Some(index)
                    }
                    None => students[student].total.decision = Some(index),
                },
                Err(why) => unused.push(UnusedDecision { decision: index, why }),
            }
        }
        for (row, graded) in students.iter_mut().zip(&mut self.class) {
            for (own, answer) in row.answers.iter_mut().zip(&graded.answers) {
                own.state.grade = cards::of_grade(answer.grade(), answer.verdict());
            }
            let decision = graded.decision.take();
            row.total.automatic = cards::of_grade(graded.grade(), graded.verdict());
            graded.decision = decision;
            row.total.grade = cards::of_grade(graded.grade(), graded.verdict());
        }

        let mut warnings = classroom::doubts_about_exercises(&self.class, assignment);
        if !self.resubmissions.is_empty() {
            let students = clip(&list(&self.resubmissions, "e"), 400);
            warnings.push(format!(
                "de quem entregou mais de uma vez, vale o que você trouxe por último: {students}"
            ));
        }
        let questions = assignment.questions.iter();
        ClassOverview {
            top_grade: assignment.top_grade(),
            warnings,
            questions: questions
                .map(|own| QuestionHeading { caption: own.caption(), worth: own.worth })
                .collect(),
            students,
            unused,
        }
    }

    /// Gives the student's position. `known` is that, if the entry names them exactly.
    fn apply(
        &mut self,
        entry: &DecisionEntry,
        known: Option<usize>,
        names: &[String],
        assignment: &Assignment,
    ) -> Result<usize, String> {
        let row = DecisionRow::from(entry);
        let top = top_grade(row.question, assignment).ok_or("a questão não existe mais")?;
        if row.decision.grade.is_some_and(|grade| rounded(grade) > rounded(top)) {
            return Err(format!("a nota passa do máximo, que agora é {}", decimal(top)));
        }
        let found = || {
            row.position_in(&self.class, names)
                .map_err(|_| "há mais de uma entrega que pode ser a deste aluno")
        };
        let Some(student) = known.map_or_else(found, |known| Ok(Some(known)))? else {
            if row.question.is_some() {
                return Err("não há entrega deste aluno".to_owned());
            }
            let DecisionRow { student, moodle_id, decision, .. } = row;
            self.unclaimed.push(Unclaimed { student, moodle_id, decision });
            return Err(
                "não há entrega deste aluno, e a nota só vai para a planilha do Moodle".to_owned()
            );
        };
        let graded = &mut self.class[student];
        let decision =
            Decision { grade: row.decision.grade.map(|grade| grade.min(top)), ..row.decision };
        match row.question {
            Some(question) => graded.answers[question].decision = Some(decision),
            None => graded.decision = Some(decision),
        }
        Ok(student)
    }

    fn undecided_row(&self, student: usize, name: &str, assignment: &Assignment) -> StudentRow {
        let graded = &self.class[student];
        let state = |grade, verdict, fingerprint| GradeState {
            grade: cards::of_grade(grade, verdict),
            automatic: cards::of_grade(grade, verdict),
            decision: None,
            fingerprint: fingerprint_text(fingerprint),
        };
        let mut answers = Vec::new();
        for (question, answer) in graded.by_question(assignment) {
            answers.push(AnswerRow {
                state: state(answer.grade(), answer.verdict(), answer.fingerprint),
                reason: cards::reason(question, answer),
                is_missing: answer.is_missing,
                kinship: classroom::kinship(answer, &question.exercise),
            });
        }
        StudentRow {
            name: name.to_owned(),
            owner: owner_of(graded, name),
            files: self.submissions[student].files.iter().map(|file| file.shown.clone()).collect(),
            total: state(graded.grade(), graded.verdict(), graded.fingerprint()),
            answers,
        }
    }
}
