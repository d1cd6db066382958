// Indenting as the student types. The library says how each line moves the margin.
import { indentLess, indentMore } from "@codemirror/commands";
import { getIndentation, indentService, indentString, indentUnit } from "@codemirror/language";
import { type ChangeSpec, EditorState, type Extension, Prec, type Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate, keymap } from "@codemirror/view";
import { askNow } from "./engine";

const INDENT = 4;
/** This only says when to ask the library again. */
const MAY_MOVE_LINE = /^\s*(fim|sen[aã]o|pr[oó]ximo|at[eé]|in[ií]cio).{0,9}$/i;
const MILLISECONDS_TO_LEAVE = 60_000;

const margins = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  let above = line;
  do {
    if (above.from === 0) return 0;
    above = context.lineAt(context.simulatedBreak === above.from && above === line ? above.from : above.from - 1, -1);
  } while (!above.text.trim());
  const own = askNow("shape", { line: line.text });
  const change = Number(askNow("shape", { line: above.text }).opens) - Number(own.closes);
  return own.top ? 0 : Math.max(0, context.countColumn(above.text, above.text.search(/\S/)) + INDENT * change);
});

function mayMoveLine({ newDoc, newSelection }: Transaction): boolean {
  const { head } = newSelection.main;
  return MAY_MOVE_LINE.test(newDoc.sliceString(newDoc.lineAt(head).from, head));
}

/** The change that puts the line at `position` at its margin, if it isn't there. */
function realignment(state: EditorState, position: number): ChangeSpec | undefined {
  const { from, text } = state.doc.lineAt(position);
  const current = text.slice(0, text.length - text.trimStart().length);
  const insert = indentString(state, getIndentation(state, from) ?? 0);
  return current === insert || !text.trim() ? undefined : { from, to: from + current.length, insert };
}

const isComposed = (transaction: Transaction): boolean => transaction.isUserEvent("input.type.compose");

const realignTyped = EditorState.transactionFilter.of((transaction) => {
  const isTyped = transaction.isUserEvent("input.type") || transaction.isUserEvent("input.complete");
  if (!isTyped || isComposed(transaction) || !mayMoveLine(transaction)) return transaction;
  const changes = realignment(transaction.state, transaction.newSelection.main.head);
  return changes ? [transaction, { changes, sequential: true }] : transaction;
});

/** A phone's keyboard composes each word. Moving the line under it makes it type the word again, so the line waits. */
class ComposedLine {
  private waiting?: number;

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      if (this.waiting !== undefined) this.waiting = transaction.changes.mapPos(this.waiting);
      if (isComposed(transaction) && mayMoveLine(transaction)) this.waiting = transaction.newSelection.main.head;
    }
  }

  realign(view: EditorView): void {
    const changes = this.waiting !== undefined && realignment(view.state, this.waiting);
    this.waiting = undefined;
    if (changes) view.dispatch({ changes, userEvent: "input.indent" });
  }
}

const composedLine = ViewPlugin.fromClass(ComposedLine, {
  eventObservers: {
    compositionend(_event, view): void {
      // The editor takes in the word's last letters just after this event.
      setTimeout(() => view.compositionStarted || this.realign(view), 60);
    },
  },
});

/** Does its work and lets the key do its own. */
const also = (key: string, action: (view: EditorView) => void): Extension => Prec.highest(keymap.of([{ key, run: (view) => (action(view), false) }]));

export const indentation: Extension = [
  margins,
  indentUnit.of(" ".repeat(INDENT)),
  realignTyped,
  composedLine,
  also("Enter", (view) => view.plugin(composedLine)?.realign(view)),
  also("Escape", (view) => view.setTabFocusMode(MILLISECONDS_TO_LEAVE)),
  keymap.of([{ key: "Tab", run: indentMore, shift: indentLess }]),
];
