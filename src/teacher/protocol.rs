//! All that crosses between the teachers' page and the library.
//!
//! A student is an index in the class and a question one in the assignment. `web/src/library.ts` is
//! generated from these types too.

use serde::{Deserialize, Serialize};

use super::draft::{AssignmentDraft, CaseFile};
use crate::editor::protocol::{Document, PageScript, VerdictWord};
use crate::link::ExerciseLink;

/// What the page asks. Each `op` is answered by the `DeskAnswer` with the same one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "snake_case")]
pub(crate) enum DeskRequest {
    /// Takes its bytes, for `Open` or `Gather`.
    AddFile {
        path: String,
    },
    Examples,
    /// The assignment that the files are: a zip, or a folder.
    Open,
    /// Gives its zip.
    Save {
        draft: AssignmentDraft,
    },
    Inspect {
        document: Document,
    },
    /// Generates cases: `count` of them, or as many as it takes.
    Preview {
        draft: AssignmentDraft,
        question: usize,
        count: Option<usize>,
    },
    Link {
        draft: AssignmentDraft,
        question: usize,
    },
    Try {
        draft: AssignmentDraft,
        question: usize,
        text: String,
    },
    Record {
        document: Document,
        script: PageScript,
    },
    Screen {
        document: Document,
        script: PageScript,
    },
    /// The assignment that the later requests are about.
    Load {
        draft: AssignmentDraft,
    },
    /// Takes Moodle's worksheet.
    Enrolled,
    /// Takes a CSV that was dropped among the hand-ins.
    Identify,
    /// Each zip, folder or loose file, the latest last.
    Gather {
        sources: Vec<String>,
    },
    /// Gives the bytes that `Grade` and `ReadFiles` take.
    Submission {
        student: usize,
    },
    /// Gives the bytes that `Enter` takes.
    Grade {
        task: GradingTask,
    },
    ReadFiles,
    /// A new student must be the next in the class.
    Enter {
        student: usize,
    },
    /// These replace all the earlier ones.
    Decide {
        decisions: Vec<DecisionEntry>,
    },
    Examine {
        student: usize,
        question: usize,
    },
    /// Gives one of a student's files, as it was handed in.
    Original {
        student: usize,
        file: usize,
    },
    Copies,
    Feedback,
    /// Takes Moodle's worksheet if it is to be filled, and gives the file.
    Output {
        output: OutputFile,
    },
    /// `enrolled` are the worksheet's names, if there is one.
    ReadDecisions {
        name: String,
        #[serde(default)]
        enrolled: Vec<String>,
    },
    WriteDecisions {
        decisions: Vec<DecisionEntry>,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "answer", rename_all = "snake_case")]
