// The Abrir dialog: the student's drafts, and the lessons and games.
import { type Child, button, closeDialogs, count, element, fill, make, onClick } from "./dom";
import type { Draft, Origin } from "./drafts";
import type { Workspace } from "./workspace";

const PREVIEW_LINES = 3;
const ORIGINS: Record<Origin, string> = {
  new: "criado aqui",
  example: "veio de uma lição ou jogo",
  file: "veio de um arquivo",
  link: "veio de um link",
  exercise: "resposta de exercício",
  conflict: "cópia feita porque duas abas mudaram o programa",
};

/** The first lines that tell one program from another. */
function preview(text: string): string {
  const lines = text.split("\n").map((line) => line.trim()).filter(Boolean);
  const telling = lines.filter((line) => !/^(in[ií]cio|fim)$|^(\/\/|#|\{)/i.test(line));
  return (telling.length ? telling : lines).slice(0, PREVIEW_LINES).map((line) => line.slice(0, 80)).join("\n") || "(vazio)";
}

export class Shelf {
  /** They keep their place in the list, where they can be brought back, for as long as the page is open. */
  private readonly deleted = new Map<string, Draft>();

  constructor(private readonly workspace: Workspace) {
    onClick("programs", () => this.show());
    onClick("new", () => workspace.openOwn("programa", "", "new"));
    const examples = workspace.library.examples.map(({ name, summary, text }) =>
      make("li", {}, entry(name, summary, () => workspace.openAsNew({ name, text, origin: "example" }))),
    );
    fill(element("examples"), ...examples);
  }

  /** `focused` is the id of the draft whose button should have the focus. */
  private show(focused?: string): void {
    const kept = this.workspace.drafts.all();
    kept.forEach(({ id }) => this.deleted.delete(id));
    const drafts = [...kept, ...this.deleted.values()].sort((a, b) => b.changed - a.changed);
    const rows = drafts.map((draft) => (this.deleted.has(draft.id) ? this.deletedRow(draft) : this.row(draft)));
    fill(element("drafts"), ...(rows.length ? rows : [make("li", {}, "O que você escrever fica guardado aqui, neste navegador.")]));
    closeDialogs();
    element<HTMLDialogElement>("programs-dialog").showModal();
    rows[drafts.findIndex(({ id }) => id === focused)]?.querySelector<HTMLElement>("button:last-child")?.focus();
  }

  private row(draft: Draft): HTMLElement {
    const { workspace } = this;
    const origin = draft.exercise ? "exercise" : draft.origin;
    const details = [
      draft.id === workspace.draft.id && "aberto agora",
      origin && ORIGINS[origin],
      count(draft.text.trim() ? draft.text.trimEnd().split("\n").length : 0, "linha", "linhas"),
      new Date(draft.changed).toLocaleString("pt-BR", { dateStyle: "short", timeStyle: "short" }),
    ];
    const open = (): void => workspace.open(workspace.drafts.latest(draft.id) ?? draft);
    const remove = Object.assign(button("Apagar", () => this.remove(draft)), { ariaLabel: `Apagar ${draft.name}` });
    return make("li", {}, entry(draft.name || "sem nome", details.filter(Boolean).join(" · "), open, make("code", {}, preview(draft.text))), remove);
  }

  private deletedRow(draft: Draft): HTMLElement {
    const restore = (): void => {
      // Another tab may have gone on writing in it, and so brought it back already.
      if (!this.workspace.drafts.latest(draft.id)) this.workspace.drafts.write(draft);
      this.show(draft.id);
    };
    return make("li", { className: "deleted" }, make("span", {}, `"${draft.name}" foi apagado.`), button("Desfazer", restore));
  }

  private remove(listed: Draft): void {
    const { workspace } = this;
    const { drafts } = workspace;
    const draft = drafts.latest(listed.id) ?? listed;
    drafts.remove(draft);
    this.deleted.set(draft.id, draft);
    if (draft.id === workspace.draft.id) workspace.open(drafts.last() ?? drafts.create({ name: "programa", text: "", origin: "new" }));
    this.show(draft.id);
  }
}

function entry(title: string, detail: string, open: () => void, more?: Child): HTMLElement {
  return make("button", { type: "button", className: "entry", onclick: open }, make("b", {}, title), make("span", {}, detail), more);
}
