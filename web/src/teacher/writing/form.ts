// The form of one question, beside what its grading will be.
import { type Child, button, element, fill, make, toast } from "../../dom";
import { withoutAccents } from "../../language";
import type { Document, PageScript, SolutionFacts } from "../../protocol";
import { type Assignment, type Question, documentOf, kindOf, saveAssignment } from "../assignment";
import type { TeachersBench } from "../bench";
import { withDesk } from "../desk";
import { card, folded, hint, keepingFocus, labelled, named, numberField, row, textArea, textField } from "../widgets";
import { orExplain } from "../wording";
import { addExample, drawExamples } from "./cases";
import { drawInput, matchInputs } from "./inputs";
import { PreviewPane } from "./preview";
import { ProgramField } from "./programs";
import { drawUnknownKeys, listOf, settingField } from "./settings";
import { Trying } from "./trying";

const MOST_CASES = 999;

export class QuestionForm {
  private readonly programs: Record<"solution" | "main" | "provided", ProgramField>;
  private readonly preview = new PreviewPane(element("preview"), (facts) => this.learn(facts));
  private readonly trying: Trying;
  private readonly inputs = make("div");
  private readonly words = make("div");
  private readonly suggestions = make("div", { className: "row suggestions" });
  private readonly examples = make("div");
  private readonly mainBlock = make("details");
  private facts?: SolutionFacts;
  private assignment!: Assignment;
  private question!: Question;

  constructor(
    private readonly bench: TeachersBench,
    /** Called when the question's name or worth changes. */
    private readonly onHeadingChange: () => void,
  ) {
    const field = (role: "solution" | "main" | "provided"): ProgramField =>
      new ProgramField(role, bench.library, () => {
        if (role !== "solution") this.programs.solution.editor.reanalyse(500);
        this.changed();
      });
    this.programs = { solution: field("solution"), main: field("main"), provided: field("provided") };
    this.trying = new Trying(bench);
  }

  show(assignment: Assignment, question: Question): void {
    Object.assign(this, { assignment, question, facts: undefined });
    this.draw();
    this.preview.renew(assignment, question, true);
  }

  hide(): void {
    this.preview.stop();
    this.trying.forget();
  }

  private readonly changed = (): void => {
    saveAssignment(this.assignment);
    this.trying.forget();
    this.preview.renew(this.assignment, this.question);
  };

  private draw(): void {
    const { question } = this;
    const kind = kindOf(question);
    const solutionHint = kind === "escrita" ? "O programa do enunciado. A resposta certa é o que ele imprime." : "Uma solução certa. Os alunos nunca a veem.";
    const examples = [
      hint("Opcional. Cada exemplo é mais um caso, pelo qual o gabarito também precisa passar. Num exemplo gravado, o que está entre {{ }} é o que se digita."),
      this.examples,
      row(button("Gravar uma execução", () => this.play(true)), button("Colar um exemplo", () => this.paste())),
    ];
    const comparison = settingField(question, "comparacao", () => {
      this.drawWords();
      this.changed();
    });
    fill(
      element("question-form"),
      this.drawStatement(),
      kind !== "manual" && card("Gabarito", hint(solutionHint), this.programs.solution.show(question), this.drawMainBlock(), row(button("Executar", () => this.play(false)))),
      kind === "programa" && card("O que pode ser digitado", this.inputs),
      kind === "programa" && card("O que comparar", comparison, this.words, settingField(question, "desconto_por_conserto", this.changed)),
      kind !== "manual" && card("Exemplos de execução", ...examples),
      kind !== "manual" && this.trying.draw(this.assignment, question),
      make("section", { className: "card" }, folded("Mais opções", ...this.drawRareSettings())),
    );
    this.drawInputs();
    this.drawWords();
    this.drawExamples();
  }

  private drawMainBlock(): HTMLElement {
    const advice = hint("O seu programa de teste chama os subprogramas de cada aluno e mostra as respostas. O programa principal do aluno é ignorado.");
    this.mainBlock.open = this.question.main.trim() !== "";
    return fill(this.mainBlock, make("summary", {}, "O aluno escreve apenas a função"), advice, this.programs.main.show(this.question));
  }

  private drawStatement(): HTMLElement {
    const { question, assignment } = this;
    const least = assignment.isListed ? 0 : 0.01;
    const worth = numberField(question.worth, (number) => {
      if (number === undefined || number < least || number > 1e6) return assignment.isListed ? "Use um número de 0 em diante." : "Use um número maior que zero.";
      question.worth = number;
      this.onHeadingChange();
      return void this.changed();
    });
    const kind = settingField(question, "tipo", () => {
      keepingFocus(element("question-form"), () => this.draw());
      this.changed();
    });
    kind.querySelector("select")?.setAttribute("name", "tipo");
    const write = (text: string): void => {
      question.statement = text;
      this.changed();
    };
    const help = "Ponha-o inteiro, com os trechos de código: é assim que eles não são tomados por resposta quando o aluno os copia. Pode usar Markdown.";
    return card("Enunciado", labelled("O texto que os alunos recebem", textArea(question.statement, 7, write, "prose"), help), row(kind, labelled("Vale", worth)));
  }

