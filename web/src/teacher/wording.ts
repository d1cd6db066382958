// Numbers as Brazilians write them, and the command's messages in the page's own terms.
import { type Child, make, sentence, showDialog, withCode } from "../dom";
import { ifRefused } from "../engine";
import { labelOf } from "./writing/settings";

export const decimal = (number: number, places = 2): string => String(Number(number.toFixed(places))).replace(".", ",");

/** With a comma or a point, though `10.000` is ten thousand. Nothing if it is no number. */
export function typedNumber(text: string): number | undefined {
  const hasThousands = /^-?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(text.trim());
  const plain = hasThousands ? text.trim().replaceAll(".", "") : text.trim();
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(plain) ? Number(plain.replace(",", ".")) : undefined;
}

const INPUTS = "“O que pode ser digitado”";

/** The command speaks of files, keys and flags that a teacher here never sees. */
const TRANSLATIONS: [RegExp, string | ((whole: string, part: string) => string)][] = [
  [/^[^\n]*\/casos\/([^/\n]+?)(?:\.txt)?:(\d+): /, "no exemplo “$1”, linha $2: "],
  [/^[^\n]*(?:\.toml|\.peteqs):\d+: /, ""],
  [/não há nenhum caso em [^]*/, "ainda não há nenhum caso. Escreva o gabarito, ou cole um exemplo de execução."],
  [/no caso `[^`]*\/([^/`]+?)(?:\.txt)?`/, "no exemplo “$1”"],
  [/Se você mudou o gabarito, use `peteqs gerar` de novo/, "Use “Gerar os casos de novo”"],
  [/Crie mais com `peteqs gerar` ou `peteqs gravar`/, "Grave mais exemplos, ou aumente as faixas"],
  [/grave a execução do enunciado com `peteqs gravar`, na pasta casos/, "grave a execução do enunciado como um exemplo"],
  [/uma questão `escrita`/, "uma questão de resposta escrita"],
  [/em enunciado\.md/, "no enunciado"],
  [/(?:as )?\[entradas\]/g, (whole) => (whole.startsWith("as") ? `as faixas de ${INPUTS}` : INPUTS)],
  [/o trabalho precisa de uma questão que valha algo[^]*/, "o trabalho precisa de uma questão que valha algo."],
  [/a pasta (`[^`]*`) já é de outra questão/, "duas questões têm o nome curto $1"],
  [/ Para somar várias questões, corrija-as juntas, com um trabalho\.toml\./, " Para somar várias questões, ponha-as num trabalho só."],
  [/use --sobrescrever/g, "marque “Trocar também as notas e os comentários que já estavam lá”"],
  [/não está em --decisoes/, "não está entre as decisões desta turma"],
  [/não tem um trabalho nem um exercício do peteqs\./, "$& Se são as entregas dos alunos, abra ou escreva o trabalho primeiro, e traga-as em Entregas."],
  [/, como o de --pendentes/, ""],
  [/(?:o valor de|em|se) `([a-z_]+)`/g, (whole, key) => (labelOf(key) ? whole.replace(/`.*`/, `“${labelOf(key)}”`) : whole)],
  [/\n *Para repetir esta execução:\n.*|\n.*peteqs explicar.*/g, ""],
];

export function inPlainWords(message: string): string {
  return sentence(TRANSLATIONS.reduce((text, [pattern, plain]) => text.replace(pattern, plain as string), message));
}

/** A message's first paragraph is a sentence, and the rest is a report. */
export function drawMessage(message: string): Child[] {
  const [lead = "", ...report] = inPlainWords(message).split("\n\n");
  return [make("p", {}, ...withCode(lead)), report.length > 0 && make("pre", {}, report.join("\n\n").trimEnd())];
}

/** Does `work`, and says why if the library refuses it. */
export async function orExplain(title: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    ifRefused(error, (message) => showDialog(title, ...drawMessage(message)));
  }
}
