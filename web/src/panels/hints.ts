// The hints for a program that failed, given one at a time.
import { changesBetween, drawChanges } from "../changes";
import { button, make, sentence, withCode } from "../dom";
import type { Editor } from "../editor";
import type { HintCard } from "../protocol";

/** `fetch` is called on the first request, and again if it was interrupted. */
export function drawHints(editor: Editor, fetch: () => Promise<HintCard[] | undefined>): HTMLElement {
  const list = make("div");
  const more = button("Quero uma dica", () => void showNext(), "current-only");
  let hints: HintCard[] | undefined;
  let isFetching = false;

  async function showNext(): Promise<void> {
    if (isFetching) return;
    isFetching = true;
    hints ??= await fetch();
    isFetching = false;
    const number = list.childElementCount + 1;
    const hint = hints?.[number - 1];
    if (!hints || !hint) return;
    const card = drawHint(editor, hint, `Dica ${number} de ${hints.length}: `);
    list.append(card);
    Object.assign(more, { textContent: "Mais uma dica", hidden: number === hints.length });
    card.focus();
    more.scrollIntoView({ block: "nearest" });
  }

  return make("div", { className: "hints" }, list, more);
}

function drawHint(editor: Editor, { text, details, line, repaired }: HintCard, lead: string): HTMLElement {
  const { doc } = editor.view.state;
  const goToLine = (number: number): void => editor.select([doc.line(number).from, doc.line(number).to]);
  return make(
    "div",
    { className: "hint", tabIndex: -1 },
    make("p", {}, make("b", {}, lead), ...withCode(sentence(text))),
    details.length > 0 && make("pre", {}, details.join("\n")),
    repaired !== null && drawChanges(doc, changesBetween(doc.toString(), repaired)),
    line !== null && line <= doc.lines && button(`Linha ${line}`, () => goToLine(line), "current-only"),
  );
}
