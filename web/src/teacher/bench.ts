// The students' editor, console and stepper, for one program at a time: an answer, or the solution.
import { EditorView } from "@codemirror/view";
import { type Child, element, fill, onClick } from "../dom";
import { Editor } from "../editor";
import { Givens } from "../givens";
import { connectLayout } from "../layout";
import { DEFAULT_OPTIONS } from "../options";
import { type Bench, connectPanelControls } from "../panel";
import { ConsolePanel } from "../panels/console";
import { StepperPanel } from "../panels/stepper";
import type { Document, Library, PageScript, RunOptions } from "../protocol";
import { connectSymbols } from "../symbols";

export interface Visit {
  title: string;
  advice: string;
  document: Document;
  /** What is being copied or corrected, to be shown beside it. */
  original?: Child[];
  /** What to do at once. Stepping follows `script`. */
  start: "edit" | "run" | { script: PageScript; origin: string };
  onEdit: (text: string) => void;
  /** A button that ends the visit, if its action says so. */
  finish?: { label: string; action: (document: Document, script: PageScript) => Promise<boolean> };
}

export class TeachersBench implements Bench {
  readonly editor: Editor;
  readonly givens = new Givens(() => DEFAULT_OPTIONS);
  readonly listeners: ((isOpening: boolean) => void)[] = [];
  private readonly console: ConsolePanel;
  private readonly stepper: StepperPanel;
  private visit?: Visit;
  private onLeave?: () => void;

  constructor(readonly library: Library) {
    const context = (): Omit<Document, "text"> => this.visit?.document ?? { name: "", flags: DEFAULT_OPTIONS.flags, main: null, provided: null };
    this.editor = new Editor(element("writing"), library, context, () => {
      this.visit?.onEdit(this.editor.text);
      this.listeners.forEach((listener) => listener(false));
    });
    this.console = new ConsolePanel(this);
    this.stepper = new StepperPanel(this);
    connectLayout();
    connectPanelControls();
    connectSymbols(this.editor);
    onClick("run", () => this.console.start());
    addEventListener("popstate", () => this.leave());
    onClick("bench-back", () => this.close());
    onClick("bench-finish", async () => (await this.visit?.finish?.action(this.editor.document, this.givens.script)) && this.close());
    element("bench").onkeydown = (event): void => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void this.console.start();
    };
  }

  get options(): RunOptions {
    return { ...DEFAULT_OPTIONS, flags: this.editor.document.flags };
  }

  get version(): string {
    return this.editor.text;
  }

  /** It takes the whole page, and settles when the teacher goes back. */
  open(visit: Visit): Promise<void> {
    const opener = document.activeElement;
    this.visit = visit;
    document.body.classList.add("at-bench");
    fill(element("bench-title"), visit.title);
    fill(element("bench-advice"), visit.advice);
    Object.assign(element("bench-finish"), { hidden: !visit.finish, textContent: visit.finish?.label ?? "" });
    fill(element("bench-original"), ...(visit.original ?? [])).hidden = !visit.original;
    // The browser's Back button then closes the editor, and nothing else.
    history.pushState("bench", "");
    this.editor.load(visit.document.text);
    const anchor = Math.max(0, this.editor.text.search(/[^\n]/));
    this.editor.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "start" }) });
    this.givens.forget();
    this.listeners.forEach((listener) => listener(true));
    if (typeof visit.start === "object") {
      this.givens.adopt(visit.start.script, visit.start.origin);
      this.stepper.show();
      this.stepper.home.focus();
    } else if (visit.start === "run") {
      element("run").focus();
      void this.console.start();
    } else {
      this.console.show();
      this.editor.view.focus();
    }
    return new Promise((resolve) => {
      this.onLeave = (): void => {
        if (opener instanceof HTMLElement) opener.focus();
        resolve();
      };
    });
  }

  private close(): void {
    if (this.visit && history.state === "bench") history.back();
    this.leave();
  }

  leave(): void {
    if (!this.visit) return;
    fill(element("bench-original"));
    this.visit = undefined;
    this.listeners.forEach((listener) => listener(true));
    document.body.classList.remove("at-bench");
    this.onLeave?.();
  }
}
