// Writing an assignment: its title, its list of questions, and the form of one of them.
import { button, element, fill, make, onClick } from "../../dom";
import { type Assignment, MOST_QUESTIONS, type Question, captionOf, newQuestion, rearrange, saveAssignment } from "../assignment";
import type { TeachersBench } from "../bench";
import { confirmed, keepingFocus, named } from "../widgets";
import { decimal } from "../wording";
import { QuestionForm } from "./form";
import { saveZip, showLink } from "./sharing";

export class WritingView {
  private readonly form: QuestionForm;
  private assignment!: Assignment;
  private question!: Question;

  constructor(
    bench: TeachersBench,
    onRename: () => void,
    /** Students' files then know its questions by the numbers that they have now. */
    private readonly hasHandIns: (assignment: Assignment) => boolean,
  ) {
    this.form = new QuestionForm(bench, () => this.drawList());
    const title = element<HTMLInputElement>("assignment-title");
    title.oninput = (): void => {
      this.assignment.title = title.value;
      saveAssignment(this.assignment);
      onRename();
    };
    onClick("save-zip", () => saveZip(this.assignment));
    onClick("make-link", () => showLink(this.assignment, this.question));
    onClick("add-question", () => this.add());
    onClick("move-question", () => this.moveUp());
    onClick("remove-question", () => this.remove());
  }

  show(assignment: Assignment): void {
    this.assignment = assignment;
    element<HTMLInputElement>("assignment-title").value = assignment.title;
    this.select(assignment.questions.find((own) => own === this.question));
  }

  hide(): void {
    this.form.hide();
  }

  private select(question = this.assignment.questions[0]): void {
    if (!question) return;
    this.question = question;
    this.drawList();
    this.form.show(this.assignment, question);
  }

  private drawList(): void {
    const { questions } = this.assignment;
    const tab = (question: Question): HTMLElement => {
      const own = named(question.id, button(captionOf(this.assignment, question), () => this.select(question)));
      own.append(make("small", {}, ` vale ${decimal(question.worth)}`));
      own.setAttribute("aria-current", String(question === this.question));
      return own;
    };
    keepingFocus(element("questions"), () => fill(element("questions"), ...questions.map(tab)));
    fill(element("total-worth"), `Total: ${decimal(questions.reduce((sum, { worth }) => sum + worth, 0))}`);
    element("add-question").hidden = questions.length >= MOST_QUESTIONS;
    element("remove-question").hidden = questions.length === 1;
    element("move-question").hidden = questions[0] === this.question;
  }

  private change(questions: Question[], selected?: Question, numbers: "renumber" | "keep" = "renumber"): void {
    rearrange(this.assignment, questions, numbers);
    saveAssignment(this.assignment);
    this.select(selected);
    element("questions").querySelector<HTMLElement>("[aria-current=true]")?.focus();
  }

  private add(): void {
    const { questions } = this.assignment;
    const highest = Math.max(questions.length, ...questions.map(({ folder }) => Number(/\d+/.exec(folder)?.[0] ?? 0)));
    const question = newQuestion(`q${highest + 1}`, this.question.worth);
    this.change([...questions, question], question);
  }

  private async moveUp(): Promise<void> {
    const warning = "Este trabalho já tem entregas. Se as questões trocarem de número, os títulos que os alunos escreveram deixam de corresponder a elas.";
    if (this.hasHandIns(this.assignment) && !(await confirmed("Trocar os números?", warning, "Trocar"))) return;
    const questions = [...this.assignment.questions];
    const at = questions.indexOf(this.question);
    questions.splice(at - 1, 0, ...questions.splice(at, 1));
    this.change(questions, this.question);
  }

  private async remove(): Promise<void> {
    const { assignment, question } = this;
    const isBlank = !question.statement.trim() && !question.solution.trim() && !question.cases.length;
    const isInUse = this.hasHandIns(assignment);
    const advice = isInUse ? " Como já há entregas, as outras ficam com os seus números. Para só anular a questão, faça-a valer 0." : "";
    const warning = `${captionOf(assignment, question)} será apagada, com o enunciado, o gabarito e os casos. Isto não pode ser desfeito.${advice}`;
    if (!isBlank && !(await confirmed("Apagar a questão?", warning, "Apagar"))) return;
    this.change(assignment.questions.filter((own) => own !== question), undefined, isInUse ? "keep" : "renumber");
  }
}
