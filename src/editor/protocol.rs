//! All that crosses between the page and the library.
//!
//! `web/src/library.ts` is generated from these types by the test in `typescript.rs`.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::check::Verdict;
use crate::diagnostic::lesson::Lesson;
use crate::link::{Flags, Link, SharedExercise};
use crate::view::trace::Table;

/// What the page asks. Each `op` is answered by the `Answer` with the same one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Request {
    Library,
    Highlight {
        text: String,
    },
    Shape {
        line: String,
    },
    /// Restores accents that PowerShell's `>` garbled.
    Mend {
        text: String,
    },
    Analyse {
        document: Document,
    },
    Format {
        document: Document,
    },
    /// With no `module`, all of them are drawn.
    Flowchart {
        document: Document,
        module: Option<usize>,
    },
    /// `skip` is the `shown` of the previous answer, if this run goes on from one.
    Run {
        document: Document,
        script: PageScript,
        skip: Option<u64>,
    },
    Trace {
        document: Document,
        script: PageScript,
        rows: usize,
    },
    Step {
        document: Document,
        script: PageScript,
        target: StepTarget,
        windows: CellWindows,
    },
    Check {
        document: Document,
        transcript: String,
        mode: String,
        words: Vec<String>,
    },
    Grade {
        document: Document,
        exercise: Box<SharedExercise>,
    },
    /// For a program that didn't pass `Check` or `Grade`.
    Hints {
        document: Document,
        goal: HintGoal,
    },
    /// Words the browser's own stack overflow. It never has an answer, only problems.
    Overflow {
        document: Document,
        /// What `deep_call` gave in the worker.
        call: Option<u32>,
    },
    Share {
        link: Link,
    },
    Open {
        fragment: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "answer", rename_all = "snake_case")]
pub(super) enum Answer {
    Library(Library),
    Highlight(Vec<Highlight>),
    Shape(LineShape),
    Mend(String),
    Analyse(Vec<ProblemCard>),
    Format(String),
    Flowchart(Flowcharts),
    Run(RunResult),
    Trace(TraceResult),
    Step(StepResult),
    Check(Vec<CaseCard>),
    Grade(Vec<CaseCard>),
    Hints(Vec<HintCard>),
    /// A link's fragment.
    Share(String),
    Open(Link),
    /// A file's text. Its bytes are given apart from any request.
    Decode(String),
}

/// What comes back for a request.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Reply {
    Answered(Box<Answer>),
    /// The program has these errors.
    Problems {
        problems: Vec<ProblemCard>,
    },
    /// Something else is wrong, as a sentence with no capital.
    Message {
        message: String,
    },
}

/// A program as it stands in the editor.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Document {
    pub name: String,
    pub text: String,
    pub flags: Flags,
    /// An exercise's main block.
    pub main: Option<String>,
    /// The subprograms that an exercise provides.
    pub provided: Option<String>,
}

/// What a program is checked against.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum HintGoal {
    Sample { transcript: String, mode: String, words: Vec<String> },
    Exercise { exercise: Box<SharedExercise> },
}

/// All that a run has been given so far.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PageScript {
    pub input: Vec<String>,
    pub seed: u32,
    /// Used in turn before the seed is.
    pub draws: Vec<i64>,
}

/// The moment to show. A step is a line that is about to run, a call or a return. A position is a
/// step, or a line such as `senão` that only a breakpoint stops at. Both count from 1.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum StepTarget {
    At {
        step: u64,
    },
    Again {
        position: u64,
    },
    /// The first breakpoint after a position, or else the end.
    After {
        position: u64,
        lines: Vec<usize>,
    },
    /// The last breakpoint before a position, or else the start.
    Before {
        position: u64,
        lines: Vec<usize>,
    },
}

/// Which cells of large vectors to show.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct CellWindows {
    /// A row and a column that should be in view, by the variable's name.
    pub corners: HashMap<String, [u64; 2]>,
    /// A cell that has just changed is shown instead.
    pub follows_changes: bool,
}

