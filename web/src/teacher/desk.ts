// A worker that answers the teachers' requests, one after another.
import { Cancelled, Refusal, compiled, unwrap, wellFormed } from "../engine";
import type { DeskAnswer, DeskRequest } from "../protocol";

declare const DESK_SOURCE: string;

export type Bytes = Uint8Array<ArrayBuffer>;
export type ToDesk = { request: string; attachment: Bytes; isShallow: boolean };
export type FromDesk = { reply: string; attachment: Bytes } | { crash: "stack" | "other" };

type Operation = DeskRequest["op"];
type Arguments<O extends Operation> = Omit<Extract<DeskRequest, { op: O }>, "op">;
type Answer<O extends Operation> = { [A in DeskAnswer as A["op"]]: A["answer"] }[O];

/** The worker went down, and took what it knew with it. */
export class Crash extends Refusal {
  constructor() {
    super("o navegador não conseguiu terminar; pode ter faltado memória. Feche outras abas e tente de novo.");
  }
}

const NOTHING = new Uint8Array();
let workerUrl: string | undefined;

export class Desk {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  /** Requests that were made before this changed are not to be answered. */
  private era = 0;
  private abandon?: (reason: Error) => void;

  /** Every new worker is first asked `setup`, so a desk that has one outlives a crash. */
  constructor(
    private readonly setup?: DeskRequest,
    /** For a desk that knows more than its setup. It answers nothing after a crash. */
    private readonly onCrash?: (crash: Crash) => void,
  ) {}

  async ask<O extends Operation>(op: O, args: Arguments<O>, attachment?: Bytes): Promise<Answer<O>> {
    return (await this.exchange(op, args, attachment)).answer;
  }

  /** The bytes that come with the answer. */
  async fetch<O extends Operation>(op: O, args: Arguments<O>, attachment?: Bytes): Promise<Bytes> {
    return (await this.exchange(op, args, attachment)).attachment;
  }

  exchange<O extends Operation>(op: O, args: Arguments<O>, attachment: Bytes = NOTHING): Promise<{ answer: Answer<O>; attachment: Bytes }> {
    const { era } = this;
    const request = JSON.stringify({ op, ...args }, wellFormed);
    const turn = this.queue.then(async () => {
      let result = await this.send({ request, attachment, isShallow: false }, era);
      if ("crash" in result && this.onCrash) {
        this.close();
        this.onCrash(new Crash());
        throw new Cancelled();
      }
      if ("crash" in result && result.crash === "stack") result = await this.send({ request, attachment, isShallow: true }, era);
      if ("crash" in result) throw new Crash();
      return { answer: unwrap<Answer<O>>(result.reply), attachment: result.attachment };
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  /** Every request that is under way or waiting fails as `Cancelled`. */
  cancel(): void {
    this.era++;
    if (!this.abandon) return;
    this.abandon(new Cancelled());
    this.discard();
  }

  close(): void {
    this.cancel();
    this.discard();
  }

  private async send(message: ToDesk, era: number): Promise<FromDesk> {
    if (era !== this.era) throw new Cancelled();
    if (!this.worker) {
      this.worker = new Worker((workerUrl ??= URL.createObjectURL(new Blob([DESK_SOURCE], { type: "text/javascript" }))));
      this.worker.postMessage(compiled);
      const prepared = this.setup && (await this.send({ request: JSON.stringify(this.setup, wellFormed), attachment: NOTHING, isShallow: false }, era));
      if (prepared && "crash" in prepared) throw new Crash();
      if (prepared) unwrap(prepared.reply);
      return this.send(message, era);
    }
    const { worker } = this;
    const result = await new Promise<FromDesk>((resolve, reject) => {
      this.abandon = reject;
      worker.onmessage = ({ data }: MessageEvent<FromDesk>): void => resolve(data);
      worker.onerror = (): void => resolve({ crash: "other" });
      worker.postMessage(message);
    });
    this.abandon = undefined;
    // After a trap, the instance's memory can't be trusted.
    if ("crash" in result) this.discard();
    return result;
  }

  private discard(): void {
    this.worker?.terminate();
    this.worker = this.abandon = undefined;
  }
}

/** For one piece of work that shouldn't wait behind any other. */
export async function withDesk<T>(work: (desk: Desk) => Promise<T>): Promise<T> {
  const desk = new Desk();
  try {
    return await work(desk);
  } finally {
    desk.close();
  }
}
