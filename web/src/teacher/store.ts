// The teacher's work in the browser's database. The page holds all of it in memory too, and goes on if this fails.
import { attempt } from "../storage";
import type { Bytes } from "./desk";

const DATABASE = "peteqs.professor";
/** Fields that are added later must be optional. */
export const FORMAT = 1;

type Shelf = "assignments" | "classes";

export interface Stored {
  format: number;
  id: string;
  /** How many times it has been written. Another tab's write shows as a different count. */
  revision: number;
}

/** A student's grades as the library encodes them. They can always be worked out again. */
export interface CachedGrades {
  bytes: Bytes;
  awaitsRepairs: boolean;
}

export interface ClassFiles {
  version: string;
  /** By path, in the order in which they were brought. */
  files: Map<string, Bytes>;
}

/** Why some of the work is only in this tab. */
export type Trouble = "refused" | "conflict";

export const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

const result = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** Files and grades are keyed by a class's id and then something else. */
const ofClass = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

class Conflict extends Error {}

class Store {
  onChange: () => void = () => undefined;
  private database?: IDBDatabase;
  /** The writes that failed, to be tried again, by what they write. */
  private readonly failed = new Map<string, { trouble: Trouble; retry: () => Promise<unknown> }>();
  private queue: Promise<unknown> = Promise.resolve();
  private readonly waiting = new Set<string>();
  private writes = 0;

  get trouble(): Trouble | undefined {
    const troubles = [...this.failed.values()].map(({ trouble }) => trouble);
    return troubles.includes("conflict") ? "conflict" : this.database ? troubles[0] : "refused";
  }

  get isWriting(): boolean {
    return this.writes > 0;
  }

  get hasUnsaved(): boolean {
    return this.isWriting || this.failed.size > 0;
  }

  async open(): Promise<void> {
    try {
      const request = indexedDB.open(DATABASE, 1);
      request.onupgradeneeded = (): void => {
        for (const shelf of ["assignments", "classes"]) request.result.createObjectStore(shelf, { keyPath: "id" });
        for (const shelf of ["files", "grades"]) request.result.createObjectStore(shelf);
      };
      this.database = await result(request);
    } catch {
      this.database = undefined;
    }
    this.onChange();
  }

  async all<T extends Stored>(shelf: Shelf): Promise<T[]> {
    const records = await this.entries<T>(shelf);
    return records.map(([, record]) => record).filter(({ format }) => format === FORMAT);
  }

  /** Never writes over what another tab has written since this one read it. */
  save(shelf: Shelf, record: Stored): void {
    if (this.waiting.has(record.id)) return;
    this.waiting.add(record.id);
    const put = async (transaction: IDBTransaction): Promise<() => void> => {
      const records = transaction.objectStore(shelf);
      const theirs = (await result(records.get(record.id))) as Stored | undefined;
      if ((theirs?.revision ?? 0) !== record.revision) throw new Conflict();
      records.put({ ...record, revision: record.revision + 1 });
      return () => record.revision++;
    };
    this.queue = this.queue.then(() => this.waiting.delete(record.id));
    void this.write(record.id, [shelf], put);
  }

  /** Whether another tab has changed, added or erased any of these. */
  async differsFrom(shelf: Shelf, records: Stored[]): Promise<boolean> {
    const stored = await this.all(shelf);
    const versions = (all: Stored[]): string => all.filter(({ revision }) => revision > 0).map(({ id, revision }) => `${id} ${revision}`).sort().join();
    return !this.hasUnsaved && versions(stored) !== versions(records);
  }

  async files(classId: string): Promise<ClassFiles> {
    const [version, ...files] = (await this.entries("files", ofClass(classId))).map(([, value]) => value);
    return { version: String(version ?? ""), files: new Map(files as [string, Bytes][]) };
  }

