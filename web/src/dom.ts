// Small helpers for the page. Strings only ever become text nodes.

export type Child = Node | string | false | null | undefined;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function part<T extends HTMLElement = HTMLElement>(parent: HTMLElement, selector: string): T {
  const found = parent.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "style">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<T extends HTMLElement>(parent: T, ...children: Child[]): T {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return parent;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", onclick, className }, label);
}

export function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", () => void action());
}

/** Our messages mark code with backticks. */
export function withCode(text: string): Child[] {
  return text.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `1 erro`, `3 erros`. */
export function count(number: number, one: string, many: string): string {
  return `${number} ${number === 1 ? one : many}`;
}

/** Turns on or off the buttons that make sense only for the program as it is now. */
export function markAsCurrent(holder: HTMLElement, isCurrent: boolean): void {
  holder.querySelectorAll<HTMLButtonElement>(".current-only").forEach((control) => (control.disabled = !isCurrent));
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer = 0;

/** A passing message, which screen readers also speak. */
export function toast(text: string): void {
  fill(element("toast"), make("p", {}, ...withCode(sentence(text))));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element("toast")), 4000 + 50 * text.length);
}

export function showDialog(title: string, ...content: Child[]): void {
  closeDialogs();
  fill(element("info-title"), title);
  fill(element("info-body"), ...content);
  element<HTMLDialogElement>("info").showModal();
}

export function closeDialogs(): void {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}
