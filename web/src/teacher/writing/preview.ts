// What a question's grading will be, told while it is written.
import { type Child, button, count, fill, make, withCode } from "../../dom";
import { ifRefused } from "../../engine";
import type { Preview, SolutionFacts } from "../../protocol";
import { type Assignment, type Question, adoptCases, basisOf, documentOf, draftOf, isGenerated, kindOf, saveAssignment } from "../assignment";
import { Desk } from "../desk";
import { bullets, callout, folded, hint } from "../widgets";
import { drawMessage } from "../wording";
import { drawGenerated } from "./cases";
import { unanswered } from "./inputs";

const MILLISECONDS_OF_QUIET = 400;

const listed = (items: string[]): Child => bullets(items.map(withCode));

export class PreviewPane {
  private readonly desk = new Desk();
  private readonly status = make("div", { role: "status" });
  private readonly body = make("div");
  private timer = 0;
  private showsCases = false;

  constructor(
    private readonly holder: HTMLElement,
    /** Called with what is known of the solution before any case is generated. */
    private readonly onFacts: (facts: SolutionFacts | null) => void,
  ) {
    holder.append(this.status, this.body);
  }

  /** What is on the screen is greyed until the typing pauses and the work is done. */
  renew(assignment: Assignment, question: Question, isAnother = false): void {
    this.stop();
    if (isAnother) [this.status, this.body].forEach((part) => fill(part));
    this.holder.ariaBusy = "true";
    this.timer = setTimeout(() => void this.work(assignment, question), isAnother ? 0 : MILLISECONDS_OF_QUIET);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.desk.cancel();
  }

  private async work(assignment: Assignment, question: Question): Promise<void> {
    try {
      const facts = question.solution.trim() ? await this.desk.ask("inspect", { document: documentOf(question, question.solution, "teacher") }) : { reads: [], words: [], needsMainBlock: false };
      this.onFacts(facts);
      const need = whatIsMissing(question, facts);
      if (need) return this.say([callout("neutral", make("p", {}, ...withCode(need)))], []);
      fill(this.status, hint("Gerando os casos…"));
      const preview = await this.desk.ask("preview", { draft: draftOf(assignment), question: assignment.questions.indexOf(question), count: question.caseCount ?? null });
      if (question.generatedFor !== basisOf(question)) {
        adoptCases(question, preview);
        saveAssignment(assignment);
      }
      this.draw(assignment, question, preview);
    } catch (error) {
      ifRefused(error, (message) => this.say([callout("error", ...drawMessage(message))], []));
    }
  }

  private say(status: Child[], body: Child[]): void {
    fill(this.status, ...status);
    fill(this.body, ...body);
    this.holder.ariaBusy = "false";
  }

  private draw(assignment: Assignment, question: Question, preview: Preview): void {
    const { refusal, warnings, results, asides } = preview;
    const status: Child[] = [refusal && callout("error", ...drawMessage(refusal)), ...warnings.map((warning) => callout("warning", ...drawMessage(warning)))];
    const strays = Object.keys(question.strayOptions ?? {}).length;
    const forget = (): void => {
      question.strayOptions = undefined;
      saveAssignment(assignment);
      this.draw(assignment, question, preview);
    };
    const loss = `${count(strays, "caso gerado, a que você tinha dado peso, dica ou sigilo, não existe", "casos gerados, a que você tinha dado peso, dica ou sigilo, não existem")} mais. Para que um caso nunca mude, grave-o como exemplo. `;
    status.push(strays > 0 && callout("warning", make("p", {}, loss, button("Entendi", forget))));
    if (!refusal) status.push(callout(warnings.length ? "neutral" : "aprovado", make("p", {}, summaryOf(question))));
    if (!preview.generated.length) return this.say(status, []);

    const stored = question.cases.filter(isGenerated);
    const areOwn = JSON.stringify(stored) !== JSON.stringify(preview.generated);
    const basis = basisOf(question);
    const regenerate = (): void => {
      if (basis !== basisOf(question)) return;
      adoptCases(question, preview);
      saveAssignment(assignment);
      this.draw(assignment, question, preview);
    };
    const legend = hint("O que é digitado está em destaque. Quem passa em todos ainda enfrenta centenas de outras execuções.");
    const cases = folded(`Ver ${count(stored.length, "caso gerado", "casos gerados")}`, legend, ...drawGenerated(question, () => saveAssignment(assignment)));
    Object.assign(cases, { open: this.showsCases, ontoggle: () => (this.showsCases = cases.open) });
    this.say(status, [
      results.length > 0 && make("h4", {}, "O que conta como resultado"),
      results.length > 0 && listed(results),
      asides.length > 0 && hint("Não contam:"),
      asides.length > 0 && listed(asides),
      make("h4", {}, "Os casos"),
      areOwn && hint("Os casos desta questão são os que vieram no arquivo. O que se diz abaixo vale para os que seriam gerados agora. ", button("Gerar os casos de novo", regenerate)),
      ...drawReach(preview),
      stored.length > 0 && cases,
      make("h4", {}, "Erros plantados de propósito"),
      ...drawSurvivors(preview),
    ]);
  }
}

function whatIsMissing(question: Question, facts: SolutionFacts | null): string | undefined {
  if (kindOf(question) === "manual") return undefined;
  if (!question.solution.trim()) return question.cases.some(({ text }) => text.trim()) ? undefined : "Escreva o gabarito. Os casos de teste aparecem aqui, feitos a partir dele.";
  if (!facts) return "Corrija os erros do gabarito, que estão logo abaixo dele.";
  if (facts.needsMainBlock) return "O gabarito só tem subprogramas. Escreva, logo abaixo dele, o programa de teste que os chama.";
  const names = kindOf(question) === "programa" ? unanswered(question, facts.reads).map(({ name }) => `\`leia ${name}\``) : [];
  return names.length ? `Falta dizer o que pode ser digitado em ${new Intl.ListFormat("pt-BR").format(names)}.` : undefined;
}

function summaryOf(question: Question): string {
  if (kindOf(question) === "manual") return "Cada resposta a esta questão vai para a sua fila, e a nota é sua.";
  if (kindOf(question) === "escrita") return "Pronta. A resposta precisa ter os valores que o gabarito imprime.";
  const cases = count(question.cases.filter(({ name, text }) => text.trim() && !name.endsWith(".in")).length, "caso", "casos");
  return question.solution.trim() ? `Pronta para corrigir, com ${cases}.` : `Sem gabarito, as respostas só são conferidas com ${cases}, e isso prova pouco.`;
}

function drawReach({ unreached }: Preview): Child[] {
  if (!unreached.length) return [make("p", {}, "Passam por todos os comandos e por todas as fronteiras das comparações.")];
  return [make("p", {}, "Os casos não testam as situações abaixo. Muitas vezes elas são impossíveis; se não forem, aumente as faixas."), listed(unreached)];
}

function drawSurvivors({ planted, survivors }: Preview): Child[] {
  const tally = `De ${count(planted, "erro plantado", "erros plantados")} no gabarito, os casos pegam ${planted - survivors.length}.`;
  return [make("p", {}, tally, survivors.length > 0 && " Estes passam despercebidos; veja se algum importa:"), survivors.length > 0 && listed(survivors)];
}
