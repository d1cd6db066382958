// Trying an answer, as a student might write it, before any student does.
import { button, fill, make } from "../../dom";
import { ifRefused } from "../../engine";
import type { RunCard } from "../../protocol";
import { type Assignment, type Question, bringCasesUpToDate, documentOf, draftOf, saveAssignment } from "../assignment";
import type { TeachersBench } from "../bench";
import { Desk } from "../desk";
import { drawFindings, drawVerdict } from "../version";
import { callout, card, hint, row } from "../widgets";
import { drawMessage } from "../wording";
import { ProgramField } from "./programs";

export class Trying {
  private readonly field: ProgramField;
  private readonly desk = new Desk();
  private readonly verdict = make("div", { role: "status" });
  private readonly findings = make("div");
  private assignment?: Assignment;
  /** A result that was asked for before this changed is out of date. */
  private era = 0;

  constructor(private readonly bench: TeachersBench) {
    this.field = new ProgramField("trial", bench.library, () => {
      this.forget();
      if (this.assignment) saveAssignment(this.assignment);
    });
  }

  draw(assignment: Assignment, question: Question): HTMLElement {
    this.assignment = assignment;
    this.forget();
    const action = row(button("Corrigir esta resposta", () => void this.grade(assignment, question)));
    return card("Experimentar uma resposta", hint("Veja que nota ela teria, e por quê."), this.field.show(question), action, this.verdict, this.findings);
  }

  forget(): void {
    this.era++;
    this.desk.cancel();
    [this.verdict, this.findings].forEach((part) => fill(part));
  }

  private async grade(assignment: Assignment, question: Question): Promise<void> {
    this.forget();
    const { era, desk } = this;
    const { text } = this.field.editor;
    fill(this.verdict, hint("Corrigindo…"));
    const stepThrough = ({ script, case: name }: RunCard): void => {
      const onEdit = (edited: string): void => this.field.editor.replace(edited);
      void this.bench.open({ title: "Resposta a experimentar", advice: "", document: documentOf(question, text, "student"), start: { script, origin: `do caso ${name}` }, onEdit });
    };
    try {
      await bringCasesUpToDate(assignment, [question]);
      if (era !== this.era) return;
      const version = await desk.ask("try", { draft: draftOf(assignment), question: assignment.questions.indexOf(question), text });
      fill(this.verdict, ...drawVerdict(version, question.worth));
      fill(this.findings, ...drawFindings(version, { question, desk, stepThrough }));
    } catch (error) {
      ifRefused(error, (message) => fill(this.verdict, era === this.era && callout("error", ...drawMessage(message))));
    }
  }
}
