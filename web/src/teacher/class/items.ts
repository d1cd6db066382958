// One student's answer to one question, as the views pick and describe it.
import { count } from "../../dom";
import type { AnswerRow, ClassOverview, GradeState, QuestionHeading, StudentRow } from "../../protocol";
import type { Classroom } from "./classroom";
import type { Decision } from "./record";

export interface Position {
  student: number;
  question: number;
}

export interface Item extends Position {
  row: StudentRow;
  answer: AnswerRow;
  heading: QuestionHeading;
  decision?: Decision;
  /** No grade can go to the student until the teacher decides this. */
  isOpen: boolean;
  /** The answer is not the one that was decided on. */
  isOutdated: boolean;
  /** The teacher has given its student a whole grade, over those of the questions. */
  isOverruled: boolean;
}

export const isSame = (a: Position, b?: Position): boolean => a.student === b?.student && a.question === b.question;
export const needsAttention = ({ isOpen, isOutdated }: Item): boolean => isOpen || isOutdated;
export const hasGrade = (decision?: Decision): boolean => typeof decision?.grade === "number";
export const isOutdated = (decision: Decision | undefined, { fingerprint }: GradeState): boolean => Boolean(decision?.fingerprint) && decision?.fingerprint !== fingerprint;

/** The command's `reprovado` would read as a failed course. */
export function totalsOf({ students }: ClassOverview): string {
  const counted = (verdict: string): number => students.filter(({ total }) => total.grade.verdict === verdict).length;
  return `${count(students.length, "entrega", "entregas")}: ${counted("aprovado")} com a nota máxima, ${counted("reprovado")} abaixo dela e ${counted("conferir")} em aberto.`;
}

/** By question, and then in the class's order. */
export function itemsOf(classroom: Classroom, { questions, students }: ClassOverview): Item[] {
  return questions.flatMap((heading, question) =>
    students.flatMap((row, student): Item[] => {
      const answer = row.answers[question];
      if (!answer) return [];
      const decision = classroom.decisionOf(answer.state);
      const isOverruled = hasGrade(classroom.decisionOf(row.total));
      const isOpen = answer.state.grade.verdict === "conferir" && !isOverruled;
      return [{ student, question, row, answer, heading, decision, isOpen, isOutdated: isOutdated(decision, answer.state) && !isOverruled, isOverruled }];
    }),
  );
}

/** The other answers with the same doubt or mistake, which have no grade from the teacher yet. */
export function kinOf(item: Item, items: Item[]): Item[] {
  const { kinship } = item.answer;
  const isKin = (other: Item): boolean => other.question === item.question && other.answer.kinship === kinship && !hasGrade(other.decision) && !other.isOverruled;
  return kinship === null ? [] : items.filter((other) => other !== item && isKin(other));
}

/** Those with one doubt or mistake, the largest group of each question first. */
export function inGroups(items: Item[]): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = `${item.question} ${item.answer.kinship}`;
    groups.set(key, groups.get(key) ?? []).get(key)?.push(item);
  }
  return [...groups.values()].sort((a, b) => (a[0]?.question ?? 0) - (b[0]?.question ?? 0) || b.length - a.length);
}
