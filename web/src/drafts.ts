// Drafts in the browser's storage, one key each, so that no write can damage another draft.
import type { Sample } from "./options";
import type { RunOptions, SharedExercise } from "./protocol";
import { attempt } from "./storage";

const PREFIX = "peteqs.draft.";
const LAST_OPEN = "peteqs.last";
/** Fields that were added later are optional, so every draft is still of this format. */
const FORMAT = 1;

export type Origin = "new" | "example" | "file" | "link" | "exercise" | "conflict";

export interface Draft {
  id: string;
  name: string;
  text: string;
  changed: number;
  exercise?: SharedExercise;
  origin?: Origin;
  options?: RunOptions;
  sample?: Sample;
}

const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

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
    const drafts = [...new Set([...ids, ...this.unsaved.keys()])].flatMap((id) => this.latest(id) ?? []);
    return drafts.sort((a, b) => b.changed - a.changed);
  }

  /** The draft as it is now, which another tab may have changed. */
  latest(id: string): Draft | undefined {
    return this.unsaved.get(id) ?? stored(id);
  }

  /** The one that this tab had open, or else the latest. */
  last(): Draft | undefined {
    const all = this.all();
    return all.find(({ id }) => id === attempt(() => sessionStorage.getItem(LAST_OPEN))) ?? all[0];
  }

  /** Its name is one that no other draft has. */
  create(contents: Omit<Draft, "id" | "changed">): Draft {
    return { ...contents, name: this.freeName(contents.name), id: newId(), changed: Date.now() };
  }

  opened(draft: Draft): void {
    if (!this.unsaved.has(draft.id)) this.known.set(draft.id, draft.text);
    attempt(() => sessionStorage.setItem(LAST_OPEN, draft.id));
  }

  /** If another tab has just changed this draft too, this one becomes a copy, and both are kept. */
  save(draft: Draft): void {
    this.unsaved.delete(draft.id);
    const theirs = stored(draft.id)?.text;
    if (theirs !== undefined && theirs !== this.known.get(draft.id) && theirs !== draft.text) {
      Object.assign(draft, this.create({ ...draft, name: `${draft.name} (cópia)`, origin: "conflict" }));
    }
    draft.changed = Date.now();
    if (this.write(draft)) this.opened(draft);
  }

  /** Stores a draft as it is, and tells whether storage took it. */
  write(draft: Draft): boolean {
    try {
      localStorage.setItem(PREFIX + draft.id, JSON.stringify({ format: FORMAT, ...draft, id: undefined }));
      return true;
    } catch {
      this.unsaved.set(draft.id, draft);
      return false;
    }
  }

  remove(draft: Draft): void {
    this.unsaved.delete(draft.id);
    attempt(() => localStorage.removeItem(PREFIX + draft.id));
  }

  private freeName(wanted: string): string {
    const taken = new Set(this.all().map(({ name }) => name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
    return name;
  }
}
