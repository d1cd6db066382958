// Generated from the two protocol.rs in src by `cargo test`. Don't edit.

export type Answer = { "op": "library", "answer": Library } | { "op": "highlight", "answer": Array<Highlight> } | { "op": "shape", "answer": LineShape } | { "op": "mend", "answer": string } | { "op": "analyse", "answer": Array<ProblemCard> } | { "op": "format", "answer": string } | { "op": "flowchart", "answer": Flowcharts } | { "op": "run", "answer": RunResult } | { "op": "trace", "answer": TraceResult } | { "op": "step", "answer": StepResult } | { "op": "check", "answer": Array<CaseCard> } | { "op": "grade", "answer": Array<CaseCard> } | { "op": "hints", "answer": Array<HintCard> } | { "op": "share", "answer": string } | { "op": "open", "answer": Link } | { "op": "decode", "answer": string };

export type AnswerRow = { state: GradeState,
/**
 * Why it lacks the full grade, whatever was decided.
 */
reason: string, isMissing: boolean,
/**
 * The same for answers with one doubt, or one mistake.
 */
kinship: number | null, };

export type AssignmentDraft = {
/**
 * Empty if it is to be named after its title.
 */
folder: string, title: string,
/**
 * If not, it has one question, whose files are in its own folder.
 */
isListed: boolean, questions: Array<QuestionDraft>, otherFiles: { [key in string]: string }, };

export type BuiltinEntry = { name: string,
/**
 * A model call.
 */
form: string, summary: string, };

/**
 * The result of one case.
 */
export type CaseCard = { name: string, verdict: VerdictWord, report: string, hint: string | null,
/**
 * What its run was given. Nothing for a rule of the exercise, which has no run.
 */
script: PageScript | null,
/**
 * For a pasted example that passed, the lines that it never ran and so says nothing about.
 */
untestedLines: Array<number>, };

export type CaseFile = { name: string, text: string, };

/**
 * Which cells of large vectors to show.
 */
export type CellWindows = {
/**
 * A row and a column that should be in view, by the variable's name.
 */
corners: { [key in string]: [number, number] },
/**
 * A cell that has just changed is shown instead.
 */
followsChanges: boolean, };

export type ClassOverview = { topGrade: number, warnings: Array<string>, questions: Array<QuestionHeading>, students: Array<StudentRow>, unused: Array<UnusedDecision>, };

export type CodeListing = { text: string, firstLine: number,
/**
 * The numbers of the lines to look at.
 */
marked: Array<number>, };

/**
 * Two answers that are more alike than the class explains.
 */
export type CopyCard = { students: [number, number], question: number,
/**
 * From 0 to 1.
 */
similarity: number, evidence: Array<string>, listings: [CodeListing, CodeListing], };

/**
 * One row of the file of decisions.
 */
export type DecisionEntry = { owner: DecisionOwner,
/**
 * Nothing for the whole grade.
 */
question: number | null,
/**
 * Nothing if it is only a comment.
 */
grade: number | null, comment: string,
/**
 * Of the answer when it was decided.
 */
fingerprint: string,
/**
 * The version that was picked, or the reading as it was corrected.
 */
text: string, };

export type DecisionOwner = { student: string, moodleId: number | null, };

export type DeskAnswer = { "op": "add_file", "answer": null } | { "op": "examples", "answer": Array<AssignmentDraft> } | { "op": "open", "answer": AssignmentDraft } | { "op": "save", "answer": null } | { "op": "inspect", "answer": SolutionFacts | null } | { "op": "preview", "answer": Preview } | { "op": "link", "answer": ExerciseLink } | { "op": "try", "answer": VersionCard } | { "op": "record", "answer": string } | { "op": "screen", "answer": string } | { "op": "load", "answer": null } | { "op": "enrolled", "answer": Array<string> } | { "op": "identify", "answer": DroppedFile } | { "op": "gather", "answer": number } | { "op": "submission", "answer": null } | { "op": "grade", "answer": boolean } | { "op": "read_files", "answer": Array<FileText> } | { "op": "enter", "answer": null } | { "op": "decide", "answer": ClassOverview } | { "op": "examine", "answer": Array<VersionCard> } | { "op": "original", "answer": string | null } | { "op": "copies", "answer": Array<CopyCard> } | { "op": "feedback", "answer": Array<FeedbackSheet> } | { "op": "output", "answer": Array<string> } | { "op": "read_decisions", "answer": Array<DecisionEntry> } | { "op": "write_decisions", "answer": null };

export type DeskReply = DeskAnswer | { message: string, };

/**
 * What the page asks. Each `op` is answered by the `DeskAnswer` with the same one.
 */
