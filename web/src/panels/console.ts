import { element, fill, make } from "../dom";
import type { Editor } from "../editor";
import { Lane } from "../engine";
import { Panel, type Session } from "../panel";
import { OUTPUT_KEPT } from "../protocol";

/** After Stop, a replay of at most this many polls (about a second) finds where the program was. */
const MOST_POLLS_REPLAYED = 300;
const CHARACTERS_SPOKEN = 600;

export class ConsolePanel extends Panel {
  private readonly screen = element("output");
  private readonly finder = new Lane();
  private session?: Session;
  private output = "";
  private unspoken = "";
  /** How much of the output the library has delivered, in its own units. */
  private delivered = 0;
  private polls = 0;

  constructor(editor: Editor) {
    super("console", editor);
  }

  start(): Promise<void> {
    this.reset();
    this.show();
    this.session = this.newSession();
    return this.resume(this.session);
  }

  override stop(): void {
    const session = this.lane.isBusy && this.session;
    super.stop();
    if (!session || this.polls === 0) return;
    this.finder.ask("run", { ...session, skip: 0, stop_at: Math.min(this.polls, MOST_POLLS_REPLAYED) }).then(
      ({ ending }) => ending.error && this.say(this.editor.card(ending.error, session.document.text)),
      () => undefined,
    );
  }

  protected override reset(): void {
    this.polls = this.delivered = 0;
    this.finder.cancel();
    super.reset();
    this.output = this.unspoken = "";
    this.append("");
  }

  private async resume(session: Session): Promise<void> {
    this.say("Executando…");
    const request = this.lane.ask("run", { ...session, skip: this.delivered, stop_at: null }, ({ output, polls }) => {
      this.polls = polls;
      this.append(output);
    });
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
    const isCut = this.output.length === OUTPUT_KEPT || lines.length > 2000;
    fill(this.screen, isCut && make("i", {}, "(o começo da saída foi descartado)\n"), lines.slice(-2000).join("\n"));
    this.screen.scrollTop = this.screen.scrollHeight;
  }
}
