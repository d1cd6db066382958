// Generated from src/editor/protocol.rs by `cargo test`. Don't edit.

export type Answer = { "op": "library", "answer": Library } | { "op": "highlight", "answer": Array<Highlight> } | { "op": "shape", "answer": LineShape } | { "op": "analyse", "answer": Array<ProblemCard> } | { "op": "format", "answer": string } | { "op": "flowchart", "answer": Flowcharts } | { "op": "run", "answer": RunResult } | { "op": "trace", "answer": TraceResult } | { "op": "step", "answer": StepResult } | { "op": "check", "answer": Array<CaseCard> } | { "op": "grade", "answer": Array<CaseCard> } | { "op": "hints", "answer": Array<HintCard> } | { "op": "share", "answer": string } | { "op": "open", "answer": Link } | { "op": "decode", "answer": string };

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

export type ExampleEntry = { name: string, summary: string, text: string, };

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

/**
 * All that a run has been given so far.
 */
export type PageScript = { input: Array<string>, seed: number,
/**
 * Used in turn before the seed is.
 */
draws: Array<number>, };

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
 * What comes back for a request.
 */
export type Reply = Answer | { problems: Array<ProblemCard>, } | { message: string, };

/**
 * What the page asks. Each `op` is answered by the `Answer` with the same one.
 */
export type Request = { "op": "library" } | { "op": "highlight", text: string, } | { "op": "shape", line: string, } | { "op": "analyse", document: Document, } | { "op": "format", document: Document, } | { "op": "flowchart", document: Document, module: number | null, } | { "op": "run", document: Document, script: PageScript, skip: number | null, } | { "op": "trace", document: Document, script: PageScript, rows: number, } | { "op": "step", document: Document, script: PageScript, target: StepTarget, windows: CellWindows, } | { "op": "check", document: Document, transcript: string, mode: string, words: Array<string>, } | { "op": "grade", document: Document, exercise: SharedExercise, } | { "op": "hints", document: Document, goal: HintGoal, } | { "op": "overflow", document: Document,
/**
 * What `deep_call` gave in the worker.
 */
call: number | null, } | { "op": "share", link: Link, } | { "op": "open", fragment: string, };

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

export type VerdictWord = "aprovado" | "conferir" | "reprovado";
