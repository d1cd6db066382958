// All the assignments and classes in this browser.
import { type Assignment, saveAssignment } from "./assignment";
import { type ClassRecord, newClass } from "./class/record";
import { store } from "./store";

export class Holdings {
  private constructor(
    public assignments: Assignment[],
    private classes: ClassRecord[],
  ) {}

  static async read(): Promise<Holdings> {
    await store.open();
    return new Holdings(await store.all("assignments"), await store.all("classes"));
  }

  async wereChangedElsewhere(): Promise<boolean> {
    return (await store.differsFrom("assignments", this.assignments)) || store.differsFrom("classes", this.classes);
  }

  add(assignment: Assignment): void {
    this.assignments.push(assignment);
    saveAssignment(assignment);
  }

  /** The last to be opened first. */
  classesOf({ id }: Assignment): ClassRecord[] {
    return this.classes.filter(({ assignment }) => assignment === id).sort((a, b) => b.opened - a.opened);
  }

  /** It is stored once something is put in it. */
  addClass(assignment: Assignment): ClassRecord {
    const names = this.classesOf(assignment).map(({ name }) => name);
    let number = 1;
    while (names.includes(`Turma ${number}`)) number++;
    const record = newClass(assignment, `Turma ${number}`);
    this.classes.push(record);
    return record;
  }

  /** Tells whether the browser did erase it all. */
  async erase(assignment: Assignment | undefined, classes: ClassRecord[]): Promise<boolean> {
    if (!(await store.erase(assignment ? [assignment.id] : [], classes.map(({ id }) => id)))) return false;
    this.assignments = this.assignments.filter((own) => own !== assignment);
    this.classes = this.classes.filter((own) => !classes.includes(own));
    return true;
  }
}
