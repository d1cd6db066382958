import { type Child, element, fill, make, onClick, toast } from "../dom";
import { Lane } from "../engine";
import { breakpointLines, showCurrentLine, toggleBreakpoint } from "../marks";
import { type Bench, Panel, type Session } from "../panel";
import { type CellWindows, OUTPUT_KEPT, type StepResult, type StepTarget } from "../protocol";
import { drawVariables } from "./variables";

const MILLISECONDS_UNANNOUNCED = 300;

export class StepperPanel extends Panel {
  private session?: Session;
  /** The step on the screen, or the one on its way there, so that quick presses add up. */
  private step = 0;
  private position = 0;
  /** The line on the screen is only passed, and comes just after `step`. */
  private isBetweenSteps = false;
  private corners: CellWindows["corners"] = {};

  constructor(workspace: Bench) {
    super("stepper", workspace, new Lane(true));
    const { view } = workspace.editor;
    const lines = (): number[] => breakpointLines(view);
    const move = (id: string, target: () => StepTarget): void =>
      onClick(id, () => {
        if (!this.isUpToDate(this.session)) this.prepare();
        return this.go(target());
      });
    move("step-forward", () => this.stepBy(1));
    move("step-back", () => this.stepBy(this.isBetweenSteps ? 0 : -1));
    move("step-continue", () => ({ kind: "after", position: this.position, lines: lines() }));
    move("step-rewind", () => ({ kind: "before", position: this.position, lines: lines() }));
    onClick("step-restart", () => this.start());
    onClick("step-mark", () => {
      toggleBreakpoint(view);
      toast(lines().length ? `paradas nas linhas: ${lines().join(", ")}.` : "nenhuma parada marcada.");
    });
  }

  override show(): void {
    super.show();
    if (!this.isUpToDate(this.session)) void this.start();
  }

  override get home(): HTMLElement {
    return element("step-forward");
  }

  protected override renewal(): [string, string, () => unknown] {
    return ["O programa, ou uma opção, mudou. Estes valores são de antes.", "Ir para o começo", () => this.start()];
  }

  protected override reset(): void {
    super.reset();
    this.session = undefined;
    this.step = this.position = 0;
    this.corners = {};
    element("step-view").hidden = true;
    fill(element("stepper-givens"));
  }

  private prepare(): void {
    this.begin();
    this.session = this.newSession();
  }

  private start(): Promise<void> {
    this.prepare();
    return this.go(this.stepBy(1));
  }

  private stepBy(steps: number): StepTarget {
    this.step = Math.max(1, this.step + steps);
    this.isBetweenSteps = false;
    return { kind: "at", step: this.step };
  }

  private async go(target: StepTarget): Promise<void> {
    const { session } = this;
    if (!session) return;
    this.expectsInput = this.answering.hasFocus;
    const windows = { corners: this.corners, followsChanges: target.kind !== "again" };
    const request = this.answer(this.lane.ask("step", { ...session, target, windows }), session.document);
    // Most steps take no time, and a word that flashes at each would only distract.
    const slow = setTimeout(() => target.kind !== "again" && this.say("Executando…"), MILLISECONDS_UNANNOUNCED);
    const moment = await request.finally(() => clearTimeout(slow));
    if (!moment) return;
    this.draw(moment);
    this.showGivens(session, () => this.start());
    // Turning a page of cells moves nothing else, not even at the end of the run.
    const isWaiting = moment.ending?.isWaiting;
    if (target.kind === "again" && !isWaiting) return;
    this.step = moment.step;
    this.position = moment.position;
    this.isBetweenSteps = moment.view.event.kind === "passes";
    if (moment.ending) return this.conclude(moment.ending, moment.output, session, () => this.go(target));
    const code = moment.line !== null && make("code", { className: "when-enlarged" }, session.document.text.split("\n")[moment.line - 1]?.trim());
    this.say(make("p", {}, describe(moment), " ", code));
  }

  private draw({ line, view: { variables, calls, depth }, output }: StepResult): void {
    showCurrentLine(this.workspace.editor.view, line);
    element("step-view").hidden = false;
    for (const { name, value } of variables) if ("corner" in value) this.corners[name] = value.corner;
    drawVariables(variables, (name, cell) => {
      this.corners[name] = cell;
      void this.go({ kind: "again", position: this.position });
    });
    const entries = calls.map(({ name, line }): Child => make("li", {}, name, line !== null && make("small", {}, ` chamado na linha ${line}`)));
    fill(element("calls"), ...entries, depth > calls.length && make("li", {}, `e mais ${depth - calls.length}`));
    const screen = fill(element("step-output"), output.slice(-OUTPUT_KEPT));
    screen.scrollTop = screen.scrollHeight;
  }
}

function describe({ step, line, view: { event } }: StepResult): string {
  const place = line === null ? "uma linha do exercício" : `a linha ${line}`;
  switch (event.kind) {
    case "starts":
      return `Passo ${step}: o programa começa.`;
    case "runs":
      return `Passo ${step}: ${place} vai ser executada.`;
    case "passes":
      return `A execução chegou à linha ${line}.`;
    case "enters":
      return `Passo ${step}: ${event.name} começa, com os valores que recebeu.`;
    case "leaves":
      return `Passo ${step}: ${event.name} ${event.result === null ? "termina" : `devolve ${event.result}`}.`;
  }
}
