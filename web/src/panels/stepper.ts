import { type Child, element, fill, make, onClick, toast } from "../dom";
import type { Editor } from "../editor";
import { breakpointLines, showCurrentLine, toggleBreakpoint } from "../marks";
import { Panel, type Session } from "../panel";
import { OUTPUT_KEPT, type ShownValue, type ShownVariable, type StepResult, type StepTarget } from "../protocol";

export class StepperPanel extends Panel {
  private session?: Session;
  /** The step on the screen, or the one on its way there, so that quick presses add up. */
  private step = 0;

  constructor(editor: Editor) {
    super("stepper", editor);
    const lines = (): number[] => breakpointLines(editor.view);
    onClick("step-restart", () => this.start());
    onClick("step-forward", () => this.go({ kind: "at", step: ++this.step }));
    onClick("step-back", () => this.go({ kind: "at", step: (this.step = Math.max(1, this.step - 1)) }));
    onClick("step-continue", () => this.go({ kind: "after", step: this.step, lines: lines() }));
    onClick("step-rewind", () => this.go({ kind: "before", step: this.step, lines: lines() }));
    onClick("step-mark", () => {
      toggleBreakpoint(editor.view);
      toast(lines().length ? `paradas nas linhas: ${lines().join(", ")}.` : "nenhuma parada marcada.");
    });
  }

  override show(): void {
    super.show();
    if (!this.session) void this.start();
  }

  protected override reset(): void {
    super.reset();
    this.session = undefined;
    this.step = 0;
    element("step-view").hidden = true;
  }

  protected override edited(): void {
    if (!this.session) return;
    this.reset();
    this.say("O programa mudou. Aperte Avançar para recomeçar.");
  }

  private start(): Promise<void> {
    this.session = undefined;
    return this.go({ kind: "at", step: 1 });
  }

  private async go(target: StepTarget): Promise<void> {
    const session = (this.session ??= this.newSession());
    const moment = await this.answer(this.lane.ask("step", { ...session, target }), session.document);
    if (!moment) return;
    this.step = moment.step;
    this.draw(moment);
    if (moment.ending) return this.conclude(moment.ending, moment.output, session, () => this.go(target));
    const line = moment.line === null ? "uma linha do programa de teste" : `a linha ${moment.line}`;
    this.say(`Passo ${moment.step}: ${line} vai ser executada.`);
    if (document.activeElement === element("input")) element("step-forward").focus();
  }

  private draw({ line, view: { variables, before, calls, depth }, output }: StepResult): void {
    showCurrentLine(this.editor.view, line);
    element("step-view").hidden = false;
    const row = ({ name, isPublic, value }: ShownVariable): Child[] => {
      const old = before.find((other) => other.name === name && other.isPublic === isPublic)?.value;
      return [make("dt", {}, name, isPublic && make("small", {}, " pública")), make("dd", {}, drawValue(value, old))];
    };
    fill(element("variables"), variables.length ? make("dl", {}, ...variables.flatMap(row)) : "Nenhuma tem valor ainda.");
    const entries = calls.map(({ name, line }) => make("li", {}, name, line !== null && make("small", {}, ` chamado na linha ${line}`)));
    fill(element("calls"), ...entries, depth > calls.length && make("li", {}, `e mais ${depth - calls.length}`));
    const screen = fill(element("step-output"), output.slice(-OUTPUT_KEPT));
    screen.scrollTop = screen.scrollHeight;
  }
}

const cellOf = (value: ShownValue | undefined, at: number): ShownValue | undefined => (typeof value === "object" ? value.cells[at] : undefined);

function drawCell(value: ShownValue, old: ShownValue | undefined): Child {
  const text = typeof value === "string" ? value : "[…]";
  return value === old ? text : make("mark", {}, text, make("span", { className: "unseen" }, " (mudou)"));
}

/** A vector is a row of cells under their positions, and a matrix a grid. */
function drawValue(value: ShownValue, old: ShownValue | undefined): Child {
  if (typeof value === "string") return drawCell(value, old);
  const isMatrix = value.cells.some((cell) => typeof cell === "object");
  const rows = isMatrix ? value.cells : [value];
  const width = Math.max(...rows.map((row) => (typeof row === "object" ? row.cells.length : 1)));
  const positions = Array.from({ length: width }, (_, at) => make("th", { scope: "col" }, String(at + 1)));
  const drawRow = (row: ShownValue, at: number): Child => {
    const oldRow = isMatrix ? cellOf(old, at) : old;
    const cells = typeof row === "object" ? row.cells.map((cell, column) => drawCell(cell, cellOf(oldRow, column))) : [drawCell(row, oldRow)];
    const rest = typeof row === "object" && row.length > cells.length && make("td", {}, `… até ${row.length}`);
    return make("tr", {}, isMatrix && make("th", { scope: "row" }, String(at + 1)), ...cells.map((cell) => make("td", {}, cell)), rest);
  };
  const table = make("table", {}, make("tr", {}, isMatrix && make("td", { className: "corner" }), ...positions), ...rows.map(drawRow));
  return make("div", { className: "cells", tabIndex: 0 }, table, isMatrix && value.length > rows.length && `… até a linha ${value.length}`);
}
