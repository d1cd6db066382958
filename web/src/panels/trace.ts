import { type Child, download, element, fill, make, onClick, withCode } from "../dom";
import { Panel, type Session } from "../panel";
import type { Answer, Table } from "../protocol";
import { copyTableForWord } from "../word";
import type { Workspace } from "../workspace";

const FIRST_ROWS = 2_000;
const MOST_ROWS = 16_000;

export class TracePanel extends Panel<Workspace> {
  private session?: Session;
  private result?: Answer<"trace">;
  private rows = FIRST_ROWS;

  constructor(workspace: Workspace) {
    super("trace", workspace);
    onClick("trace-more", () => {
      this.rows *= 2;
      return this.session && this.resume(this.session);
    });
    onClick("trace-word", () => this.result && copyTableForWord(drawTable(this.result.table), this.result.markdown));
    onClick("trace-print", () => print());
    onClick("trace-markdown", () => this.result && download(workspace.fileName("md"), new Blob([this.result.markdown], { type: "text/markdown" })));
  }

  override show(): void {
    super.show();
    if (!this.isUpToDate(this.session) || !this.result) void this.start();
  }

  protected override renewal(): [string, string, () => unknown] {
    return ["O programa, ou uma opção, mudou. Esta tabela é de antes.", "Refazer", () => this.start()];
  }

  protected override reset(): void {
    super.reset();
    this.session = this.result = undefined;
    element("trace-tools").hidden = true;
    fill(element("trace-table"));
    fill(element("trace-givens"));
  }

  private start(): Promise<void> {
    this.begin();
    this.rows = FIRST_ROWS;
    this.session = this.newSession();
    return this.resume(this.session);
  }

  private async resume(session: Session): Promise<void> {
    this.expectsInput = this.answering.hasFocus;
    const result = await this.answer(this.lane.ask("trace", { ...session, rows: this.rows }), session.document);
    if (!result) return;
    this.result = result;
    const { is_cut, caveat } = result.table;
    const holder = fill(element("trace-table"), make("h2", { className: "when-printed" }, `Teste de mesa: ${this.workspace.draft.name}`), drawTable(result.table));
    element("trace-tools").hidden = false;
    element("trace-more").hidden = !is_cut || this.rows >= MOST_ROWS;
    this.showGivens(session, () => this.start());
    if (is_cut) return this.say(caveat);
    this.conclude(result.ending, result.output, session, () => this.resume(session));
    if (result.ending.isWaiting) holder.querySelector(".caveat")?.scrollIntoView({ block: "center" });
  }
}

/** A table that is unfinished says so in its last row, which goes wherever the table does. */
function drawTable({ heading, rows, caveat }: Table): HTMLTableElement {
  const row = (tag: "th" | "td", cells: string[]): Child => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const last = caveat !== null && make("tr", { className: "caveat" }, make("td", { colSpan: heading.length }, make("b", {}, ...withCode(caveat))));
  return make("table", {}, make("thead", {}, row("th", heading)), make("tbody", {}, ...rows.map((cells) => row("td", cells)), last));
}
