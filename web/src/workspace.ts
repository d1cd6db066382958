// Which program is open, and the ways in which programs come and go: drafts, examples, files and links.
import { button, closeDialogs, download, element, fill, make, onClick, showDialog, toast } from "./dom";
import { type Draft, Drafts } from "./drafts";
import { Editor } from "./editor";
import { Refusal, askNow, decodeFile } from "./engine";
import type { Document, Flags, Library, SharedExercise } from "./protocol";

/** One byte more than the library accepts, so that it can tell a file that is too large. */
const BYTES_READ = 2 * 1024 * 1024 + 1;

const isChecked = (id: string): boolean => element<HTMLInputElement>(id).checked;

/** JSON with its keys sorted, as a stored draft may have them in another order than a link. */
function canonical(exercise: SharedExercise | undefined): string {
  const sorted = (value: object): object => Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)));
  return JSON.stringify(exercise, (_key, value: unknown) => (value instanceof Object && !Array.isArray(value) ? sorted(value) : value));
}

export class Workspace {
  readonly editor: Editor;
  private readonly drafts = new Drafts();
  private readonly nameField = element<HTMLInputElement>("name");
  private draft = this.drafts.create("programa", "");

  constructor(private readonly library: Library) {
    this.editor = new Editor(library, () => this.context());
    this.editor.listeners.push((isEdit) => isEdit && this.save());
    this.nameField.oninput = (): void => this.save();

    const picker = element<HTMLInputElement>("file");
    picker.onchange = (): void => void this.openFiles(picker);
    onClick("open-file", () => picker.click());
    onClick("new", () => this.openAsNew("programa", ""));
    onClick("programs", () => this.showPrograms());
    onClick("save-file", () => download(this.fileName("peteqs"), "application/octet-stream", this.editor.text));
    onClick("share", () => this.share());
    addEventListener("hashchange", () => this.openLink());
    addEventListener("beforeunload", (event) => this.drafts.hasUnsaved && event.preventDefault());
  }

  get exercise(): SharedExercise | undefined {
    return this.draft.exercise;
  }

  start(): void {
    const [first] = this.library.examples;
    this.open(this.drafts.last() ?? this.drafts.create(first?.name ?? "programa", first?.text ?? ""));
    this.openLink();
  }

  fileName(extension: string): string {
    return `${this.draft.name.trim() || "programa"}.${extension}`;
  }

  private context(): Omit<Document, "text"> {
    const chosen: Flags = { strict: isChecked("strict"), values_on_line: isChecked("values-on-line"), break_lines: isChecked("break-lines"), max_steps: null };
    return { name: this.fileName("peteqs"), flags: this.exercise?.flags ?? chosen, main: this.exercise?.main ?? null, provided: this.exercise?.provided ?? null };
  }

  private save(): void {
    this.drafts.save(Object.assign(this.draft, { name: this.nameField.value, text: this.editor.text }));
    element("storage-warning").hidden = !this.drafts.hasUnsaved;
  }

  private open(draft: Draft): void {
    closeDialogs();
    this.draft = draft;
    this.drafts.opened(draft);
    this.nameField.value = draft.name;
    element<HTMLFieldSetElement>("dialect").disabled = draft.exercise !== undefined;
    this.editor.load(draft.text);
  }

  /** Whatever is opened gets a draft of its own, unless there is one just like it. */
  private openAsNew(name: string, text: string, exercise?: SharedExercise): void {
    const isSame = (draft: Draft): boolean =>
      exercise ? canonical(draft.exercise) === canonical(exercise) : !draft.exercise && draft.name === name && draft.text === text;
    this.open(this.drafts.all().find(isSame) ?? this.drafts.create(name, text, exercise));
    this.save();
  }

  private async openFiles(picker: HTMLInputElement): Promise<void> {
    for (const file of picker.files ?? []) {
      try {
        const text = decodeFile(file.name, new Uint8Array(await file.slice(0, BYTES_READ).arrayBuffer()));
        this.openAsNew(file.name.replace(/(\.peteqs|\.txt)+$/i, ""), text);
      } catch (error) {
        const cards = error instanceof Refusal ? error.problems.map((problem) => this.editor.card(problem, "")) : ["O navegador não deixou ler o arquivo."];
        showDialog(`Não foi possível abrir ${file.name}`, ...cards);
      }
    }
    picker.value = "";
  }

  /** A link only ever opens. Running is up to the student. */
  private openLink(): void {
    if (!/^#v\d/.test(location.hash)) return;
    try {
      const link = askNow("open", { fragment: location.hash.slice(1) });
      if (link.kind === "program") this.openAsNew(link.name, link.text);
      else this.openAsNew(link.title, "", link);
      // From here on, a reload should bring back the draft and not the link's original.
      history.replaceState(null, "", location.href.split("#")[0]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showDialog("Não foi possível abrir o link", make("p", {}, `Parece que ${error.message}`));
    }
  }

  private share(): void {
    const fragment = askNow("share", { link: { kind: "program", name: this.draft.name, text: this.editor.text } });
    const address = make("textarea", { value: `${location.href.split("#")[0]}#${fragment}`, readOnly: true, rows: 4, ariaLabel: "Link" });
    const copy = (): void => {
      address.select();
      if (document.execCommand("copy")) fill(copyButton, "Copiado");
    };
    const copyButton = button("Copiar o link", copy, "primary");
    const isLocal = location.protocol === "file:";
    const note = isLocal ? " Como este editor foi aberto de um arquivo, quem receber deve trocar o que vem antes do # pelo endereço do seu editor." : "";
    showDialog("Compartilhar", make("p", {}, `O programa inteiro vai dentro do link.${note}`), address, copyButton);
  }

  private showPrograms(): void {
    const entry = (title: string, detail: string, open: () => void): HTMLElement =>
      make("button", { type: "button", className: "entry", onclick: open }, make("b", {}, title), make("span", {}, detail));
    const when = ({ changed }: Draft): string => new Date(changed).toLocaleString("pt-BR", { dateStyle: "short", timeStyle: "short" });
    const row = (draft: Draft): HTMLElement => {
      const remove = Object.assign(button("Apagar", () => this.remove(draft)), { ariaLabel: `Apagar ${draft.name}` });
      return make("li", {}, entry(draft.name || "sem nome", when(draft), () => this.open(draft)), remove);
    };
    const drafts = this.drafts.all().map(row);
    fill(element("drafts"), ...(drafts.length ? drafts : [make("li", {}, "O que você escrever fica guardado aqui, neste navegador.")]));
    fill(element("examples"), ...this.library.examples.map(({ name, summary, text }) => make("li", {}, entry(name, summary, () => this.openAsNew(name, text)))));
    closeDialogs();
    element<HTMLDialogElement>("programs-dialog").showModal();
  }

  private remove(draft: Draft): void {
    if (!confirm(`Apagar "${draft.name}" de vez?`)) return;
    this.drafts.remove(draft);
    if (draft.id === this.draft.id) this.open(this.drafts.last() ?? this.drafts.create("programa", ""));
    this.showPrograms();
    toast("rascunho apagado.");
  }
}
