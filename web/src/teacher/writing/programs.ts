// The programs of a question, each in one of the students' editors.
import { button, make } from "../../dom";
import { Editor } from "../../editor";
import type { Document, Library } from "../../protocol";
import { type Question, documentOf } from "../assignment";

type Role = "solution" | "main" | "provided" | "trial";

const WORDS: Record<Role, { label: string; hint: string }> = {
  solution: { label: "Gabarito", hint: "Escreva ou cole aqui a sua solução." },
  main: { label: "Programa de teste", hint: "" },
  provided: { label: "Subprogramas fornecidos", hint: "" },
  trial: { label: "Resposta a experimentar", hint: "Escreva ou cole aqui uma resposta, certa ou errada." },
};

export class ProgramField {
  readonly pane: HTMLElement;
  readonly editor: Editor;
  private question?: Question;

  constructor(
    private readonly role: Role,
    library: Library,
    onEdit: () => void,
  ) {
    const holder = make("div", { className: "editor" });
    Object.assign(holder.dataset, WORDS[role]);
    const problems = make("details", { className: "problems", hidden: true, open: true }, make("summary"), make("div", { role: "region", ariaLabel: `Problemas: ${WORDS[role].label}` }));
    const arrow = button("Inserir ←", () => this.editor.insert(" ← "));
    const keys = make("div", { className: "keys" }, arrow, make("small", {}, "<- também vale. Para sair daqui pelo teclado: Esc e Tab."));
    this.pane = make("div", { className: `pane program ${role}` }, holder, keys, make("div", { className: "notice", role: "status", tabIndex: -1 }), problems);
    this.editor = new Editor(this.pane, library, () => this.context(), () => {
      if (this.question) this.question[role] = this.editor.text;
      onEdit();
    });
  }

  show(question: Question): HTMLElement {
    this.question = question;
    this.editor.load(question[this.role] ?? "");
    return this.pane;
  }

  private context(): Omit<Document, "text"> {
    if (!this.question) throw new Error("no question is open");
    const document = documentOf(this.question, "", this.role === "trial" ? "student" : "teacher");
    if (this.role === "provided") return { ...document, main: null, provided: null };
    // The main block calls the solution's subprograms.
    if (this.role === "main") return { ...document, main: null, provided: `${this.question.provided}\n${this.question.solution}` };
    return document;
  }
}
