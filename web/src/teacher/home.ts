// The first view: the assignments in this browser, and the ways to start one.
import { type Child, button, count, element, fill, make, onClick, toast } from "../dom";
import type { AssignmentDraft } from "../protocol";
import { type Assignment, newAssignment, openedAssignment, titleOf } from "./assignment";
import { withDesk } from "./desk";
import type { Holdings } from "./holdings";
import { type PickedFiles, pick } from "./picking";
import { confirmed } from "./widgets";
import { orExplain } from "./wording";

export class HomeView {
  private examples?: Promise<AssignmentDraft[]>;

  constructor(
    private readonly holdings: Holdings,
    private readonly open: (assignment: Assignment) => void,
  ) {
    onClick("new-assignment", () => this.start(newAssignment()));
    onClick("open-zip", () => pick(".zip", (files) => this.take(files)));
    onClick("open-folder", () => pick("folder", (files) => this.take(files)));
  }

  draw(): void {
    const latestFirst = [...this.holdings.assignments].sort((a, b) => b.changed - a.changed);
    element("own-work").hidden = !latestFirst.length;
    fill(element("assignments"), ...latestFirst.map((assignment) => this.drawEntry(assignment)));
    void (this.examples ??= withDesk((desk) => desk.ask("examples", {}))).then((drafts) => {
      const draw = (draft: AssignmentDraft): Child => button(draft.title, () => this.start(newAssignment(structuredClone(draft))));
      if (!element("examples").childElementCount) fill(element("examples"), ...drafts.map(draw));
    });
  }

  take(reading: Promise<PickedFiles>): void {
    const read = async (files: PickedFiles): Promise<AssignmentDraft> =>
      withDesk(async (desk) => {
        for (const [path, bytes] of files) await desk.ask("add_file", { path }, bytes);
        return desk.ask("open", {});
      });
    void orExplain("Não foi possível abrir o trabalho", async () => this.start(openedAssignment(await read(await reading))));
  }

  private start(assignment: Assignment): void {
    this.holdings.add(assignment);
    this.open(assignment);
  }

  private drawEntry(assignment: Assignment): Child {
    const title = titleOf(assignment);
    const classes = this.holdings.classesOf(assignment);
    const used = classes.filter(({ filesVersion, decisions }) => filesVersion || decisions.length).length;
    const when = new Date(assignment.changed).toLocaleString("pt-BR", { dateStyle: "short", timeStyle: "short" });
    const facts = [count(assignment.questions.length, "questão", "questões"), used > 0 && count(used, "turma", "turmas"), when].filter(Boolean).join(" · ");
    const erase = async (): Promise<void> => {
      const warning = `“${title}” será apagado deste navegador${used ? ", com as suas turmas e as suas decisões" : ""}. Isto não pode ser desfeito.`;
      if (!(await confirmed("Apagar o trabalho?", warning, "Apagar"))) return;
      toast((await this.holdings.erase(assignment, classes)) ? "o trabalho foi apagado." : "o navegador não deixou apagar.");
      this.draw();
      element("new-assignment").focus();
    };
    const entry = make("button", { type: "button", className: "entry", onclick: () => this.open(assignment) }, make("b", {}, title), make("span", {}, facts));
    return make("li", {}, entry, Object.assign(button("Apagar", () => void erase()), { ariaLabel: `Apagar ${title}` }));
  }
}
