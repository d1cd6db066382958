// What the tabs share: showing one, its worker, the Stop button, the input field, and going stale.
import { Answering } from "./answering";
import { type Child, button, element, fill, make, markAsCurrent, onClick, sentence, withCode } from "./dom";
import type { Editor } from "./editor";
import { Cancelled, Lane, Refusal } from "./engine";
import type { Givens } from "./givens";
import { makeRoomFor } from "./layout";
import { drawCard } from "./problems";
import type { Document, PageScript, ProblemCard, RunEnd, RunOptions } from "./protocol";

/** What a tab needs of the page that it is in. */
export interface Bench {
  readonly editor: Editor;
  readonly givens: Givens;
  /** Called when the program or its options change, and when another is opened. */
  readonly listeners: ((isOpening: boolean) => void)[];
  readonly options: RunOptions;
  /** The same for as long as the program means the same. Its name is no part of that. */
  readonly version: string;
}

/** A program and what its run has been given so far. Giving it more and running again is how input works. */
export interface Session {
  document: Document;
  script: PageScript;
}

export const mayRead = ({ text, main, provided }: Document): boolean => /\bleia\b/i.test([text, main, provided].join("\n"));

const INPUTS_SHOWN = 30;
const panels: Panel[] = [];
let shown: Panel | undefined;

export abstract class Panel<Page extends Bench = Bench> {
  readonly tab: HTMLElement;
  protected readonly answering = new Answering();
  /** The input field is shown while the program runs, and not only when it asks. */
  protected expectsInput = false;
  private readonly banner = make("div", { className: "stale-banner", hidden: true });
  /** The `basis` that what is on the screen was made from. */
  private madeFrom?: string;
  /** What to say if the program is stopped while it waits. */
  private onStop: Child[] = [];
  private isStopping = false;

  constructor(
    private readonly id: string,
    protected readonly workspace: Page,
    protected readonly lane = new Lane(),
  ) {
    panels.push(this);
    this.tab = element(`${id}-tab`);
    this.tab.onclick = (): void => this.show();
    element(id).prepend(this.banner);
    workspace.listeners.push((isOpening) => (isOpening ? this.reset() : this.changed()));
  }

  get isActive(): boolean {
    return this.lane.isBusy || this.answering.isAsking;
  }

  protected get isShown(): boolean {
    return shown === this;
  }

  /** What is on the screen no longer says anything true of the program. Undoing the edit makes it true again. */
  protected get isStale(): boolean {
    return this.madeFrom !== undefined && this.madeFrom !== this.basis;
  }

  /** All that this tab's results depend on. */
  protected get basis(): string {
    const { draws, seed } = this.workspace.options;
    return [this.workspace.version, draws, seed].join("\n");
  }

  /** What the banner over a stale result says, and its button's name and action. Nothing if the tab renews itself. */
  protected abstract renewal(): [message: string, label: string, action: () => unknown] | undefined;

  show(): void {
    select(this);
    makeRoomFor("results");
    for (const panel of panels) {
      Object.assign(panel.tab, { ariaSelected: String(panel === this), tabIndex: panel === this ? 0 : -1 });
      element(panel.id).hidden = panel !== this;
    }
    this.refresh();
  }

  /** The Stop button was pressed. A run that is asked to stop, and not just ended, can say where it was. */
  stop(): void {
    this.say(...(this.answering.isAsking ? this.onStop : ["Interrompido."]));
    this.isStopping = this.lane.isBusy && this.lane.isInterruptible;
    if (this.isStopping) this.lane.interrupt();
    else this.halt();
  }

  /** Forgets all results, as when another program is opened. */
  protected reset(): void {
    this.madeFrom = undefined;
    this.say();
    this.halt();
  }

  /** Starts on a result for the program as it is now. */
  protected begin(): void {
    this.reset();
    this.madeFrom = this.basis;
  }

  protected changed(): void {
    if (this.isStale && this.isActive) {
      this.say("Interrompido, porque o programa mudou.");
      this.halt();
    }
    this.refresh();
  }

  private halt(): void {
    this.lane.cancel();
    this.answering.reset();
    this.refresh();
  }

  /** Where the focus goes when whatever had it is gone. */
  get home(): HTMLElement | null {
    return element(this.id).querySelector(".content");
  }