  saveFiles(classId: string, { version, files }: ClassFiles): Promise<boolean> {
    return this.write(`files of ${classId}`, ["files"], (transaction) => {
      if (this.failed.get(classId)?.trouble === "conflict") throw new Conflict();
      const shelf = transaction.objectStore("files");
      shelf.delete(ofClass(classId));
      shelf.put(version, [classId, 0]);
      [...files].forEach((file, at) => shelf.put(file, [classId, at + 1]));
    });
  }

  /** Those that were worked out from this `basis`, by student. Any others are dropped. Also gives the means to add one. */
  async grades(classId: string, basis: string): Promise<[Map<number, CachedGrades>, (student: number, grades: CachedGrades) => void]> {
    const entries = await this.entries<CachedGrades | string>("grades", ofClass(classId));
    const cache = (work: (shelf: IDBObjectStore) => Promise<void> | void): void =>
      void this.transact(["grades"], (transaction) => work(transaction.objectStore("grades"))).catch(() => undefined);
    const add = (student: number, grades: CachedGrades): void =>
      cache(async (shelf) => {
        // Another tab may have started on a newer basis, or erased the class.
        if ((await result(shelf.get([classId, "basis"]))) === basis) shelf.put(grades, [classId, student]);
      });
    // Numbers sort before texts.
    if (entries.pop()?.[1] === basis) return [new Map(entries.map(([key, grades]) => [(key as [string, number])[1], grades as CachedGrades])), add];
    cache((shelf) => {
      shelf.delete(ofClass(classId));
      shelf.put(basis, [classId, "basis"]);
    });
    return [new Map(), add];
  }

  /** Tells whether all of it is gone. */
  async erase(assignmentIds: string[], classIds: string[]): Promise<boolean> {
    await this.queue;
    const isErased = await this.transact(["assignments", "classes", "files", "grades"], (transaction) => {
      for (const id of assignmentIds) transaction.objectStore("assignments").delete(id);
      for (const id of classIds) {
        transaction.objectStore("classes").delete(id);
        for (const shelf of ["files", "grades"]) transaction.objectStore(shelf).delete(ofClass(id));
      }
    }).then(() => true, () => !this.database);
    if (isErased) for (const id of [...assignmentIds, ...classIds]) [id, `files of ${id}`].forEach((name) => this.failed.delete(name));
    this.onChange();
    return isErased;
  }

  retry(): void {
    [...this.failed.values()].forEach(({ retry }) => void retry());
  }

  private async entries<T>(shelf: string, range?: IDBKeyRange): Promise<[IDBValidKey, T][]> {
    try {
      const records = this.database?.transaction(shelf).objectStore(shelf);
      const [keys, values] = records ? await Promise.all([result(records.getAllKeys(range)), result(records.getAll(range))]) : [[], []];
      return keys.map((key, at) => [key, values[at] as T]);
    } catch {
      return [];
    }
  }

  /** `work` may give what is to be done once it is all stored. */
  private write(name: string, shelves: string[], work: Work): Promise<boolean> {
    this.writes++;
    this.onChange();
    const tryOnce = async (): Promise<boolean> => {
      try {
        await this.transact(shelves, work);
        this.failed.delete(name);
      } catch (error) {
        this.failed.set(name, { trouble: error instanceof Conflict ? "conflict" : "refused", retry: () => this.write(name, shelves, work) });
      }
      this.writes--;
      this.onChange();
      return !this.failed.has(name);
    };
    const written = this.queue.then(tryOnce);
    this.queue = written;
    return written;
  }

  private async transact(shelves: string[], work: Work): Promise<void> {
    if (!this.database) throw new Error("the browser gave no database");
    const transaction = this.database.transaction(shelves, "readwrite");
    const ended = new Promise<boolean>((resolve) => Object.assign(transaction, { oncomplete: () => resolve(true), onabort: () => resolve(false) }));
    try {
      const onStored = await work(transaction);
      if (!(await ended)) throw transaction.error;
      if (typeof onStored === "function") onStored();
    } catch (error) {
      // Half of a write must not be kept. It throws if the transaction has already ended.
      attempt(() => transaction.abort());
      throw error;
    }
  }
}

type Work = (transaction: IDBTransaction) => unknown;

export const store = new Store();
