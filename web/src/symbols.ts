// The keys for signs that a keyboard lacks or hides.
import { element } from "./dom";
import type { Editor } from "./editor";

export function connectSymbols(editor: Editor): void {
  for (const key of element("symbols").querySelectorAll("button")) {
    // Keeping the focus in the editor keeps a phone's keyboard open.
    key.onmousedown = (event): void => event.preventDefault();
    key.onclick = (): void => editor.insert(key.value);
  }
}
