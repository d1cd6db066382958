// Bringing a class in: its files and its worksheet, and the grading's progress.
import { type Child, button, count, element, fill, make, onClick, toast } from "../../dom";
import { Refusal } from "../../engine";
import { type Bytes, withDesk } from "../desk";
import { type PickedFiles, pick, sourceOf, sourcesOf } from "../picking";
import { askWhich, callout, hint, keepingFocus, named, row } from "../widgets";
import { drawMessage, orExplain } from "../wording";
import type { Classroom } from "./classroom";
import { itemsOf, needsAttention, totalsOf } from "./items";

const SOURCES_LISTED = 12;

const isZip = (path: string): boolean => /^[^/]*\.zip$/i.test(path);

export class HandInsView {
  private readonly bar = make("progress", { ariaLabel: "Andamento da correção" });
  private readonly tally = make("span");
  /** Files of decisions that came before there was a class to give them to. */
  private waitingDecisions: [Classroom, string, Bytes][] = [];

  constructor(
    private readonly current: () => Classroom,
    private readonly goTo: (view: "decidir" | "resultados" | "escrever") => void,
  ) {
    onClick("pick-files", () => pick("files", (files) => this.take(files)));
    onClick("pick-folder", () => pick("folder", (files) => this.take(files)));
  }

  /** Sorts what was dropped into hand-ins, the worksheet and decisions. */
  take(reading: Promise<PickedFiles>): void {
    const classroom = this.current();
    void orExplain("Não foi possível usar esses arquivos", async () => {
      const picked = await reading;
      for (const [path, bytes] of [...picked].filter(([path]) => /^[^/]*\.(csv|xlsx?|ods)$/i.test(path))) {
        picked.delete(path);
        await this.takeSpreadsheet(classroom, path, bytes);
      }
      const sources = new Set(sourcesOf(picked));
      const earlierZips = [...classroom.files.keys()].filter((path) => isZip(path) && !sources.has(path));
      if (earlierZips.length && [...sources].some(isZip)) {
        const question = `Esta turma já tem ${earlierZips.join(", ")}. Se você baixou as entregas de novo, troque o zip. Se somar, de quem estiver nos dois vale a entrega nova. As suas decisões continuam valendo.`;
        const answer = await askWhich("Trocar ou somar?", question, ["Trocar pelo novo", "Somar os dois"]);
        if (answer === undefined) return;
        if (answer === 0) earlierZips.forEach((path) => sources.add(path));
      }
      if (!picked.size) return classroom.tell("grades");
      await classroom.changeFiles((files) => {
        for (const path of files.keys()) if (sources.has(sourceOf(path))) files.delete(path);
        for (const [path, bytes] of picked) files.set(path, bytes);
      });
    });
  }

  private async takeSpreadsheet(classroom: Classroom, name: string, bytes: Bytes): Promise<void> {
    const file = await withDesk((desk) => desk.ask("identify", {}, bytes));
    if (file.kind === "decisions") {
      this.waitingDecisions.push([classroom, name, bytes]);
      return classroom.overview ? undefined : toast("as decisões serão lidas quando a correção terminar.");
    }
    // The rest of what was dropped is still taken.
    await orExplain("Não foi possível usar a planilha", async () => {
      if (file.kind === "other") throw new Refusal(`\`${name}\` não é a planilha de notas do Moodle, em CSV, nem um arquivo de decisões.`);
      if (file.problem) throw new Refusal(`\`${name}\` ${file.problem}.`);
      classroom.record.worksheet = { name, bytes };
      classroom.save();
    });
  }

  /** Called whenever the class's grades change, whichever view is shown. */
  useWaitingDecisions(): void {
    const classroom = this.current();
    if (!classroom.overview) return;
    const own = this.waitingDecisions.splice(0).filter(([owner]) => owner === classroom);
    for (const [, name, bytes] of own) void orExplain("Não foi possível ler as decisões", () => classroom.openDecisions(name, bytes));
  }

  draw(): void {
    const classroom = this.current();
    keepingFocus(element("entregas"), () => {
      fill(element("sources"), ...this.drawSources(classroom));
      fill(element("grading-state"), ...this.drawStage(classroom));
    });
    this.drawProgress();
  }

