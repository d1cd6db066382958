//! A class's grades: what was found, what it earned and what the teacher decided. Every output reads these.

use serde::{Deserialize, Serialize};

use super::candidate::Attempt;
use super::marks::Marks;
use super::repairs::Credit;
use super::submissions::Student;
use crate::check::{Verdict, fingerprint};
use crate::exercise::{Assignment, Question};
use crate::portuguese::{count, decimal};
use crate::source::{fold, printable};

pub(super) const IGNORES_INPUT: &str = "dá sempre o mesmo resultado, seja qual for a entrada";

/// One submission.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Graded {
    pub student: Student,
    /// The path of the first answer's file.
    pub file: String,
    /// One for each question.
    pub answers: Vec<Answer>,
    /// About the whole grade.
    pub decision: Option<Decision>,
}

/// What a submission has for one question.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub marks: Marks,
    /// What the student wrote; several, if we can't tell which counts.
    pub versions: Vec<Attempt>,
    pub is_missing: bool,
    /// Changes when the answer does.
    pub fingerprint: u32,
    pub decision: Option<Decision>,
    /// What its repair earns, if the exercise gives credit for one.
    pub credit: Option<Credit>,
    /// Whoever is grading asked to see the repairs.
    pub are_repairs_revealed: bool,
    worth: f64,
}

/// The teacher's word.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Decision {
    /// Nothing if it is only a comment.
    pub grade: Option<f64>,
    pub comment: String,
}

/// A grade, or the range in which it will be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grade {
    pub lowest: f64,
    pub highest: f64,
    pub is_open: bool,
}

/// To two decimals.
pub(crate) fn rounded(grade: f64) -> f64 {
    (grade * 100.0).round() / 100.0
}

impl Grade {
    fn of(value: f64) -> Self {
        Self { lowest: value, highest: value, is_open: false }
    }

    pub fn value(self) -> Option<f64> {
        if self.is_open { None } else { Some(self.lowest) }
    }

    /// `7,5`, or `de 5 a 10` while it is open.
    pub fn text(self) -> String {
        match self.value() {
            Some(grade) => decimal(grade),
            None => format!("de {} a {}", decimal(self.lowest), decimal(self.highest)),
        }
    }

    /// For people, a grade that is open is one to look at, even if some case has failed.
    pub fn shown_verdict(self, verdict: Verdict) -> Verdict {
        if self.is_open { Verdict::Review } else { verdict }
    }
}

fn decided_grade(decision: Option<&Decision>) -> Option<f64> {
    decision?.grade
}

fn verdict_of(grade: f64, top: f64) -> Verdict {
    if rounded(grade) >= rounded(top) { Verdict::Approved } else { Verdict::Failed }
}

impl Answer {
    fn new(question: &Question, marks: Marks, versions: Vec<Attempt>) -> Self {
        let (is_missing, fingerprint, decision, credit, are_repairs_revealed) = Default::default();
        Self {
            marks,
            versions,
            is_missing,
            fingerprint,
            decision,
            credit,
            are_repairs_revealed,
            worth: question.worth,
        }
    }

    pub(super) fn sure(question: &Question, attempt: Attempt) -> Self {
        Self::new(question, attempt.marks.clone(), vec![attempt])
    }

    pub fn in_doubt(question: &Question, why: String, versions: Vec<Attempt>) -> Self {
        Self::new(
            question,
            Marks::without_running(&question.exercise, Verdict::Review, why),
            versions,
        )
    }

    pub(super) fn missing(question: &Question, why: &str) -> Self {
        let marks = Marks::without_running(&question.exercise, Verdict::Failed, why.to_owned());
        Self { is_missing: true, ..Self::new(question, marks, Vec::new()) }
    }

    /// Whether it is the text that we are unsure of, whatever its versions did on the cases.
    pub fn is_in_doubt(&self) -> bool {
        self.marks.obstacle().is_some_and(|obstacle| obstacle.verdict == Verdict::Review)
    }

    pub fn is_decided(&self) -> bool {
        decided_grade(self.decision.as_ref()).is_some()
    }

    pub(super) fn grade_by_cases(&self) -> Grade {
        let Marks { lowest, highest, is_open, .. } = self.marks;
        Grade {
            lowest: self.worth * lowest,
            highest: self.worth * highest,
            is_open: is_open && self.worth > 0.0,
        }
    }

    pub fn grade(&self) -> Grade {
        let by_cases = self.grade_by_cases();
        match (decided_grade(self.decision.as_ref()), self.credit) {
            (Some(grade), _) => Grade::of(grade),
            (None, Some(Credit { grade, .. })) if grade >= by_cases.highest => Grade::of(grade),
            (None, Some(Credit { grade, .. })) => {
                Grade { lowest: grade.max(by_cases.lowest), ..by_cases }
            }
            (None, None) => by_cases,
        }
    }

    pub fn verdict(&self) -> Verdict {
        decided_grade(self.decision.as_ref())
            .map_or(self.marks.verdict, |grade| verdict_of(grade, self.worth))
    }