  protected refresh(): void {
    const { isStale } = this;
    const renewal = isStale ? this.renewal() : undefined;
    element<HTMLButtonElement>("stop").disabled = !panels.some((panel) => panel.isActive);
    element(this.id).classList.toggle("stale", isStale);
    markAsCurrent(element(this.id), !isStale);
    if (renewal && this.banner.hidden) fill(this.banner, make("p", { role: "status" }, renewal[0]), button(renewal[1], () => void renewal[2]()));
    this.banner.hidden = !renewal;
    if (this.isShown) this.answering.show(this.expectsInput && this.lane.isBusy);
  }

  /** The line under the panel's content, which screen readers speak. */
  protected say(...content: Child[]): void {
    fill(element(`${this.id}-status`), ...content);
  }

  protected newSession(): Session {
    return { document: this.workspace.editor.document, script: this.workspace.givens.script };
  }

  /** Whether this is still the program in the editor, with the inputs that the tabs now share. */
  protected isUpToDate(session: Session | undefined): session is Session {
    return !this.isStale && session?.script === this.workspace.givens.script;
  }

  /** The strip that says which run this is. `restart` runs again once the inputs are forgotten. */
  protected showGivens({ document, script }: Session, restart: () => unknown): void {
    const { givens } = this.workspace;
    const input = mayRead(document) ? script.input : [];
    const draws = /randint/i.test(document.text);
    const lines = input.slice(0, INPUTS_SHOWN).flatMap((line) => [" ", make("code", {}, line || "(só Enter)")]);
    const inputs = input.length ? [`${`Entradas ${givens.origin}`.trim()}:`, ...lines, input.length > INPUTS_SHOWN ? " … " : " "] : [];
    const forget = (): void => {
      givens.forget();
      void restart();
    };
    const content = [make("p", {}, ...inputs, draws && (input.length ? "(com os mesmos sorteios)" : "Os sorteios se repetem.")), button(input.length ? "Outras entradas" : "Sortear de novo", forget)];
    fill(element(`${this.id}-givens`), ...(input.length || draws ? content : []));
  }

  /** The answer to a request; or nothing, once the reason is on the screen. */
  protected async answer<T>(request: Promise<T>, { text }: Document): Promise<T | undefined> {
    this.answering.withdraw();
    this.isStopping = false;
    this.refresh();
    try {
      return await request;
    } catch (error) {
      if (error instanceof Cancelled) return undefined;
      if (!(error instanceof Refusal)) throw error;
      this.say(...(error.problems.length ? this.cards(error.problems, text) : [make("p", {}, ...withCode(sentence(error.message)))]));
      return undefined;
    } finally {
      // By then the caller has drawn the answer, and asked its question if it has one.
      setTimeout(() => this.refresh());
    }
  }

  /** Asks for input, or says how the run ended. */
  protected conclude({ isWaiting, hint, problems }: RunEnd, output: string, session: Session, resume: () => Promise<void>): void {
    const cards = this.cards(problems, session.document.text);
    if (!isWaiting || this.isStopping) return this.say(!problems.some(({ isError }) => isError) && make("p", { className: "ended" }, "O programa terminou."), ...cards);
    const { givens } = this.workspace;
    const answer = (line: string): void => {
      session.script = givens.adopt({ ...session.script, input: [...session.script.input, line] }, session.script === givens.script ? givens.origin : "");
      this.expectsInput = true;
      void resume();
    };
    this.say();
    this.onStop = cards;
    this.answering.ask({ prompt: output.slice(output.lastIndexOf("\n") + 1).slice(-80).trim(), hint, answer });
    this.refresh();
    this.answering.focus();
  }

  protected cards(problems: ProblemCard[], text: string): Child[] {
    return problems.map((problem) => drawCard(this.workspace.editor, problem, text));
  }
}

function select(panel: Panel): void {
  shown = panel;
}

export const shownPanel = (): Panel | undefined => shown;

export function connectPanelControls(): void {
  Answering.connect();
  onClick("stop", () => panels.filter((panel) => panel.isActive).forEach((panel) => panel.stop()));
  element("tabs").onkeydown = ({ key }): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && panels.at((panels.findIndex((panel) => panel === shown) + move) % panels.length);
    if (!next) return;
    next.show();
    next.tab.focus();
  };
}
