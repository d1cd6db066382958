// What leaves the page of an assignment: its zip, and a link for the students.
import { button, fill, make, showDialog, toast } from "../../dom";
import { Refusal } from "../../engine";
import { attempt } from "../../storage";
import { type Assignment, type Question, bringCasesUpToDate, captionOf, draftOf, titleOf } from "../assignment";
import { withDesk } from "../desk";
import { callout, labelled, saveFile, textField } from "../widgets";
import { drawMessage, orExplain } from "../wording";

const EDITOR_ADDRESS = "peteqs.editorAddress";

/** An unfinished assignment is saved too, as the zip is the teacher's only copy outside this browser. */
export function saveZip(assignment: Assignment): Promise<void> {
  return orExplain("Não foi possível salvar o trabalho", async () => {
    toast("preparando o zip…");
    const flaws: string[] = [];
    for (const question of assignment.questions) {
      await bringCasesUpToDate(assignment, [question]).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        flaws.push(captionOf(assignment, question));
      });
    }
    saveFile(`${titleOf(assignment)}.zip`, await withDesk((desk) => desk.fetch("save", { draft: draftOf(assignment) })));
    toast(flaws.length ? `o zip foi salvo, mas ainda não serve para corrigir. Falta terminar: ${flaws.join(", ")}.` : "o zip foi salvo.");
  });
}

export function showLink(assignment: Assignment, question: Question): Promise<void> {
  return orExplain("Ainda não dá para fazer o link", async () => {
    await bringCasesUpToDate(assignment, [question]);
    const { fragment, warnings } = await withDesk((desk) => desk.ask("link", { draft: draftOf(assignment), question: assignment.questions.indexOf(question) }));
    const link = make("textarea", { readOnly: true, rows: 4 });
    const local = callout("warning", make("p", {}, "Este endereço não é da internet, e só abre neste computador. Publique peteqs.html, no Moodle por exemplo, e cole aqui o endereço dele."));
    const framed = callout("warning", make("p", {}, "O Moodle pode mostrar o editor numa moldura, que perde a questão. Nas configurações do arquivo, mude Exibir para Abrir, ou use o endereço que tem pluginfile.php."));
    const use = (address: string): void => {
      link.value = `${address.trim().split("#")[0]?.replaceAll(" ", "%20")}#${fragment}`;
      local.hidden = /^https?:\/\//i.test(link.value);
      framed.hidden = !address.includes("/mod/resource/view.php");
      fill(copyButton, "Copiar o link");
    };
    const copy = (): void => {
      link.select();
      if (document.execCommand("copy")) fill(copyButton, "Copiado");
    };
    const copyButton = button("Copiar o link", copy, "primary");
    const address = textField(attempt(() => localStorage.getItem(EDITOR_ADDRESS) ?? new URL("peteqs.html", location.href).href) ?? "peteqs.html", (text) => {
      attempt(() => localStorage.setItem(EDITOR_ADDRESS, text));
      use(text);
    });
    use(address.value);
    showDialog(
      "Link para os alunos",
      make("p", {}, "Ele abre a questão no editor dos alunos, com o enunciado e os casos visíveis. Nunca leva o gabarito nem os casos ocultos."),
      labelled("Endereço do editor dos alunos", address),
      local,
      framed,
      ...warnings.map((warning) => callout("warning", ...drawMessage(warning))),
      labelled("Link", link),
      copyButton,
    );
  });
}
