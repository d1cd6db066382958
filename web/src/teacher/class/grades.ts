// Every grade of the class, any of which can be changed, and what its students got wrong together.
import { type Child, button, closeDialogs, count, element, fill, make, showDialog, withCode } from "../../dom";
import { withoutAccents } from "../../language";
import type { ClassOverview, StudentRow } from "../../protocol";
import { card, hint, keepingFocus, labelled, named, row, textArea } from "../widgets";
import { decimal, inPlainWords } from "../wording";
import type { Classroom } from "./classroom";
import { gradeIn } from "./form";
import { type Item, type Position, hasGrade, inGroups, isOutdated, itemsOf, totalsOf } from "./items";

const MISTAKES_SHOWN = 12;

export class GradesView {
  private readonly search = element<HTMLInputElement>("search");

  constructor(
    private readonly current: () => Classroom,
    private readonly decide: (position: Position) => void,
  ) {
    this.search.oninput = (): void => this.draw();
  }

  draw(): void {
    const classroom = this.current();
    const { overview } = classroom;
    if (!overview) return;
    const items = itemsOf(classroom, overview);
    fill(element("totals"), totalsOf(overview));
    keepingFocus(element("notas"), () => {
      fill(element("grade-table"), this.drawTable(classroom, overview, items));
      fill(element("grade-notes"), drawUnused(classroom, overview), this.drawMistakes(classroom, items));
    });
  }

  private drawTable(classroom: Classroom, { questions, students, topGrade }: ClassOverview, items: Item[]): HTMLElement {
    const { isListed } = classroom.assignment;
    const column = (title: string, worth: number): Child => make("th", { scope: "col" }, title, make("small", {}, ` vale ${decimal(worth)}`));
    const columns = isListed ? [...questions.map(({ caption, worth }) => column(caption, worth)), column("Total", topGrade)] : [column("Nota", topGrade), make("th", { scope: "col" }, "Motivo")];
    const sought = withoutAccents(this.search.value).trim();
    const drawRow = (own: StudentRow, student: number): Child => {
      if (!withoutAccents(own.name).includes(sought)) return null;
      const answers = questions.flatMap((_, question) => items[question * students.length + student] ?? []);
      const last = isListed ? drawTotal(classroom, own, topGrade) : inPlainWords(own.answers[0]?.reason ?? "");
      const cells = [...answers.map((item) => make("td", {}, this.drawGrade(item))), make("td", { className: isListed ? "" : "reason" }, last)];
      return make("tr", {}, make("th", { scope: "row" }, own.name), ...cells);
    };
    return make("table", {}, make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "Aluno"), ...columns)), make("tbody", {}, ...students.map(drawRow)));
  }

  private drawGrade(item: Item): HTMLElement {
    const { answer, decision, isOpen, isOverruled } = item;
    const { grade } = answer.state;
    const text = grade.verdict === "conferir" ? (isOpen ? "em aberto" : "sem nota") : answer.isMissing && !hasGrade(decision) ? "sem resposta" : grade.text;
    const marks = [hasGrade(decision) && "sua", decision?.comment && "comentada", item.isOutdated && "mudou"].filter(Boolean).join(", ");
    const tone = isOpen || item.isOutdated ? "conferir" : hasGrade(decision) || isOverruled ? "decided" : grade.verdict;
    const cell = named(`${item.student} ${item.question}`, button(text, () => this.decide(item), `badge ${tone}`));
    if (marks) cell.append(make("small", {}, ` ${marks}`));
    return Object.assign(cell, { title: inPlainWords(answer.reason) });
  }

  private drawMistakes({ assignment }: Classroom, items: Item[]): Child {
    const wrong = items.filter(({ answer }) => answer.state.automatic.verdict === "reprovado" && !answer.isMissing);
    const groups = inGroups(wrong).filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
    const draw = (group: Item[]): Child => {
      const first = group.find(({ decision }) => !hasGrade(decision)) ?? group[0];
      const who = `${count(group.length, "aluno", "alunos")}${assignment.isListed ? `, ${first?.heading.caption}` : ""}: `;
      return first && make("li", {}, make("span", {}, make("b", {}, who), ...withCode(first.answer.reason)), button("Ver", () => this.decide(first)));
    };
    return groups.length > 0 && card("Erros em comum", hint("Uma decisão pode valer para todos os que têm o mesmo erro."), make("ul", { className: "sources" }, ...groups.slice(0, MISTAKES_SHOWN).map(draw)));
  }
}

function drawTotal(classroom: Classroom, student: StudentRow, topGrade: number): HTMLElement {
  const { grade } = student.total;
  const decision = classroom.decisionOf(student.total);
  const hasChanged = isOutdated(decision, student.total);
  const cell = named(student.name, button(grade.text, () => askWholeGrade(classroom, student, topGrade), `badge total ${grade.verdict === "conferir" || hasChanged ? "conferir" : "decided"}`));
  const marks = [grade.verdict === "conferir" && "em aberto", hasGrade(decision) && "sua", decision?.comment && "comentada", hasChanged && "a entrega mudou"].filter(Boolean).join(", ");
  if (marks) cell.append(make("small", {}, ` ${marks}`));
  return cell;
}

function askWholeGrade(classroom: Classroom, { name, owner, total }: StudentRow, topGrade: number): void {
  const old = classroom.decisionOf(total);
  const field = make("input", { className: "number", inputMode: "decimal", value: typeof old?.grade === "number" ? decimal(old.grade) : "" });
  const area = textArea(old?.comment ?? "", 3, () => undefined, "prose");
  const change = (grade: number | null, comment: string): void => {
    closeDialogs();
    const added = grade === null && !comment ? [] : [{ owner, question: null, grade, comment, fingerprint: total.fingerprint, text: "" }];
    if (old || added.length) void classroom.change(`nota total de ${name}`, [old], added);
  };
  const form = make(
    "form",
    {},
    make("p", {}, `A soma das questões é ${total.automatic.text}. Uma nota dada aqui vale no lugar dela. Em branco, só o comentário vale.`),
    labelled(`Nota, de 0 a ${decimal(topGrade)}`, field),
    labelled("Comentário, que o aluno lê", area),
    row(make("button", { className: "primary" }, "Decidir"), old && button("Retirar a decisão", () => change(null, ""))),
  );
  form.onsubmit = (event): void => {
    event.preventDefault();
    const grade = gradeIn(field, topGrade);
    if (grade !== undefined) change(grade, area.value.trim());
  };
  showDialog(`Nota total de ${name}`, form);
  field.focus();
}

function drawUnused(classroom: Classroom, { unused, questions }: ClassOverview): Child {
  const draw = ({ decision: index, why }: ClassOverview["unused"][number]): Child => {
    const decision = classroom.decisionOf({ decision: index });
    if (!decision) return null;
    const { student } = decision.owner;
    const caption = questions[classroom.assignment.questions.findIndex(({ id }) => id === decision.question)]?.caption;
    const what = [student, classroom.assignment.isListed && caption, decision.grade !== null && `nota ${decimal(decision.grade)}`].filter(Boolean).join(", ");
    return make("li", {}, make("span", {}, make("b", {}, `${what}: `), `${why}.`), button("Retirar", () => void classroom.change(`retirada da decisão sobre ${student}`, [decision], [])));
  };
  return unused.length > 0 && card("Decisões que não estão valendo", make("ul", { className: "sources" }, ...unused.map(draw)));
}
