// The text being edited, and the problems found in it as it is typed.
import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSet, EditorState, Transaction } from "@codemirror/state";
import { EditorView, drawSelection, keymap, placeholder } from "@codemirror/view";
import { changedLines, changesBetween, drawChanges } from "./changes";
import { button, part, toast } from "./dom";
import { Cancelled, Lane, Refusal } from "./engine";
import { peteqs, withVisibleSigns } from "./language";
import { makeRoomFor } from "./layout";
import { marks, showChangedLines } from "./marks";
import { Notice } from "./notice";
import { drawCard, listProblems, suspendProblems } from "./problems";
import type { Document, Library, ProblemCard, TextRange } from "./protocol";

const MILLISECONDS_BEFORE_ANALYSIS = 450;

export class Editor {
  readonly view: EditorView;
  readonly notice: Notice;
  readonly problemList: HTMLElement;
  private readonly lane = new Lane();
  private timer = 0;

  constructor(
    /** It holds an `.editor`, with a `data-label` and a `data-hint`, a `.notice` and a `.problems`. */
    private readonly pane: HTMLElement,
    readonly library: Library,
    /** All of the document but its text. */
    private readonly context: () => Omit<Document, "text">,
    /** Called after each edit made in this tab. */
    private readonly onEdit: () => void,
  ) {
    this.view = new EditorView({ parent: part(pane, ".editor") });
    this.notice = new Notice(part(pane, ".notice"));
    this.problemList = part(pane, ".problems");
    // The list of problems, or a phone's keyboard, takes its room from the editor.
    const keepCursorInView = (): void => void (this.view.hasFocus && this.view.dispatch({ scrollIntoView: true }));
    new ResizeObserver(() => requestAnimationFrame(keepCursorInView)).observe(part(pane, ".editor"));
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get document(): Document {
    return { ...this.context(), text: this.text };
  }

  /** Starts afresh, so that undo can't bring one program's text into another's draft. */
  load(text: string): void {
    const { label = "", hint = "" } = part(this.pane, ".editor").dataset;
    const extensions = [
      marks,
      history(),
      drawSelection(),
      peteqs(this.library),
      placeholder(hint),
      // Ctrl+Enter runs the program.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      EditorState.phrases.of({ Completions: "Sugestões", "Selection deleted": "Seleção apagada" }),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": "keys", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions }) => docChanged && this.changed(transactions)),
    ];
    this.view.setState(EditorState.create({ doc: withVisibleSigns(text), extensions }));
    // Only the editor scrolls, and not the page that it is in.
    this.view.scrollDOM.scrollTo(0, 0);
    this.notice.clear();
    listProblems(this, [], text);
    this.reanalyse();
  }

  /** Takes the text that another tab has written. */
  follow(text: string): void {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: changesBetween(this.text, text), annotations });
  }

  /** As if it had been typed at the cursor. */
  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** As if the new text had been typed. */
  replace(text: string): void {
    this.view.dispatch({ changes: changesBetween(this.text, text) });
  }

  /** Changes the program for the student, and shows them what changed. `changes` were worked out for `text`. */
  rewrite(text: string, changes: ChangeSet, done: string): void {
    if (text !== this.text) return toast("o programa mudou enquanto isso. Tente de novo.");
    const { doc } = this.view.state;
    this.view.dispatch({ changes, userEvent: "input", annotations: isolateHistory.of("full") });
    this.notice.show(done, [button("Desfazer", () => undo(this.view))], drawChanges(doc, changes));
    showChangedLines(this.view, changedLines(doc, changes));
    this.reanalyse();
    // On a phone, the keyboard would cover what changed.
    (matchMedia("(pointer: coarse)").matches ? this.notice.strip : this.view).focus();
  }

  select(range: TextRange): void {
    const [anchor, head] = this.within(range);
    makeRoomFor("writing");
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.view.focus();
  }

  /** Looks for problems once the typing pauses. */
  reanalyse(delay = 0): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.analyse(), delay);
  }

  private changed(transactions: readonly Transaction[]): void {
    this.notice.clear();
    suspendProblems(this);
    this.reanalyse(MILLISECONDS_BEFORE_ANALYSIS);
    if (!transactions.every((transaction) => transaction.annotation(Transaction.remote))) this.onEdit();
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
      return { from, to, severity, message: problem.message, renderMessage: () => drawCard(this, problem, document.text) };
    };
    this.view.dispatch(setDiagnostics(this.view.state, problems.map(underline)));
    listProblems(this, problems, document.text);
  }

  private within([from, to]: TextRange): TextRange {
    const { length } = this.view.state.doc;
    return [Math.min(from, length), Math.min(to, length)];
  }
}