  drawProgress(): void {
    const { grading, stage } = this.current();
    const left = grading?.awaitingRepairs.length ?? 0;
    if (grading?.total) Object.assign(this.bar, { max: grading.total, value: stage.name === "graded" ? grading.total - left : grading.done });
    else this.bar.removeAttribute("value");
    fill(this.tally, !grading?.total ? "" : stage.name === "graded" ? `Faltam ${left}.` : `${grading.done} de ${grading.total}`);
  }

  private drawSources(classroom: Classroom): Child[] {
    const { worksheet } = classroom.record;
    const paths = [...classroom.files.keys()];
    const entry = (text: string, detail: string, remove: () => void): Child =>
      make("li", {}, make("span", {}, text, make("small", {}, ` ${detail}`)), Object.assign(named(text, button("Tirar", remove)), { ariaLabel: `Tirar ${text}` }));
    const drop = (isDropped: (source: string) => boolean) => (): void =>
      void classroom.changeFiles((files) => paths.filter((path) => isDropped(sourceOf(path))).forEach((path) => files.delete(path)));
    const drawSource = (source: string): Child => {
      const inside = paths.filter((path) => path.startsWith(`${source}/`)).length;
      return entry(source, inside ? `pasta com ${count(inside, "arquivo", "arquivos")}` : "", drop((own) => own === source));
    };
    const sources = sourcesOf(classroom.files);
    const rest = sources.slice(SOURCES_LISTED);
    const dropWorksheet = (): void => {
      classroom.record.worksheet = undefined;
      classroom.save();
      this.draw();
    };
    return [
      ...sources.slice(0, SOURCES_LISTED).map(drawSource),
      rest.length > 0 && make("li", {}, make("details", {}, make("summary", {}, `e mais ${rest.length}`), make("ul", { className: "sources" }, ...rest.map(drawSource)))),
      worksheet && entry(worksheet.name, "planilha do Moodle", dropWorksheet),
    ];
  }

  private drawStage(classroom: Classroom): Child[] {
    const { stage, overview } = classroom;
    const control = (label: string, action: () => unknown, className = ""): Child => named("next", button(label, () => void action(), className));
    const working = (text: string, stop: Child): Child => make("div", { className: "working" }, make("p", { role: "status" }, text), this.bar, this.tally, stop);
    switch (stage.name) {
      case "empty":
        return [];
      case "preparing":
      case "grading":
        return [working(stage.name === "grading" ? "Corrigindo…" : "Preparando o trabalho e lendo as entregas…", control("Parar", () => classroom.stop()))];
      case "stopped":
        return [working("A correção está parada. O que já foi corrigido não se perde.", control("Continuar", () => classroom.grade(), "primary"))];
      case "refused":
        return [callout("error", make("b", { role: "alert" }, "Não foi possível corrigir."), ...drawMessage(stage.why), row(control("Tentar de novo", () => classroom.grade()), button("Ver o trabalho", () => this.goTo("escrever"))))];
      case "graded": {
        const open = overview ? itemsOf(classroom, overview).filter(needsAttention).length : 0;
        const next = open ? control(`Decidir ${count(open, "nota em aberto", "notas em aberto")}`, () => this.goTo("decidir"), "primary") : control("Ver os resultados", () => this.goTo("resultados"), "primary");
        const hasRepairsLeft = Boolean(classroom.grading?.awaitingRepairs.length);
        return [
          callout(open ? "neutral" : "aprovado", make("p", { role: "status" }, overview && totalsOf(overview)), row(next)),
          ...(overview?.warnings ?? []).map((warning) => callout("warning", ...drawMessage(warning))),
          classroom.isSeekingRepairs && hasRepairsLeft && working("As notas estão prontas. Procurando os consertos, que dão as dicas…", button("Parar", () => classroom.stop())),
          !classroom.isSeekingRepairs && hasRepairsLeft && hint("A busca de consertos foi interrompida, e alguns alunos ficarão com menos dicas. ", button("Continuar a busca", () => void classroom.seekRepairs())),
        ];
      }
    }
  }
}
