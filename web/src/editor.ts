// The text being edited, and the problems found in it as it is typed.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, drawSelection, keymap, placeholder } from "@codemirror/view";
import { type Child, button, element, fill, make, sentence, showDialog, withCode } from "./dom";
import { Cancelled, Lane, Refusal } from "./engine";
import { peteqs } from "./language";
import { markdown } from "./markdown";
import { steppingMarks } from "./marks";
import type { Document, Library, ProblemCard, TextRange } from "./protocol";

const MILLISECONDS_BEFORE_ANALYSIS = 450;

export class Editor {
  readonly view = new EditorView({ parent: element("editor") });
  /** Called after each edit, and when another program is loaded. */
  readonly listeners: ((isEdit: boolean) => void)[] = [];
  private readonly lane = new Lane();
  private timer = 0;

  constructor(
    private readonly library: Library,
    /** All of the document but its text. */
    private readonly context: () => Omit<Document, "text">,
  ) {}

  get text(): string {
    return this.view.state.doc.toString();
  }

  get document(): Document {
    return { ...this.context(), text: this.text };
  }

  /** Starts afresh, so that undo can't bring one program's text into another's draft. */
  load(doc: string): void {
    const extensions = [
      steppingMarks,
      history(),
      drawSelection(),
      peteqs(this.library),
      placeholder("Escreva o seu programa aqui. Por exemplo: imprimaln 'Olá!'"),
      // Ctrl+Enter runs the program. Tab is left alone, so that it can leave the editor.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorState.phrases.of({ Completions: "Sugestões", "Selection deleted": "Seleção apagada" }),
      EditorView.contentAttributes.of({ "aria-label": "Programa", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.changed(true)),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
    fill(element("problems"));
    this.changed(false);
  }

  change(changes: ChangeSpec): void {
    this.view.dispatch({ changes, userEvent: "input" });
  }

  /** Looks for problems once the typing pauses. */
  reanalyse(delay = 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.analyse(), delay);
  }

  private changed(isEdit: boolean): void {
    this.reanalyse(isEdit ? MILLISECONDS_BEFORE_ANALYSIS : 0);
    this.listeners.forEach((listener) => listener(isEdit));
  }

  private async analyse(): Promise<void> {
    const { document } = this;
    const problems = await this.lane.ask("analyse", { document }).catch((error: unknown) => {
      if (error instanceof Refusal) return error.problems;
      if (!(error instanceof Cancelled)) throw error;
    });
    if (!problems || document.text !== this.text) return;
    const underline = (problem: ProblemCard) => {
      const [from, to] = this.within(problem.range);
      const severity = problem.isError ? ("error" as const) : ("warning" as const);
      return { from, to, severity, message: problem.message, renderMessage: () => this.card(problem, document.text) };
    };
    this.view.dispatch(setDiagnostics(this.view.state, problems.map(underline)));
    fill(element("problems"), ...problems.map((problem) => this.card(problem, document.text)));
  }

  private within([from, to]: TextRange): TextRange {
    const { length } = this.view.state.doc;
    return [Math.min(from, length), Math.min(to, length)];
  }

  /** A problem with its buttons. `text` is the program in which it was found. */
  card(problem: ProblemCard, text: string): HTMLElement {
    const goThere = (): void => {
      const [anchor, head] = this.within(problem.range);
      this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
      this.view.focus();
    };
    const applyFix = (): void => {
      // After an edit the fix's places are out of date; a fresh one is on its way.
      if (text === this.text) this.change(problem.fix.map(({ range: [from, to], insert }) => ({ from, to, insert })));
      this.reanalyse();
      this.view.focus();
    };
    const line = (words: string): Child => words && make("p", {}, ...withCode(words));
    return make(
      "div",
      { className: `problem ${problem.isError ? "error" : "warning"}` },
      make("p", {}, make("b", {}, `${problem.isError ? "Erro" : "Aviso"} ${problem.code}: `), ...withCode(problem.message)),
      ...[sentence(problem.label), ...problem.notes, `O que fazer: ${problem.help}`].map(line),
      make(
        "div",
        { className: "row" },
        problem.line !== null && button(`Linha ${problem.line}`, goThere),
        problem.fix.length > 0 && button("Consertar", applyFix),
        button("Entender", () => this.explain(problem.code)),
      ),
    );
  }

  private explain(code: string): void {
    const lesson = this.library.lessons.find((lesson) => lesson.code === code);
    if (lesson) showDialog(`${code}: ${lesson.title}`, ...markdown(lesson.body));
  }
}
