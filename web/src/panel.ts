// What the tabs share: showing one, its worker, the Stop button and the input field.
import { type Child, element, fill, make, onClick, sentence, withCode } from "./dom";
import type { Editor } from "./editor";
import { Cancelled, Lane, Refusal } from "./engine";
import type { Document, PageScript, RunEnd } from "./protocol";

/** A program and what its run has been given so far. Giving it more and running again is how input works. */
export interface Session {
  document: Document;
  script: PageScript;
}

const panels: Panel[] = [];
const field = element<HTMLInputElement>("input");
let shown: Panel | undefined;

function refreshControls(): void {
  element<HTMLButtonElement>("stop").disabled = !panels.some((panel) => panel.isActive);
  element("input-bar").hidden = !shown?.onInput;
}

export abstract class Panel {
  /** Set while the program waits for a line. */
  onInput?: (line: string) => void;
  protected readonly lane = new Lane();
  readonly tab: HTMLElement;

  constructor(
    private readonly id: string,
    protected readonly editor: Editor,
  ) {
    panels.push(this);
    this.tab = element(`${id}-tab`);
    this.tab.onclick = (): void => this.show();
    editor.listeners.push((isEdit) => (isEdit ? this.edited() : this.reset()));
  }

  get isActive(): boolean {
    return this.lane.isBusy || this.onInput !== undefined;
  }

  protected get isShown(): boolean {
    return shown === this;
  }

  show(): void {
    select(this);
    for (const panel of panels) {
      Object.assign(panel.tab, { ariaSelected: String(panel === this), tabIndex: panel === this ? 0 : -1 });
      element(panel.id).hidden = panel !== this;
    }
    refreshControls();
  }

  stop(): void {
    if (this.isActive) this.say("Interrompido.");
    this.lane.cancel();
    this.onInput = undefined;
    refreshControls();
  }

  /** Another program was opened. */
  protected reset(): void {
    this.stop();
    this.say();
  }

  protected edited(): void {
    // Most results stay useful while the student mends the program.
  }

  /** The line under the panel's content, which screen readers speak. */
  protected say(...content: Child[]): void {
    fill(element(`${this.id}-status`), ...content);
  }

  protected newSession(): Session {
    const draws = element<HTMLInputElement>("draws").value.match(/-?\d{1,15}/g) ?? [];
    const seed = element<HTMLInputElement>("seed").value.match(/^\d{1,9}$/)?.[0] ?? Math.floor(Math.random() * 2 ** 32);
    return { document: this.editor.document, script: { input: [], seed: Number(seed), draws: draws.map(Number) } };
  }

  /** The answer to a request; or nothing, once the reason is on the screen. */
  protected async answer<T>(request: Promise<T>, { text }: Document): Promise<T | undefined> {
    this.onInput = undefined;
    const hadFocus = document.activeElement === field;
    // Hiding the field between two questions would close a phone's keyboard.
    element<HTMLButtonElement>("stop").disabled = false;
    if (!hadFocus) refreshControls();
    try {
      return await request;
    } catch (error) {
      if (error instanceof Cancelled) return undefined;
      if (!(error instanceof Refusal)) throw error;
      const cards = error.problems.map((problem) => this.editor.card(problem, text));
      this.say(...(cards.length ? cards : [make("p", {}, ...withCode(sentence(error.message)))]));
      return undefined;
    } finally {
      setTimeout(refreshControls);
    }
  }

  /** Asks for input, or says how the run ended. */
  protected conclude({ isWaiting, error }: RunEnd, output: string, session: Session, resume: () => Promise<void>): void {
    if (error) return this.say(this.editor.card(error, session.document.text));
    this.say(isWaiting ? "" : "O programa terminou.");
    if (!isWaiting) return;
    this.onInput = (line): void => {
      session.script.input.push(line);
      void resume();
    };
    fill(element("input-label"), output.slice(output.lastIndexOf("\n") + 1).slice(-80).trim() || "Digite um valor:");
    refreshControls();
    if (this.isShown) field.focus();
  }
}

function select(panel: Panel): void {
  shown = panel;
}

export function connectPanelControls(): void {
  onClick("stop", () => panels.filter((panel) => panel.isActive).forEach((panel) => panel.stop()));
  element("input-bar").onsubmit = (event): void => {
    event.preventDefault();
    const submit = shown?.onInput;
    if (!submit) return;
    submit(field.value);
    field.value = "";
  };
  element("tabs").onkeydown = ({ key }): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = move && panels.at((panels.findIndex((panel) => panel === shown) + move) % panels.length);
    if (!next) return;
    next.show();
    next.tab.focus();
  };
}
