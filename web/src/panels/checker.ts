import { type Child, button, count, element, fill, make, onClick } from "../dom";
import { markdown } from "../markdown";
import { pastedSample } from "../options";
import { Panel } from "../panel";
import type { CaseCard, Document, HintGoal, HintCard, SharedCase, SharedExercise } from "../protocol";
import type { Workspace } from "../workspace";
import { drawHints } from "./hints";

const RANGES_SHOWN = 12;
const ON_REVIEW = "Conferir quer dizer que não deu para decidir: o programa pode estar certo ou não. Leia o motivo e compare com o enunciado. Numa correção, quem decide é o professor.";

export class CheckerPanel extends Panel<Workspace> {
  constructor(
    workspace: Workspace,
    private readonly stepper: Panel,
  ) {
    super("checker", workspace);
    onClick("check", () => this.check());
    workspace.listeners.push((isOpening) => isOpening && this.showExercise());
  }

  protected override get basis(): string {
    return this.workspace.version + JSON.stringify(pastedSample());
  }

  protected override renewal(): [string, string, () => unknown] {
    return [`O programa${this.workspace.exercise ? "" : " ou o exemplo"} mudou. Este resultado não vale mais.`, "Conferir de novo", () => this.check()];
  }

  protected override reset(): void {
    super.reset();
    fill(element("results"));
  }

  private showExercise(): void {
    const { exercise } = this.workspace;
    fill(this.tab, exercise ? "Exercício" : "Conferir");
    element("paste").hidden = exercise !== undefined;
    fill(element("statement"), ...(exercise ? describe(exercise) : []));
    queueMicrotask(() => element("statement").parentElement?.scrollTo(0, 0));
  }

  private async check(): Promise<void> {
    const { exercise, editor } = this.workspace;
    const { document } = editor;
    const { transcript, mode, words } = pastedSample();
    this.begin();
    this.say("Conferindo…");
    const request = exercise ? this.lane.ask("grade", { document, exercise }) : this.lane.ask("check", { document, transcript, mode, words: words.split(",") });
    const results = await this.answer(request, document);
    const hints = drawHints(editor, () => this.hints(document));
    if (!results) {
      // The errors are on the screen, and the runs may know more of them than their messages do.
      if (!this.isStale && element("checker-status").querySelector(".problem")) fill(element("results"), hints);
      return;
    }

    const firstProblem = results.find(({ verdict }) => verdict !== "aprovado");
    const proof = !firstProblem && make("div", { className: "proof verdict" }, ...(exercise ? provedByCases(exercise) : provedBySample(results[0]?.untestedLines ?? [])));
    const hasFailed = results.some(({ verdict }) => verdict === "reprovado");
    fill(element("results"), proof, hasFailed && hints, ...results.map((result) => this.drawCase(result, result === firstProblem || results.length === 1)));
    const approved = results.filter(({ verdict }) => verdict === "aprovado").length;
    const summary = results.length === 1 ? `Resultado: ${results[0]?.verdict}${firstProblem ? "" : ", só neste exemplo"}.` : `Casos aprovados: ${approved} de ${results.length}.`;
    this.say(make("p", { className: "verdict" }, summary));
    element("results").querySelector(".proof, .hints, [open]")?.scrollIntoView({ block: "start" });
  }

  private async hints(document: Document): Promise<HintCard[] | undefined> {
    const { exercise } = this.workspace;
    const { transcript, mode, words } = pastedSample();
    const goal: HintGoal = exercise ? { kind: "exercise", exercise } : { kind: "sample", transcript, mode, words: words.split(",") };
    const status = [...element("checker-status").childNodes];
    this.say("Procurando uma dica…");
    const hints = await this.answer(this.lane.ask("hints", { document, goal }), document);
    if (hints) this.say(...status);
    return hints;
  }

  private drawCase({ name, verdict, hint, report, script }: CaseCard, open: boolean): Child {
    const { exercise, givens } = this.workspace;
    const stepThrough = (): void => {
      if (script) givens.adopt(script, exercise ? `do caso ${name}` : "do exemplo colado");
      this.stepper.show();
    };
    const isApproved = verdict === "aprovado";
    return make(
      "details",
      { className: `result ${verdict}${isApproved ? " verdict" : ""}${exercise ? "" : " sample"}`, open },
      make("summary", {}, `${name}: `, make("b", {}, verdict)),
      verdict === "conferir" && make("p", {}, ON_REVIEW),
      !isApproved && hint && make("p", {}, `Dica: ${hint}`),
      !isApproved && script && button("Ver passo a passo", stepThrough),
      make("pre", {}, report),
    );
  }
}

function provedBySample(untestedLines: number[]): Child[] {
  return [
    make("p", {}, make("b", {}, "O programa reproduz este exemplo, e isso não prova que ele está certo. "), "Com outras entradas ou outros sorteios, ele ainda pode errar. Teste cada regra do enunciado."),
    untestedLines.length > 0 && make("p", {}, `O exemplo nem passou ${untestedLines.length > 1 ? "pelas linhas" : "pela linha"} ${asRanges(untestedLines)}.`),
  ];
}

function provedByCases({ cases, hidden_cases }: SharedExercise): Child[] {
  const others = hidden_cases ? `tem mais ${count(hidden_cases, "caso oculto", "casos ocultos")}` : "pode usar outros valores";
  return [make("p", {}, make("b", {}, `O programa passou ${cases.length > 1 ? `nos ${cases.length} casos` : "no único caso"} deste link. `), `Ele ainda pode errar na correção, que ${others}.`)];
}

/** `3, 7 a 9`. */
function asRanges(numbers: number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  const ranges = firsts.map((first, at) => (first === lasts[at] ? String(first) : `${first} a ${lasts[at]}`));
  return ranges.slice(0, RANGES_SHOWN).join(", ") + (ranges.length > RANGES_SHOWN ? " e outras" : "");
}

function describe({ title, statement, cases, main, provided, hidden_cases }: SharedExercise): Child[] {
  const folded = (summary: string, ...content: Child[]): Child => make("details", {}, make("summary", {}, summary), ...content);
  const drawCase = ({ name, input, transcript }: SharedCase): Child[] => [
    make("h3", {}, name),
    input !== null && make("pre", {}, `Entrada:\n${input}`),
    make("pre", {}, transcript),
  ];
  return [
    !statement.trimStart().startsWith("#") && make("h2", {}, title),
    ...markdown(statement),
    main !== null && folded("Escreva só os subprogramas. Este programa vai usá-los", make("pre", {}, main)),
    provided !== undefined && folded("Estes subprogramas já estão prontos. Basta chamá-los", make("pre", {}, provided)),
    folded(`Casos de teste (${cases.length})`, make("p", {}, "O que está entre {{ }} é digitado ou sorteado."), ...cases.flatMap(drawCase)),
    hidden_cases > 0 && make("p", {}, `Casos ocultos, que só entram na correção: ${hidden_cases}.`),
  ];
}
