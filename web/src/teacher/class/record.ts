// A class as the page keeps it. Its files and its grades are stored apart.
import type { DecisionEntry, DecisionOwner } from "../../protocol";
import type { Assignment } from "../assignment";
import type { Bytes } from "../desk";
import { FORMAT, type Stored, newId } from "../store";

/** It has its question's id, or nothing if it is about the whole grade. */
export type Decision = Omit<DecisionEntry, "question"> & { question: string | null };

/** What the teacher has typed about one answer, and not yet decided. */
export interface Unsent {
  grade: string;
  comment: string;
  text: string;
  /** Of the answer at the time. */
  fingerprint: string;
}

/** One act of the teacher's, which can be undone as a whole. */
export interface Change {
  /** As it follows "Desfazer". */
  label: string;
  removed: Decision[];
  added: Decision[];
}

export interface ClassRecord extends Stored {
  assignment: string;
  name: string;
  /** The last to be opened is the one that its assignment shows. */
  opened: number;
  /** Changes whenever its files do. Empty while it has none. */
  filesVersion: string;
  worksheet?: { name: string; bytes: Bytes };
  decisions: Decision[];
  history: Change[];
  /** By `keyOf`. */
  unsent: Partial<Record<string, Unsent>>;
}

export function newClass(assignment: Assignment, name: string): ClassRecord {
  return { format: FORMAT, id: newId(), revision: 0, assignment: assignment.id, name, opened: Date.now(), filesVersion: "", decisions: [], history: [], unsent: {} };
}

/** There is at most one decision with each. */
export const keyOf = ({ owner, question }: { owner: DecisionOwner; question: string | null }): string => JSON.stringify([owner.student, owner.moodleId, question]);

/** `questions` are their ids, in order. One that is gone gets an index that none has. */
export function toEntry(decision: Decision, questions: string[]): DecisionEntry {
  const at = questions.indexOf(decision.question ?? "");
  return { ...decision, question: decision.question === null ? null : at < 0 ? questions.length : at };
}

export function fromEntry(entry: DecisionEntry, questions: string[]): Decision {
  return { ...entry, question: entry.question === null ? null : (questions[entry.question] ?? "") };
}
