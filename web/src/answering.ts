// The field in which the student answers a `leia`.
import { element, fill, withCode } from "./dom";

export interface Question {
  prompt: string;
  hint: string | null;
  answer: (line: string) => void;
}

const bar = element("input-bar");
const field = element<HTMLInputElement>("input");

/** One tab's questions. Lines typed before their question wait for it, as in a terminal. */
export class Answering {
  /** The tab that the field belongs to now. */
  private static shown?: Answering;
  private question?: Question;
  private typedAhead: string[] = [];
  /** What was in the field when another tab took it. */
  private halfTyped = "";

  static connect(): void {
    bar.onsubmit = (event): void => {
      event.preventDefault();
      const line = field.value;
      field.value = "";
      Answering.shown?.take([line]);
    };
    field.onpaste = (event): void => {
      const [before, after] = [field.value.slice(0, field.selectionStart ?? 0), field.value.slice(field.selectionEnd ?? 0)];
      const lines = `${before}${event.clipboardData?.getData("text/plain") ?? ""}${after}`.split(/\r\n?|\n/);
      if (lines.length === 1) return;
      event.preventDefault();
      field.value = lines.pop() ?? "";
      Answering.shown?.take(lines);
    };
  }

  get isAsking(): boolean {
    return this.question !== undefined;
  }

  get hasFocus(): boolean {
    return Answering.shown === this && document.activeElement === field;
  }

  ask(question: Question): void {
    this.question = question;
    this.take([]);
  }

  /** Drops the question. What was typed ahead still waits for the next. */
  withdraw(): void {
    this.question = undefined;
  }

  /** Nothing typed for one run may reach another. */
  reset(): void {
    this.withdraw();
    this.typedAhead = [];
    this.halfTyped = "";
    if (Answering.shown === this) field.value = "";
  }

  /** Gives the field to this tab. With `mayAsk` it stays even between questions, which keeps a phone's keyboard open. */
  show(mayAsk: boolean): void {
    bar.hidden = !this.question && !mayAsk;
    if (Answering.shown) Answering.shown.halfTyped = field.value;
    if (bar.hidden) this.halfTyped = "";
    // Writing what is already there would disturb a word being composed.
    if (field.value !== this.halfTyped) field.value = this.halfTyped;
    Answering.shown = this;
    fill(element("input-label"), this.question ? this.question.prompt || "Digite um valor:" : "O que você digitar vai para o próximo leia.");
    fill(element("input-hint"), ...(this.question?.hint ? withCode(this.question.hint) : []));
  }

  focus(): void {
    if (Answering.shown === this && !bar.hidden) field.focus();
  }

  private take(lines: string[]): void {
    this.typedAhead = this.typedAhead.concat(lines);
    const { question } = this;
    const line = question && this.typedAhead.shift();
    if (!question || line === undefined) return;
    this.withdraw();
    question.answer(line);
  }
}
