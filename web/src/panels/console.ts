import { element, fill, make } from "../dom";
import { Lane } from "../engine";
import { type Bench, Panel, type Session, mayRead } from "../panel";
import { OUTPUT_KEPT, type PageScript, type Progress } from "../protocol";

const CHARACTERS_SPOKEN = 600;
const LINES_KEPT = 2000;

export class ConsolePanel extends Panel {
  private readonly screen = element("output");
  private session?: Session;
  private output = "";
  private unspoken = "";
  /** How much of the output the library has delivered, in its own units. */
  private delivered: number | null = null;

  constructor(workspace: Bench) {
    super("console", workspace, new Lane(true));
  }

  /** With no `script`, the student types every line and the draws are new. */
  start(script?: PageScript): Promise<void> {
    const { givens } = this.workspace;
    if (script) givens.adopt(script, "");
    else givens.forget();
    this.begin();
    this.show();
    this.session = this.newSession();
    // Whoever starts typing at once must not be typing into the program.
    this.expectsInput = mayRead(this.session.document);
    const finished = this.resume(this.session);
    this.answering.focus();
    return finished;
  }

  protected override renewal(): [string, string, () => unknown] {
    const script = this.session?.script;
    const hasSameDraws = script === this.workspace.givens.script;
    const again = (): Promise<void> => this.start(script && (hasSameDraws ? script : { ...this.workspace.givens.script, input: script.input }));
    return ["O programa, ou uma opção, mudou depois desta execução.", script?.input.length ? "Repetir com as mesmas entradas" : "Executar de novo", again];
  }

  protected override reset(): void {
    super.reset();
    this.delivered = null;
    this.output = this.unspoken = "";
    this.append("");
  }

  private async resume(session: Session): Promise<void> {
    this.say("Executando…");
    const follow = (progress: Progress): void => ("output" in progress ? this.append(progress.output) : this.say(...this.cards(progress.warnings, session.document.text)));
    const request = this.lane.ask("run", { ...session, skip: this.delivered }, follow);
    const result = await this.answer(request, session.document);
    if (!result) return;
    this.delivered = result.shown;
    this.append(result.output);
    // Spoken only when the program pauses, or endless printing would never let a screen reader rest.
    fill(element("spoken"), make("p", {}, this.unspoken));
    this.unspoken = "";
    this.conclude(result.ending, this.output, session, () => this.resume(session));
    this.screen.scrollTop = this.screen.scrollHeight;
  }

  private append(text: string): void {
    this.output = (this.output + text).slice(-OUTPUT_KEPT);
    this.unspoken = (this.unspoken + text).slice(-CHARACTERS_SPOKEN);
    const lines = this.output.split("\n");
    const isCut = this.output.length === OUTPUT_KEPT || lines.length > LINES_KEPT;
    fill(this.screen, isCut && make("i", {}, "(o começo da saída foi descartado)\n"), lines.slice(-LINES_KEPT).join("\n"));
    this.screen.scrollTop = this.screen.scrollHeight;
  }
}
