//! The class as one self-contained page. The template escapes every value.

use askama::Template;

use super::candidate::Attempt;
use super::copies::{CAVEAT, CopyPair};
use super::gradebook::{Answer, Graded, distinct_names};
use super::mistakes::{self, Mistake, doubts_about_exercises};
use super::outputs::totals;
use super::repairs::{self, SharedEdit};
use super::report::{LINES_SHOWN, conclusion, decided, shown_line, version_findings};
use crate::answers::Excerpt;
use crate::check::Verdict;
use crate::exercise::{Assignment, Question};
use crate::portuguese::{count, decimal, list};
use crate::repair::{DiffLine, LineChange, Repair};
use crate::source::printable;

const BARS: usize = 10;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
struct Page<'p> {
    title: &'p str,
    totals: String,
    top_grade: String,
    warnings: Vec<String>,
    bars: Vec<Bar>,
    open_grades: usize,
    /// It is an assignment's, whose questions are named.
    is_listed: bool,
    questions: Vec<QuestionPart<'p>>,
    students: Vec<Student<'p>>,
    /// Nothing unless they were sought.
    copies: Option<Vec<SimilarPair<'p>>>,
}

struct SimilarPair<'s> {
    caption: String,
    percent: String,
    evidence: Vec<String>,
    /// Each student's name, how many lines come before their answer, and the answer.
    sides: [(&'s str, usize, Vec<CodeLine>); 2],
}

/// How the class did on one question.
struct QuestionPart<'q> {
    caption: String,
    worth: String,
    groups: Vec<Group<'q>>,
    /// The class by the edits of its repairs.
    repair_groups: Vec<Group<'q>>,
    cases: Vec<CaseColumn<'q>>,
    /// Some student has a counterexample or a breach, which get a column.
    has_extra_cases: bool,
}

struct CaseColumn<'c> {
    name: &'c str,
    weight: String,
    /// Of the class, that passed it.
    percent: usize,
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
    decision: String,
    answers: Vec<AnswerPart<'s>>,
}

struct AnswerPart<'a> {
    caption: String,
    verdict: &'static str,
    grade: String,
    worth: String,
    /// Why its grade is open, if it is.
    doubt: Option<String>,
    cells: Vec<ResultCell<'a>>,
    /// The names of the cases that only this answer has.
    extra_cases: String,
    versions: Vec<Version>,
    conclusion: String,
}

/// An answer's text as it was read.
struct Version {
    place: String,
    lines_above: usize,
    code: Vec<CodeLine>,
    notes: Vec<String>,
    /// How it did, where that is not the answer's own conclusion.
    findings: Option<String>,
    repair: Option<ShownRepair>,
}

struct ShownRepair {
    summary: String,
    /// Each line's class in the style sheet, and its text.
    lines: Vec<(&'static str, String)>,
}

struct CodeLine {
    text: String,
    is_marked: bool,
}

/// One student's result on one case.
struct ResultCell<'c> {
    verdict: &'static str,
    mark: &'static str,
    reason: &'c str,
}

impl AnswerPart<'_> {
    fn has_conclusion_apart(&self) -> bool {
        self.versions.iter().all(|version| version.findings.is_some())
    }
}

impl QuestionPart<'_> {
    fn weights(&self) -> String {
        let unusual = self.cases.iter().filter(|case| case.weight != "1");
        let unusual =
            list(unusual.map(|case| format!("{} (peso {})", case.name, case.weight)), "e");
        match self.cases.len() {
            1 => String::new(),
            cases if unusual.is_empty() => format!("Os {cases} casos têm o mesmo peso."),
            _ => format!("Cada caso tem peso 1, menos {unusual}."),
        }
    }
}

impl Group<'_> {
    fn size(&self) -> String {
        count(self.members.len(), "aluno", "alunos")
    }
}

pub(crate) fn page(
    class: &[Graded],
    assignment: &Assignment,
    copies: Option<&[CopyPair]>,
) -> String {
    let names = distinct_names(class);
    let questions = 0..assignment.questions.len();
    let students = class.iter().zip(&names);
    let page = Page {
        title: &assignment.title,
        totals: totals(class),
        top_grade: decimal(assignment.top_grade()),
        warnings: doubts_about_exercises(class, assignment),
        bars: histogram(class, assignment.top_grade()),
        open_grades: class.iter().filter(|graded| graded.grade().is_open).count(),
        is_listed: assignment.is_listed,
        questions: questions.map(|at| question_part(class, &names, assignment, at)).collect(),
        students: students.map(|(graded, name)| student(graded, name, assignment)).collect(),
        copies: copies.map(|pairs| {
            pairs.iter().map(|pair| similar_pair(pair, class, &names, assignment)).collect()
        }),
    };
    page.to_string()
}

fn similar_pair<'s>(
    pair: &CopyPair,
    class: &[Graded],
    names: &'s [String],
    assignment: &Assignment,
) -> SimilarPair<'s> {
    let side = |side: usize| {
        let excerpt = pair.excerpt(side, class);
        let code = code_lines(excerpt, &pair.likeness.shared_lines[side]);
        (names[pair.students[side]].as_str(), excerpt.lines_above, code)
    };
    SimilarPair {
        caption: assignment.questions[pair.question].caption(),
        percent: pair.percent(),
        evidence: pair.likeness.evidence.iter().map(|line| printable(line)).collect(),
        sides: [0, 1].map(side),
    }
}

