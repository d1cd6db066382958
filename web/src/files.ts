// Programs as files: picked, dropped on the page, or saved.
import { download, element, onClick, showDialog } from "./dom";
import { Refusal, decodeFile } from "./engine";
import { withVisibleSigns } from "./language";
import { drawCard } from "./problems";
import type { Workspace } from "./workspace";

/** One byte more than the library accepts, so that it can tell a file that is too large. */
const BYTES_READ = 2 * 1024 * 1024 + 1;

async function openFiles(workspace: Workspace, files: File[]): Promise<void> {
  for (const file of files) {
    try {
      const text = decodeFile(file.name, new Uint8Array(await file.slice(0, BYTES_READ).arrayBuffer()));
      workspace.openOwn(file.name.replace(/(\.peteqs|\.txt)+$/i, ""), withVisibleSigns(text), "file");
    } catch (error) {
      const cards = error instanceof Refusal ? error.problems.map((problem) => drawCard(workspace.editor, problem, "")) : ["O navegador não deixou ler o arquivo."];
      showDialog(`Não foi possível abrir ${file.name}`, ...cards);
    }
  }
}

export function connectFiles(workspace: Workspace): void {
  const picker = element<HTMLInputElement>("file");
  picker.onchange = (): void => void openFiles(workspace, [...(picker.files ?? [])]).then(() => (picker.value = ""));
  onClick("open-file", () => picker.click());
  onClick("save-file", () => {
    workspace.followOtherTabs();
    download(workspace.fileName("peteqs"), new Blob([workspace.editor.text], { type: "application/octet-stream" }));
  });

  // Left alone, the editor would paste a dropped file into the open program, and the browser would leave the page for it.
  const takeOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void openFiles(workspace, [...event.dataTransfer.files]);
  };
  addEventListener("dragover", takeOver, true);
  addEventListener("drop", takeOver, true);
}
