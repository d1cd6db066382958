// What is drawn on the program's lines: breakpoints, the stepper's current line, and what a fix has changed.
import { type Extension, RangeSet, StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view";
import { make } from "./dom";

const dot = new (class extends GutterMarker {
  toDOM(): Node {
    return make("span", { className: "breakpoint" }, "●");
  }
})();

const toggle = StateEffect.define<number>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(before, transaction) {
    let set = before.map(transaction.changes);
    for (const { value } of transaction.effects.filter((effect) => effect.is(toggle))) {
      const line = transaction.state.doc.lineAt(value);
      const without = set.update({ filter: (from) => from < line.from || from > line.to });
      set = without.size < set.size ? without : set.update({ add: [dot.range(line.from)] });
    }
    return set;
  },
});

/** A class on some lines, given by where they start, until the next edit. */
function lineMarks(className: string): [StateEffectType<number[]>, Extension] {
  const put = StateEffect.define<number[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(before, transaction) {
      const effect = transaction.effects.findLast((effect) => effect.is(put));
      if (!effect) return transaction.docChanged ? Decoration.none : before;
      return Decoration.set(effect.value.map((from) => Decoration.line({ class: className }).range(from)));
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return [put, field];
}

const [markCurrent, currentLine] = lineMarks("current-line");
const [markChanged, changedLines] = lineMarks("changed-line");

export function toggleBreakpoint(view: EditorView, position = view.state.selection.main.head): boolean {
  view.dispatch({ effects: toggle.of(position) });
  return true;
}

export function breakpointLines(view: EditorView): number[] {
  const lines: number[] = [];
  view.state.field(breakpoints).between(0, view.state.doc.length, (from) => void lines.push(view.state.doc.lineAt(from).number));
  return lines;
}

export function showCurrentLine(view: EditorView, number: number | null): void {
  const from = number !== null && number <= view.state.doc.lines ? view.state.doc.line(number).from : null;
  view.dispatch({ effects: markCurrent.of(from === null ? [] : [from]) });
  // Only the editor scrolls: on a phone, moving the page would take the buttons from under the finger.
  const { top, bottom } = view.lineBlockAt(from ?? 0);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (from !== null && (top < scrollTop || bottom > scrollTop + clientHeight - 8)) view.scrollDOM.scrollTop = (top + bottom - clientHeight) / 2;
}

export function showChangedLines(view: EditorView, numbers: number[]): void {
  const starts = numbers.map((number) => view.state.doc.line(number).from);
  view.dispatch({ effects: [markChanged.of(starts), ...(starts.length === 1 ? starts.map((start) => EditorView.scrollIntoView(start)) : [])] });
}

const domEventHandlers = { click: (view: EditorView, line: { from: number }): boolean => toggleBreakpoint(view, line.from) };

export const marks: Extension = [
  breakpoints,
  currentLine,
  changedLines,
  gutter({ class: "breakpoints", markers: (view) => view.state.field(breakpoints), initialSpacer: () => dot, domEventHandlers }),
  lineNumbers({ domEventHandlers }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view) }]),
];