export type DeskRequest = { "op": "add_file", path: string, } | { "op": "examples" } | { "op": "open" } | { "op": "save", draft: AssignmentDraft, } | { "op": "inspect", document: Document, } | { "op": "preview", draft: AssignmentDraft, question: number, count: number | null, } | { "op": "link", draft: AssignmentDraft, question: number, } | { "op": "try", draft: AssignmentDraft, question: number, text: string, } | { "op": "record", document: Document, script: PageScript, } | { "op": "screen", document: Document, script: PageScript, } | { "op": "load", draft: AssignmentDraft, } | { "op": "enrolled" } | { "op": "identify" } | { "op": "gather", sources: Array<string>, } | { "op": "submission", student: number, } | { "op": "grade", task: GradingTask, } | { "op": "read_files" } | { "op": "enter", student: number, } | { "op": "decide", decisions: Array<DecisionEntry>, } | { "op": "examine", student: number, question: number, } | { "op": "original", student: number, file: number, } | { "op": "copies" } | { "op": "feedback" } | { "op": "output", output: OutputFile, } | { "op": "read_decisions", name: string, enrolled: Array<string>, } | { "op": "write_decisions", decisions: Array<DecisionEntry>, };

/**
 * A program as it stands in the editor.
 */
export type Document = { name: string, text: string, flags: Flags,
/**
 * An exercise's main block.
 */
main: string | null,
/**
 * The subprograms that an exercise provides.
 */
provided: string | null, };

export type DroppedFile = { "kind": "worksheet", problem: string | null, } | { "kind": "decisions" } | { "kind": "other" };

export type ExampleEntry = { name: string, summary: string, text: string, };

export type ExerciseLink = { fragment: string,
/**
 * What the teacher should know before sending it.
 */
warnings: Array<string>, };

/**
 * What one student may read.
 */
export type FeedbackSheet = { comment: string,
/**
 * For each question, the text that was graded.
 */
answers: Array<CodeListing | null>, };

/**
 * One of a student's files, as it was read.
 */
export type FileText = { text: string,
/**
 * Why it has none.
 */
problem: string | null, };

/**
 * How far the first of a problem's fixes can be trusted.
 */
export type FixChoice = "certain" | "likeliest" | "open";

/**
 * How programs are compiled and run.
 */
export type Flags = { strict: boolean, values_on_line: boolean, break_lines: boolean, max_steps: number | null, };

export type Flowcharts = { svg: string,
/**
 * Every routine's name, drawn or not.
 */
modules: Array<string>, };

/**
 * A grade is open if its verdict is `conferir`.
 */
export type GradeCard = { lowest: number, highest: number, verdict: VerdictWord, text: string, };

/**
 * A grade that can be decided.
 */
export type GradeState = { grade: GradeCard,
/**
 * What it would be without its own decision.
 */
automatic: GradeCard,
/**
 * Its index in the request.
 */
decision: number | null, fingerprint: string, };

export type GradingTask = "verdicts" | "give_up" | "repairs";

/**
 * From, to and class. It is an array, as one is sent for every token on every keystroke.
 */
export type Highlight = [number, number, TokenClass];

/**
 * One of a series, each of which says more than the last.
 */
export type HintCard = { text: string, details: Array<string>, line: number | null,
/**
 * The whole program, in the hint that shows the edits.
 */
repaired: string | null, };

/**
 * What a program is checked against.
 */
export type HintGoal = { "kind": "sample", transcript: string, mode: string, words: Array<string>, } | { "kind": "exercise", exercise: SharedExercise, };

export type Lesson = { code: string, title: string,
/**
 * Markdown: prose, and examples in fences.
 */
body: string, };

/**
 * What never changes while the page is open.
 */
export type Library = { keywords: Array<string>, builtins: Array<BuiltinEntry>, examples: Array<ExampleEntry>, lessons: Array<Lesson>, };

/**
 * How a line moves the indentation.
 */
export type LineShape = {
/**
 * It is never indented.
 */
top: boolean,
/**
 * It goes one level out.
 */
closes: boolean,
/**
 * The next line goes one level in.
 */
opens: boolean, };

/**
 * What a link opens. These types are a stored format: links that were sent must keep opening.
 *
 * A field that was added later is left out when it says nothing, so an old link reads back as it was.
 */
export type Link = { "kind": "program", name: string, text: string, options?: RunOptions, } | { "kind": "exercise" } & SharedExercise;

export type OutputFile = "worksheet" | "overwritten_worksheet" | "spreadsheet" | "report" | "json";

/**
 * All that a run has been given so far.
 */
