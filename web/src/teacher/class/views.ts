// The views of a class, and the choice of which class they show.
import { element, fill, make, onClick, toast } from "../../dom";
import type { Assignment } from "../assignment";
import type { TeachersBench } from "../bench";
import type { Holdings } from "../holdings";
import type { PickedFiles } from "../picking";
import { confirmed } from "../widgets";
import { Classroom, type News } from "./classroom";
import { CopiesView } from "./copies";
import { DecidingView } from "./deciding";
import { GradesView } from "./grades";
import { HandInsView } from "./handins";
import { type Position, itemsOf, needsAttention } from "./items";
import type { ClassRecord } from "./record";
import { ResultsView } from "./results";

export const CLASS_VIEWS = ["entregas", "decidir", "notas", "copias", "resultados"] as const;
export type ClassView = (typeof CLASS_VIEWS)[number];

export class ClassViews {
  private classroom?: Classroom;
  private readonly handIns: HandInsView;
  private readonly deciding: DecidingView;
  private readonly grades: GradesView;
  private readonly copies: CopiesView;
  private readonly results: ResultsView;
  /** The one that was asked for. Until the class is graded, `entregas` stands in for it. */
  private wanted?: ClassView;
  private shown?: ClassView;
  private position?: Position;

  constructor(
    private readonly holdings: Holdings,
    bench: TeachersBench,
    goTo: (view: ClassView | "escrever") => void,
  ) {
    const current = (): Classroom => {
      if (!this.classroom) throw new Error("no class is open");
      return this.classroom;
    };
    this.handIns = new HandInsView(current, goTo);
    this.deciding = new DecidingView(bench, current, () => goTo("resultados"));
    this.grades = new GradesView(current, (position) => {
      this.position = position;
      goTo("decidir");
    });
    this.copies = new CopiesView(current);
    this.results = new ResultsView(current, goTo, (files) => this.take(files));
    this.connectChoice(current);
    onClick("undo", () => this.undo());
    addEventListener("keydown", ({ altKey, code, repeat }) => {
      const isWithinReach = element("undo").getClientRects().length > 0 && !document.querySelector("dialog[open]");
      if (altKey && code === "KeyZ" && !repeat && isWithinReach) void this.undo();
    });
  }

  show(assignment: Assignment, view: ClassView): void {
    [this.wanted, this.shown] = [view, undefined];
    if (this.classroom?.assignment !== assignment) this.open(assignment);
    this.classroom?.bringUpToDate();
    this.hear("grades");
  }

  /** Grading goes on out of sight, unless another assignment is opened. */
  hide(assignment?: Assignment): void {
    this.wanted = this.shown = undefined;
    if (this.classroom?.assignment !== assignment) {
      this.classroom?.close();
      this.classroom = undefined;
      fill(element("current-class"));
    }
    this.hear("grades");
  }

  take(files: Promise<PickedFiles>): void {
    this.handIns.take(files);
  }

  private open(assignment: Assignment, record: ClassRecord = this.holdings.classesOf(assignment)[0] ?? this.holdings.addClass(assignment)): void {
    this.classroom?.close();
    // Nothing of a class that was erased may stay in the views that are out of sight.
    for (const id of ["queue", "answer", "announcement", "grade-table", "grade-notes", "pairs", "pair", "feedback-for", "feedback-sample", "worksheet-notes"]) fill(element(id));
    const classroom = new Classroom(assignment, record, (news) => classroom === this.classroom && this.hear(news));
    this.classroom = classroom;
    element<HTMLInputElement>("class-name").value = record.name;
    this.drawChoice(classroom);
  }

  private drawChoice({ assignment, record }: Classroom): void {
    const classes = this.holdings.classesOf(assignment).sort((a, b) => a.name.localeCompare(b.name, "pt-BR", { numeric: true }));
    fill(element("class-list"), ...classes.map(({ id, name }) => make("option", { value: id, selected: id === record.id }, name)));
    element("class-choice").hidden = classes.length < 2;
    fill(element("current-class"), classes.length > 1 && record.name);
  }

  private connectChoice(current: () => Classroom): void {
    const switchTo = (record?: ClassRecord): void => {
      const { assignment } = current();
      this.open(assignment, record);
      current().record.opened = Date.now();
      if (record) current().save();
      this.show(assignment, "entregas");
    };
    const [list, name] = [element<HTMLSelectElement>("class-list"), element<HTMLInputElement>("class-name")];
    list.onchange = (): void => switchTo(this.holdings.classesOf(current().assignment).find(({ id }) => id === list.value));
    name.oninput = (): void => {
      current().record.name = name.value.trim() || "Turma";
      current().save();
      this.drawChoice(current());
    };
    onClick("new-class", () => switchTo(this.holdings.addClass(current().assignment)));
    onClick("erase-class", async () => {
      const classroom = current();
      const warning = `As entregas, a planilha, as notas e as decisões de “${classroom.record.name}” serão apagadas deste navegador. O trabalho fica. Isto não pode ser desfeito.`;
      if (!(await confirmed("Apagar a turma?", warning, "Apagar"))) return;
      classroom.close();
      toast((await this.holdings.erase(undefined, [classroom.record])) ? "a turma foi apagada deste navegador." : "o navegador não deixou apagar.");
      switchTo();
    });
  }

  private async undo(): Promise<void> {
    const undone = (await this.classroom?.undo()) ?? [];
    if (this.shown === "decidir") this.deciding.showUndone(undone);
  }

  private hear(news: News): void {
    if (news === "progress") return void (this.shown === "entregas" && this.handIns.drawProgress());
    if (news !== "grades") return void (this.shown === "decidir" && this.deciding.showNewRepairs(news.repairs));
    const { classroom, wanted } = this;
    const overview = classroom?.overview;
    const view = wanted && (overview ? wanted : "entregas");
    const isNew = view !== this.shown;
    this.shown = view;
    for (const own of CLASS_VIEWS) element(own).hidden = own !== view;
    element("not-yet").hidden = view === wanted;

    const open = overview ? itemsOf(classroom, overview).filter(needsAttention).length : 0;
    Object.assign(element("open-count"), { hidden: !open, textContent: String(open) });
    const last = view && overview && classroom.record.history.at(-1);
    Object.assign(element("undo"), { hidden: !last, title: last ? `Desfazer: ${last.label} (Alt+Z)` : "" });
    if (classroom) this.handIns.useWaitingDecisions();

    if (view === "entregas") this.handIns.draw();
    else if (view === "decidir" && isNew) this.deciding.show(this.position);
    else if (view === "decidir") this.deciding.refresh();
    else if (view === "notas") this.grades.draw();
    else if (view === "copias") this.copies.draw();
    else if (view === "resultados") this.results.draw();
    this.position = undefined;
  }
}
