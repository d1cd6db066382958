//! Grades, answers and copies, in the parts that the page lays out.

use std::borrow::Cow;

use super::protocol::{CodeListing, CopyCard, GradeCard, RepairCard, RunCard, VersionCard};
use crate::answers::Excerpt;
use crate::check::Verdict;
use crate::classroom::{Answer, Grade, Graded, TellingRun, copies, repairs, rounded};
use crate::editor::protocol::PageScript;
use crate::exercise::{Assignment, Question, Task};
use crate::portuguese::count;

pub(super) fn of_grade(grade: Grade, verdict: Verdict) -> GradeCard {
    let verdict = match grade.shown_verdict(verdict) {
        // In a question that is worth nothing, there is no grade to decide.
        Verdict::Review if !grade.is_open => Verdict::Approved,
        verdict => verdict,
    };
    GradeCard {
        lowest: rounded(grade.lowest),
        highest: rounded(grade.highest),
        verdict: verdict.into(),
        text: grade.text(),
    }
}

/// For the teacher, so a hidden case's too. It lacks the case's name, which the page shows beside the run.
pub(super) fn reason(question: &Question, answer: &Answer) -> String {
    let mut answer = Cow::Borrowed(answer);
    if question.exercise.cases.iter().any(|case| case.settings.is_hidden) {
        answer.to_mut().marks.reveal_hidden_cases();
    }
    let mut reason = answer.reason(question);
    for (case, result) in answer.marks.results(&question.exercise) {
        reason = reason.replace(&format!("{}: {}", case.name, result.symptom), &result.symptom);
    }
    reason
}

pub(super) fn listing(excerpt: &Excerpt, marked: Vec<usize>) -> CodeListing {
    CodeListing { text: excerpt.text.clone(), first_line: excerpt.lines_above + 1, marked }
}

/// For an answer that has one version. The teacher sees its hidden cases too.
pub(super) fn of_answer(question: &Question, answer: &Answer) -> VersionCard {
    let mut answer = answer.clone();
    answer.marks.reveal_hidden_cases();
    let (version, marks, exercise) = (&answer.versions[0], &answer.marks, &question.exercise);
    let repair = version.repair.as_ref();
    let blamed =
        repair.map(|repair| Vec::from_iter(repair.steps.iter().map(|step| step.focus_line)));
    let problem_line = marks.first_problem(exercise).and_then(|(_, result)| result.line);

    let mut sums = Vec::new();
    if marks.obstacle().is_none() && matches!(exercise.task, Task::Program(_)) {
        let cases = count(marks.results(exercise).count(), "caso", "casos");
        let doubts =
            marks.results(exercise).filter(|(_, own)| own.verdict == Verdict::Review).count();
        let doubts =
            if doubts > 0 { format!(", e há dúvida em {doubts}") } else { String::new() };
        sums.push(format!("Passa em {} de {cases}{doubts}.", marks.approved_cases(exercise)));
    }
    sums.extend(answer.credit_sum(question, 1.0));
    VersionCard {
        listing: listing(&version.excerpt, blamed.unwrap_or(Vec::from_iter(problem_line))),
        file: version.file.clone(),
        place: version.place(),
        notes: version.excerpt.notes.clone(),
        grade: of_grade(answer.grade(), answer.verdict()),
        reason: reason(question, &answer),
        sums,
        error: marks.obstacle().map(|obstacle| obstacle.brief.clone()).unwrap_or_default(),
        runs: version.marks.telling_runs().iter().map(of_run).collect(),
        repair: repair.map(|repair| RepairCard {
            summary: repairs::in_brief(repair),
            original: repair.original.clone(),
            repaired: repair.repaired.clone(),
        }),
    }
}

fn of_run(TellingRun { case, result, replay }: &TellingRun) -> RunCard {
    RunCard {
        case: case.clone(),
        verdict: result.verdict.into(),
        reason: result.reason.clone(),
        details: result.brief.clone(),
        script: PageScript { input: replay.input.clone(), seed: 0, draws: replay.draws.clone() },
        expected: replay.expected.clone(),
    }
}

pub(super) fn copies(class: &[Graded], assignment: &Assignment) -> Vec<CopyCard> {
    let (mut cards, class) = (Vec::new(), &mut class.to_vec());
    class.iter_mut().for_each(Graded::reveal_hidden_cases);
    for pair in copies::in_class(class, assignment) {
        let listings = [0, 1].map(|side| {
            listing(pair.excerpt(side, class), pair.likeness.shared_lines[side].clone())
        });
        cards.push(CopyCard {
            students: pair.students,
            question: pair.question,
            similarity: pair.likeness.similarity,
            evidence: pair.likeness.evidence,
            listings,
        });
    }
    cards
}