/// What never changes while the page is open.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Library {
    pub keywords: Vec<&'static str>,
    pub builtins: Vec<BuiltinEntry>,
    pub examples: Vec<ExampleEntry>,
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BuiltinEntry {
    pub name: &'static str,
    /// A model call.
    pub form: String,
    pub summary: &'static str,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExampleEntry {
    pub name: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

/// From and to, in UTF-16 units as JavaScript counts them.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TextRange(pub u32, pub u32);

/// From, to and class. It is an array, as one is sent for every token on every keystroke.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Highlight(pub u32, pub u32, pub TokenClass);

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum TokenClass {
    Keyword,
    Comment,
    Text,
    Number,
    Call,
    Name,
}

/// How a line moves the indentation.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineShape {
    /// It is never indented.
    pub top: bool,
    /// It goes one level out.
    pub closes: bool,
    /// The next line goes one level in.
    pub opens: bool,
}

/// A diagnostic, in the parts that the page lays out.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ProblemCard {
    pub code: String,
    pub is_error: bool,
    pub message: String,
    pub label: String,
    pub help: String,
    pub notes: Vec<String>,
    /// Nothing if it is about the whole file, or about an exercise's main block.
    pub line: Option<usize>,
    pub range: TextRange,
    /// Each is a whole way to mend the problem.
    pub fixes: Vec<Vec<TextEdit>>,
    pub confidence: FixChoice,
}

/// How far the first of a problem's fixes can be trusted.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum FixChoice {
    /// It keeps the program's meaning.
    Certain,
    Likeliest,
    /// No further than the others.
    Open,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TextEdit {
    pub range: TextRange,
    pub insert: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Flowcharts {
    pub svg: String,
    /// Every routine's name, drawn or not.
    pub modules: Vec<String>,
}

/// How a run ended.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct RunEnd {
    /// It needs another line of input.
    pub is_waiting: bool,
    /// Why it may be waiting, if the student seems to have answered already.
    pub hint: Option<String>,
    /// Slips that the run showed, then its error. If it waits, that is what to say should it be stopped.
    pub problems: Vec<ProblemCard>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RunResult {
    /// What was not yet delivered.
    pub output: String,
    /// How much the run has shown in all, in the library's own units.
    pub shown: u64,
    pub ending: RunEnd,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TraceResult {
    pub table: Table,
    pub markdown: String,
    pub output: String,
    pub ending: RunEnd,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StepResult {
    pub step: u64,
    pub position: u64,
    /// Nothing past the last line, or inside an exercise's own files.
    pub line: Option<usize>,
    pub view: StepView,
    pub output: String,
    /// Nothing while there are further steps.
    pub ending: Option<RunEnd>,
}

/// What can be seen at one step.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StepView {
    pub event: StepEvent,
    pub variables: Vec<ShownVariable>,
    /// The innermost routines under way.
    pub calls: Vec<ShownCall>,
    /// How many are under way in all.
    pub depth: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownVariable {
    pub name: String,
    pub is_public: bool,
    pub value: ShownValue,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum ShownValue {
    Cell(ShownCell),
    Grid(ShownGrid),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownCell {
    pub text: String,
    /// Since the same call's previous step.
    pub is_changed: bool,
}

/// One page of a vector, which is one row, or of a matrix. Each pair is rows, then columns.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ShownGrid {
    pub is_matrix: bool,
    pub size: [u64; 2],
    pub page: [u64; 2],
    /// The position of the page's first cell.
    pub corner: [u64; 2],
    pub rows: Vec<Vec<ShownCell>>,
}

/// What happens at a step's line.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum StepEvent {
    Starts,
    #[default]
    Runs,
    Passes,
    Enters {
        name: String,
    },
    Leaves {
        name: String,
        result: Option<String>,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownCall {
    pub name: String,
    /// Where it was called. Nothing for the main block, or if that line is not in the editor.
    pub line: Option<usize>,
}

/// The result of one case.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct CaseCard {
    pub name: String,
    pub verdict: VerdictWord,
    pub report: String,
    pub hint: Option<String>,
    /// What its run was given. Nothing for a rule of the exercise, which has no run.
    pub script: Option<PageScript>,
    /// For a pasted example that passed, the lines that it never ran and so says nothing about.
    pub untested_lines: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum VerdictWord {
    Aprovado,
    Conferir,
    Reprovado,
}

impl From<Verdict> for VerdictWord {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Approved => Self::Aprovado,
            Verdict::Review => Self::Conferir,
            Verdict::Failed => Self::Reprovado,
        }
    }
}

/// One of a series, each of which says more than the last.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HintCard {
    pub text: String,
    pub details: Vec<String>,
    pub line: Option<usize>,
    /// The whole program, in the hint that shows the edits.
    pub repaired: Option<String>,
}
