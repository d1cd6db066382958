// An assignment as the page keeps it: the library's draft, and what the page notes about each question.
import { Refusal } from "../engine";
import type { AssignmentDraft, CaseFile, Document, Preview, QuestionDraft, Setting } from "../protocol";
import { canonical } from "../reissue";
import { withDesk } from "./desk";
import { FORMAT, type Stored, newId, store } from "./store";
import { inPlainWords } from "./wording";

export const MOST_QUESTIONS = 30;
/** No generated case depends on these. */
const ABOUT_GRADES = ["formato", "titulo", "gabarito", "principal", "fornecido", "nota_maxima", "desconto_por_conserto", "mostrar_conserto", "arquivo", "casos"];

export type Table = Partial<Record<string, Setting>>;

export interface Question extends QuestionDraft {
  /** Decisions know it by this, so they follow it when the questions are renumbered. */
  id: string;
  /** The `basisOf` it when its generated cases were made. */
  generatedFor?: string;
  /** How many to generate, if not as many as it takes. */
  caseCount?: number;
  /** The options of generated cases that are gone, by `scriptOf`. The next change may bring one back. */
  strayOptions?: Table;
  /** The answer that the teacher is trying. */
  trial?: string;
}

export interface Assignment extends Stored, AssignmentDraft {
  questions: Question[];
  changed: number;
}

export const titleOf = ({ title }: AssignmentDraft): string => title.trim() || "Trabalho sem título";
export const isGenerated = ({ name }: CaseFile): boolean => /^gerado-\d{2,3}\.txt$/.test(name);
export const caseName = ({ name }: CaseFile): string => name.replace(/\.[^.]*$/, "");
export const kindOf = ({ settings }: QuestionDraft): string => String(settings.tipo ?? "programa").toLowerCase();

/** The table under this key, which is made if there is none. */
export function section(table: Table, key: string): Table {
  const inner = table[key];
  return typeof inner === "object" && !Array.isArray(inner) ? inner : (table[key] = {});
}

export function setOrRemove(table: Table, key: string, value: Setting | undefined): void {
  if (value === undefined) Reflect.deleteProperty(table, key);
  else table[key] = value;
}

export function newQuestion(folder: string, worth: number): Question {
  const settings = { comparacao: "valores", desconto_por_conserto: 1 };
  return { id: newId(), folder, worth, statement: "", solution: "", main: "", provided: "", settings, settingsFile: null, cases: [], otherFiles: {} };
}

export function newAssignment(draft?: AssignmentDraft): Assignment {
  const questions = draft?.questions.map((question): Question => ({ ...question, id: newId() })) ?? [newQuestion("q1", 10)];
  return { folder: "", title: "", isListed: false, otherFiles: {}, ...draft, questions, format: FORMAT, id: newId(), revision: 0, changed: Date.now() };
}

/** A file's cases stay as they came until its solution or its inputs are changed, so it grades as it does in the command. */
export function openedAssignment(draft: AssignmentDraft): Assignment {
  const assignment = newAssignment(draft);
  for (const question of assignment.questions.filter(({ cases }) => cases.length)) question.generatedFor = basisOf(question);
  return assignment;
}

export function saveAssignment(assignment: Assignment): void {
  assignment.changed = Date.now();
  store.save("assignments", assignment);
}

/** A copy with only what goes into its files. */
export function draftOf({ folder, title, isListed, otherFiles, questions }: Assignment): AssignmentDraft {
  const own = { id: undefined, generatedFor: undefined, caseCount: undefined, trial: undefined, strayOptions: undefined };
  const withoutEmptyTables = (key: string, value: unknown): unknown => (["entradas", "casos"].includes(key) && canonical(value) === "{}" ? undefined : value);
  return JSON.parse(JSON.stringify({ folder, title, isListed, otherFiles, questions: questions.map((question) => ({ ...question, ...own })) }, withoutEmptyTables)) as AssignmentDraft;
}

export function basisOf({ solution, main, provided, settings, cases, caseCount }: Question): string {
  const relevant = Object.entries(settings).filter(([key, value]) => !ABOUT_GRADES.includes(key) && canonical(value) !== "{}");
  return canonical([solution, main, provided, Object.fromEntries(relevant), cases.filter((own) => !isGenerated(own) && own.text.trim()).map(({ text }) => text), caseCount]);
}

/** What is typed and drawn, which tells a case whatever its number and its wording. */
const scriptOf = ({ text }: CaseFile): string => `#${text.match(/\{\{.*?\}\}/g)?.join("") ?? ""}`;

/** A weight, a hint or secrecy follows its case to its new number. */
export function adoptCases(question: Question, { generated }: Preview): void {
  const [sections, options] = [section(question.settings, "casos"), (question.strayOptions ??= {})];
  const move = (from: Table, key: string, to: Table, newKey: string): void => {
    if (from[key] !== undefined) to[newKey] = from[key];
    setOrRemove(from, key, undefined);
  };
  for (const old of question.cases.filter(isGenerated)) [caseName(old), old.name].forEach((key) => move(sections, key, options, scriptOf(old)));
  for (const file of generated) move(options, scriptOf(file), sections, caseName(file));
  question.cases = [...question.cases.filter((own) => !isGenerated(own)), ...generated];
  question.generatedFor = basisOf(question);
}

/** Generates the cases that are out of date. Fails, naming the question, if one can't be graded with. */
export async function bringCasesUpToDate(assignment: Assignment, questions = assignment.questions): Promise<void> {
  for (const question of questions) {
    const at = assignment.questions.indexOf(question);
    for (let basis = basisOf(question); basis !== question.generatedFor; basis = basisOf(question)) {
      const preview = await withDesk((desk) => desk.ask("preview", { draft: draftOf(assignment), question: at, count: question.caseCount ?? null })).catch((error: unknown) => {
        throw error instanceof Refusal ? new Refusal(`${captionOf(assignment, question)}. ${inPlainWords(error.message)}`) : error;
      });
      if (basis === basisOf(question)) adoptCases(question, preview);
      saveAssignment(assignment);
    }
  }
}

export function captionOf({ questions }: Assignment, question: Question): string {
  const number = /^q(\d+)$/.exec(question.folder)?.[1];
  return number ? `Questão ${number}` : question.folder || `Questão ${questions.indexOf(question) + 1}`;
}

/** With `renumber`, questions that were numbered in order still are afterwards. */
export function rearrange(assignment: Assignment, questions: Question[], numbers: "renumber" | "keep"): void {
  const wereInOrder = assignment.questions.every(({ folder }, at) => folder === `q${at + 1}`);
  if (wereInOrder && numbers === "renumber") questions.forEach((question, at) => (question.folder = `q${at + 1}`));
  assignment.questions = questions;
  assignment.isListed ||= questions.length > 1;
}

/** `text` as a program of this question. Only students are held to the strict language. */
export function documentOf({ settings, main, provided }: QuestionDraft, text: string, author: "teacher" | "student"): Document {
  const steps = settings.max_passos;
  const flags = {
    strict: author === "student" && settings.estrito === true,
    values_on_line: settings.valores_na_linha === true,
    break_lines: settings.quebrar_linhas === true,
    max_steps: typeof steps === "number" && Number.isSafeInteger(steps) && steps > 0 ? steps : null,
  };
  return { name: author === "teacher" ? "gabarito" : "resposta", text, flags, main: main.trim() ? main : null, provided: provided.trim() ? provided : null };
}
