// What the teacher takes away: the worksheet, the spreadsheet, each student's feedback, and the decisions.
import { type Child, button, count, element, fill, make, onClick, toast, withCode } from "../../dom";
import type { ClassOverview, FeedbackSheet, OutputFile } from "../../protocol";
import { kindOf, titleOf } from "../assignment";
import { type PickedFiles, pick } from "../picking";
import { bullets, callout, confirmed, drawListing, drawProse, folded, hint, row, saveFile } from "../widgets";
import { drawMessage, inPlainWords, orExplain } from "../wording";
import type { Classroom } from "./classroom";
import { isOutdated, itemsOf, totalsOf } from "./items";

const NOTES_UNFOLDED = 6;

export class ResultsView {
  private readonly overwrites = element<HTMLInputElement>("overwrite");
  private readonly reader = element<HTMLSelectElement>("feedback-for");
  private sheets: FeedbackSheet[] = [];

  constructor(
    private readonly current: () => Classroom,
    private readonly goTo: (view: "decidir" | "notas") => void,
    takeFiles: (files: Promise<PickedFiles>) => void,
  ) {
    for (const id of ["pick-worksheet", "open-decisions"]) onClick(id, () => pick(".csv", takeFiles));
    this.overwrites.onchange = (): void => this.draw();
    this.reader.onchange = (): void => this.drawSample();
    onClick("save-worksheet", () => this.save(this.worksheetOutput, "notas para o Moodle.csv"));
    onClick("save-spreadsheet", () => this.save("spreadsheet", "notas.csv"));
    onClick("save-report", () => this.save("report", "relatório.html"));
    onClick("save-json", () => this.save("json", "notas.json"));
    onClick("save-decisions", () => this.saveDecisions());
    onClick("print-feedback", () => this.print());
    // The browser's own command prints the same as the button.
    addEventListener("beforeprint", () => fill(element("printout"), ...(element("resultados").hidden ? [] : this.drawSheets(this.chosen))));
    addEventListener("afterprint", () => fill(element("printout")));
  }

  private get worksheetOutput(): OutputFile {
    return this.overwrites.checked ? "overwritten_worksheet" : "worksheet";
  }

  private get chosen(): number[] {
    return this.reader.value ? [Number(this.reader.value)] : [...this.sheets.keys()];
  }

  draw(): void {
    const classroom = this.current();
    const { overview, record, isSeekingRepairs } = classroom;
    if (!overview) return;
    this.sheets = [];
    fill(element("results-state"), ...this.drawState(classroom, overview));
    fill(element("worksheet-name"), record.worksheet ? `Planilha: ${record.worksheet.name}.` : "Na tarefa do Moodle, baixe a planilha de notas e traga-a para cá.");
    fill(element("pick-worksheet"), record.worksheet ? "Trocar a planilha" : "Escolher a planilha");
    element("worksheet-ready").hidden = element("save-worksheet").hidden = !record.worksheet;
    // Students' comments have hints, which come from the repairs.
    for (const id of ["save-worksheet", "print-feedback"]) element<HTMLButtonElement>(id).disabled = isSeekingRepairs;
    fill(element("decision-count"), `${count(record.decisions.length, "decisão", "decisões")} nesta turma.`);
    const { value } = this.reader;
    fill(this.reader, make("option", { value: "" }, "todos os alunos"), ...overview.students.map(({ name }, at) => make("option", { value: String(at), selected: String(at) === value }, name)));
    void orExplain("Não foi possível preparar os resultados", async () => {
      this.sheets = await classroom.ledger.ask("feedback", {});
      this.drawSample();
      const notes = record.worksheet ? await classroom.ledger.ask("output", { output: this.worksheetOutput }, record.worksheet.bytes) : [];
      const list = notes.length > 0 && Object.assign(folded(count(notes.length, "aviso sobre a planilha", "avisos sobre a planilha"), bullets(notes.map((note) => [inPlainWords(note)]))), { open: notes.length <= NOTES_UNFOLDED });
      fill(element("worksheet-notes"), list && callout("warning", list));
    });
  }

