import { download, element, fill, make, onClick } from "../dom";
import { Panel } from "../panel";
import type { Workspace } from "../workspace";

const MILLISECONDS_BEFORE_REDRAWING = 700;

export class FlowchartPanel extends Panel {
  private readonly picker = element<HTMLSelectElement>("module");
  private svg = "";
  private timer = 0;

  constructor(workspace: Workspace) {
    super("flowchart", workspace.editor);
    this.picker.onchange = (): void => void this.draw();
    onClick("flowchart-svg", () => this.svg && download(workspace.fileName("svg"), "image/svg+xml", this.svg));
  }

  override show(): void {
    super.show();
    void this.draw();
  }

  protected override reset(): void {
    super.reset();
    fill(this.picker);
  }

  protected override edited(): void {
    clearTimeout(this.timer);
    if (this.isShown) this.timer = setTimeout(() => void this.draw(), MILLISECONDS_BEFORE_REDRAWING);
  }

  private async draw(): Promise<void> {
    const { document } = this.editor;
    const chosen = this.picker.value || "0";
    const result = await this.answer(this.lane.ask("flowchart", { document, module: chosen === "all" ? null : Number(chosen) }), document);
    this.svg = result?.svg ?? "";
    // As an image, nothing in the SVG could run even if it got there.
    const src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(this.svg)}`;
    fill(element("flowchart-image"), result && make("img", { src, alt: "Fluxograma do programa", className: chosen === "all" ? "" : "fit" }));
    if (!result) return;
    this.say();
    fill(this.picker, ...result.modules.map((name, at) => make("option", { value: String(at) }, name)), make("option", { value: "all" }, "todos"));
    this.picker.value = Number(chosen) < result.modules.length ? chosen : "all";
  }
}
