//! The class as one self-contained page. The template escapes every value.

use askama::Template;

use super::Graded;
use super::mistakes::{self, Mistake, doubt_about_exercise};
use super::outputs::{distinct_names, feedback, grade_text, totals};
use crate::check::Verdict;
use crate::exercise::Exercise;
use crate::portuguese::{count, decimal, list};
use crate::source::{clip, decode, printable, unix_lines};

const BARS: usize = 10;
const LINES_SHOWN: usize = 600;
const LINE_WIDTH: usize = 300;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
struct Page<'p> {
    title: &'p str,
    totals: String,
    warning: Option<String>,
    bars: Vec<Bar>,
    open_grades: usize,
    groups: Vec<Group<'p>>,
    /// Each case's name, and the percentage of the class that passed it.
    cases: Vec<(&'p str, usize)>,
    /// Some student has a counterexample or a breach, which get a column.
    has_extra_cases: bool,
    students: Vec<Student<'p>>,
}

/// One bar of the histogram of grades.
struct Bar {
    label: String,
    students: usize,
    /// Of the tallest bar.
    percent: usize,
}

/// The students who failed in one way.
struct Group<'g> {
    /// Empty if their programs don't run at all.
    case: &'g str,
    symptom: String,
    /// Each one's position in the class, and name.
    members: Vec<(usize, &'g str)>,
}

struct Student<'s> {
    name: &'s str,
    file: String,
    verdict: &'static str,
    grade: String,
    cells: Vec<ResultCell<'s>>,
    /// The names of the cases that only this student has.
    extra_cases: String,
    feedback: String,
    code: Vec<CodeLine>,
}

struct CodeLine {
    text: String,
    is_blamed: bool,
}

/// One student's result on one case.
struct ResultCell<'c> {
    verdict: &'static str,
    mark: &'static str,
    reason: &'c str,
}

impl Group<'_> {
    fn size(&self) -> String {
        count(self.members.len(), "aluno", "alunos")
    }
}

pub(crate) fn page(class: &[Graded], exercise: &Exercise) -> String {
    let names = distinct_names(class);
    let mut cases = Vec::new();
    for (number, case) in exercise.cases.iter().enumerate() {
        let approvals = class
            .iter()
            .filter(|graded| graded.result(number).verdict == Verdict::Approved)
            .count();
        cases.push((case.name.as_str(), 100 * approvals / class.len().max(1)));
    }
    let page = Page {
        title: &exercise.title,
        totals: totals(class),
        warning: doubt_about_exercise(class, exercise),
        bars: histogram(class, exercise.settings.top_grade),
        open_grades: class.iter().filter(|graded| graded.grade().is_none()).count(),
        groups: groups(class, &names, exercise),
        cases,
        has_extra_cases: class.iter().any(|graded| !graded.extra_results().is_empty()),
        students: class
            .iter()
            .zip(&names)
            .map(|(graded, name)| student(graded, name, exercise))
            .collect(),
    };
    page.to_string()
}

/// One bar for each tenth of the top grade, and one for the top grade itself.
fn histogram(class: &[Graded], top: f64) -> Vec<Bar> {
    let mut counts = [0; BARS + 1];
    for grade in class.iter().filter_map(Graded::grade) {
        // The nudge keeps a grade that is exactly on a tenth from rounding into the bar below.
        let tenth = (grade / top * BARS as f64 + 1e-9) as usize;
        counts[tenth.min(BARS)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let mut bars = Vec::new();
    for (tenth, students) in counts.into_iter().enumerate() {
        let label = decimal(top * tenth as f64 / BARS as f64);
        bars.push(Bar { label, students, percent: 100 * students / tallest });
    }
    bars
}

fn groups<'g>(class: &'g [Graded], names: &'g [String], exercise: &'g Exercise) -> Vec<Group<'g>> {
    let group = |Mistake { case, symptom, members }| Group {
        case,
        symptom,
        members: members.into_iter().map(|position| (position, names[position].as_str())).collect(),
    };
    mistakes::of(class, exercise).into_iter().map(group).collect()
}

fn student<'s>(graded: &'s Graded, name: &'s str, exercise: &'s Exercise) -> Student<'s> {
    let mut cells = Vec::new();
    for result in (0..exercise.cases.len()).map(|case| graded.result(case)) {
        let mark = match result.verdict {
            Verdict::Approved => "✓",
            Verdict::Review => "?",
            Verdict::Failed => "✗",
        };
        cells.push(ResultCell { verdict: result.verdict.word(), mark, reason: &result.reason });
    }

    let blamed = graded.first_problem(exercise).and_then(|(_, result)| result.line);
    let mut code = Vec::new();
    if let Ok(bytes) = &graded.submission.contents {
        for (number, line) in (1..=LINES_SHOWN).zip(unix_lines(&decode(bytes).0).lines()) {
            let text = printable(&clip(&line.replace('\t', "    "), LINE_WIDTH));
            code.push(CodeLine { text, is_blamed: Some(number) == blamed });
        }
    }
    Student {
        name,
        file: printable(&graded.submission.file),
        verdict: graded.verdict.word(),
        grade: grade_text(graded),
        cells,
        extra_cases: list(graded.extra_results().iter().map(|(case, _)| &case.name), "e"),
        feedback: feedback(graded, exercise),
        code,
    }
}