  private drawState(classroom: Classroom, overview: ClassOverview): Child[] {
    const items = itemsOf(classroom, overview);
    const [open, outdated] = [items.filter(({ isOpen }) => isOpen), items.filter((item) => item.isOutdated)];
    const outdatedTotals = overview.students.filter(({ total }) => isOutdated(classroom.decisionOf(total), total)).map(({ name }) => name);
    const students = count(new Set(open.map(({ student }) => student)).size, "aluno está", "alunos estão");
    const warn = (text: string, detail: string, view: "decidir" | "notas"): Child =>
      callout("warning", make("p", {}, make("b", {}, text), ` ${detail}`), row(button(view === "decidir" ? "Decidir" : "Ver em Notas", () => this.goTo(view), "primary")));
    return [
      open.length > 0
        ? warn(`${students} sem nota final, com ${count(open.length, "nota em aberto", "notas em aberto")}.`, "Nas planilhas, a nota deles vai em branco.", "decidir")
        : callout("aprovado", make("p", {}, make("b", {}, "Nenhuma nota está em aberto. "), totalsOf(overview).replace(/, (.*) e 0 em aberto/, " e $1"))),
      outdated.length > 0 && warn(`${count(outdated.length, "resposta mudou", "respostas mudaram")} depois da sua decisão.`, "A decisão continua valendo.", "decidir"),
      outdatedTotals.length > 0 && warn("Há entregas que mudaram depois da nota total que você deu:", `${outdatedTotals.join(", ")}. A nota continua valendo.`, "notas"),
      ...overview.warnings.map((warning) => callout("warning", ...drawMessage(warning))),
      overview.unused.length > 0 && warn(`${count(overview.unused.length, "decisão não se aplica", "decisões não se aplicam")} a nenhuma entrega.`, "", "notas"),
      classroom.isSeekingRepairs && hint("Ainda procuro os consertos, de que saem as dicas dos comentários. Para não esperar, use Parar, em Entregas."),
    ];
  }

  private fileName(ending: string): string {
    const { assignment, record } = this.current();
    return `${titleOf(assignment)} - ${record.name} - ${ending}`;
  }

  private save(output: OutputFile, ending: string): Promise<void> {
    const classroom = this.current();
    return orExplain("Não foi possível salvar", async () => {
      const isWorksheet = output.endsWith("worksheet");
      const open = classroom.overview?.students.filter(({ total }) => total.grade.verdict === "conferir").length ?? 0;
      const warning = `${count(open, "aluno vai", "alunos vão")} ficar sem nota na planilha.`;
      if (isWorksheet && open && !(await confirmed("Há notas em aberto", warning, "Baixar assim mesmo"))) return;
      saveFile(this.fileName(ending), await classroom.ledger.fetch("output", { output }, isWorksheet ? classroom.record.worksheet?.bytes : undefined));
    });
  }

  private saveDecisions(): Promise<void> {
    return orExplain("Não foi possível salvar", async () => {
      saveFile(this.fileName("decisões.csv"), await this.current().decisionsFile());
      if (this.current().overview?.unused.length) toast("as notas que passam do máximo, ou são de uma questão apagada, não vão no arquivo.");
    });
  }

  private print(): void {
    if (this.sheets.length) print();
    else toast("as devolutivas ainda estão sendo preparadas.");
  }

  private drawSample(): void {
    fill(element("feedback-sample"), ...this.drawSheets(this.chosen.slice(0, 1)));
  }

  private drawSheets(students: number[]): Child[] {
    const classroom = this.current();
    const { overview, assignment } = classroom;
    return students.map((student) => {
      const [sheet, own] = [this.sheets[student], overview?.students[student]];
      if (!sheet || !own) return null;
      const drawAnswer = ({ state }: (typeof own.answers)[number], question: number): Child[] => {
        const decision = classroom.decisionOf(state);
        const text = !isOutdated(decision, state) && decision?.text;
        const listing = text ? { text, firstLine: 1, marked: [] } : sheet.answers[question];
        const [written, caption] = [assignment.questions[question], overview?.questions[question]?.caption];
        // The name is on every answer, as a long feedback takes several sheets.
        const heading = make("h5", {}, `${assignment.isListed ? `${caption}: r` : "R"}esposta de ${own.name}`);
        return listing && written ? [heading, kindOf(written) === "programa" ? drawListing(listing) : drawProse(listing)] : [];
      };
      const heading = make("h4", {}, own.name, make("small", {}, ` ${titleOf(assignment)}`));
      const drawLine = (line: string): Child => make("p", { className: /^(Nota|Questão)\b/.test(line) ? "lead-line" : "" }, ...withCode(line));
      return make("article", { className: "sheet" }, heading, make("div", { className: "comment" }, ...sheet.comment.split("\n").map(drawLine)), ...own.answers.flatMap(drawAnswer));
    });
  }
}
