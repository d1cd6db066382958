// One grading of a class: the submissions are spread over workers, and their grades gathered in one more.
import type { AssignmentDraft } from "../../protocol";
import { Cancelled } from "../../engine";
import { type Bytes, Crash, Desk } from "../desk";
import { sourcesOf } from "../picking";
import { type CachedGrades, type ClassFiles, store } from "../store";

declare const BUILD: string;

/** Each may need hundreds of MiB for a program that runs away. */
const MOST_WORKERS = 6;

export class Grading {
  /** It holds the class, and answers all questions about it. */
  readonly ledger: Desk;
  total = 0;
  private readonly workers: Desk[];
  private grades = new Map<number, CachedGrades>();
  private cache: (student: number, grades: CachedGrades) => void = () => undefined;
  private isStopped = false;

  constructor(
    private readonly draft: AssignmentDraft,
    private readonly onProgress: () => void,
    onCrash: (crash: Crash) => void,
  ) {
    this.ledger = new Desk({ op: "load", draft }, onCrash);
    this.workers = Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, () => new Desk({ op: "load", draft }));
  }

  get done(): number {
    return this.grades.size;
  }

  /** The students whose failed answers have not yet been searched for repairs. */
  get awaitingRepairs(): number[] {
    return [...this.grades].filter(([, { awaitsRepairs }]) => awaitsRepairs).map(([student]) => student);
  }

  /** Grades whoever was not graded before from the same files, by the same assignment and the same build of the page. */
  async findVerdicts(classId: string, { version, files }: ClassFiles): Promise<void> {
    const { ledger } = this;
    await Promise.all([...files].map(([path, bytes]) => ledger.ask("add_file", { path }, bytes)));
    this.total = await ledger.ask("gather", { sources: sourcesOf(files) });
    [this.grades, this.cache] = await store.grades(classId, JSON.stringify([BUILD, version, this.draft]));
    this.onProgress();
    const everyone = Array.from({ length: this.total }, (_, student) => student);
    await this.spread(everyone.filter((student) => !this.grades.has(student)), async (worker, student) => {
      const submission = await ledger.fetch("submission", { student });
      await this.grade(worker, student, "verdicts", submission).catch((error: unknown) => {
        if (!(error instanceof Crash)) throw error;
        return this.grade(worker, student, "give_up", submission);
      });
    });
    await Promise.all(everyone.map((student) => ledger.ask("enter", { student }, this.grades.get(student)?.bytes)));
  }

  /** These give the hints, and change no grade. `onFound` is told whose are new. */
  async findRepairs(onFound: (student: number) => void): Promise<void> {
    this.isStopped = false;
    await this.spread(this.awaitingRepairs, async (worker, student) => {
      const { bytes } = this.grades.get(student) ?? { bytes: new Uint8Array() };
      await this.grade(worker, student, "repairs", bytes).catch((error: unknown) => {
        if (!(error instanceof Crash)) throw error;
        this.keep(student, { bytes, awaitsRepairs: false });
      });
      await this.ledger.ask("enter", { student }, this.grades.get(student)?.bytes);
      onFound(student);
    });
  }

  /** What has been graded stays. */
  stop(): void {
    this.isStopped = true;
    this.workers.forEach((worker) => worker.close());
  }

  close(): void {
    this.stop();
    this.ledger.close();
  }

  private async grade(worker: Desk, student: number, task: "verdicts" | "give_up" | "repairs", bytes: Bytes): Promise<void> {
    if (this.isStopped) throw new Cancelled();
    const { answer, attachment } = await worker.exchange("grade", { task }, bytes);
    this.keep(student, { bytes: attachment, awaitsRepairs: answer && task === "verdicts" });
  }

  private keep(student: number, grades: CachedGrades): void {
    this.grades.set(student, grades);
    this.cache(student, grades);
    this.onProgress();
  }

  private async spread(students: number[], work: (worker: Desk, student: number) => Promise<void>): Promise<void> {
    const left = students.values();
    const drain = async (worker: Desk): Promise<void> => {
      for (const student of left) await work(worker, student);
      worker.close();
    };
    if (this.isStopped) throw new Cancelled();
    await Promise.all(this.workers.map(drain));
  }
}
