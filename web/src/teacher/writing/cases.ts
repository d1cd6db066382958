// A question's cases: the teacher's own examples, and the generated ones.
import { type Child, button, make } from "../../dom";
import type { CaseFile, Setting } from "../../protocol";
import { type Question, type Table, caseName, isGenerated, section, setOrRemove } from "../assignment";
import { checkbox, confirmed, folded, labelled, numberField, row, textArea, textField } from "../widgets";

export function addExample(question: Question, text: string): void {
  let name = "exemplo.txt";
  for (let number = 2; question.cases.some((own) => caseName(own) === caseName({ name, text })); number++) name = `exemplo-${number}.txt`;
  question.cases.push({ name, text });
}

function sectionKey({ settings }: Question, file: CaseFile): string {
  const isOwn = (key: string): boolean => key.replace(/\.txt$/, "").toLowerCase() === caseName(file).toLowerCase();
  return Object.keys(section(settings, "casos")).find(isOwn) ?? caseName(file);
}

/** Its weight, its hint, and whether students may see it. */
function drawOptions(question: Question, file: CaseFile, onChange: () => void): HTMLElement {
  const sections = section(question.settings, "casos");
  const key = sectionKey(question, file);
  const options: Table = Object.hasOwn(sections, key) ? section(sections, key) : {};
  const set = (option: string, value: Setting | undefined): undefined => {
    setOrRemove(options, option, value);
    setOrRemove(sections, key, Object.keys(options).length ? (options as Setting) : undefined);
    onChange();
  };
  const weight = numberField(typeof options.peso === "number" ? options.peso : undefined, (number) => (number !== undefined && number < 0 ? "Use um número de 0 em diante." : set("peso", number)));
  const details = folded(
    "Peso, dica e sigilo",
    labelled("Peso", Object.assign(weight, { placeholder: "1" })),
    labelled("Dica para quem erra este caso", textField(String(options.dica ?? ""), (text) => set("dica", text || undefined))),
    checkbox("Oculto: os alunos não veem este caso", options.oculto === true, (isChecked) => set("oculto", isChecked || undefined)),
  );
  return Object.assign(details, { open: Object.keys(options).length > 0 });
}

/** `onChange` is told whether the list must be drawn again. */
export function drawExamples(question: Question, onChange: (isListChanged?: boolean) => void): Child[] {
  const draw = (file: CaseFile): Child => {
    const remove = async (): Promise<void> => {
      if (file.text.trim() && !(await confirmed("Apagar o exemplo?", `O exemplo “${caseName(file)}” deixa de ser um caso desta questão.`, "Apagar"))) return;
      question.cases = question.cases.filter((own) => own !== file);
      setOrRemove(section(question.settings, "casos"), sectionKey(question, file), undefined);
      onChange(true);
    };
    const area = textArea(file.text, Math.min(10, Math.max(4, file.text.split("\n").length)), (text) => {
      file.text = text;
      onChange();
    });
    area.placeholder = "Cole aqui a execução do enunciado, do jeito que está.";
    const label = file.name.endsWith(".txt") ? caseName(file) : file.name;
    return make("div", { className: "example" }, labelled(label, area), row(drawOptions(question, file, onChange), button("Apagar", () => void remove())));
  };
  return question.cases.filter((own) => !isGenerated(own)).map(draw);
}

export function drawGenerated(question: Question, onChange: () => void): Child[] {
  const draw = (file: CaseFile): Child =>
    make("div", { className: "generated" }, make("b", {}, caseName(file)), make("pre", { tabIndex: 0 }, ...withMarks(file.text)), drawOptions(question, file, onChange));
  return question.cases.filter(isGenerated).map(draw);
}

/** What is typed stands out, and each draw is told in words. */
function withMarks(transcript: string): Child[] {
  return transcript.split(/(\{\{(?:\\.|[^}\\\n])*\}\})/).map((part, at) => {
    if (at % 2 === 0) return part;
    const draw = /^\{\{#sorteio .*: (.*)\}\}$/.exec(part)?.[1];
    if (part.startsWith("{{#")) return draw !== undefined && make("small", {}, `sorteia ${draw}`);
    return make("mark", {}, part.slice(2, -2) || "↵");
  });
}
