// The grade and the comment for one answer, and for the others that the teacher says are like it.
import { type Child, count, element, fill, make, onClick, toast, withCode } from "../../dom";
import type { VersionCard } from "../../protocol";
import { drawCode } from "../version";
import { card, checkbox, folded, hint } from "../widgets";
import { decimal, inPlainWords, typedNumber } from "../wording";
import type { Classroom } from "./classroom";
import { type Item, hasGrade } from "./items";
import { type Decision, keyOf } from "./record";

/** The grade in a field. Nothing, once the field says why, if it is neither blank nor one from 0 to `top`. */
export function gradeIn(field: HTMLInputElement, top: number): number | null | undefined {
  const number = typedNumber(field.value);
  const grade = number === undefined ? undefined : Math.abs(Math.round(number * 100) / 100);
  const fits = number !== undefined && grade !== undefined && number >= 0 && grade <= Math.round(top * 100) / 100;
  field.setCustomValidity(fits || !field.value.trim() ? "" : `Use um número de 0 a ${decimal(top)}.`);
  field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  return field.reportValidity() ? (grade ?? null) : undefined;
}

export class DecisionForm {
  /** The list of the others, which is drawn with the answer. */
  readonly kin = make("div");
  private readonly grade = element<HTMLInputElement>("grade");
  private readonly comment = element<HTMLTextAreaElement>("comment");
  private readonly everyone = element<HTMLInputElement>("everyone");
  private shown?: { classroom: Classroom; item: Item; key: string };
  private others: Item[] = [];
  private readonly covered = new Set<Item>();
  private gradedText = "";