    /// In a few words, why it lacks the full grade. If the grade is open, why that is.
    pub fn reason(&self, question: &Question) -> String {
        let marks = &self.marks;
        let mut doubts = marks
            .results(&question.exercise)
            .filter(|(_, result)| result.verdict == Verdict::Review);
        let problem = doubts
            .next()
            .filter(|_| marks.verdict == Verdict::Failed && self.grade().is_open)
            .or(marks.first_problem(&question.exercise));
        let reason = match problem {
            _ if self.is_decided() => "nota dada pelo professor".to_owned(),
            None => String::new(),
            Some(_) if marks.ignores_input => IGNORES_INPUT.to_owned(),
            Some((_, result)) if marks.obstacle().is_some() => printable(&result.reason),
            Some((case, result)) => printable(&format!("{}: {}", case.name, result.symptom)),
        };
        match self.credit {
            Some(credit) if !self.is_decided() && credit.grade > self.grade_by_cases().lowest => {
                format!(
                    "nota pelo conserto, com {}; {reason}",
                    count(credit.edits, "mudança", "mudanças")
                )
            }
            _ => reason,
        }
    }
}

impl Graded {
    pub fn is_decided(&self) -> bool {
        decided_grade(self.decision.as_ref()).is_some()
    }

    pub fn grade(&self) -> Grade {
        let add = |sum: Grade, own: Grade| Grade {
            lowest: sum.lowest + own.lowest,
            highest: sum.highest + own.highest,
            is_open: sum.is_open || own.is_open,
        };
        match decided_grade(self.decision.as_ref()) {
            Some(grade) => Grade::of(grade),
            None => self.answers.iter().map(Answer::grade).fold(Grade::of(0.0), add),
        }
    }

    /// The worst of its questions'.
    pub fn verdict(&self) -> Verdict {
        match decided_grade(self.decision.as_ref()) {
            Some(grade) => verdict_of(grade, self.answers.iter().map(|answer| answer.worth).sum()),
            None => self.answers.iter().map(Answer::verdict).max().unwrap_or(Verdict::Approved),
        }
    }

    pub fn has_decisions(&self) -> bool {
        self.decision.is_some() || self.answers.iter().any(|answer| answer.decision.is_some())
    }

    pub fn shown_verdict(&self) -> Verdict {
        self.grade().shown_verdict(self.verdict())
    }

    pub fn by_question<'g>(
        &'g self,
        assignment: &'g Assignment,
    ) -> impl Iterator<Item = (&'g Question, &'g Answer)> {
        assignment.questions.iter().zip(&self.answers)
    }

    /// The answers that wait for the teacher.
    pub fn open_answers<'g>(
        &'g self,
        assignment: &'g Assignment,
    ) -> impl Iterator<Item = (&'g Question, &'g Answer)> {
        self.by_question(assignment)
            .filter(|(_, answer)| answer.grade().is_open && !self.is_decided())
    }

    /// That of its first open question, or else of the first that lacks its full grade.
    pub fn reason(&self, assignment: &Assignment) -> String {
        let is_short = |(_, answer): &(_, &Answer)| {
            answer.verdict() != Verdict::Approved || answer.is_decided()
        };
        match self.open_answers(assignment).next().or(self.by_question(assignment).find(is_short)) {
            _ if self.is_decided() => "nota dada pelo professor".to_owned(),
            Some((question, answer)) if assignment.is_listed => {
                format!("{}: {}", printable(&question.name), answer.reason(question))
            }
            Some((question, answer)) => answer.reason(question),
            None => String::new(),
        }
    }

    /// What a decision calls its student. `distinct` is needed only where no id tells namesakes apart.
    pub fn name_in_decisions<'n>(&'n self, distinct: &'n str) -> &'n str {
        if self.student.moodle_id.is_some() { &self.student.name } else { distinct }
    }

    pub fn fingerprint(&self) -> u32 {
        match &self.answers[..] {
            [only] => only.fingerprint,
            answers => fingerprint(
                answers
                    .iter()
                    .flat_map(|answer| answer.fingerprint.to_le_bytes())
                    .collect::<Vec<_>>(),
            ),
        }
    }

    /// From now on it shows the hidden cases too. It must no longer reach a student.
    pub fn reveal_hidden_cases(&mut self) {
        for answer in &mut self.answers {
            answer.marks.reveal_hidden_cases();
            answer.versions.iter_mut().for_each(|version| version.marks.reveal_hidden_cases());
        }
    }

    /// From now on the teacher's outputs show the repairs. Students' comments stay as they are.
    pub fn reveal_repairs(&mut self) {
        self.answers.iter_mut().for_each(|answer| answer.are_repairs_revealed = true);
    }
}

/// Each student's name, with what tells them apart where two share one.
pub(crate) fn distinct_names(class: &[Graded]) -> Vec<String> {
    let mut names = Vec::new();
    for namesakes in class.chunk_by(|a, b| fold(&a.student.name) == fold(&b.student.name)) {
        for Graded { student, file, .. } in namesakes {
            names.push(printable(&match student.moodle_id {
                _ if namesakes.len() == 1 => student.name.clone(),
                Some(id) => format!("{} ({id})", student.name),
                None => format!("{} ({file})", student.name),
            }));
        }
    }
    names
}
