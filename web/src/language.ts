// PETEQS for CodeMirror. All knowledge of the language comes from the library.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  currentCompletions,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type ChangeSpec, EditorState, type Extension, RangeSetBuilder, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { askNow } from "./engine";
import { indentation } from "./indentation";
import type { Answer, Library } from "./protocol";

/** Past this many characters, lexing on every keystroke would be felt. */
const LONGEST_HIGHLIGHTED = 200_000;

function lex(state: EditorState): Answer<"highlight"> {
  return askNow("highlight", { text: state.sliceDoc(0, LONGEST_HIGHLIGHTED) });
}

const tokens = StateField.define<Answer<"highlight">>({
  create: lex,
  update: (value, transaction) => (transaction.docChanged ? lex(transaction.state) : value),
});

const highlighting = EditorView.decorations.compute([tokens], (state): DecorationSet => {
  const marks = new RangeSetBuilder<Decoration>();
  for (const [from, to, kind] of state.field(tokens)) {
    if (kind !== "name") marks.add(from, to, Decoration.mark({ class: `syntax-${kind}` }));
  }
  return marks.finish();
});

export const withoutAccents = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function completion(library: Library): (context: CompletionContext) => CompletionResult | null {
  const fixed: Completion[] = [
    ...library.keywords.map((label) => ({ label, detail: "palavra do PETEQS" })),
    ...library.builtins.map(({ name, form, summary }) => ({ label: name, detail: form, info: summary.replaceAll("`", "") })),
  ];
  return ({ state, pos, explicit }) => {
    const all = state.field(tokens);
    const current = all.find(([from, to]) => from < pos && pos <= to);
    const isWord = current && ["name", "keyword", "call"].includes(current[2]);
    const from = isWord ? current[0] : pos;
    if ((current && !isWord) || (pos - from < 2 && !explicit)) return null;

    const typed = state.sliceDoc(from, pos);
    const names = all.filter((token) => token !== current && ["name", "call"].includes(token[2]));
    const own = [...new Set(names.map(([start, end]) => state.sliceDoc(start, end)))].filter((name) => fixed.every(({ label }) => label !== name));
    const options = [...own.map((label) => ({ label, detail: "deste programa" })), ...fixed];
    // Once a whole word is typed, there is nothing to suggest.
    if (!explicit && options.some(({ label }) => label.toLowerCase() === typed.toLowerCase())) return null;
    return { from, filter: false, options: options.filter(({ label }) => withoutAccents(label).startsWith(withoutAccents(typed))) };
  };
}

/** Takes the suggestion that was picked, or else the first. */
function acceptSuggestion(view: EditorView): boolean {
  if (!currentCompletions(view.state).length) return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Word and PDFs keep the signs of the Symbol and Wingdings fonts as private characters, which no other font draws. */
const PRIVATE_SIGNS: Record<string, string> = { "\uF0AC": "←", "\uF0DF": "←", "\uF0A3": "≤", "\uF0B3": "≥", "\uF0B9": "≠" };
const PRIVATE_SIGN = new RegExp(`[${Object.keys(PRIVATE_SIGNS).join("")}]`, "g");

export const withVisibleSigns = (text: string): string => text.replace(PRIVATE_SIGN, (sign) => PRIVATE_SIGNS[sign] ?? sign);

const showPastedSigns = EditorState.transactionFilter.of((transaction) => {
  const changes: ChangeSpec[] = [];
  transaction.changes.iterChanges((_from, _to, start, _end, inserted) => {
    for (const { index, 0: sign } of inserted.toString().matchAll(PRIVATE_SIGN)) {
      changes.push({ from: start + index, to: start + index + 1, insert: withVisibleSigns(sign) });
    }
  });
  return changes.length ? [transaction, { changes, sequential: true }] : transaction;
});

export function peteqs(library: Library): Extension {
  return [
    tokens,
    highlighting,
    showPastedSigns,
    EditorView.clipboardInputFilter.of((text) => askNow("mend", { text })),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
    keymap.of([{ key: "Tab", run: acceptSuggestion }]),
    indentation,
    // With none selected, Enter starts a new line. Only the arrows, Tab or a tap pick a suggestion.
    autocompletion({ override: [completion(library)], icons: false, selectOnOpen: false, interactionDelay: 0 }),
  ];
}
