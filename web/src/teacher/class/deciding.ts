// The queue of answers, beside the one that is being decided.
import { type Child, button, count, element, fill, make } from "../../dom";
import type { TeachersBench } from "../bench";
import { callout, keepingFocus, row } from "../widgets";
import { inPlainWords } from "../wording";
import { AnswerPane } from "./answer";
import type { Classroom } from "./classroom";
import { DecisionForm } from "./form";
import { type Item, type Position, hasGrade, inGroups, isSame, itemsOf, kinOf, needsAttention } from "./items";
import { type Decision, keyOf } from "./record";

/** A decided answer stays where it was in its list, so the queue never shifts under the teacher. */
const FILTERS: Record<string, (item: Item) => boolean> = {
  open: (item) => item.answer.state.automatic.verdict === "conferir" || item.isOutdated,
  failed: (item) => item.answer.state.automatic.verdict === "reprovado",
  decided: (item) => item.decision !== undefined,
  all: () => true,
};

export class DecidingView {
  private readonly filter = element<HTMLSelectElement>("filter");
  private readonly form = new DecisionForm((isMade) => (isMade ? this.advance() : this.select(this.selected, true)));
  private readonly pane: AnswerPane;
  private items: Item[] = [];
  private queue: Item[] = [];
  private selected?: Position;
  /** The grading that `selected` is a position in. */
  private shownFor?: unknown;

  constructor(
    bench: TeachersBench,
    private readonly current: () => Classroom,
    private readonly goToResults: () => void,
  ) {
    this.pane = new AnswerPane(bench, this.form);
    this.filter.onchange = (): void => {
      this.drawQueue();
      this.select(this.queue.find(needsAttention) ?? this.queue[0]);
    };
    element("decidir").onkeydown = (event): void => this.onKey(event);
  }

  /** With no `position`, it starts where the teacher was, or else at the first open grade. */
  show(position?: Position): void {
    if (this.shownFor !== this.current().grading) [this.selected, this.filter.value] = [undefined, "open"];
    this.shownFor = this.current().grading;
    this.drawQueue();
    const wanted = this.items.find((item) => isSame(item, position));
    if (wanted && !this.queue.includes(wanted)) {
      this.filter.value = Object.keys(FILTERS).find((name) => FILTERS[name]?.(wanted)) ?? "all";
      this.drawQueue();
    }
    this.select(wanted ?? this.selected ?? this.queue.find(needsAttention), true);
  }

  /** The class's grades have changed, but not by this view's form. */
  refresh(): void {
    if (this.shownFor === this.current().grading) this.drawQueue();
    else this.show();
  }

  /** Goes back to the answer whose decision was undone. */
  showUndone(decisions: Decision[]): void {
    const { questions } = this.current().assignment;
    const [key] = decisions.map(keyOf);
    this.drawQueue();
    this.show(this.items.find(({ row: { owner }, question }) => keyOf({ owner, question: questions[question]?.id ?? "" }) === key));
  }

  showNewRepairs(student: number): void {
    const item = this.items.find((own) => isSame(own, this.selected));
    if (item?.student === student && !element("answer").contains(document.activeElement)) void this.pane.show(this.current(), item);
  }

  private drawQueue(): void {
    const classroom = this.current();
    this.items = classroom.overview ? itemsOf(classroom, classroom.overview) : [];
    const listed = this.items.filter(FILTERS[this.filter.value] ?? Boolean);
    this.queue = ["open", "failed"].includes(this.filter.value) ? inGroups(listed).flat() : listed;
    const left = this.items.filter(needsAttention).length;
    fill(element("queue-state"), left ? `${left === 1 ? "Falta" : "Faltam"} ${count(left, "nota", "notas")}.` : "Nenhuma nota em aberto.");
    const draw = (item: Item, at: number): Child[] => [
      classroom.assignment.isListed && item.question !== this.queue[at - 1]?.question && make("li", { className: "heading" }, item.heading.caption),
      make("li", {}, this.drawEntry(item)),
    ];
    keepingFocus(element("queue"), () => fill(element("queue"), ...this.queue.flatMap(draw)));
    this.markSelected();
  }

