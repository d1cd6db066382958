// Files that the teacher picks or drops, with the folders that they are in.
import { make } from "../dom";
import { Refusal } from "../engine";
import type { Bytes } from "./desk";

/** By path, with `/` between its parts. */
export type PickedFiles = Map<string, Bytes>;

/** The zip, folder or loose file that a path is in. */
export const sourceOf = (path: string): string => path.split("/")[0] ?? path;
export const sourcesOf = (files: PickedFiles): string[] => [...new Set([...files.keys()].map(sourceOf))];

/** A worker's memory must hold them, and what they unpack to. */
const MOST_BYTES = 1024 ** 3;

async function read(files: [path: string, file: File][]): Promise<PickedFiles> {
  if (files.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES) throw new Refusal("os arquivos passam de 1 GiB. Divida a turma em partes.");
  const picked: PickedFiles = new Map();
  for (const [path, file] of files) {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Refusal(`o navegador não conseguiu ler \`${path}\`. Se ele está dentro de um zip aberto no Windows, use o próprio zip.`);
    });
    picked.set(path.normalize(), new Uint8Array(buffer));
  }
  return picked;
}

/** `take` gets the reading of the files, which may fail. */
export function pick(what: "files" | "folder" | ".zip" | ".csv", take: (files: Promise<PickedFiles>) => void): void {
  const input = make("input", { type: "file", hidden: true, multiple: what === "files", webkitdirectory: what === "folder", accept: what.startsWith(".") ? what : "" });
  input.onchange = (): void => void (input.files?.length && take(read([...input.files].map((file) => [file.webkitRelativePath || file.name, file]))));
  // Safari ignores one that is not in the page.
  document.querySelector("input[type=file]")?.remove();
  document.body.append(input);
  input.click();
}

/** A hidden file keeps a student whose folder is empty. */
const standInFor = (folder: string): [string, File][] => [[`${folder}/.vazia`, new File([], "")]];

async function filesIn(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  for (;;) {
    // A folder comes a hundred entries at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.length ? found : standInFor(entry.fullPath.slice(1));
    for (const inner of batch) found.push(...(await filesIn(inner)));
  }
}

async function filesInHandle(handle: FileSystemHandle, path: string): Promise<[string, File][]> {
  if (handle instanceof FileSystemFileHandle) return [[path, await handle.getFile()]];
  const found: [string, File][] = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values()) found.push(...(await filesInHandle(inner, `${path}/${inner.name}`)));
  return found.length ? found : standInFor(path);
}

/** From a page that is a file, Chromium reads a folder only through its handle, which other browsers lack. */
async function filesDropped(item: DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> }): Promise<[string, File][]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle ? filesInHandle(handle, handle.name) : filesIn(entry);
}

export function onDrop(take: (files: Promise<PickedFiles>) => void): void {
  // Left alone, the browser would leave the page for a dropped file.
  const takeOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    const listings = [...event.dataTransfer.items].map(filesDropped);
    const refuse = (): never => {
      throw new Refusal("o navegador não deixou ler a pasta arrastada. Use o botão de escolher uma pasta.");
    };
    take(Promise.all(listings).then((files) => read(files.flat()), refuse));
  };
  addEventListener("dragover", takeOver, true);
  addEventListener("drop", takeOver, true);
}
