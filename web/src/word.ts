// Copying for Word, which is how students hand their work in.
import { make } from "./dom";
import { askNow } from "./engine";

function withBoldKeywords(text: string): string {
  const block = make("pre");
  block.style.fontFamily = "Consolas, 'Courier New', monospace";
  let copied = 0;
  for (const [from, to] of askNow("highlight", { text }).filter((token) => token[2] === "keyword")) {
    block.append(text.slice(copied, from), make("b", {}, text.slice(from, to)));
    copied = to;
  }
  block.append(text.slice(copied));
  return block.outerHTML;
}

/** The older clipboard API is the one that works from a file and over plain HTTP. */
export function copyForWord(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/html", withBoldKeywords(text));
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", supply, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", supply, true);
  return isCopied;
}