fn code_lines(excerpt: &Excerpt, marked: &[usize]) -> Vec<CodeLine> {
    let line =
        |(number, text)| CodeLine { text: shown_line(text), is_marked: marked.contains(&number) };
    excerpt.numbered_lines().take(LINES_SHOWN).map(line).collect()
}

/// One bar for each tenth of the top grade, and one for the top grade itself.
fn histogram(class: &[Graded], top: f64) -> Vec<Bar> {
    let mut counts = [0; BARS + 1];
    for grade in class.iter().filter_map(|graded| graded.grade().value()) {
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

fn question_part<'q>(
    class: &'q [Graded],
    names: &'q [String],
    assignment: &'q Assignment,
    at: usize,
) -> QuestionPart<'q> {
    let question = &assignment.questions[at];
    let marks = || class.iter().map(|graded| &graded.answers[at].marks);
    let mut cases = Vec::new();
    for (number, case) in question.exercise.cases.iter().enumerate() {
        let approvals =
            marks().filter(|marks| marks.result(number).verdict == Verdict::Approved).count();
        cases.push(CaseColumn {
            name: &case.name,
            weight: decimal(case.settings.weight),
            percent: 100 * approvals / class.len().max(1),
        });
    }
    let group = |case, symptom, members: Vec<usize>| Group {
        case,
        symptom,
        members: members.into_iter().map(|position| (position, names[position].as_str())).collect(),
    };
    QuestionPart {
        caption: question.caption(),
        worth: decimal(question.worth),
        groups: mistakes::of(class, assignment, at)
            .into_iter()
            .map(|Mistake { case, symptom, members, .. }| group(case, symptom, members))
            .collect(),
        repair_groups: repairs::shared_edits(class, at)
            .into_iter()
            .map(|SharedEdit { summary, members }| group("", printable(summary), members))
            .collect(),
        cases,
        has_extra_cases: marks().any(|marks| !marks.extra_results().is_empty()),
    }
}

fn student<'s>(graded: &'s Graded, name: &'s str, assignment: &'s Assignment) -> Student<'s> {
    Student {
        name,
        file: printable(&graded.file),
        verdict: graded.shown_verdict().word(),
        grade: graded.grade().text(),
        decision: decided(graded.decision.as_ref()),
        answers: graded
            .by_question(assignment)
            .map(|(question, answer)| answer_part(graded, assignment, question, answer))
            .collect(),
    }
}

fn answer_part<'a>(
    graded: &Graded,
    assignment: &Assignment,
    question: &Question,
    answer: &'a Answer,
) -> AnswerPart<'a> {
    let (marks, grade) = (&answer.marks, answer.grade());
    let mut cells = Vec::new();
    for result in (0..question.exercise.cases.len()).map(|case| marks.result(case)) {
        let mark = match result.verdict {
            Verdict::Approved => "✓",
            Verdict::Review => "?",
            Verdict::Failed => "✗",
        };
        cells.push(ResultCell { verdict: result.verdict.word(), mark, reason: &result.reason });
    }
    AnswerPart {
        caption: question.caption(),
        verdict: grade.shown_verdict(answer.verdict()).word(),
        grade: grade.text(),
        worth: decimal(question.worth),
        doubt: Some(answer.reason(question)).filter(|_| grade.is_open && !graded.is_decided()),
        cells,
        extra_cases: list(marks.extra_results().iter().map(|(case, _)| &case.name), "e"),
        versions: answer
            .versions
            .iter()
            .map(|own| version(assignment, question, answer, own))
            .collect(),
        conclusion: conclusion(assignment, question, answer),
    }
}

fn version(
    assignment: &Assignment,
    question: &Question,
    answer: &Answer,
    attempt: &Attempt,
) -> Version {
    let Attempt { excerpt, marks, .. } = attempt;
    let repair = attempt.repair.as_ref().filter(|_| answer.shows_repairs_to_teacher());
    let blamed = repair.map(|repair| repair.steps[0].focus_line);
    let blamed = blamed.or_else(|| marks.first_problem(&question.exercise)?.1.line);
    let has_own_findings = answer.is_in_doubt() && !excerpt.text.is_empty();
    Version {
        place: printable(&attempt.place()),
        lines_above: excerpt.lines_above,
        code: code_lines(excerpt, blamed.as_slice()),
        notes: excerpt.notes.iter().map(|note| printable(note)).collect(),
        findings: has_own_findings.then(|| version_findings(attempt, question, assignment)),
        repair: repair.map(shown_repair),
    }
}

fn shown_repair(repair: &Repair) -> ShownRepair {
    let line = |line: &DiffLine| {
        let class = match line.change {
            LineChange::Removed => "reprovado",
            LineChange::Added => "aprovado",
            LineChange::Kept | LineChange::Gap => "",
        };
        (class, repairs::diff_line(line))
    };
    ShownRepair {
        summary: repairs::in_brief(repair),
        lines: repair.diff().iter().map(line).collect(),
    }
}
