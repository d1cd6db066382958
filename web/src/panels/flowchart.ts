import { download, element, fill, make, onClick, toast } from "../dom";
import { Panel } from "../panel";
import type { Answer } from "../protocol";
import type { Workspace } from "../workspace";

const MILLISECONDS_BEFORE_REDRAWING = 700;
/** A PNG is drawn at twice the size, to print sharply, as far as every browser's canvas allows. */
const PNG = { scale: 2, longestSide: 16_000, mostPixels: 16_000_000 };

/** As an image, nothing in the SVG could run even if it got there. */
const addressOf = (svg: string): string => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

export class FlowchartPanel extends Panel<Workspace> {
  private readonly picker = element<HTMLSelectElement>("module");
  private timer = 0;

  constructor(workspace: Workspace) {
    super("flowchart", workspace);
    this.picker.onchange = (): void => void this.draw();
    for (const format of ["svg", "png"] as const) {
      onClick(`flowchart-${format}`, () => this.save(this.chosen, format));
      onClick(`flowcharts-${format}`, () => this.save(null, format));
    }
    workspace.listeners.push((isOpening) => isOpening && fill(this.picker));
  }

  override show(): void {
    super.show();
    void this.draw();
  }

  protected override get basis(): string {
    return this.workspace.editor.text;
  }

  protected override renewal(): undefined {
    return undefined;
  }

  protected override changed(): void {
    super.changed();
    clearTimeout(this.timer);
    if (this.isShown && this.isStale) this.timer = setTimeout(() => void this.draw(), MILLISECONDS_BEFORE_REDRAWING);
  }

  /** Nothing for all of them. */
  private get chosen(): number | null {
    return this.picker.value === "all" ? null : Number(this.picker.value);
  }

  private ask(module: number | null): Promise<Answer<"flowchart"> | undefined> {
    const { document } = this.workspace.editor;
    return this.answer(this.lane.ask("flowchart", { document, module }), document);
  }

  private async draw(): Promise<void> {
    const { chosen } = this;
    this.begin();
    const result = await this.ask(chosen);
    fill(element("flowchart-image"), result && make("img", { src: addressOf(result.svg), alt: "Fluxograma do programa", className: chosen === null ? "" : "fit" }));
    element("flowchart-tools").hidden = !result;
    if (!result) return;
    const { modules } = result;
    fill(this.picker, ...modules.map((name, at) => make("option", { value: String(at) }, name)), make("option", { value: "all" }, "todos"));
    this.picker.value = chosen !== null && chosen < modules.length ? String(chosen) : "all";
    for (const control of [this.picker, element("flowcharts-svg"), element("flowcharts-png")]) control.hidden = modules.length < 2;
  }

  private async save(module: number | null, format: "svg" | "png"): Promise<void> {
    const result = await this.ask(module);
    if (!result) return;
    const suffix = result.modules.length < 2 ? "" : ` - ${(module !== null && result.modules[module]) || "todos"}`;
    const image = format === "svg" ? new Blob([result.svg], { type: "image/svg+xml" }) : await asPng(result.svg).catch(() => null);
    if (image) download(this.workspace.fileName(format, suffix), image);
    else toast("o navegador não conseguiu fazer um PNG deste tamanho. Baixe em SVG.");
  }
}

async function asPng(svg: string): Promise<Blob | null> {
  const image = make("img", { src: addressOf(svg) });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(PNG.scale, PNG.longestSide / Math.max(width, height), Math.sqrt(PNG.mostPixels / (width * height)));
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
