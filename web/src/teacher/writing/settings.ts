// Each key of `exercicio.toml` as a field in plain words. Whether a value serves is for the library to say.
import { type Child, button, make } from "../../dom";
import type { Setting } from "../../protocol";
import { type Question, setOrRemove } from "../assignment";
import { checkbox, choice, hint, labelled, numberField, textArea, textField } from "../widgets";

type Field = { label: string; help?: string } & (
  | { kind: "flag" | "text" | "words" | "lines" }
  | { kind: "choice"; options: [value: string, label: string][] }
  /** The first of a choice's options, and a number's `usual`, are what a missing key means. */
  | { kind: "number"; usual: string; scale?: (question: Question) => number }
);

const CONSTRUCTS = "Separados por vírgula: se, para, enquanto, repita, vetor, recursão, função, procedimento, ou o nome de um subprograma.";

const FIELDS = {
  titulo: { kind: "text", label: "Título da questão", help: "Aparece no link dos alunos." },
  tipo: {
    kind: "choice",
    label: "O aluno entrega",
    options: [["programa", "um programa"], ["escrita", "o que um programa imprime"], ["manual", "algo que eu mesmo corrijo"]],
  },
  comparacao: {
    kind: "choice",
    label: "A resposta precisa acertar",
    options: [
      ["texto", "as mensagens do enunciado, fora espaços, acentos e pontuação"],
      ["valores", "os resultados, com as mensagens que o aluno quiser"],
      ["exato", "cada caractere"],
      ["desenho", "o desenho, fora as perguntas"],
    ],
  },
  palavras: { kind: "words", label: "Palavras que são resultados", help: "Separadas por vírgula, como aprovado, reprovado. Os valores calculados sempre contam." },
  desconto_por_conserto: {
    kind: "number",
    label: "Desconto por deslize, em % da questão",
    help: "Quem passaria com até três pequenas mudanças perde só isto por mudança. Em branco, valem só os casos.",
    usual: "",
    scale: ({ settings }) => 100 / Number(settings.nota_maxima ?? 10),
  },
  mostrar_conserto: { kind: "flag", label: "A última dica mostra ao aluno a própria mudança" },
  ordem: { kind: "choice", label: "A ordem dos resultados", options: [["fixa", "é a do gabarito"], ["livre", "não importa"]] },
  linhas: { kind: "lines", label: "Comparar só as linhas que contêm", help: "Um texto por linha." },
  ignorar: { kind: "lines", label: "Não comparar as linhas que contêm", help: "Um texto por linha." },
  evitar: { kind: "lines", label: "Não testar as execuções em que o gabarito imprime", help: "Um texto por linha. Serve para o que o enunciado deixa em aberto." },
  tolerancia: { kind: "number", label: "Diferença aceita entre reais, em %", usual: "0,0001", scale: () => 100 },
  exige: { kind: "words", label: "A resposta precisa usar", help: CONSTRUCTS },
  proibe: { kind: "words", label: "A resposta não pode usar" },
  estrito: { kind: "flag", label: "Aceitar só o que as provas do curso usam" },
  valores_na_linha: { kind: "flag", label: "Vários valores são digitados numa mesma linha" },
  quebrar_linhas: { kind: "flag", label: "Todo imprima termina a linha, como nas provas antigas" },
  execucoes: { kind: "number", label: "Execuções a mais, além dos casos", usual: "300" },
  max_passos: { kind: "number", label: "Passos que uma execução pode dar", usual: "10000000" },
  arquivo: { kind: "text", label: "Nome dos arquivos desta questão", help: "Para quem entrega vários. O * vale por qualquer trecho, como em *q1*." },
} satisfies Record<string, Field>;

/** Other parts of the form look after these. */
const SET_ELSEWHERE = ["formato", "gabarito", "principal", "fornecido", "nota_maxima", "entradas", "casos"];

export const labelOf = (key: string): string | undefined => (FIELDS as Partial<Record<string, Field>>)[key]?.label;

export const listOf = (value: Setting | undefined): string[] => (Array.isArray(value) ? value : []);

export function settingField(question: Question, key: keyof typeof FIELDS, onChange: () => void): HTMLElement {
  const field: Field = FIELDS[key];
  const value = question.settings[key];
  const set = (changed: Setting | undefined): undefined => {
    setOrRemove(question.settings, key, changed);
    onChange();
  };
  const setList = (items: string[]): void => {
    const kept = items.map((item) => item.trim()).filter(Boolean);
    set(kept.length ? kept : undefined);
  };
  const around = (control: HTMLElement): HTMLElement => labelled(field.label, control, field.help);
  switch (field.kind) {
    case "flag":
      return checkbox(field.label, value === true, (isChecked) => set(isChecked || undefined));
    case "text":
      return around(textField(String(value ?? ""), (text) => set(text || undefined)));
    case "words":
      return around(textField(listOf(value).join(", "), (text) => setList(text.split(/[,;]/))));
    case "lines":
      return around(textArea(listOf(value).join("\n"), 2, (text) => setList(text.split("\n"))));
    case "choice":
      return around(choice(field.options, String(value).toLowerCase(), set));
    case "number": {
      const scale = field.scale?.(question) ?? 1;
      const take = (number?: number): undefined => set(number === undefined || (number === 0 && !field.usual) ? undefined : Number((number / scale).toPrecision(12)));
      return around(Object.assign(numberField(typeof value === "number" ? value * scale : undefined, take), { placeholder: field.usual }));
    }
  }
}

/** A file that was written by hand may have keys that mean nothing, and nothing else here could remove them. */
export function drawUnknownKeys({ settings }: Question, onChange: () => void): Child[] {
  const unknown = Object.keys(settings).filter((key) => !labelOf(key) && !SET_ELSEWHERE.includes(key));
  return unknown.map((key) => {
    const remove = (): void => {
      setOrRemove(settings, key, undefined);
      line.remove();
      onChange();
    };
    const line = hint("O arquivo tem a opção ", make("code", {}, key), ", que não existe. ", button("Tirar", remove));
    return line;
  });
}