  private drawRareSettings(): Child[] {
    const { question, assignment, programs } = this;
    const fields = (...keys: Parameters<typeof settingField>[1][]): Child[] => keys.map((key) => settingField(question, key, this.changed));
    const heading = (text: string): Child => make("h4", {}, text);
    const rename = (text: string): void => {
      question.folder = text.replace(/[^\p{L}\p{N} _-]/gu, "").trim() || `q${assignment.questions.indexOf(question) + 1}`;
      this.onHeadingChange();
      this.changed();
    };
    const caseCount = numberField(question.caseCount, (number) => {
      if (number !== undefined && !(Number.isInteger(number) && number >= 1 && number <= MOST_CASES)) return `Use um número inteiro de 1 a ${MOST_CASES}.`;
      question.caseCount = number;
      return void this.changed();
    });
    const general = [
      ...drawUnknownKeys(question, this.changed),
      ...(assignment.isListed ? [...fields("titulo"), labelled("Nome curto", textField(question.folder, rename), "Com q4, por exemplo, ela é a que os alunos chamam de questão 4.")] : []),
      ...fields("arquivo"),
    ];
    if (kindOf(question) !== "programa") return general;
    return [
      ...general,
      heading("“Considere a função…”"),
      hint("Os subprogramas que o enunciado dá por prontos."),
      programs.provided.show(question),
      heading("Como a resposta é escrita"),
      ...fields("exige", "proibe", "estrito", "valores_na_linha", "quebrar_linhas"),
      heading("Comparação"),
      ...fields("ordem", "linhas", "ignorar", "tolerancia"),
      heading("Testes e dicas"),
      labelled("Quantos casos gerar", caseCount, "Em branco, os necessários, e pelo menos 12."),
      ...fields("evitar", "execucoes", "max_passos", "mostrar_conserto"),
    ];
  }

  /** While the solution has errors, what was last known of it stands. */
  private learn(facts: SolutionFacts | null): void {
    if (!facts || kindOf(this.question) !== "programa") return;
    if (this.question.solution.trim() && matchInputs(this.question, facts.reads)) saveAssignment(this.assignment);
    const haveReadsChanged = JSON.stringify(facts.reads) !== JSON.stringify(this.facts?.reads);
    this.facts = facts;
    this.mainBlock.open ||= facts.needsMainBlock;
    if (haveReadsChanged || !facts.reads.length) this.drawInputs();
    this.drawSuggestions();
  }

  private drawInputs(): void {
    const reads = this.facts?.reads ?? [];
    const advice = "As respostas serão testadas com tudo o que você permitir, inclusive zero e empates. Deixe de fora o que o enunciado não prevê.";
    const otherwise = this.facts && this.question.solution.trim() ? "O gabarito não lê nada." : "Cada variável que o gabarito lê vai aparecer aqui.";
    fill(this.inputs, hint(reads.length ? advice : otherwise), ...reads.map((read) => drawInput(this.question, read, this.changed)));
  }

  private drawWords(): void {
    this.words.hidden = String(this.question.settings.comparacao).toLowerCase() !== "valores";
    fill(this.words, settingField(this.question, "palavras", this.changed), this.suggestions);
    this.drawSuggestions();
  }

  private drawSuggestions(): void {
    const { settings } = this.question;
    const chosen = listOf(settings.palavras);
    const others = this.facts?.words.filter((word) => !chosen.some((own) => withoutAccents(own).includes(withoutAccents(word)))) ?? [];
    const use = (words: string[]): void => {
      settings.palavras = [...listOf(settings.palavras), ...words];
      this.drawWords();
      this.words.querySelector("input")?.focus();
      this.changed();
    };
    const offers = others.map((word) => named(word, Object.assign(button(`+ ${word}`, () => use([word])), { ariaLabel: `Usar a palavra ${word}` })));
    const all = others.length > 1 && named("todas", button("Usar todas", () => use(others), "primary"));
    keepingFocus(this.suggestions, () => fill(this.suggestions, ...(others.length ? [make("span", {}, "Sugestões, tiradas do gabarito:"), ...offers, all] : [])));
  }

  private drawExamples(): void {
    const onChange = (isListChanged?: boolean): void => {
      if (isListChanged) this.drawExamples();
      this.changed();
    };
    fill(this.examples, ...drawExamples(this.question, onChange));
  }

  private paste(): void {
    addExample(this.question, "");
    this.drawExamples();
    [...this.examples.querySelectorAll("textarea")].at(-1)?.focus();
  }

  private play(isRecording: boolean): void {
    const { question, programs } = this;
    if (!question.solution.trim()) return toast("escreva primeiro o gabarito.");
    const keep = async (document: Document, script: PageScript): Promise<boolean> => {
      const before = question.cases.length;
      await orExplain("Responda a tudo o que o gabarito pede", async () => addExample(question, await withDesk((desk) => desk.ask("record", { document, script }))));
      this.drawExamples();
      this.changed();
      return question.cases.length > before;
    };
    void this.bench.open({
      title: "Gabarito",
      advice: isRecording ? "Digite as entradas do exemplo. Quando o programa terminar, guarde a execução." : "O que você mudar aqui muda o gabarito.",
      document: documentOf(question, question.solution, "teacher"),
      start: "run",
      onEdit: (text) => programs.solution.editor.replace(text),
      finish: { label: "Guardar como exemplo", action: keep },
    });
  }
}
