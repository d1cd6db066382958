// Puts the teachers' page together. The address says what is shown: `#ASSIGNMENT/VIEW`, or nothing for the list.
import { closeDialogs, element, fill, onClick } from "../dom";
import { askNow, startEngine } from "../engine";
import { connectTheme } from "../theme";
import { type Assignment, titleOf } from "./assignment";
import { TeachersBench } from "./bench";
import { CLASS_VIEWS, ClassViews } from "./class/views";
import { Holdings } from "./holdings";
import { HomeView } from "./home";
import { onDrop } from "./picking";
import { store } from "./store";
import { WritingView } from "./writing/view";

function connectStorage(holdings: Holdings): void {
  store.onChange = (): void => {
    element("storage-warning").hidden = store.trouble !== "refused";
    element("conflict-warning").hidden = store.trouble !== "conflict";
    fill(element("saved"), store.trouble ? "Não guardado" : store.isWriting ? "Guardando…" : "Guardado neste navegador");
  };
  store.onChange();
  onClick("retry-storage", () => store.retry());
  onClick("reload", () => location.reload());
  addEventListener("beforeunload", (event) => store.hasUnsaved && event.preventDefault());
  // Starting again from what the other tab stored is the one sure way not to write over it.
  addEventListener("focus", () => void holdings.wereChangedElsewhere().then((wereChanged) => wereChanged && location.reload()));
}

async function main(): Promise<void> {
  connectTheme();
  const [holdings] = await Promise.all([Holdings.read(), startEngine()]);
  connectStorage(holdings);

  let assignment: Assignment | undefined;
  const goTo = (view: string, { id } = assignment ?? { id: "" }): void => void (location.hash = `${id}/${view}`);
  const drawTitle = (): void => {
    fill(element("current-title"), assignment && titleOf(assignment));
    document.title = `${assignment ? `${titleOf(assignment)} · ` : ""}PETEQS para professores`;
  };
  const bench = new TeachersBench(askNow("library", {}));
  const home = new HomeView(holdings, (chosen) => goTo(holdings.classesOf(chosen).some(({ filesVersion }) => filesVersion) ? "entregas" : "escrever", chosen));
  const writing = new WritingView(bench, drawTitle, (own) => holdings.classesOf(own).some(({ filesVersion }) => filesVersion));
  const classes = new ClassViews(holdings, bench, goTo);

  const route = (): void => {
    const [id, name] = location.hash.slice(1).split("/");
    assignment = holdings.assignments.find((own) => own.id === id);
    const classView = assignment && CLASS_VIEWS.find((own) => own === name);
    const view = classView ?? (assignment ? "escrever" : "inicio");
    bench.leave();
    closeDialogs();
    drawTitle();
    writing.hide();
    element("steps").hidden = !assignment;
    for (const link of element("steps").querySelectorAll("a")) Object.assign(link, { href: `#${id}/${link.dataset.view}`, ariaCurrent: link.dataset.view === view ? "page" : "false" });
    for (const own of ["inicio", "escrever"]) element(own).hidden = own !== view;
    // A view that has a better place for the focus takes it from here.
    element("views").focus();
    if (assignment && classView) return classes.show(assignment, classView);
    classes.hide(assignment);
    if (assignment) writing.show(assignment);
    else home.draw();
  };
  addEventListener("hashchange", route);
  onDrop((files) => {
    if (!assignment || !element("escrever").hidden) return home.take(files);
    classes.take(files);
  });
  element("loading").hidden = true;
  element("views").hidden = false;
  route();
}

main().catch((error: unknown) => {
  Object.assign(element("loading"), { hidden: false, textContent: "Este navegador não conseguiu abrir a página. Tente uma versão recente do Chrome, do Edge ou do Firefox." });
  throw error;
});
