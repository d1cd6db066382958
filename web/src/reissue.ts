// Finding a student's answer again when a teacher mends an exercise and sends a new link. A link has no identity but what it holds.
import type { Draft } from "./drafts";
import type { SharedExercise } from "./protocol";

/** Two statements are one, mended, if they share this much of their words. */
const SHARED_WORDS = 0.75;

/** JSON with its keys sorted, as a stored draft may have them in another order than a link. */
export function canonical(value: unknown): string {
  const sorted = (value: object): object => Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)));
  return JSON.stringify(value, (_key, value: unknown) => (value instanceof Object && !Array.isArray(value) ? sorted(value) : value));
}

function areNear(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu))) as [Set<string>, Set<string>];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared > 0 && shared >= SHARED_WORDS * Math.max(first.size, second.size);
}

export interface Earlier {
  draft: Draft;
  /** A `reissued` exercise had one of its parts mended. A `similar` one may be another question, and a `doubtful` one likely is. */
  likeness: "same" | "reissued" | "similar" | "doubtful";
}

function likeness(old: SharedExercise, link: SharedExercise): Earlier["likeness"] | undefined {
  if (canonical(old) === canonical(link)) return "same";
  const runs = ({ cases }: SharedExercise): string => canonical(cases.map(({ input, transcript }) => [input, transcript]));
  // A statement's heading repeats the title.
  const [before = "", after = ""] = [old, link].map(({ statement }) => statement.replace(/^\s*#.*/, "").trim());
  const [hasTitle, hasStatement, hasCases] = [old.title === link.title, before !== "" && before === after, old.cases.length > 0 && runs(old) === runs(link)];
  if ([hasTitle, hasStatement, hasCases].filter(Boolean).length >= 2) return "reissued";
  if (hasTitle) return areNear(before, after) ? "similar" : "doubtful";
  return areNear(before, after) ? "doubtful" : undefined;
}

/** The draft that most likely holds the answer to this exercise. `drafts` has the most recent first. */
export function earlierAnswer(drafts: Draft[], link: SharedExercise): Earlier | undefined {
  const found = drafts.map((draft) => ({ draft, likeness: draft.exercise && likeness(draft.exercise, link) }));
  for (const wanted of ["same", "reissued", "similar", "doubtful"] as const) {
    const match = found.find(({ draft, likeness }) => likeness === wanted && (wanted === "same" || draft.text.trim()));
    if (match) return { draft: match.draft, likeness: wanted };
  }
  return undefined;
}
