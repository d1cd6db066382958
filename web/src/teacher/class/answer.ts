// All that is known of one answer, for the teacher who is deciding it.
import { type Child, button, element, fill, make, sentence, withCode } from "../../dom";
import { ifRefused } from "../../engine";
import { markdown } from "../../markdown";
import type { RunCard, VersionCard } from "../../protocol";
import { type Question, documentOf, draftOf, kindOf } from "../assignment";
import type { TeachersBench, Visit } from "../bench";
import { Desk } from "../desk";
import { drawCode, drawFindings, drawVerdict } from "../version";
import { badge, callout, card, drawListing, folded, hint, padded, row } from "../widgets";
import { drawMessage, inPlainWords, orExplain } from "../wording";
import type { Classroom } from "./classroom";
import type { DecisionForm } from "./form";
import type { Item } from "./items";
import { drawFiles, openOriginal } from "./originals";

export class AnswerPane {
  private readonly holder = element("answer");
  private readonly desk = new Desk();
  private readonly corrected = make("div");
  private versions: VersionCard[] = [];
  private era = 0;

  constructor(
    private readonly bench: TeachersBench,
    private readonly form: DecisionForm,
  ) {}

  clear(): void {
    this.era++;
    this.desk.cancel();
    fill(this.holder);
  }

  async show(classroom: Classroom, item: Item): Promise<void> {
    const question = classroom.assignment.questions[item.question];
    // Whatever was asked for the last answer may take long, and is no longer wanted.
    this.desk.cancel();
    const era = ++this.era;
    const versions = await classroom.ledger.ask("examine", { student: item.student, question: item.question }).catch(() => undefined);
    if (era !== this.era || !versions || !question) return;
    this.versions = versions;
    const shown = { classroom, item, question };
    const texts = versions.filter(({ listing }) => listing.text.trim());
    const drawn = texts.map((version, at) => this.drawVersion(shown, version, texts.length > 1 ? `${at + 1}ª versão` : "A resposta", texts.length > 1));
    const transcribe = kindOf(question) === "programa" && !texts.length && row(button("Digitar a resposta, para corrigi-la", () => this.visit(shown, this.form.text, "edit")));
    fill(
      this.holder,
      ...drawHeading(classroom, item),
      this.corrected,
      make("div", { className: "versions" }, ...drawn),
      this.form.kin,
      card("O que o aluno entregou", ...drawFiles(classroom, item, versions, this.desk), transcribe),
      make("section", { className: "card" }, ...drawTeachers(question)),
    );
    await this.drawCorrected(shown, versions);
  }

  private drawVersion(shown: Shown, version: VersionCard, title: string, isOneOfMany: boolean): HTMLElement {
    const { classroom, item, question } = shown;
    const text = padded(version.listing);
    const file = item.row.files.indexOf(version.file);
    const isProgram = kindOf(question) === "programa" || (kindOf(question) === "manual" && /\b(imprima|leia)/i.test(text));
    // What is said of an answer that is sure, or has only one text, is in the heading already.
    const hasOwnVerdict = isOneOfMany || version.reason !== item.answer.reason;
    const take = hasOwnVerdict && version.grade.verdict !== "conferir" && button(isOneOfMany ? "Usar esta versão" : "Usar esta nota", () => void this.adopt(shown, version, isOneOfMany ? text : ""), "primary");
    return card(
      title,
      hint(`Lida de ${version.place}.`, ...version.notes.map((note) => ` ${sentence(note)}.`)),
      ...(hasOwnVerdict ? drawVerdict(version, question.worth) : [version.sums.length > 0 && hint(version.sums.join(" "))]),
      row(
        take,
        isProgram && button("Executar", () => this.visit(shown, text, "run")),
        kindOf(question) !== "manual" && button("Corrigir a leitura", () => this.visit(shown, text, "edit")),
        file >= 0 && button("Abrir o original", () => void openOriginal(classroom, item, file)),
      ),
      drawCode(version, question),
      ...this.drawFindings(shown, version, text),
    );
  }

  private drawFindings(shown: Shown, version: VersionCard, text: string): Child[] {
    const stepThrough = ({ script, case: name }: RunCard): void => this.visit(shown, text, { script, origin: `do caso ${name}` });
    return drawFindings(version, { question: shown.question, desk: this.desk, stepThrough });
  }

