// Links to a program or to an exercise. A link only ever opens: running is up to the student.
import { changesBetween } from "./changes";
import { button, fill, make, onClick, showDialog } from "./dom";
import { Refusal, askNow } from "./engine";
import { describeOptions } from "./options";
import type { Link, SharedExercise } from "./protocol";
import { earlierAnswer } from "./reissue";
import type { Workspace } from "./workspace";

const pageAddress = (): string => location.href.split("#")[0] ?? "";

function openExercise(workspace: Workspace, exercise: SharedExercise): void {
  const { drafts, editor } = workspace;
  const openWith = (text: string): void => workspace.openAsNew({ name: exercise.title, text, origin: "exercise", exercise });
  const earlier = earlierAnswer(drafts.all(), exercise);
  if (!earlier) return openWith("");
  const { draft, likeness } = earlier;
  const replaceText = (text: string, done: string): void => editor.rewrite(editor.text, changesBetween(editor.text, text), done);
  switch (likeness) {
    case "same":
      return workspace.open(draft);
    case "reissued": {
      const updated = { ...draft, exercise, name: draft.name === draft.exercise?.title ? exercise.title : draft.name };
      drafts.write(updated);
      workspace.open(updated);
      const startOver = (): void => {
        drafts.write({ ...(drafts.latest(draft.id) ?? draft), exercise: draft.exercise });
        openWith("");
      };
      return editor.notice.show("Este link traz outra versão do exercício. A sua resposta continua aqui.", [button("Começar em branco", startOver)]);
    }
    case "similar":
      openWith(draft.text);
      return editor.notice.show(`Este exercício se parece com "${draft.name}", e por isso a sua resposta foi copiada de lá.`, [
        button("Começar em branco", () => replaceText("", "A cópia foi apagada.")),
      ]);
    case "doubtful":
      openWith("");
      return editor.notice.show(`Você já respondeu a um exercício parecido, "${draft.name}".`, [button("Trazer aquela resposta", () => replaceText(draft.text, "Resposta copiada."))]);
  }
}

function open(workspace: Workspace, link: Link): void {
  if (link.kind === "exercise") return openExercise(workspace, link);
  const { name, text, options } = link;
  workspace.openAsNew({ name, text, options, origin: "link" });
  if (options) workspace.editor.notice.show(`Este programa veio com opções, que ficam em Mais: ${describeOptions(options).join(", ")}.`, []);
}

function openAddress(workspace: Workspace): void {
  if (!/^#v\d/.test(location.hash)) return;
  try {
    open(workspace, askNow("open", { fragment: location.hash.slice(1) }));
    // From here on, a reload should bring back the draft and not the link's original.
    history.replaceState(null, "", pageAddress());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showDialog("Não foi possível abrir o link", make("p", {}, `Parece que ${error.message}`));
  }
}

function share(workspace: Workspace): void {
  workspace.followOtherTabs();
  const unusual = describeOptions(workspace.options);
  const options = unusual.length ? workspace.options : undefined;
  const fragment = askNow("share", { link: { kind: "program", name: workspace.draft.name, text: workspace.editor.text, options } });
  const address = make("textarea", { value: `${pageAddress()}#${fragment}`, readOnly: true, rows: 4, ariaLabel: "Link" });
  const copy = (): void => {
    address.select();
    if (document.execCommand("copy")) fill(copyButton, "Copiado");
  };
  const copyButton = button("Copiar o link", copy, "primary");
  const contents = `O programa inteiro vai dentro do link${options ? `, com as suas opções: ${unusual.join(", ")}` : ""}.`;
  const isLocal = location.protocol === "file:";
  const note = isLocal ? " Como este editor foi aberto de um arquivo, quem receber deve trocar o que vem antes do # pelo endereço do seu editor." : "";
  showDialog("Compartilhar", make("p", {}, contents + note), address, copyButton);
}

export function connectLinks(workspace: Workspace): void {
  onClick("share", () => share(workspace));
  addEventListener("hashchange", () => openAddress(workspace));
  openAddress(workspace);
}