  private drawEntry(item: Item): HTMLElement {
    const { grade } = item.answer.state;
    const state = item.isOutdated ? "mudou" : item.isOpen ? "em aberto" : item.isOverruled ? "pelo total" : `${hasGrade(item.decision) ? "✓ " : ""}${grade.text}`;
    const tone = needsAttention(item) ? "conferir" : hasGrade(item.decision) || item.isOverruled ? "decided" : grade.verdict;
    const content = [make("b", {}, item.row.name), make("span", { className: `badge ${tone}` }, state), make("small", {}, inPlainWords(item.answer.reason).replaceAll("`", ""))];
    // A pointer goes on to the grade. The keyboard stays in the list until Enter is pressed on the open answer.
    const onclick = ({ detail }: MouseEvent): void => this.select(item, detail > 0 || isSame(item, this.selected));
    return make("button", { type: "button", name: `${item.student} ${item.question}`, onclick }, ...content);
  }

  private markSelected(): void {
    const name = this.selected && `${this.selected.student} ${this.selected.question}`;
    const entries = [...element("queue").querySelectorAll("button")];
    const current = entries.find((entry) => entry.name === name);
    for (const entry of entries) Object.assign(entry, { ariaCurrent: String(entry === current), tabIndex: entry === (current ?? entries[0]) ? 0 : -1 });
    current?.scrollIntoView({ block: "nearest" });
  }

  private select(position: Position | undefined, takesFocus = false): void {
    const item = this.items.find((own) => isSame(own, position));
    this.selected = item;
    this.markSelected();
    element("decision").hidden = !item;
    if (!item) return this.showNothing(takesFocus);
    const classroom = this.current();
    this.form.show(classroom, item, kinOf(item, this.items));
    element("answer").scrollTo(0, 0);
    void this.pane.show(classroom, item);
    const place = `${this.queue.indexOf(item) + 1} de ${this.queue.length}`;
    fill(element("announcement"), `${item.row.name}, ${item.heading.caption}, ${place}. ${inPlainWords(item.answer.reason)}`);
    if (takesFocus) this.form.focus();
  }

  private showNothing(takesFocus: boolean): void {
    this.pane.clear();
    const isDone = !this.items.some(needsAttention);
    const next = button("Ver os resultados", this.goToResults, "primary");
    const done = [make("p", {}, make("b", {}, "Nenhuma nota está em aberto. "), "Para rever ou mudar qualquer uma, escolha-a na fila ou em Notas."), row(next)];
    fill(element("answer"), isDone ? callout("aprovado", ...done) : callout("neutral", make("p", {}, "Não há nenhuma resposta nesta lista.")));
    fill(element("announcement"), isDone && "Nenhuma nota está em aberto.");
    if (takesFocus && isDone) next.focus();
  }

  /** To the next answer that is still to be looked at. */
  private advance(): void {
    const at = this.queue.findIndex((item) => isSame(item, this.selected));
    const later = this.queue.slice(at + 1);
    if (this.filter.value === "open") this.select([...later, ...this.queue].find(needsAttention), true);
    else this.select(later.find(({ decision }) => this.filter.value !== "failed" || !hasGrade(decision)) ?? this.selected, true);
  }

  private onKey(event: KeyboardEvent): void {
    const { key, altKey, target } = event;
    const [isInGrade, isInQueue] = [target === element("grade"), target instanceof Node && element("queue").contains(target)];
    const move = { ArrowDown: 1, ArrowUp: -1 }[key];
    const scroll = { PageDown: 1, PageUp: -1 }[key];
    if (move && (isInGrade || isInQueue || (altKey && target !== this.filter))) {
      event.preventDefault();
      const next = this.queue[this.queue.findIndex((item) => isSame(item, this.selected)) + move];
      if (next) this.select(next, !isInQueue);
      if (isInQueue) element("queue").querySelector<HTMLElement>("[aria-current=true]")?.focus();
    } else if (scroll && isInGrade) {
      event.preventDefault();
      element("answer").scrollBy(0, scroll * 0.8 * element("answer").clientHeight);
    }
  }
}
