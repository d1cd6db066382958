// Copying for Word, which is how students hand their work in.
import { make, toast } from "./dom";
import { askNow } from "./engine";

const FONT = "Consolas, 'Courier New', monospace";

export function copyProgramForWord(text: string): void {
  const block = make("pre");
  block.style.fontFamily = FONT;
  let copied = 0;
  for (const [from, to] of askNow("highlight", { text }).filter((token) => token[2] === "keyword")) {
    block.append(text.slice(copied, from), make("b", {}, text.slice(from, to)));
    copied = to;
  }
  block.append(text.slice(copied));
  copy(block, text);
}

/** Word takes no style sheet, so each cell carries its own. `text` is for programs that take no table. */
export function copyTableForWord(table: HTMLTableElement, text: string): void {
  table.setAttribute("border", "1");
  table.setAttribute("style", "border-collapse:collapse");
  // The number format keeps a cell such as `=A1` a text, should the table be pasted in Excel.
  const style = `border:1px solid #000;padding:1pt 4pt;font:9pt ${FONT};white-space:pre-wrap;mso-number-format:'\\@'`;
  table.querySelectorAll("td, th").forEach((cell) => cell.setAttribute("style", cell.matches("th") ? `${style};font-weight:bold` : style));
  copy(table, text);
}

/** The older clipboard API is the one that works from a file and over plain HTTP. */
function copy(formatted: HTMLElement, text: string): void {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/html", formatted.outerHTML);
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", supply, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", supply, true);
  toast(isCopied ? "copiado. Cole no Word com Ctrl+V." : "o navegador não deixou copiar.");
}
