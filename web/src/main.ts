// Puts the page together.
import { closeDialogs, element, fill, onClick, toast } from "./dom";
import { Lane, Refusal, askNow, startEngine } from "./engine";
import { connectPanelControls } from "./panel";
import { CheckerPanel } from "./panels/checker";
import { ConsolePanel } from "./panels/console";
import { FlowchartPanel } from "./panels/flowchart";
import { StepperPanel } from "./panels/stepper";
import { TracePanel } from "./panels/trace";
import { copyForWord } from "./word";
import { Workspace } from "./workspace";

function connectEditing({ editor }: Workspace): void {
  const lane = new Lane();
  onClick("format", async () => {
    closeDialogs();
    const { document } = editor;
    try {
      const insert = await lane.ask("format", { document });
      if (document.text === editor.text && insert !== editor.text) editor.change({ from: 0, to: document.text.length, insert });
      toast("programa formatado.");
    } catch (error) {
      if (error instanceof Refusal) toast("corrija os erros antes de formatar.");
    }
  });
  onClick("copy-for-word", () => {
    const isCopied = copyForWord(editor.text);
    closeDialogs();
    toast(isCopied ? "copiado. Cole no Word com Ctrl+V." : "o navegador não deixou copiar.");
  });
  onClick("more", () => element<HTMLDialogElement>("more-dialog").showModal());
  element("dialect").onchange = (): void => editor.reanalyse();
  element("theme").onchange = (): void => void (document.documentElement.dataset.theme = element<HTMLSelectElement>("theme").value);

  for (const key of element("symbols").querySelectorAll("button")) {
    // Keeping the focus in the editor keeps a phone's keyboard open.
    key.onmousedown = (event): void => event.preventDefault();
    key.onclick = (): void => {
      editor.view.dispatch(editor.view.state.replaceSelection(key.value));
      editor.view.focus();
    };
  }
}

async function main(): Promise<void> {
  await startEngine();
  const workspace = new Workspace(askNow("library", {}));
  const consolePanel = new ConsolePanel(workspace.editor);
  new StepperPanel(workspace.editor);
  new TracePanel(workspace);
  new FlowchartPanel(workspace);
  const checker = new CheckerPanel(workspace);
  connectPanelControls();
  connectEditing(workspace);

  // The other tabs run the program when they are shown, and opening something must never do that.
  workspace.editor.listeners.push((isEdit) => isEdit || (workspace.exercise ? checker : consolePanel).show());
  onClick("run", () => consolePanel.start());
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && void consolePanel.start());
  workspace.start();
  element("loading").hidden = true;
}

main().catch((error: unknown) => {
  fill(element("loading"), "Este navegador não conseguiu abrir o editor. Tente uma versão recente do Chrome, do Firefox ou do Safari.");
  throw error;
});