  /** `onChange` is told whether a decision was made, or taken back. */
  constructor(private readonly onChange: (isMade: boolean) => void) {
    element("decision").onsubmit = (event): void => {
      event.preventDefault();
      void this.submit();
    };
    this.comment.onkeydown = (event): void => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit());
    for (const field of [this.grade, this.comment]) field.oninput = (): void => this.keepUnsent();
    this.everyone.onchange = (): void => {
      for (const other of this.others) this.covered[this.everyone.checked ? "add" : "delete"](other);
      this.kin.querySelectorAll("input").forEach((box) => (box.checked = this.everyone.checked));
      this.drawCoverage();
    };
    onClick("give-nothing", () => this.propose(0));
    onClick("give-all", () => this.propose(this.shown?.item.heading.worth ?? 0));
    onClick("see-kin", () => this.kin.querySelector("input")?.focus());
    onClick("withdraw", () => this.withdraw());
  }

  /** The version that was picked, or the reading as it was corrected. */
  get text(): string {
    return this.gradedText;
  }

  set text(text: string) {
    this.gradedText = text;
    this.keepUnsent();
  }

  focus(): void {
    this.grade.focus();
    this.grade.select();
  }

  show(classroom: Classroom, item: Item, others: Item[]): void {
    const { decision, heading } = item;
    const key = keyOf({ owner: item.row.owner, question: classroom.assignment.questions[item.question]?.id ?? "" });
    const unsent = classroom.record.unsent[key];
    // A text that was picked or corrected is no reading of an answer that has changed since.
    const [worked] = [unsent, decision].filter((own) => own && [item.answer.state.fingerprint, ""].includes(own.fingerprint));
    this.grade.readOnly = this.comment.readOnly = false;
    Object.assign(this, { shown: { classroom, item, key }, others, gradedText: worked?.text ?? "" });
    this.grade.value = unsent?.grade ?? (typeof decision?.grade === "number" ? decimal(decision.grade) : "");
    this.grade.setCustomValidity("");
    this.comment.value = unsent?.comment ?? decision?.comment ?? "";
    fill(element("grade-label"), `Nota, de 0 a ${decimal(heading.worth)}`);
    fill(element("give-all"), decimal(heading.worth));
    fill(element("decided"), decision && (hasGrade(decision) ? `Você deu ${decimal(decision.grade ?? 0)}.` : "Você deixou só um comentário."));
    element("withdraw").hidden = !decision;
    this.covered.clear();
    this.drawKin(classroom, item);
    this.drawCoverage();
  }

  /** Proposes a text's own grade, and tells the student what it lacks. */
  adopt({ grade, reason }: VersionCard, text: string): void {
    this.gradedText = text;
    // A hidden case's reason is the teacher's to give away.
    const hasHiddenCases = JSON.stringify(this.shown?.classroom.assignment.questions[this.shown.item.question]?.settings.casos ?? "").includes('"oculto":true');
    if (!this.comment.value.trim() && reason && !hasHiddenCases) this.comment.value = `${inPlainWords(reason)}.`;
    this.propose(grade.lowest);
  }

  private propose(grade: number): void {
    this.grade.value = decimal(grade);
    this.grade.setCustomValidity("");
    this.keepUnsent();
    fill(element("decided"), "Aperte Enter para decidir.");
    this.focus();
  }

  private keepUnsent(): void {
    if (!this.shown) return;
    this.shown.classroom.record.unsent[this.shown.key] = { grade: this.grade.value, comment: this.comment.value, text: this.gradedText, fingerprint: this.shown.item.answer.state.fingerprint };
    this.shown.classroom.save();
  }

  private drawKin(classroom: Classroom, item: Item): void {
    const shared = item.answer.state.automatic.verdict === "conferir" ? "a mesma dúvida" : "o mesmo erro";
    const question = classroom.assignment.questions[item.question];
    const draw = (other: Item): Child => {
      const code = folded("Ver a resposta");
      code.ontoggle = async (): Promise<void> => {
        code.ontoggle = null;
        const versions = await classroom.ledger.ask("examine", { student: other.student, question: other.question });
        const listings = versions.flatMap((version) => drawCode(version, question) || []);
        code.append(...(listings.length ? listings : [hint("Não há texto para mostrar. Abra a entrega pela fila.")]));
      };
      const cover = (isCovered: boolean): void => {
        this.covered[isCovered ? "add" : "delete"](other);
        this.drawCoverage();
      };
      const reason = other.answer.reason !== item.answer.reason && hint(...withCode(inPlainWords(other.answer.reason)));
      return make("li", {}, checkbox(`${other.row.name}: ${other.answer.state.automatic.text}`, false, cover), reason, code);
    };
    const advice = hint("Quem você marcar recebe a mesma nota e o mesmo comentário.");
    fill(this.kin, this.others.length > 0 && card(`Com ${shared}`, advice, make("ul", { className: "kin" }, ...this.others.map(draw))));
    element("coverage").hidden = !this.others.length;
    fill(element("everyone-label"), `Também para ${this.others.length === 1 ? "o outro aluno" : `os outros ${this.others.length} alunos`} com ${shared}`);
  }

  private drawCoverage(): void {
    const { size } = this.covered;
    Object.assign(this.everyone, { checked: size > 0 && size === this.others.length, indeterminate: size > 0 && size < this.others.length });
    fill(element("decide"), size ? `Decidir para ${size + 1}` : "Decidir");
  }

  private async submit(): Promise<void> {
    if (!this.shown) return;
    const { classroom, item } = this.shown;
    const [grade, comment] = [gradeIn(this.grade, item.heading.worth), this.comment.value.trim()];
    if (grade === undefined) return;
    if (grade === null && !comment) return toast("digite a nota ou um comentário. Para pular esta resposta, use a seta para baixo.");
    const items = [item, ...this.covered];
    const decisionFor = (own: Item): Decision => ({
      owner: own.row.owner,
      question: classroom.assignment.questions[own.question]?.id ?? "",
      grade,
      // A comment that was left for one of the others stays, unless there is a new one.
      comment: own === item ? comment : comment || (own.decision?.comment ?? ""),
      fingerprint: own.answer.state.fingerprint,
      text: own === item ? this.gradedText : "",
    });
    const decisions = items.map(decisionFor);
    for (const decision of decisions) Reflect.deleteProperty(classroom.record.unsent, keyOf(decision));
    const who = items.length > 1 ? count(items.length, "aluno", "alunos") : item.row.name;
    const label = `${grade === null ? "comentário" : `nota ${decimal(grade)}`} para ${who}${classroom.assignment.isListed ? `, ${item.heading.caption}` : ""}`;
    // A second Enter must not decide the same answer again.
    this.shown = undefined;
    this.grade.readOnly = this.comment.readOnly = true;
    await classroom.change(label, items.map(({ decision }) => decision), decisions);
    // The teacher may have gone to another answer meanwhile.
    if (!this.shown) this.onChange(true);
  }

  private async withdraw(): Promise<void> {
    if (!this.shown) return;
    const { classroom, item, key } = this.shown;
    Reflect.deleteProperty(classroom.record.unsent, key);
    await classroom.change(`retirada da decisão sobre ${item.row.name}`, [item.decision], []);
    if (this.shown?.key === key) this.onChange(false);
  }
}
