// Pairs of answers that are much alike, side by side with the evidence.
import { type Child, count, element, fill, make } from "../../dom";
import type { ClassOverview, CopyCard } from "../../protocol";
import { bullets, callout, drawListing, hint } from "../widgets";
import { orExplain } from "../wording";
import type { Classroom } from "./classroom";

const PAIRS_LISTED = 500;

export class CopiesView {
  /** The grading whose pairs are on the screen. No decision changes them. */
  private shownFor?: unknown;

  constructor(private readonly current: () => Classroom) {}

  draw(): void {
    const classroom = this.current();
    const { overview, grading } = classroom;
    if (!overview || this.shownFor === grading) return;
    this.shownFor = grading;
    fill(element("pairs-state"), "Comparando as respostas…");
    for (const id of ["pairs", "pair"]) fill(element(id));
    void orExplain("Não foi possível comparar as respostas", async () => {
      const pairs = await classroom.ledger.ask("copies", {});
      fill(element("pairs-state"), pairs.length ? `${count(pairs.length, "par", "pares")}${pairs.length > PAIRS_LISTED ? `; estes são os ${PAIRS_LISTED} mais parecidos` : ""}.` : "Nenhum par.");
      const entries = pairs.slice(0, PAIRS_LISTED).map((pair) => {
        const [first, second] = namesIn(pair, overview);
        const where = classroom.assignment.isListed && make("small", {}, overview.questions[pair.question]?.caption);
        const entry = make("button", { type: "button" }, make("b", {}, `${first} e ${second}`), make("span", { className: "badge decided" }, percent(pair)), where);
        entry.onclick = (): void => {
          entries.forEach((other) => (other.ariaCurrent = String(other === entry)));
          fill(element("pair"), ...drawPair(pair, pairs, overview, classroom.assignment.isListed)).scrollTo(0, 0);
        };
        return entry;
      });
      fill(element("pairs"), ...entries.map((entry) => make("li", {}, entry)));
      if (entries[0]) entries[0].click();
      else fill(element("pair"), callout("neutral", make("p", {}, "Não achei respostas mais parecidas entre si do que o resto da turma. Uma resposta curta, ou escrita do jeito mais comum, não dá para distinguir de uma cópia.")));
    });
  }
}

const percent = ({ similarity }: CopyCard): string => `${Math.round(100 * similarity)}%`;
const namesIn = ({ students }: CopyCard, overview: ClassOverview): string[] => students.map((student) => overview.students[student]?.name ?? "");

function drawPair(pair: CopyCard, all: CopyCard[], overview: ClassOverview, isListed: boolean): Child[] {
  const names = namesIn(pair, overview);
  const captionOf = ({ question }: CopyCard): string => overview.questions[question]?.caption ?? "";
  const elsewhere = all.filter((other) => other !== pair && other.students.join() === pair.students.join()).map(captionOf).sort();
  const evidence = [...pair.evidence, ...(elsewhere.length ? [`Também são parecidas as respostas a: ${elsewhere.join(", ")}.`] : [])];
  return [
    make("h2", {}, names.join(" e "), isListed && make("small", {}, ` ${captionOf(pair)}`)),
    callout("neutral", make("p", {}, make("b", {}, `${percent(pair)} do que é incomum nestas respostas está nas duas.`)), bullets(evidence.map((line) => [line]))),
    hint("Em destaque, o que as duas têm e poucos na turma têm. Semelhança não é prova de cópia: os alunos podem ter estudado juntos ou seguido o mesmo exemplo."),
    make("div", { className: "sides" }, ...pair.listings.map((listing, side) => make("figure", {}, make("figcaption", {}, names[side]), drawListing(listing, "shared")))),
  ];
}
