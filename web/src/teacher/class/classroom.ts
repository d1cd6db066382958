// The class that is open: its files, how far its grading has got, and the teacher's decisions.
import { count, toast } from "../../dom";
import { Cancelled, Refusal } from "../../engine";
import type { ClassOverview, GradeState } from "../../protocol";
import { type Assignment, bringCasesUpToDate, draftOf } from "../assignment";
import type { Bytes, Desk } from "../desk";
import type { PickedFiles } from "../picking";
import { type ClassFiles, newId, store } from "../store";
import { Grading } from "./grading";
import { type ClassRecord, type Decision, fromEntry, keyOf, toEntry } from "./record";

const CHANGES_KEPT = 300;

type Stage = { name: "empty" | "preparing" | "grading" | "stopped" | "graded" } | { name: "refused"; why: string };
/** `repairs` tells of one student's. */
export type News = "progress" | "grades" | { repairs: number };

/** Those that the browser has not stored last only as long as the page. */
const unstoredFiles = new WeakMap<ClassRecord, ClassFiles>();

export class Classroom {
  stage: Stage = { name: "empty" };
  private held: ClassFiles = { version: "", files: new Map() };
  /** Only once every submission has its verdicts. */
  overview?: ClassOverview;
  grading?: Grading;
  isSeekingRepairs = false;
  /** The decisions that `overview` was made with. */
  private applied: Decision[] = [];
  /** The assignment that the latest grading was for. */
  private gradedWith = "";
  /** In the order that they had then. */
  private questionIds: string[] = [];
  /** A grading that started before this changed is abandoned. */
  private era = 0;
  private readonly loading: Promise<void>;

  constructor(
    readonly assignment: Assignment,
    readonly record: ClassRecord,
    readonly tell: (news: News) => void,
  ) {
    if (record.filesVersion) this.stage = { name: "preparing" };
    this.loading = store.files(record.id).then((files) => void (this.held = unstoredFiles.get(record) ?? files));
  }

  get files(): PickedFiles {
    return this.held.files;
  }

  private get basis(): string {
    return JSON.stringify([draftOf(this.assignment), this.assignment.questions.map(({ id }) => id)]);
  }

  get ledger(): Desk {
    if (!this.grading) throw new Cancelled();
    return this.grading.ledger;
  }

  save(): void {
    store.save("classes", this.record);
  }

  /** `change` gets a copy of the files. */
  async changeFiles(change: (files: PickedFiles) => void): Promise<void> {
    await this.loading;
    const files = new Map(this.files);
    change(files);
    const held = (this.held = { version: files.size ? newId() : "", files });
    unstoredFiles.set(this.record, held);
    this.record.filesVersion = held.version;
    this.save();
    void store.saveFiles(this.record.id, held).then((isStored) => isStored && unstoredFiles.get(this.record) === held && unstoredFiles.delete(this.record));
    void this.grade();
  }

  /** Grades again if the assignment has changed since. */
  bringUpToDate(): void {
    if (this.gradedWith !== this.basis) void this.grade();
  }

