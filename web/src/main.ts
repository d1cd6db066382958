// Puts the page together.
import { changesBetween } from "./changes";
import { closeDialogs, element, fill, onClick, toast } from "./dom";
import type { Editor } from "./editor";
import { Lane, Refusal, askNow, startEngine } from "./engine";
import { connectFiles } from "./files";
import { guardFocus } from "./focus";
import { connectLayout, makeRoomFor } from "./layout";
import { connectLinks } from "./links";
import { connectPanelControls, shownPanel } from "./panel";
import { CheckerPanel } from "./panels/checker";
import { ConsolePanel } from "./panels/console";
import { FlowchartPanel } from "./panels/flowchart";
import { StepperPanel } from "./panels/stepper";
import { TracePanel } from "./panels/trace";
import { Shelf } from "./shelf";
import { connectSymbols } from "./symbols";
import { connectTheme } from "./theme";
import { copyProgramForWord } from "./word";
import { Workspace } from "./workspace";

function connectEditing(editor: Editor): void {
  const lane = new Lane();
  onClick("format", async () => {
    const { document } = editor;
    try {
      const formatted = await lane.ask("format", { document });
      if (formatted === document.text) toast("o programa já está formatado.");
      else editor.rewrite(document.text, changesBetween(document.text, formatted), "Formatado.");
    } catch (error) {
      if (error instanceof Refusal) toast("corrija os erros antes de formatar.");
    }
  });
  onClick("copy-for-word", () => {
    copyProgramForWord(editor.text);
    closeDialogs();
  });
  onClick("more", () => element<HTMLDialogElement>("more-dialog").showModal());
  connectSymbols(editor);
}

async function main(): Promise<void> {
  connectTheme();
  connectLayout();
  await startEngine();
  const workspace = new Workspace(askNow("library", {}));
  const consolePanel = new ConsolePanel(workspace);
  const stepper = new StepperPanel(workspace);
  new TracePanel(workspace);
  new FlowchartPanel(workspace);
  const checker = new CheckerPanel(workspace, stepper);
  new Shelf(workspace);
  connectPanelControls();
  connectEditing(workspace.editor);
  connectFiles(workspace);
  guardFocus((pane) => (pane === "writing" ? workspace.editor.view.contentDOM : shownPanel()?.home));

  workspace.listeners.push((isOpening) => {
    if (!isOpening) return;
    // The other tabs run the program when they are shown, and opening something must never do that.
    (workspace.exercise ? checker : consolePanel).show();
    if (!workspace.exercise) makeRoomFor("writing");
  });
  onClick("run", () => consolePanel.start());
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // The focus may move to the input field, which would take this Enter for an answer.
    event.preventDefault();
    void consolePanel.start();
  });
  workspace.open(workspace.draft);
  connectLinks(workspace);
  element("loading").hidden = true;
}

main().catch((error: unknown) => {
  fill(element("loading"), "Este navegador não conseguiu abrir o editor. Tente uma versão recente do Chrome, do Firefox ou do Safari.");
  throw error;
});
