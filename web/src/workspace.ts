// Which program is open, kept the same in the editor, in its draft and in every other tab that has it.
import { closeDialogs, element } from "./dom";
import { type Draft, Drafts } from "./drafts";
import { Editor } from "./editor";
import { Givens } from "./givens";
import { DEFAULT_OPTIONS, chosenOptions, onOptionsChange, pastedSample, showOptions, showSample } from "./options";
import type { Bench } from "./panel";
import type { Document, Library, RunOptions, SharedExercise } from "./protocol";
import { canonical } from "./reissue";

export class Workspace implements Bench {
  readonly editor: Editor;
  readonly drafts = new Drafts();
  readonly givens = new Givens(chosenOptions);
  readonly listeners: ((isOpening: boolean) => void)[] = [];
  private readonly nameField = element<HTMLInputElement>("name");
  private current: Draft;

  constructor(readonly library: Library) {
    this.editor = new Editor(element("writing"), library, () => this.context(), () => this.edited());
    const [first] = library.examples;
    // Its id is fixed, so that two tabs that start on it have the same draft.
    this.current = this.drafts.last() ?? { id: "first", name: first?.name ?? "programa", text: first?.text ?? "", origin: "example", changed: 0 };
    this.nameField.oninput = (): void => this.save();
    onOptionsChange(() => {
      this.edited();
      this.editor.reanalyse();
    });
    // A tab that was asleep gets no storage events.
    for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(event, () => this.followOtherTabs());
    addEventListener("beforeunload", (event) => this.drafts.hasUnsaved && event.preventDefault());
  }

  get draft(): Readonly<Draft> {
    return this.current;
  }

  get exercise(): SharedExercise | undefined {
    return this.current.exercise;
  }

  /** An exercise chooses the language for its answers. */
  get options(): RunOptions {
    const chosen = chosenOptions();
    return { ...chosen, flags: this.exercise?.flags ?? chosen.flags };
  }

  get version(): string {
    return JSON.stringify([this.editor.text, this.options.flags]);
  }

  fileName(extension: string, suffix = ""): string {
    return `${this.current.name.trim() || "programa"}${suffix}.${extension}`;
  }

  open(draft: Draft): void {
    closeDialogs();
    this.show(draft);
    this.editor.load(draft.text);
    this.givens.forget();
    this.listeners.forEach((listener) => listener(true));
  }

  /** Whatever is opened gets a draft of its own, unless there is one just like it. */
  openAsNew(contents: Omit<Draft, "id" | "changed">): void {
    const essence = ({ name, text, options, exercise }: typeof contents): string => canonical([name.replace(/ \(\d+\)$/, ""), text, options ?? DEFAULT_OPTIONS, exercise]);
    this.open(this.drafts.all().find((draft) => essence(draft) === essence(contents)) ?? this.drafts.create(contents));
    this.save();
  }

  /** The student's own programs keep the language that they had chosen. */
  openOwn(name: string, text: string, origin: "new" | "file"): void {
    this.openAsNew({ name, text, origin, options: { ...DEFAULT_OPTIONS, flags: this.exercise ? DEFAULT_OPTIONS.flags : this.options.flags } });
  }

  followOtherTabs(): void {
    const latest = this.drafts.latest(this.current.id);
    if (!latest || canonical(latest) === canonical(this.current)) return;
    if (canonical(latest.exercise) !== canonical(this.exercise)) return this.open(latest);
    this.show(latest);
    this.editor.follow(latest.text);
    this.editor.reanalyse();
    this.listeners.forEach((listener) => listener(false));
  }

  private show(draft: Draft): void {
    this.current = draft;
    this.drafts.opened(draft);
    this.nameField.value = draft.name;
    element<HTMLFieldSetElement>("dialect").disabled = draft.exercise !== undefined;
    const options = draft.options ?? DEFAULT_OPTIONS;
    showOptions({ ...options, flags: draft.exercise?.flags ?? options.flags });
    showSample(draft.sample);
  }

  private context(): Omit<Document, "text"> {
    return { name: this.fileName("peteqs"), flags: this.options.flags, main: this.exercise?.main ?? null, provided: this.exercise?.provided ?? null };
  }

  private edited(): void {
    this.save();
    this.listeners.forEach((listener) => listener(false));
  }

  private save(): void {
    const { id } = this.current;
    this.drafts.save(Object.assign(this.current, { name: this.nameField.value, text: this.editor.text, options: chosenOptions(), sample: pastedSample() }));
    element("storage-warning").hidden = !this.drafts.hasUnsaved;
    if (this.current.id === id) return;
    this.nameField.value = this.current.name;
    this.editor.notice.show(`Outra aba mudou este programa ao mesmo tempo. O que está aqui ficou numa cópia, "${this.current.name}". A outra versão está em Abrir.`, []);
  }
}