export type PageScript = { input: Array<string>, seed: number,
/**
 * Used in turn before the seed is.
 */
draws: Array<number>, };

/**
 * What `gerar` says of one question.
 */
export type Preview = { generated: Array<CaseFile>,
/**
 * Only in `valores`.
 */
results: Array<string>, asides: Array<string>, unreached: Array<string>, planted: number, survivors: Array<string>, warnings: Array<string>,
/**
 * Why grading would be refused, even with those cases.
 */
refusal: string | null, };

/**
 * A diagnostic, in the parts that the page lays out.
 */
export type ProblemCard = { code: string, isError: boolean, message: string, label: string, help: string, notes: Array<string>,
/**
 * Nothing if it is about the whole file, or about an exercise's main block.
 */
line: number | null, range: TextRange,
/**
 * Each is a whole way to mend the problem.
 */
fixes: Array<Array<TextEdit>>, confidence: FixChoice, };

/**
 * A text that is empty has no file.
 */
export type QuestionDraft = { folder: string, worth: number, statement: string, solution: string, main: string, provided: string, settings: { [key in string]: Setting },
/**
 * As it was opened. It is kept, comments and all, until a setting changes.
 */
settingsFile: string | null, cases: Array<CaseFile>, otherFiles: { [key in string]: string }, };

export type QuestionHeading = { caption: string, worth: number, };

export type RepairCard = { summary: string, original: string, repaired: string, };

/**
 * What comes back for a request.
 */
export type Reply = Answer | { problems: Array<ProblemCard>, } | { message: string, };

/**
 * What the page asks. Each `op` is answered by the `Answer` with the same one.
 */
export type Request = { "op": "library" } | { "op": "highlight", text: string, } | { "op": "shape", line: string, } | { "op": "mend", text: string, } | { "op": "analyse", document: Document, } | { "op": "format", document: Document, } | { "op": "flowchart", document: Document, module: number | null, } | { "op": "run", document: Document, script: PageScript, skip: number | null, } | { "op": "trace", document: Document, script: PageScript, rows: number, } | { "op": "step", document: Document, script: PageScript, target: StepTarget, windows: CellWindows, } | { "op": "check", document: Document, transcript: string, mode: string, words: Array<string>, } | { "op": "grade", document: Document, exercise: SharedExercise, } | { "op": "hints", document: Document, goal: HintGoal, } | { "op": "overflow", document: Document,
/**
 * What `deep_call` gave in the worker.
 */
call: number | null, } | { "op": "share", link: Link, } | { "op": "open", fragment: string, };

/**
 * A run that is not approved.
 */
export type RunCard = { case: string, verdict: VerdictWord, reason: string, details: Array<string>, script: PageScript, expected: string, };

/**
 * How a run ended.
 */
export type RunEnd = {
/**
 * It needs another line of input.
 */
isWaiting: boolean,
/**
 * Why it may be waiting, if the student seems to have answered already.
 */
hint: string | null,
/**
 * Slips that the run showed, then its error. If it waits, that is what to say should it be stopped.
 */
problems: Array<ProblemCard>, };

/**
 * What a student has chosen for a program's runs.
 */
export type RunOptions = { flags: Flags,
/**
 * As they were typed.
 */
draws: string, seed: string, };

export type RunResult = {
/**
 * What was not yet delivered.
 */
output: string,
/**
 * How much the run has shown in all, in the library's own units.
 */
shown: number, ending: RunEnd, };

/**
 * The value of one key of `exercicio.toml`.
 */
export type Setting = boolean | number | string | Array<string> | { [key in string]: Setting };

export type SharedCase = { name: string,
/**
 * With `input`, this is a judge's `.out`.
 */
transcript: string, input: string | null,
/**
 * A transcript with no draws then means that there are none.
 */
knows_draws: boolean, needed_draws: number, has_decimal_commas?: boolean, hint: string | null,
/**
 * In `valores`, with a solution.
 */
model?: SharedModel, };

/**
 * What a student may see of an exercise. There is no place here for a solution.
 */
export type SharedExercise = { title: string,
/**
 * In Markdown.
 */
statement: string,
/**
 * As `comparacao` names it.
 */
mode: string, words: Array<string>, lines: Array<string>, tolerance: number,
/**
 * `ignorar`.
 */
ignored?: Array<string>,
/**
 * `ordem = "livre"`.
 */
any_order?: boolean,
/**
 * `exige` and `proibe`.
 */
required?: Array<string>, forbidden?: Array<string>,
/**
 * `mostrar_conserto`.
 */
shows_repair?: boolean, flags: Flags,
/**
 * The teacher's main block, when students write only subprograms.
 */
main: string | null,
/**
 * The subprograms that answers may assume.
 */
provided?: string, cases: Array<SharedCase>,
/**
 * How many more cases there are.
 */
hidden_cases: number, };

