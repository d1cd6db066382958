// A student's files: the text that was read from each, and the file as it was handed in.
import { type Child, button, fill, make, sentence, toast } from "../../dom";
import { ifRefused } from "../../engine";
import type { FileText, VersionCard } from "../../protocol";
import type { Desk } from "../desk";
import { hint, row, saveFile } from "../widgets";
import { orExplain } from "../wording";
import type { Classroom } from "./classroom";
import type { Item } from "./items";

const FILES_SHOWN = 20;
const MILLISECONDS_TO_KEEP_URL = 600_000;

const baseName = (path: string): string => path.split("/").at(-1) ?? path;

/** A PDF or a picture opens in a tab. Anything else is only saved, as a page of a student's must never run here. */
export function openOriginal(classroom: Classroom, { student, row: { files, name } }: Item, file: number): Promise<void> {
  return orExplain("Não foi possível abrir o arquivo", async () => {
    const { answer: type, attachment } = await classroom.ledger.exchange("original", { student, file });
    const url = type && URL.createObjectURL(new Blob([attachment], { type }));
    if (url) setTimeout(() => URL.revokeObjectURL(url), MILLISECONDS_TO_KEEP_URL);
    if (url && window.open(url)) return;
    saveFile(`${name} - ${baseName(files[file] ?? "")}`, attachment);
    toast("o arquivo foi baixado.");
  });
}

/** `desk` reads the documents again, away from the ledger. */
export function drawFiles(classroom: Classroom, item: Item, versions: VersionCard[], desk: Desk): Child[] {
  const { student, row: { files } } = item;
  const holders = files.slice(0, FILES_SHOWN).map(() => make("div", {}, hint("Lendo…")));
  const read = async (): Promise<void> => {
    const texts = await desk.ask("read_files", {}, await classroom.ledger.fetch("submission", { student }));
    for (const [file, holder] of holders.entries()) {
      const text = texts[file];
      if (text && !text.problem) showText(holder, text, versions.find((version) => version.file === files[file]));
      else fill(holder, hint(sentence(`${text?.problem}.`)), await drawPicture(classroom, student, file));
    }
  };
  read().catch((error: unknown) => ifRefused(error, () => holders.forEach((holder) => fill(holder, hint("Não consegui ler o texto. Abra o original.")))));
  const draw = (holder: HTMLElement, file: number): Child =>
    make("div", { className: "file" }, row(make("b", {}, baseName(files[file] ?? "")), button("Abrir o original", () => void openOriginal(classroom, item, file))), holder);
  return [...holders.map(draw), files.length > FILES_SHOWN && hint(`Há mais ${files.length - FILES_SHOWN}; veja-os no Moodle.`), !files.length && hint("A entrega não tem nenhum arquivo.")];
}

async function drawPicture(classroom: Classroom, student: number, file: number): Promise<Child> {
  const original = await classroom.ledger.exchange("original", { student, file }).catch(() => undefined);
  if (!original?.answer?.startsWith("image/")) return null;
  const src = URL.createObjectURL(new Blob([original.attachment], { type: original.answer }));
  const picture = make("img", { src, alt: "A imagem que o aluno entregou", onload: () => URL.revokeObjectURL(src), onerror: () => picture.remove() });
  return picture;
}

/** The whole text, scrolled to the answer. */
function showText(holder: HTMLElement, { text }: FileText, version?: VersionCard): void {
  const lines = text.split("\n");
  const [first, end] = version ? locate(lines, version.listing.text) : [0, 0];
  const answer = make("mark", {}, lines.slice(first, end).join("\n"));
  const parts = end > first ? [lines.slice(0, first).map((line) => `${line}\n`).join(""), answer, ["", ...lines.slice(end)].join("\n")] : [text];
  const page = make("pre", { className: "document", tabIndex: 0 }, ...parts);
  fill(holder, page);
  page.scrollTop = answer.offsetTop - page.clientHeight / 4;
}

/** The stretch of `lines` that has the most of the answer's, in order. Reading may have mended or joined some of them. */
function locate(lines: string[], answer: string): [first: number, end: number] {
  const essence = (line: string): string => line.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const [page, wanted] = [lines.map(essence), answer.split("\n").map(essence).filter(Boolean)];
  const REACH = 12;
  let best = { first: 0, end: 0, score: 0 };
  for (let first = 0, tries = 0; first < page.length && tries < 200; first++) {
    if (!page[first] || !wanted.slice(0, 2).some((line) => page[first]?.endsWith(line))) continue;
    tries++;
    let [end, found] = [first, 0];
    for (const line of wanted.slice(0, 1000)) {
      const ahead = page.slice(end, end + REACH).findIndex((own) => own.endsWith(line));
      if (ahead >= 0) [end, found] = [end + ahead + 1, found + 1];
    }
    const score = found - (end - first - found) / 100;
    if (score > best.score) best = { first, end, score };
  }
  return [best.first, best.end];
}
