// The requests that the library answers. `src/editor` has the same types in Rust.

export interface Flags {
  strict: boolean;
  values_on_line: boolean;
  break_lines: boolean;
  max_steps?: number | null;
}

export interface Document {
  name: string;
  text: string;
  flags: Flags;
  main: string | null;
}

export interface Script {
  input: string[];
  seed: number;
  draws: number[];
}

export type Range = [from: number, to: number];

export interface Problem {
  code: string;
  isError: boolean;
  message: string;
  label: string;
  help: string;
  notes: string[];
  line: number | null;
  range: Range;
  fix: { range: Range; insert: string }[];
}

export interface Ending {
  isWaiting: boolean;
  error: Problem | null;
}

export interface Exercise {
  title: string;
  statement: string;
  flags: Flags;
  main: string | null;
  cases: { name: string; transcript: string; input: string | null }[];
  hidden_cases: number;
}

export type Link = { kind: "program"; name: string; text: string } | ({ kind: "exercise" } & Exercise);

export type Shown = string | { cells: Shown[]; length: number };

export interface Variable {
  name: string;
  isPublic: boolean;
  value: Shown;
}

export type Target = { kind: "at"; step: number } | { kind: "after" | "before"; step: number; lines: number[] };

export interface Moment {
  step: number;
  line: number | null;
  variables: Variable[];
  before?: Variable[];
  calls: { name: string; line: number | null }[];
  depth?: number;
  output: string;
  ending: Ending | null;
}

export interface CaseResult {
  name: string;
  verdict: "aprovado" | "reprovado" | "conferir";
  report: string;
  hint: string | null;
}

export interface Library {
  keywords: string[];
  builtins: { name: string; form: string; summary: string }[];
  examples: { name: string; summary: string; text: string }[];
  lessons: { code: string; title: string; body: string }[];
}

export interface Table {
  heading: string[];
  rows: string[][];
  is_cut: boolean;
}

/** Each operation's arguments and answer. */
export interface Operations {
  library: [object, Library];
  highlight: [{ text: string }, [...Range, kind: string][]];
  shape: [{ line: string }, { top: boolean; closes: boolean; opens: boolean }];
  analyse: [{ document: Document }, Problem[]];
  format: [{ document: Document }, string];
  flowchart: [{ document: Document; module: number | null }, { svg: string; modules: string[] }];
  run: [{ document: Document; script: Script; skip: number; stop_at?: number }, { output: string; shown: number; ending: Ending }];
  trace: [{ document: Document; script: Script; rows: number }, { table: Table; markdown: string; output: string; ending: Ending }];
  step: [{ document: Document; script: Script; target: Target }, Moment];
  check: [{ document: Document; transcript: string; mode: string; words: string[] }, CaseResult[]];
  grade: [{ document: Document; exercise: Exercise }, CaseResult[]];
  overflow: [{ document: Document }, never];
  share: [{ link: Link }, string];
  open: [{ fragment: string }, Link];
}

export type Operation = keyof Operations;
export type Arguments<O extends Operation> = Operations[O][0];
export type Answer<O extends Operation> = Operations[O][1];

export interface Reply<T> {
  answer?: T;
  message?: string;
  problems?: Problem[];
}

export interface Progress {
  output: string;
  polls: number;
}

export type FromWorker = { progress: Progress } | { reply: string } | { crash: "stack" | "other" };

/** The console keeps this many characters. */
export const OUTPUT_KEPT = 40_000;
