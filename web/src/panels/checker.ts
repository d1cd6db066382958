import { type Child, element, fill, make, onClick } from "../dom";
import { markdown } from "../markdown";
import { Panel } from "../panel";
import type { CaseCard, SharedCase, SharedExercise } from "../protocol";
import type { Workspace } from "../workspace";

export class CheckerPanel extends Panel {
  constructor(private readonly workspace: Workspace) {
    super("checker", workspace.editor);
    onClick("check", () => this.check());
    const mode = element<HTMLSelectElement>("mode");
    mode.onchange = (): void => void (element("words-field").hidden = mode.value !== "valores");
  }

  protected override reset(): void {
    super.reset();
    const { exercise } = this.workspace;
    fill(this.tab, exercise ? "Exercício" : "Conferir");
    element("paste").hidden = exercise !== undefined;
    fill(element("statement"), ...(exercise ? describe(exercise) : []));
    fill(element("results"));
    queueMicrotask(() => element("statement").parentElement?.scrollTo(0, 0));
  }

  private async check(): Promise<void> {
    const { document } = this.editor;
    const { exercise } = this.workspace;
    const [transcript = "", mode = "", words = ""] = ["transcript", "mode", "words"].map((id) => element<HTMLInputElement>(id).value);
    fill(element("results"));
    this.say("Conferindo…");
    const request = exercise ? this.lane.ask("grade", { document, exercise }) : this.lane.ask("check", { document, transcript, mode, words: words.split(",") });
    const results = await this.answer(request, document);
    if (!results) return;

    const firstProblem = results.find(({ verdict }) => verdict !== "aprovado");
    const draw = (result: CaseCard): Child =>
      make(
        "details",
        { className: `result ${result.verdict}`, open: result === firstProblem || results.length === 1 },
        make("summary", {}, `${result.name}: `, make("b", {}, result.verdict)),
        result.verdict !== "aprovado" && result.hint && make("p", {}, `Dica: ${result.hint}`),
        make("pre", {}, result.report),
      );
    fill(element("results"), ...results.map(draw));
    const approved = results.filter(({ verdict }) => verdict === "aprovado").length;
    this.say(results.length === 1 ? `Resultado: ${results[0]?.verdict}.` : `Casos aprovados: ${approved} de ${results.length}.`);
    element("results").querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }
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