pub(crate) enum DeskAnswer {
    AddFile(()),
    Examples(Vec<AssignmentDraft>),
    Open(AssignmentDraft),
    Save(()),
    /// Nothing while the solution has errors.
    Inspect(Option<SolutionFacts>),
    Preview(Preview),
    Link(ExerciseLink),
    Try(VersionCard),
    /// A transcript.
    Record(String),
    Screen(String),
    Load(()),
    /// Each row's name.
    Enrolled(Vec<String>),
    Identify(DroppedFile),
    /// How many submissions there are.
    Gather(usize),
    Submission(()),
    /// Whether the task `repairs` has anything to add.
    Grade(bool),
    ReadFiles(Vec<FileText>),
    Enter(()),
    Decide(ClassOverview),
    Examine(Vec<VersionCard>),
    /// Its media type, if a browser can show it without running anything.
    Original(Option<&'static str>),
    Copies(Vec<CopyCard>),
    Feedback(Vec<FeedbackSheet>),
    /// What the teacher should know about the file.
    Output(Vec<String>),
    ReadDecisions(Vec<DecisionEntry>),
    WriteDecisions(()),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum DeskReply {
    Answered(Box<DeskAnswer>),
    /// Why there is no answer, as the command would say it.
    Message {
        message: String,
    },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum GradingTask {
    /// From a submission to its grades.
    Verdicts,
    /// The same for one whose grading broke off: it is left to the teacher.
    GiveUp,
    /// From its grades to the same, with the repairs that only give hints.
    Repairs,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum OutputFile {
    Worksheet,
    /// As with `--sobrescrever`.
    OverwrittenWorksheet,
    Spreadsheet,
    Report,
    Json,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum DroppedFile {
    /// `problem` says why it can't be filled.
    Worksheet {
        problem: Option<String>,
    },
    Decisions,
    Other,
}

/// What can be told of a solution without running it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SolutionFacts {
    /// In the order of the text.
    pub reads: Vec<VariableRead>,
    /// Suggested `palavras`.
    pub words: Vec<String>,
    /// It has only subprograms, and nothing calls them.
    pub needs_main_block: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct VariableRead {
    /// In `[entradas]`.
    pub key: String,
    pub name: String,
    /// As it follows "na".
    pub line: String,
}

/// What `gerar` says of one question.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Preview {
    pub generated: Vec<CaseFile>,
    /// Only in `valores`.
    pub results: Vec<String>,
    pub asides: Vec<String>,
    pub unreached: Vec<String>,
    pub planted: usize,
    pub survivors: Vec<String>,
    pub warnings: Vec<String>,
    /// Why grading would be refused, even with those cases.
    pub refusal: Option<String>,
}

/// One row of the file of decisions.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DecisionEntry {
    pub owner: DecisionOwner,
    /// Nothing for the whole grade.
    pub question: Option<usize>,
    /// Nothing if it is only a comment.
    pub grade: Option<f64>,
    pub comment: String,
    /// Of the answer when it was decided.
    pub fingerprint: String,
    /// The version that was picked, or the reading as it was corrected.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct DecisionOwner {
    pub student: String,
    pub moodle_id: Option<u64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClassOverview {
    pub top_grade: f64,
    pub warnings: Vec<String>,
    pub questions: Vec<QuestionHeading>,
    pub students: Vec<StudentRow>,
    pub unused: Vec<UnusedDecision>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuestionHeading {
    pub caption: String,
    pub worth: f64,
}

/// A decision that fits no answer of this class.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct UnusedDecision {
    /// Its index in the request.
    pub decision: usize,
    pub why: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StudentRow {
    /// No other student has it.
    pub name: String,
    pub owner: DecisionOwner,
    pub files: Vec<String>,
    pub total: GradeState,
    pub answers: Vec<AnswerRow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct AnswerRow {
    pub state: GradeState,
    /// Why it lacks the full grade, whatever was decided.
    pub reason: String,
    pub is_missing: bool,
    /// The same for answers with one doubt, or one mistake.
    pub kinship: Option<u32>,
}

/// A grade that can be decided.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GradeState {
    pub grade: GradeCard,
    /// What it would be without its own decision.
    pub automatic: GradeCard,
    /// Its index in the request.
    pub decision: Option<usize>,
    pub fingerprint: String,
}

/// A grade is open if its verdict is `conferir`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GradeCard {
    pub lowest: f64,
    pub highest: f64,
    pub verdict: VerdictWord,
    pub text: String,
}

/// One text that may be an answer, and how it does.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct VersionCard {
    pub listing: CodeListing,
    /// Its path, as in the student's `files`.
    pub file: String,
    pub place: String,
    pub notes: Vec<String>,
    pub grade: GradeCard,
    pub reason: String,
    /// How many cases it passes, and what its repair earns.
    pub sums: Vec<String>,
    /// Of an error that keeps it from running.
    pub error: Vec<String>,
    pub runs: Vec<RunCard>,
    pub repair: Option<RepairCard>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CodeListing {
    pub text: String,
    pub first_line: usize,
    /// The numbers of the lines to look at.
    pub marked: Vec<usize>,
}

/// A run that is not approved.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RunCard {
    pub case: String,
    pub verdict: VerdictWord,
    pub reason: String,
    pub details: Vec<String>,
    pub script: PageScript,
    pub expected: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RepairCard {
    pub summary: String,
    pub original: String,
    pub repaired: String,
}

/// One of a student's files, as it was read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FileText {
    pub text: String,
    /// Why it has none.
    pub problem: Option<String>,
}

/// Two answers that are more alike than the class explains.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CopyCard {
    pub students: [usize; 2],
    pub question: usize,
    /// From 0 to 1.
    pub similarity: f64,
    pub evidence: Vec<String>,
    pub listings: [CodeListing; 2],
}

/// What one student may read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FeedbackSheet {
    pub comment: String,
    /// For each question, the text that was graded.
    pub answers: Vec<Option<CodeListing>>,
}