/**
 * Offsets are in bytes of `text`.
 */
export type SharedModel = { text: string,
/**
 * Where each line of the case is typed.
 */
reads: Array<number>,
/**
 * Each piece's start, end, slot and flags.
 */
pieces: Array<[number, number, number, number]>,
/**
 * Each result's start and end.
 */
results: Array<[number, number]>,
/**
 * Likewise for those that are doubtful.
 */
doubtful: Array<[number, number]>,
/**
 * An index of `ROUNDINGS`.
 */
rounding: number, };

export type ShownCall = { name: string,
/**
 * Where it was called. Nothing for the main block, or if that line is not in the editor.
 */
line: number | null, };

export type ShownCell = { text: string,
/**
 * Since the same call's previous step.
 */
isChanged: boolean, };

/**
 * One page of a vector, which is one row, or of a matrix. Each pair is rows, then columns.
 */
export type ShownGrid = { isMatrix: boolean, size: [number, number], page: [number, number],
/**
 * The position of the page's first cell.
 */
corner: [number, number], rows: Array<Array<ShownCell>>, };

export type ShownValue = ShownCell | ShownGrid;

export type ShownVariable = { name: string, isPublic: boolean, value: ShownValue, };

/**
 * What can be told of a solution without running it.
 */
export type SolutionFacts = {
/**
 * In the order of the text.
 */
reads: Array<VariableRead>,
/**
 * Suggested `palavras`.
 */
words: Array<string>,
/**
 * It has only subprograms, and nothing calls them.
 */
needsMainBlock: boolean, };

/**
 * What happens at a step's line.
 */
export type StepEvent = { "kind": "starts" } | { "kind": "runs" } | { "kind": "passes" } | { "kind": "enters", name: string, } | { "kind": "leaves", name: string, result: string | null, };

export type StepResult = { step: number, position: number,
/**
 * Nothing past the last line, or inside an exercise's own files.
 */
line: number | null, view: StepView, output: string,
/**
 * Nothing while there are further steps.
 */
ending: RunEnd | null, };

/**
 * The moment to show. A step is a line that is about to run, a call or a return. A position is a
 * step, or a line such as `senão` that only a breakpoint stops at. Both count from 1.
 */
export type StepTarget = { "kind": "at", step: number, } | { "kind": "again", position: number, } | { "kind": "after", position: number, lines: Array<number>, } | { "kind": "before", position: number, lines: Array<number>, };

/**
 * What can be seen at one step.
 */
export type StepView = { event: StepEvent, variables: Array<ShownVariable>,
/**
 * The innermost routines under way.
 */
calls: Array<ShownCall>,
/**
 * How many are under way in all.
 */
depth: number, };

export type StudentRow = {
/**
 * No other student has it.
 */
name: string, owner: DecisionOwner, files: Array<string>, total: GradeState, answers: Array<AnswerRow>, };

export type Table = {
/**
 * The line, the statement, each variable, then input and output if there was any.
 */
heading: Array<string>, rows: Array<Array<string>>,
/**
 * The run went on past the last row.
 */
is_cut: boolean,
/**
 * Why it stops short of the program's end, if it does. It goes wherever the table does.
 */
caveat: string | null, };

export type TextEdit = { range: TextRange, insert: string, };

/**
 * From and to, in UTF-16 units as JavaScript counts them.
 */
export type TextRange = [number, number];

export type TokenClass = "keyword" | "comment" | "text" | "number" | "call" | "name";

export type TraceResult = { table: Table, markdown: string, output: string, ending: RunEnd, };

/**
 * A decision that fits no answer of this class.
 */
export type UnusedDecision = {
/**
 * Its index in the request.
 */
decision: number, why: string, };

export type VariableRead = {
/**
 * In `[entradas]`.
 */
key: string, name: string,
/**
 * As it follows "na".
 */
line: string, };

export type VerdictWord = "aprovado" | "conferir" | "reprovado";

/**
 * One text that may be an answer, and how it does.
 */
export type VersionCard = { listing: CodeListing,
/**
 * Its path, as in the student's `files`.
 */
file: string, place: string, notes: Array<string>, grade: GradeCard, reason: string,
/**
 * How many cases it passes, and what its repair earns.
 */
sums: Array<string>,
/**
 * Of an error that keeps it from running.
 */
error: Array<string>, runs: Array<RunCard>, repair: RepairCard | null, };
