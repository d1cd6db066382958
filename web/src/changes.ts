// Changes that the student didn't type: found as small as they can be, and drawn line by line.
import { diff } from "@codemirror/merge";
import { ChangeSet, type Text } from "@codemirror/state";
import { make } from "./dom";

const MOST_LINES_SHOWN = 40;
/** Past this many edits, a rougher difference is good enough. */
const SCAN_LIMIT = 2_000;

/** The edits that turn `before` into `after`, so that the cursor and the breakpoints stay where they are. */
export function changesBetween(before: string, after: string): ChangeSet {
  const edits = diff(before, after, { scanLimit: SCAN_LIMIT }).map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) }));
  return ChangeSet.of(edits, before.length);
}

/** A run of lines that changes. Each pair is the number of the first line, and of the one past the last. */
interface Passage {
  before: [number, number];
  after: [number, number];
}

function passages(old: Text, changes: ChangeSet, changed: Text): Passage[] {
  const found: Passage[] = [];
  changes.iterChangedRanges((fromA, toA, fromB, toB) => {
    const before: Passage["before"] = [old.lineAt(fromA).number, old.lineAt(toA).number + 1];
    const after: Passage["after"] = [changed.lineAt(fromB).number, changed.lineAt(toB).number + 1];
    const last = found.at(-1);
    if (last && before[0] < last.before[1]) [last.before[1], last.after[1]] = [before[1], after[1]];
    else found.push({ before, after });
  });
  // A line that is added leaves the one beside it as it was.
  for (const { before, after } of found) {
    const isSame = (a: number, b: number): boolean => before[0] < before[1] && after[0] < after[1] && old.line(a).text === changed.line(b).text;
    while (isSame(before[0], after[0])) [before[0], after[0]] = [before[0] + 1, after[0] + 1];
    while (isSame(before[1] - 1, after[1] - 1)) [before[1], after[1]] = [before[1] - 1, after[1] - 1];
  }
  return found;
}

const numbers = ([first, end]: [number, number]): number[] => Array.from({ length: end - first }, (_, at) => first + at);

/** The numbers of the lines that are new or different after `changes`. */
export function changedLines(old: Text, changes: ChangeSet): number[] {
  return passages(old, changes, changes.apply(old)).flatMap(({ after }) => numbers(after));
}

/** What goes and what comes. Lines that are only added are drawn between their neighbours. */
export function drawChanges(old: Text, changes: ChangeSet): HTMLElement {
  const changed = changes.apply(old);
  const rows = passages(old, changes, changed).flatMap(({ before, after }) => {
    const neighbour = (number: number): Row[] => (before[0] === before[1] && number >= 1 && number <= changed.lines ? [["span", changed, number]] : []);
    const going = numbers(before).map((number): Row => ["del", old, number]);
    const coming = numbers(after).map((number): Row => ["ins", changed, number]);
    return [...neighbour(after[0] - 1), ...going, ...coming, ...neighbour(after[1])];
  });
  const more = rows.length > MOST_LINES_SHOWN && make("span", {}, "…");
  return make("div", { className: "changes" }, ...rows.slice(0, MOST_LINES_SHOWN).map(drawRow), more);
}

type Row = ["del" | "ins" | "span", Text, number];

function drawRow([tag, text, number]: Row): HTMLElement {
  const sign = { del: "−", ins: "+", span: " " }[tag];
  return make(tag, {}, make("small", {}, `${number} ${sign} `), text.line(number).text);
}
