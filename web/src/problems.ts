// A problem as a card, and the list of them under the program.
import { ChangeSet } from "@codemirror/state";
import { drawChanges } from "./changes";
import { type Child, button, closeDialogs, count, fill, make, markAsCurrent, part, sentence, showDialog, withCode } from "./dom";
import type { Editor } from "./editor";
import { markdown } from "./markdown";
import type { ProblemCard, TextEdit } from "./protocol";

/** `text` is the program in which the problem was found. */
export function drawCard(editor: Editor, problem: ProblemCard, text: string): HTMLElement {
  const { code, confidence, fixes, line } = problem;
  const paragraph = (words: string): Child => words && make("p", {}, ...withCode(words));
  const explain = (): void => {
    const lesson = editor.library.lessons.find((lesson) => lesson.code === code);
    if (lesson) showDialog(`${code}: ${lesson.title}`, ...markdown(lesson.body));
  };
  const mend = (): void => (confidence === "certain" ? apply(editor, fixes[0] ?? [], text) : askWhichFix(editor, problem, text));
  return make(
    "div",
    { className: `problem ${problem.isError ? "error" : "warning"}` },
    make("p", {}, make("b", {}, `${problem.isError ? "Erro" : "Aviso"} ${code}: `), ...withCode(problem.message)),
    ...[line === null ? "" : sentence(problem.label), ...problem.notes, `O que fazer: ${problem.help}`].map(paragraph),
    make(
      "div",
      { className: "row" },
      line !== null && button(`Linha ${line}`, () => editor.select(problem.range), "current-only"),
      fixes.length > 0 && button("Consertar", mend, "current-only"),
      button("Entender", explain),
    ),
  );
}

const asChanges = (fix: TextEdit[], text: string): ChangeSet => ChangeSet.of(fix.map(({ range: [from, to], insert }) => ({ from, to, insert })), text.length);

function apply(editor: Editor, fix: TextEdit[], text: string): void {
  closeDialogs();
  editor.rewrite(text, asChanges(fix, text), "Consertado.");
}

/** A guess may give a program that runs and is wrong, so the student sees it first. */
function askWhichFix(editor: Editor, { message, confidence, fixes }: ProblemCard, text: string): void {
  const option = (fix: TextEdit[], at: number): Child => {
    const name = fixes.length > 1 ? `Opção ${at + 1}${at === 0 && confidence === "likeliest" ? ", a mais provável" : ""}` : "";
    const use = button(name ? `Usar a opção ${at + 1}` : "Aplicar", () => apply(editor, fix, text), name ? "" : "primary");
    return make("div", { className: "option" }, name && make("h3", {}, name), drawChanges(editor.view.state.doc, asChanges(fix, text)), use);
  };
  const advice = fixes.length > 1 ? "Cada opção dá um programa diferente. Escolha a que faz o que você queria." : "Este conserto é um palpite. Confira se é o que você queria.";
  if (text !== editor.text) return;
  showDialog(fixes.length > 1 ? "Qual é o conserto certo?" : "É este o conserto?", make("p", {}, ...withCode(`${sentence(message)}. ${advice}`)), ...fixes.map(option));
}

export function listProblems(editor: Editor, problems: ProblemCard[], text: string): void {
  const errors = problems.filter(({ isError }) => isError);
  const first = errors[0] ?? problems[0];
  const tally = [count(errors.length, "erro", "erros"), count(problems.length - errors.length, "aviso", "avisos")].filter((part) => !part.startsWith("0"));
  const headline = first ? `${first.line === null ? "" : ` Linha ${first.line}:`} ${first.message}` : "";
  Object.assign(editor.problemList, { hidden: !first, className: `problems ${errors.length ? "error" : "warning"}` });
  fill(part(editor.problemList, "summary"), make("b", {}, tally.join(" e ")), make("span", {}, ...withCode(headline)));
  fill(part(editor.problemList, "[role=region]"), ...problems.map((problem) => drawCard(editor, problem, text)));
}

/** Between an edit and its analysis, the cards' places are out of date. */
export function suspendProblems(editor: Editor): void {
  markAsCurrent(editor.problemList, false);
}