  async grade(): Promise<void> {
    this.close();
    const { era, assignment, record } = this;
    this.gradedWith = this.basis;
    this.enter({ name: record.filesVersion ? "preparing" : "empty" });
    if (!record.filesVersion) return;
    try {
      await this.loading;
      if (this.held.version !== record.filesVersion) {
        record.filesVersion = this.held.version;
        throw new Refusal("os últimos arquivos desta turma não ficaram guardados no navegador. Confira a lista abaixo e traga os que faltam; as suas decisões continuam aqui.");
      }
      this.tell("grades");
      await bringCasesUpToDate(assignment);
      if (era !== this.era) return;
      this.gradedWith = this.basis;
      this.questionIds = assignment.questions.map(({ id }) => id);
      const onProgress = (): void => void (era === this.era && this.enter(this.overview ? this.stage : { name: "grading" }));
      const grading = new Grading(draftOf(assignment), onProgress, (crash) => this.refuse(crash));
      this.grading = grading;
      await grading.findVerdicts(record.id, this.held);
      this.isSeekingRepairs = grading.awaitingRepairs.length > 0;
      await this.applyDecisions();
      if (era === this.era && this.isSeekingRepairs) await this.seekRepairs();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Cancelled)) throw error;
      if (error instanceof Refusal && era === this.era) this.refuse(error);
    }
  }

  private refuse({ message }: Refusal): void {
    this.close();
    this.enter({ name: "refused", why: message });
  }

  async seekRepairs(): Promise<void> {
    this.isSeekingRepairs = true;
    this.tell("grades");
    try {
      await this.grading?.findRepairs((student) => this.tell({ repairs: student }));
    } catch (error) {
      if (error instanceof Cancelled) return;
      throw error;
    }
    this.isSeekingRepairs = false;
    await this.applyDecisions();
  }

  stop(): void {
    this.isSeekingRepairs = false;
    this.grading?.stop();
    if (this.overview) return this.tell("grades");
    this.era++;
    this.grading?.close();
    this.enter({ name: "stopped" });
  }

  close(): void {
    this.era++;
    this.grading?.close();
    this.grading = this.overview = undefined;
    this.isSeekingRepairs = false;
  }

  decisionOf({ decision }: Pick<GradeState, "decision">): Decision | undefined {
    return decision === null ? undefined : this.applied[decision];
  }

  /** `added` also replace any that have their keys. */
  change(label: string, removed: (Decision | undefined)[], added: Decision[]): Promise<void> {
    const { record } = this;
    record.history = [...record.history, { label, removed: this.replace(removed.flatMap((own) => own ?? []), added), added }].slice(-CHANGES_KEPT);
    this.save();
    return this.applyDecisions();
  }

  /** Gives the decisions that it touched. */
  async undo(): Promise<Decision[]> {
    const last = this.record.history.pop();
    if (!last) return [];
    this.replace(last.added, last.removed);
    this.save();
    await this.applyDecisions();
    toast(`desfeito: ${last.label}.`);
    return [...last.added, ...last.removed];
  }

  decisionsFile(): Promise<Bytes> {
    return this.ledger.fetch("write_decisions", { decisions: this.record.decisions.map((decision) => toEntry(decision, this.questionIds)) });
  }

  async openDecisions(name: string, bytes: Bytes): Promise<void> {
    const { worksheet } = this.record;
    const enrolled = worksheet ? await this.ledger.ask("enrolled", {}, worksheet.bytes) : [];
    const decisions = (await this.ledger.ask("read_decisions", { name, enrolled }, bytes)).map((entry) => fromEntry(entry, this.questionIds));
    const own = new Map(this.record.decisions.map((decision) => [keyOf(decision), decision]));
    const differs = (decision: Decision, old = own.get(keyOf(decision))): boolean => old !== undefined && (old.grade !== decision.grade || old.comment !== decision.comment);
    const replaced = decisions.filter((decision) => differs(decision)).length;
    if (decisions.length) await this.change(`as decisões de ${name}`, [], [...new Map(decisions.map((decision) => [keyOf(decision), decision])).values()]);
    toast(`${count(decisions.length, "decisão lida", "decisões lidas")}.${replaced ? ` ${count(replaced, "delas troca uma que já havia", "delas trocam as que já havia")}; Desfazer volta atrás.` : ""}`);
  }

  /** Gives those that were taken out. */
  private replace(removed: Decision[], added: Decision[]): Decision[] {
    const keys = new Set([...removed, ...added].map(keyOf));
    const { decisions } = this.record;
    this.record.decisions = [...decisions.filter((decision) => !keys.has(keyOf(decision))), ...added];
    return decisions.filter((decision) => keys.has(keyOf(decision)));
  }

  private async applyDecisions(): Promise<void> {
    const { decisions } = this.record;
    const overview = await this.grading?.ledger.ask("decide", { decisions: decisions.map((decision) => toEntry(decision, this.questionIds)) }).catch((error: unknown) => {
      // The grading that replaces this one will apply them.
      if (!(error instanceof Cancelled)) throw error;
    });
    if (!overview) return;
    this.overview = overview;
    this.applied = decisions;
    this.stage = { name: "graded" };
    this.tell("grades");
  }

  private enter(stage: Stage): void {
    const isNew = stage.name !== this.stage.name || stage.name === "preparing";
    this.stage = stage;
    this.tell(isNew ? "grades" : "progress");
  }
}
