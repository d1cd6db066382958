import { download, element, fill, make, onClick } from "../dom";
import { Panel, type Session } from "../panel";
import type { Answer } from "../protocol";
import type { Workspace } from "../workspace";

const FIRST_ROWS = 200;
const MOST_ROWS = 3200;

export class TracePanel extends Panel {
  private session?: Session;
  private result?: Answer<"trace">;
  private rows = FIRST_ROWS;

  constructor(workspace: Workspace) {
    super("trace", workspace.editor);
    onClick("trace-restart", () => this.start());
    onClick("trace-more", () => {
      this.rows *= 2;
      return this.session && this.resume(this.session);
    });
    onClick("trace-markdown", () => this.result && download(workspace.fileName("md"), "text/markdown", this.result.markdown));
  }

  override show(): void {
    super.show();
    if (this.session?.document.text !== this.editor.text) void this.start();
  }

  protected override reset(): void {
    super.reset();
    this.session = this.result = undefined;
    fill(element("trace-table"));
  }

  private start(): Promise<void> {
    this.reset();
    this.rows = FIRST_ROWS;
    this.session = this.newSession();
    return this.resume(this.session);
  }

  private async resume(session: Session): Promise<void> {
    const result = await this.answer(this.lane.ask("trace", { ...session, rows: this.rows }), session.document);
    if (!result) return;
    this.result = result;
    const { heading, rows, is_cut } = result.table;
    const row = (tag: "th" | "td", cells: string[]): HTMLElement => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    const table = make("table", {}, make("thead", {}, row("th", heading)), make("tbody", {}, ...rows.map((cells) => row("td", cells))));
    const holder = fill(element("trace-table"), table);
    element("trace-more").hidden = !is_cut || this.rows >= MOST_ROWS;
    if (is_cut) return this.say(`A execução continua, mas a tabela foi cortada em ${rows.length} linhas.`);
    this.conclude(result.ending, result.output, session, () => this.resume(session));
    if (result.ending.isWaiting) holder.scrollTop = holder.scrollHeight;
  }
}
