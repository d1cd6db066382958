//! The pairs of a class whose answers are more alike than the class explains. No grade depends on them.

use super::gradebook::{Answer, Graded, distinct_names};
use super::mistakes::kinship;
use crate::answers::{self, Excerpt, Statements};
use crate::check::Verdict;
use crate::copies::{self, Entry, Given, Likeness};
use crate::document::Document;
use crate::exercise::{Assignment, Exercise, Task};
use crate::portuguese::count;
use crate::source::printable;

pub(crate) const CAVEAT: &str = "Semelhança não é prova de cópia: os alunos podem ter estudado juntos ou seguido o mesmo exemplo. Nenhuma nota muda por isto.";
const PAIRS_LISTED: usize = 100;

pub(crate) struct CopyPair {
    /// Their positions in the class.
    pub students: [usize; 2],
    /// Its index.
    pub question: usize,
    pub likeness: Likeness,
}

impl CopyPair {
    /// What was compared of the first student, or of the second.
    pub fn excerpt<'c>(&self, side: usize, class: &'c [Graded]) -> &'c Excerpt {
        compared(&class[self.students[side]].answers[self.question]).expect("it was compared")
    }

    pub fn percent(&self) -> String {
        format!("{:.0}%", 100.0 * self.likeness.similarity)
    }
}

/// Of several versions, the one that does best.
fn compared(answer: &Answer) -> Option<&Excerpt> {
    answer.versions.iter().max_by_key(|version| version.marks.rank()).map(|best| &best.excerpt)
}

/// Lines of prose would all look alike.
fn is_program(excerpt: &Excerpt, exercise: &Exercise) -> bool {
    let most_errors = match exercise.task {
        Task::Program(_) => excerpt.text.lines().filter(|line| !line.trim().is_empty()).count() / 2,
        Task::Manual | Task::Written(_) => 0,
    };
    !excerpt.text.trim().is_empty() && excerpt.errors() <= most_errors
}

/// The most alike first.
pub(crate) fn in_class(class: &[Graded], assignment: &Assignment) -> Vec<CopyPair> {
    let mut pairs = Vec::new();
    for (question, own) in assignment.questions.iter().enumerate() {
        let exercise = &own.exercise;
        if matches!(exercise.task, Task::Written(_)) {
            continue;
        }
        let (mut students, mut entries) = (Vec::new(), Vec::new());
        for (student, answer) in class.iter().map(|graded| &graded.answers[question]).enumerate() {
            let Some(excerpt) = compared(answer).filter(|own| is_program(own, exercise)) else {
                continue;
            };
            let marks = &answer.marks;
            let problem =
                marks.first_problem(exercise).filter(|_| marks.verdict == Verdict::Failed);
            let mistake =
                kinship(answer, exercise).zip(problem.map(|(_, own)| own.symptom.clone()));
            // What can't run at all fails in too few ways for that to say anything.
            let mistake = mistake.filter(|_| marks.obstacle().is_none());
            students.push(student);
            entries.push(Entry { source: excerpt.source("", 1), mistake });
        }
        for (sides, likeness) in copies::find(entries, &given_by(exercise)) {
            pairs.push(CopyPair { students: sides.map(|side| students[side]), question, likeness });
        }
    }
    pairs.sort_by(|a, b| b.likeness.similarity.total_cmp(&a.likeness.similarity));
    pairs
}

fn given_by(exercise: &Exercise) -> Given {
    let in_statement = answers::find(&Document::plain(&exercise.statement), &Statements::default());
    let mut given = Given { text: exercise.statement.clone(), ..Given::default() };
    given.code.extend(in_statement.programs.iter().map(|found| found.excerpt.source("", 1)));
    given
        .code
        .extend(exercise.teachers.provided.iter().chain(&exercise.teachers.main_block).cloned());
    if let Task::Program(trial) = &exercise.task {
        given.solution = trial.solution().map(|solution| solution.sources.own.clone());
        given
            .text
            .extend((0..trial.stored.len()).map(|at| trial.stored.case(at).case.text.as_str()));
    }
    given
}

/// For the terminal.
pub(crate) fn listing(pairs: &[CopyPair], class: &[Graded], assignment: &Assignment) -> String {
    if pairs.is_empty() {
        return "Não achei respostas mais parecidas entre si do que o resto da turma.\n".to_owned();
    }
    let names = distinct_names(class);
    let mut text =
        format!("Respostas parecidas ({}). {CAVEAT}\n", count(pairs.len(), "par", "pares"));
    for pair in pairs.iter().take(PAIRS_LISTED) {
        let name = printable(&assignment.questions[pair.question].name);
        let place = if assignment.is_listed { format!(", {name}") } else { String::new() };
        let [first, second] = pair.students.map(|student| &names[student]);
        text += &format!("  {first} e {second}{place}: {}\n", pair.percent());
        text.extend(pair.likeness.evidence.iter().map(|line| format!("    {}\n", printable(line))));
    }
    if pairs.len() > PAIRS_LISTED {
        text += &format!("  e mais {}, que estão em --json\n", pairs.len() - PAIRS_LISTED);
    }
    text
}
