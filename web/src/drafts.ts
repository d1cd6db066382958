// Drafts in the browser's storage, one key each, so that no write can damage another draft.
import type { SharedExercise } from "./protocol";

const PREFIX = "peteqs.draft.";
const LAST_OPEN = "peteqs.last";
const FORMAT = 1;

export interface Draft {
  id: string;
  name: string;
  text: string;
  changed: number;
  exercise?: SharedExercise;
}

const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** Browsers may refuse even to read storage. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function stored(id: string): Draft | undefined {
  return attempt(() => {
    const { format, ...draft } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as Draft & { format: number };
    return format === FORMAT && typeof draft.text === "string" && typeof draft.name === "string" ? { ...draft, id } : undefined;
  });
}

export class Drafts {
  /** Drafts that storage refused. They last as long as the page. */
  private readonly unsaved = new Map<string, Draft>();
  /** Each draft's text as this tab last read or wrote it. */
  private readonly known = new Map<string, string>();

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** The most recent first. */
  all(): Draft[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const drafts = [...new Set([...ids, ...this.unsaved.keys()])].flatMap((id) => this.unsaved.get(id) ?? stored(id) ?? []);
    return drafts.sort((a, b) => b.changed - a.changed);
  }

  /** The one that this tab had open, or else the latest. */
  last(): Draft | undefined {
    const all = this.all();
    return all.find(({ id }) => id === attempt(() => sessionStorage.getItem(LAST_OPEN))) ?? all[0];
  }

  create(name: string, text: string, exercise?: SharedExercise): Draft {
    return { id: newId(), name, text, exercise, changed: Date.now() };
  }

  opened(draft: Draft): void {
    if (!this.unsaved.has(draft.id)) this.known.set(draft.id, draft.text);
    attempt(() => sessionStorage.setItem(LAST_OPEN, draft.id));
  }

  /** If another tab has changed this draft meanwhile, both versions are kept. */
  save(draft: Draft): void {
    this.unsaved.delete(draft.id);
    const theirs = stored(draft.id)?.text;
    if (theirs !== undefined && theirs !== this.known.get(draft.id)) draft.id = newId();
    draft.changed = Date.now();
    try {
      localStorage.setItem(PREFIX + draft.id, JSON.stringify({ format: FORMAT, ...draft, id: undefined }));
      this.opened(draft);
    } catch {
      this.unsaved.set(draft.id, draft);
    }
  }

  remove(draft: Draft): void {
    this.unsaved.delete(draft.id);
    attempt(() => localStorage.removeItem(PREFIX + draft.id));
  }
}
