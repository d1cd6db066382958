// A small assignment and its class, as files for the teachers' page.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { web } from "../scripts/tools.js";

export const teachersPage = pathToFileURL(join(web, "dist", "professor.html")).href;

const scratch = mkdtempSync(join(tmpdir(), "peteqs-"));
after(() => rmSync(scratch, { recursive: true }));

/** Writes a file in a folder of this run's own, and gives its path. */
export function put(name, contents) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

export const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, typeof contents === "string" ? strToU8(contents) : contents])));

export const MEAN = "leia a, b\nm ← (a + b) / 2.0\nimprimaln 'Média: ', m\nse m >= 6 então\n    imprimaln 'aprovado'\nsenão\n    imprimaln 'reprovado'\nfim se";
export const DOUBLE = "leia n\nimprimaln 2 * n";
const ODD = "leia x\nleia y\nv[1] ← x\nv[2] ← y\ns ← 0\npara k ← 2 até 1 passo -1 faça\n    s ← s + v[k] * 0.5\npróximo k\nimprimaln 'Olha a médiazinha: ', s\nse não (s < 6) então\n    imprimaln 'aprovado'\nsenão\n    imprimaln 'reprovado'\nfim se";
const PHOTO = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==", "base64");
const ownWords = (pass, fail) => MEAN.replace("'aprovado'", `'${pass}'`).replace("'reprovado'", `'${fail}'`);
const both = (first, second = DOUBLE) => `Questão 1\n${first}\n\nQuestão 2\nEsta foi mais fácil.\n${second}\n`;

export const ASSIGNMENT = put("ad.zip", zip({
  "ad/trabalho.toml": 'titulo = "AD1"\n[[questoes]]\npasta = "q1"\nvalor = 6\n[[questoes]]\npasta = "q2"\nvalor = 4',
  "ad/q1/exercicio.toml": 'comparacao = "valores"\npalavras = ["aprovado", "reprovado"]\n[entradas]\na = "0.0..10.0"\nb = "0.0..10.0"',
  "ad/q1/enunciado.md": "Mostre a média de duas notas, e se o aluno foi aprovado (com 6) ou reprovado.",
  "ad/q1/gabarito.peteqs": MEAN,
  "ad/q2/exercicio.toml": 'comparacao = "valores"\n[entradas]\nn = "1..50"',
  "ad/q2/gabarito.peteqs": DOUBLE,
}));

/** Model-written. Three share a doubt, two a mistake, and two an answer. */
const HAND_INS = {
  "Aluno 01": ["ad.txt", both(MEAN)],
  "Aluno 02": ["ad.txt", both(ownWords("Passou!", "Ficou."))],
  "Aluno 03": ["ad.txt", both(ownWords("Parabéns", "Que pena"))],
  "Aluno 04": ["ad.txt", both(ownWords("Foi bem", "Foi mal"))],
  "Aluno 05": ["ad.txt", both(MEAN.replace(">=", ">"), `leia n\nimprimaln n * n\n\nQuestão 2\n${DOUBLE}`)],
  "Aluno 06": ["ad.txt", both(MEAN.replace(">=", ">"))],
  "Aluno 07": ["foto.png", PHOTO],
  "Aluno 08": ["ad.txt", both(ODD)],
  "Aluno 09 <img src=x onerror=alert(1)>": ["ad.txt", both(ODD.replaceAll("v[", "notas["), "leia n\nimprimaln '<script>alert(1)</script>', 3 * n")],
};
const people = Object.entries(HAND_INS).map(([name, [file, contents]], at) => ({ name, id: 101 + at, file, contents }));
export const CLASS = put("turma.zip", zip(Object.fromEntries(people.map(({ name, id, file, contents }) => [`${name}_${id}_assignsubmission_file/${file}`, contents]))));
export const WORKSHEET = put("planilha.csv", ["Identificador,Nome completo,Nota,Nota máxima,Comentários de feedback", ...people.map(({ name, id }) => `Participante${id},${name},,100,`)].join("\n"));
