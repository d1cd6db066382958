//! The class as one self-contained page. The template escapes every value.

use std::collections::BTreeMap;

use askama::Template;

use super::outputs::{distinct_names, feedback, grade_text, totals};
use super::{Exercise, Graded};
use crate::check::Verdict;
use crate::portuguese::{count, decimal};
use crate::source::{clip, decode, printable, unix_lines};

const BARS: usize = 10;
const LINES_SHOWN: usize = 600;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
struct Page<'p> {
    title: &'p str,
    totals: String,
    bars: Vec<Bar>,
    open_grades: usize,
    groups: Vec<Group>,
    cases: Vec<(&'p str, usize)>,
    students: Vec<Student<'p>>,
}

struct Bar {
    label: String,
    students: usize,
    percent: usize,
}

struct Group {
    size: String,
    case: String,
    symptom: String,
    members: Vec<(usize, String)>,
}

struct Student<'s> {
    name: String,
    file: String,
    verdict: &'static str,
    grade: String,
    cells: Vec<(&'static str, &'static str, &'s str)>,
    feedback: String,
    /// Each line of the program, and whether it is the one to blame.
    code: Vec<(String, bool)>,
}

pub(crate) fn page(class: &[Graded], exercise: &Exercise) -> String {
    let names = distinct_names(class);
    let approvals = |at: usize| {
        class
            .iter()
            .filter(|graded| {
                graded
                    .results(exercise)
                    .nth(at)
                    .is_some_and(|case| case.1.verdict == Verdict::Approved)
            })
            .count()
    };
    let page = Page {
        title: &exercise.title,
        totals: totals(class),
        bars: histogram(class, exercise.settings.top_grade),
        open_grades: class.iter().filter(|graded| graded.grade().is_none()).count(),
        groups: groups(class, &names, exercise),
        cases: exercise
            .cases
            .iter()
            .enumerate()
            .map(|(at, case)| (case.name.as_str(), 100 * approvals(at) / class.len().max(1)))
            .collect(),
        students: class
            .iter()
            .zip(names)
            .map(|(graded, name)| student(graded, name, exercise))
            .collect(),
    };
    page.to_string()
}

/// One bar for each tenth of the top grade, and one for the top grade itself.
fn histogram(class: &[Graded], top: f64) -> Vec<Bar> {
    let mut counts = [0; BARS + 1];
    class
        .iter()
        .filter_map(Graded::grade)
        .for_each(|grade| counts[((grade / top * BARS as f64 + 1e-9) as usize).min(BARS)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let bar = |(at, students): (usize, usize)| Bar {
        label: decimal(top * at as f64 / BARS as f64),
        students,
        percent: 100 * students / tallest,
    };
    counts.into_iter().enumerate().map(bar).collect()
}

/// Students by their first failure, the most common first.
fn groups(class: &[Graded], names: &[String], exercise: &Exercise) -> Vec<Group> {
    let mut by_failure: BTreeMap<(&str, String), Group> = BTreeMap::new();
    for (at, graded) in class.iter().enumerate() {
        let Some((case, result)) = graded.first_problem(exercise) else { continue };
        let case = if graded.obstacle.is_some() { "" } else { case.name.as_str() };
        let new_group = || Group {
            size: String::new(),
            case: case.to_owned(),
            symptom: printable(&result.symptom),
            members: Vec::new(),
        };
        by_failure
            .entry((case, crate::check::essence(&result.symptom)))
            .or_insert_with(new_group)
            .members
            .push((at, names[at].clone()));
    }
    let mut groups: Vec<Group> = by_failure
        .into_values()
        .map(|group| Group { size: count(group.members.len(), "aluno", "alunos"), ..group })
        .collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
    groups
}

fn student<'s>(graded: &'s Graded, name: String, exercise: &'s Exercise) -> Student<'s> {
    let blamed = graded.first_problem(exercise).and_then(|(_, result)| result.line);
    let text = graded
        .submission
        .contents
        .as_ref()
        .map(|bytes| unix_lines(&decode(bytes).0))
        .unwrap_or_default();
    let line = |(number, line): (usize, &str)| {
        (printable(&clip(&line.replace('\t', "    "), 300)), Some(number) == blamed)
    };
    let mark = |verdict| match verdict {
        Verdict::Approved => "✓",
        Verdict::Review => "?",
        Verdict::Failed => "✗",
    };
    Student {
        name,
        file: printable(&graded.submission.file),
        verdict: graded.verdict.word(),
        grade: grade_text(graded),
        cells: graded
            .results(exercise)
            .map(|(_, result)| {
                (result.verdict.word(), mark(result.verdict), result.reason.as_str())
            })
            .collect(),
        feedback: feedback(graded, exercise),
        code: (1..).zip(text.lines()).take(LINES_SHOWN).map(line).collect(),
    }
}
