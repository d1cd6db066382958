// For each variable that the solution reads, what it may receive.
import { type Child, make } from "../../dom";
import type { Setting, VariableRead } from "../../protocol";
import { type Question, section, setOrRemove } from "../assignment";
import { choice, keepingFocus, labelled, named, textArea, textField } from "../widgets";
import { typedNumber } from "../wording";

/** As it is typed, and so perhaps unfinished. */
interface Domain {
  /** How many decimals, or `list`. */
  kind: string;
  low: string;
  high: string;
  order: string;
  options: string;
}

const KINDS: [string, string][] = [["0", "números inteiros"], ["1", "reais, com uma casa"], ["2", "reais, com duas casas"], ["3", "reais, com três casas"], ["list", "um destes textos"]];
const ORDERS: [string, string][] = [["", "em qualquer ordem"], ["crescente", "em ordem crescente"], ["decrescente", "em ordem decrescente"]];

/** Each question's, by key. One that the solution no longer reads is kept here, as it may come back with the next keystroke. */
const typed = new WeakMap<Question, Map<string, Domain>>();

const decimalsIn = (number: string): number => number.trim().split(/[.,]/)[1]?.length ?? 0;

function parsed(setting: Setting | undefined): Domain {
  const [, low = "", high = "", order = ""] = (typeof setting === "string" && /^(.*?)\.\.\s*(\S*)\s*(.*)$/.exec(setting.trim())) || [];
  const plain = (number: string): string => number.trim().replace(".", ",").replace(/,0+$/, "");
  const kind = Array.isArray(setting) ? "list" : String(Math.max(decimalsIn(low), decimalsIn(high)));
  return { kind, low: plain(low), high: plain(high), order, options: Array.isArray(setting) ? setting.join("\n") : "" };
}

/** The setting, or what is wrong with the fields. Neither while they are still to be filled. */
function written({ kind, low, high, order, options }: Domain): { setting?: Setting; problem?: string } {
  if (kind === "list") return { setting: options.trim() ? options.split("\n").map((line) => line.trim()).filter(Boolean) : undefined };
  if (!low.trim() || !high.trim() || high === "-" || low === "-") return {};
  const [from, to] = [typedNumber(low), typedNumber(high)];
  if (from === undefined || to === undefined) return { problem: "Use números, como 0 e 10." };
  if (from > to) return { problem: "O começo da faixa é maior que o fim." };
  if (Math.max(-from, to) * 10 ** Number(kind) > Number.MAX_SAFE_INTEGER) return { problem: "Esses números são grandes demais." };
  if (Math.max(decimalsIn(String(from)), decimalsIn(String(to))) > Number(kind)) return { problem: "Para essa faixa, escolha reais com mais casas." };
  return { setting: `${from.toFixed(Number(kind))}..${to.toFixed(Number(kind))} ${order}`.trim() };
}

/** Makes the settings have an entry for each of `reads` that has been answered, and no other. Tells whether they changed. */
export function matchInputs(question: Question, reads: VariableRead[]): boolean {
  const inputs = section(question.settings, "entradas");
  const before = JSON.stringify(inputs);
  const domains = typed.get(question) ?? new Map<string, Domain>();
  typed.set(question, domains);
  for (const [key, setting] of Object.entries(inputs)) {
    if (!domains.has(key)) domains.set(key, parsed(setting));
    if (!reads.some((read) => read.key === key)) setOrRemove(inputs, key, undefined);
  }
  for (const { key } of reads.filter(({ key }) => !Object.hasOwn(inputs, key))) {
    domains.set(key, domains.get(key) ?? parsed(undefined));
    setOrRemove(inputs, key, written(domains.get(key) ?? parsed(undefined)).setting);
  }
  return JSON.stringify(inputs) !== before;
}

export function unanswered(question: Question, reads: VariableRead[]): VariableRead[] {
  return reads.filter(({ key }) => !Object.hasOwn(section(question.settings, "entradas"), key));
}

export function drawInput(question: Question, { key, name, line }: VariableRead, onChange: () => void): HTMLElement {
  const domain = typed.get(question)?.get(key) ?? parsed(undefined);
  const holder = make("fieldset", { className: "input" });
  const remark = make("p", { className: "refusal", role: "status" });
  const set = (part: keyof Domain) => (text: string): void => {
    domain[part] = text;
    const { setting, problem } = written(domain);
    setOrRemove(section(question.settings, "entradas"), key, setting);
    remark.textContent = problem ?? "";
    if (part === "kind") keepingFocus(holder, draw);
    onChange();
  };
  const bound = (label: string, part: "low" | "high"): Child => labelled(label, Object.assign(textField(domain[part], set(part)), { className: "number" }));
  function draw(): void {
    const kinds: [string, string][] = KINDS.some(([kind]) => kind === domain.kind) ? KINDS : [...KINDS, [domain.kind, `reais, com ${domain.kind} casas`]];
    const rest = domain.kind === "list" ? [labelled("um por linha", textArea(domain.options, 2, set("options")))] : [bound("de", "low"), bound("a", "high"), labelled("se lê vários", choice(ORDERS, domain.order, set("order")))];
    const legend = make("legend", {}, make("code", {}, `leia ${name}`), make("small", {}, ` na ${line}`));
    holder.replaceChildren(legend, make("div", { className: "row" }, labelled("recebe", named("kind", choice(kinds, domain.kind, set("kind")))), ...rest), remark);
  }
  draw();
  return holder;
}
