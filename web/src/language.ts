// PETEQS for CodeMirror. All knowledge of the language comes from the library.
import { type Completion, type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, RangeSetBuilder, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { askNow } from "./engine";
import type { Answer, Library } from "./protocol";

/** Past this many characters, lexing on every keystroke would be felt. */
const LONGEST_HIGHLIGHTED = 200_000;
const INDENT = 4;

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

const indentation = indentService.of((context, position) => {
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

const withoutAccents = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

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
    // Once a whole word is typed, Enter must start a new line instead of picking a longer one.
    if (!explicit && options.some(({ label }) => label.toLowerCase() === typed.toLowerCase())) return null;
    return { from, filter: false, options: options.filter(({ label }) => withoutAccents(label).startsWith(withoutAccents(typed))) };
  };
}

export function peteqs(library: Library): Extension {
  return [
    tokens,
    highlighting,
    indentation,
    indentUnit.of(" ".repeat(INDENT)),
    indentOnInput(),
    // These only say when to ask the library again.
    EditorState.languageData.of(() => [{ indentOnInput: /^\s*(fim|sen[aã]o|pr[oó]ximo|at[eé]|in[ií]cio).{0,9}$/i, commentTokens: { line: "//" } }]),
    autocompletion({ override: [completion(library)], icons: false }),
  ];
}