  /** A version's repair may earn it credit, and the search may not have got to it yet. */
  private adopt({ classroom, item, question }: Shown, version: VersionCard, text: string): Promise<void> {
    const { era } = this;
    const mayEarnMore = version.grade.verdict === "reprovado" && !version.repair && question.settings.desconto_por_conserto !== undefined;
    return orExplain("Não foi possível corrigir esta versão", async () => {
      const graded = mayEarnMore ? await this.desk.ask("try", { draft: draftOf(classroom.assignment), question: item.question, text: version.listing.text }) : version;
      if (era === this.era) this.form.adopt(graded.repair ? graded : version, text);
    });
  }

  /** The text as the teacher has corrected it, graded like any other. */
  private async drawCorrected(shown: Shown, versions: VersionCard[]): Promise<void> {
    const { classroom, item, question } = shown;
    const { text } = this.form;
    const { era, desk } = this;
    const isOwn = text.trim() !== "" && !versions.some(({ listing }) => listing.text.trim() === text.trim());
    fill(this.corrected, isOwn && card("A leitura que você corrigiu", hint("Corrigindo…")));
    if (!isOwn) return;
    const discard = button("Descartar", () => {
      this.form.text = "";
      fill(this.corrected);
      this.form.focus();
    });
    try {
      const version = await desk.ask("try", { draft: draftOf(classroom.assignment), question: item.question, text });
      if (era !== this.era) return;
      const take = version.grade.verdict !== "conferir" && button("Usar esta nota", () => this.form.adopt(version, text), "primary");
      const actions = row(take, button("Mudar de novo", () => this.visit(shown, text, "edit")), discard);
      fill(this.corrected, card("A leitura que você corrigiu", ...drawVerdict(version, question.worth), actions, drawCode(version, question), ...this.drawFindings(shown, version, text)));
    } catch (error) {
      ifRefused(error, (message) => fill(this.corrected, callout("error", ...drawMessage(message), row(discard))));
    }
  }

  private visit({ classroom, item, question }: Shown, text: string, start: Visit["start"]): void {
    const before = this.form.text;
    const visit = this.bench.open({
      title: `${item.row.name}, ${item.heading.caption}`,
      original: start === "edit" ? drawFiles(classroom, item, this.versions, this.desk) : undefined,
      advice: (text.trim() ? "Se uma linha foi mal lida, corrija-a aqui." : "Digite aqui o que o aluno escreveu.") + " Ao fechar o editor, você vê a nota do texto corrigido. O arquivo do aluno não muda.",
      document: documentOf(question, text, "student"),
      start,
      onEdit: (edited) => (this.form.text = edited),
    });
    void visit.then(async () => {
      if (this.form.text === before) return;
      await this.show(classroom, item);
      this.holder.scrollTo(0, 0);
      (this.corrected.querySelector("button") ?? this.form).focus();
    });
  }
}

interface Shown {
  classroom: Classroom;
  item: Item;
  question: Question;
}

function drawHeading({ assignment }: Classroom, { row: student, heading, answer, isOutdated, isOverruled }: Item): Child[] {
  const { automatic } = answer.state;
  const lead = { conferir: "Por que está em aberto: ", reprovado: "Por que perdeu pontos: ", aprovado: "" }[automatic.verdict];
  return [
    make("h2", {}, student.name, assignment.isListed && make("small", {}, ` ${heading.caption}`)),
    callout(
      ({ conferir: "warning", reprovado: "error", aprovado: "aprovado" } as const)[automatic.verdict],
      make("p", {}, "Correção automática: ", badge(automatic, heading.worth)),
      lead && make("p", {}, make("b", {}, lead), ...withCode(`${inPlainWords(answer.reason)}.`)),
    ),
    isOutdated && callout("warning", make("p", {}, "A resposta mudou depois da sua decisão, que continua valendo. Confira-a, e decida de novo.")),
    isOverruled && callout("neutral", make("p", {}, "Você deu a este aluno uma nota total, que vale mais que as das questões. Ela se muda em Notas.")),
  ];
}

function drawTeachers({ statement, solution }: Question): Child[] {
  return [
    folded("Enunciado", make("div", { className: "prose" }, ...markdown(statement || "Esta questão não tem enunciado."))),
    solution.trim() !== "" && folded("Gabarito", drawListing({ text: solution, firstLine: 1, marked: [] })),
  ];
}
