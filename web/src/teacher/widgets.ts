// Small pieces that several views draw.
import { type Child, button, closeDialogs, download, make, showDialog } from "../dom";
import { askNow } from "../engine";
import type { CodeListing, GradeCard } from "../protocol";
import type { Bytes } from "./desk";
import { decimal, typedNumber } from "./wording";

const MOST_CHARACTERS_LISTED = 60_000;

export const card = (title: string, ...content: Child[]): HTMLElement => make("section", { className: "card" }, make("h3", {}, title), ...content);
export const row = (...content: Child[]): HTMLElement => make("div", { className: "row" }, ...content);
export const hint = (...content: Child[]): HTMLElement => make("p", { className: "muted" }, ...content);
export const folded = (summary: string, ...content: Child[]): HTMLDetailsElement => make("details", {}, make("summary", {}, summary), ...content);
export const callout = (tone: "error" | "warning" | "aprovado" | "neutral", ...content: Child[]): HTMLElement => make("div", { className: `callout ${tone}` }, ...content);
export const bullets = (items: Child[][]): HTMLElement => make("ul", {}, ...items.map((item) => make("li", {}, ...item)));

export function labelled(label: string, control: HTMLElement, help?: string): HTMLElement {
  return make("label", { className: "field" }, make("span", {}, label), control, help && make("small", {}, help));
}

export function checkbox(label: string, isChecked: boolean, onChange: (isChecked: boolean) => void): HTMLLabelElement {
  const box = make("input", { type: "checkbox", checked: isChecked, onchange: () => onChange(box.checked) });
  return make("label", { className: "check" }, box, label);
}

export function choice(options: [value: string, label: string][], chosen: string, onChange: (value: string) => void): HTMLSelectElement {
  const list = make("select", { onchange: () => onChange(list.value) }, ...options.map(([value, label]) => make("option", { value, selected: value === chosen }, label)));
  return list;
}

export function textField(value: string, onInput: (text: string) => void, placeholder = ""): HTMLInputElement {
  const field = make("input", { value, placeholder, autocomplete: "off", oninput: () => onInput(field.value) });
  return field;
}

export function textArea(value: string, rows: number, onInput: (text: string) => void, className = ""): HTMLTextAreaElement {
  const area = make("textarea", { value, rows, className, spellcheck: className === "prose", oninput: () => onInput(area.value) });
  return area;
}

/** `take` gets nothing for an empty field, and gives a reason if it refuses the number. The field then goes back to the last good one. */
export function numberField(value: number | undefined, take: (number: number | undefined) => string | undefined): HTMLInputElement {
  let accepted = value === undefined ? "" : decimal(value, 6);
  const field = textField(accepted, (text) => {
    const number = typedNumber(text);
    const refusal = text.trim() && number === undefined ? "Use um número, como 2,5." : take(number);
    field.setCustomValidity(refusal ?? "");
    if (refusal) field.reportValidity();
    else accepted = text;
  });
  field.onblur = (): void => {
    field.setCustomValidity("");
    field.value = accepted;
  };
  return Object.assign(field, { inputMode: "decimal", className: "number" });
}

export function badge({ verdict, text }: GradeCard, worth: number): HTMLElement {
  return make("span", { className: `badge ${verdict}` }, verdict === "conferir" ? `em aberto, ${text}` : `nota ${text} de ${decimal(worth)}`);
}

/** With the language's colours and the lines' numbers. `tone` is the class of a marked line. */
export function drawListing(listing: CodeListing, tone = "conferir"): HTMLElement {
  const text = listing.text.replace(/^\n+/, "");
  const { marked } = listing;
  const firstLine = listing.firstLine + listing.text.length - text.length;
  const shown = text.slice(0, MOST_CHARACTERS_LISTED).trimEnd();
  const lines: Child[][] = [[]];
  const add = (piece: string, className?: string): void =>
    piece.split("\n").forEach((part, at) => {
      if (at > 0) lines.push([]);
      lines.at(-1)?.push(className ? make("span", { className }, part) : part);
    });
  let copied = 0;
  for (const [from, to, kind] of askNow("highlight", { text: shown })) {
    add(shown.slice(copied, from));
    add(shown.slice(from, to), `syntax-${kind}`);
    copied = to;
  }
  add(shown.slice(copied) + (text.length > MOST_CHARACTERS_LISTED ? "\n[…]" : ""));
  const drawLine = (content: Child[], at: number): Child => {
    const isMarked = marked.includes(firstLine + at);
    const number = make("i", {}, String(firstLine + at), isMarked && make("span", { className: "unseen" }, " (em destaque) "));
    return make("span", { className: isMarked ? `marked ${tone}` : "" }, number, make("span", {}, ...content));
  };
  return make("pre", { className: "listing" }, ...lines.map(drawLine));
}

/** An answer that is no program. */
export const drawProse = ({ text }: CodeListing): HTMLElement => make("pre", { className: "written" }, text.slice(0, MOST_CHARACTERS_LISTED).trim());

/** With a blank line for each that comes before it in its file, so that every message has the listing's numbers. */
export const padded = ({ text, firstLine }: CodeListing): string => "\n".repeat(firstLine - 1) + text;

export function saveFile(name: string, bytes: Bytes): void {
  download(name.replace(/[\\/:*?"<>|\p{Cc}]+/gu, " "), new Blob([bytes], { type: "application/octet-stream" }));
}

/** The chosen label's index, or nothing if the dialog is closed. */
export function askWhich(title: string, question: string, labels: string[]): Promise<number | undefined> {
  return new Promise((resolve) => {
    const choose = (at: number): void => {
      resolve(at);
      closeDialogs();
    };
    const buttons = row(...labels.map((label, at) => button(label, () => choose(at))), button("Cancelar", closeDialogs));
    showDialog(title, make("p", {}, question), buttons);
    const dialog = buttons.closest("dialog");
    // The dialog that this one replaced may still have its event on the way.
    if (dialog) dialog.onclose = (): void => void (dialog.open || resolve(undefined));
  });
}

export const confirmed = async (title: string, question: string, label: string): Promise<boolean> => (await askWhich(title, question, [label])) === 0;

/** Draws again, and gives the focus back to whichever control has the same `name`. */
export function keepingFocus(holder: HTMLElement, draw: () => void): void {
  const name = holder.contains(document.activeElement) ? document.activeElement?.getAttribute("name") : null;
  draw();
  if (name) holder.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}

export const named = <T extends HTMLElement & { name: string }>(name: string, control: T): T => Object.assign(control, { name });
