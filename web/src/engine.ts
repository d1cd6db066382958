// The library as WebAssembly: in the page for what must answer at once, and in workers for all else.
import { inflateSync } from "fflate";
import init, { call, decode } from "#library";
import { element, make } from "./dom";
import type { Answer, Arguments, Document, FromWorker, Operation, ProblemCard, Progress, Reply } from "./protocol";
import { type Runner, startRunner } from "./runner";

declare const FRAME_SOURCE: string;

/** A run that is asked to stop and hasn't by then is ended. */
const MILLISECONDS_TO_STOP = 2_000;

export let compiled: WebAssembly.Module;
/** See `frame.ts`. Only a page that was opened from a file has one. */
let frame: Promise<Window | null> | undefined;

/** The library had no answer: the program has errors, or the message says why. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly problems: ProblemCard[] = [],
  ) {
    super(message);
  }
}

export class Cancelled extends Error {}

/** For a request that failed: `tell` gets a refusal's message, a cancellation is no news, and all else is our defect. */
export function ifRefused(error: unknown, tell: (message: string) => void): void {
  if (error instanceof Refusal) tell(error.message);
  else if (!(error instanceof Cancelled)) throw error;
}

export function unwrap<T>(json: string): T {
  const reply = JSON.parse(json) as Reply;
  if ("problems" in reply) throw new Refusal("o programa tem erros.", reply.problems);
  if ("message" in reply) throw new Refusal(reply.message);
  return reply.answer as T;
}

export async function startEngine(): Promise<void> {
  const binary = atob(element("wasm").textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) packed[at] = binary.charCodeAt(at);
  // The oldest browsers that we support have no DecompressionStream. The copy has a buffer of its own size.
  const bytes = new Uint8Array(inflateSync(packed));
  if (location.protocol === "file:") frame = startFrame(bytes);
  compiled = await WebAssembly.compile(bytes);
  await init({ module_or_path: compiled });
}

async function startFrame(wasm: Uint8Array): Promise<Window | null> {
  const iframe = make("iframe", { hidden: true, srcdoc: `<script>${FRAME_SOURCE}</script>` });
  iframe.sandbox.add("allow-scripts");
  await new Promise((resolve) => document.body.append(Object.assign(iframe, { onload: resolve })));
  iframe.contentWindow?.postMessage(wasm.buffer, "*");
  return iframe.contentWindow;
}

function startInterruptibleRunner(report: (message: FromWorker) => void): Runner {
  if (!frame) return startRunner(compiled, report);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<FromWorker>): void => report(data);
  void frame.then((host) => host?.postMessage(null, "*", [port2]));
  return (command) => port1.postMessage(command);
}

/** Only for operations that never run a program or walk its tree. */
export function askNow<O extends Operation>(op: O, args: Arguments<O>): Answer<O> {
  return unwrap(call(JSON.stringify({ op, ...args }, wellFormed)));
}

export function decodeFile(name: string, bytes: Uint8Array): Answer<"decode"> {
  return unwrap(decode(name, bytes));
}

/** Half of an emoji is not valid JSON to the library. Its replacement has the same length, so offsets hold. */
export function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/** A worker that does one thing at a time. A new request ends the one before, however busy that is. */
export class Lane {
  private runner?: Runner;
  /** The request under way. */
  private pending?: { report: (message: FromWorker) => void; reject: (reason: Error) => void };

  constructor(readonly isInterruptible = false) {}

  get isBusy(): boolean {
    return this.pending !== undefined;
  }

  async ask<O extends Operation>(op: O, args: Arguments<O> & { document: Document }, onProgress?: (progress: Progress) => void): Promise<Answer<O>> {
    this.cancel();
    const result = await new Promise<FromWorker>((resolve, reject) => {
      this.pending = { report: (message) => ("progress" in message ? onProgress?.(message.progress) : resolve(message)), reject };
      (this.runner ??= this.start())({ request: JSON.stringify({ op, ...args }, wellFormed) });
    });
    this.pending = undefined;
    if ("reply" in result) return unwrap<Answer<O>>(result.reply);
    // After a trap, the instance's memory can't be trusted.
    this.discard();
    if ("crash" in result && result.crash === "stack" && op !== "overflow") return this.ask("overflow", { document: args.document, call: result.call ?? null });
    throw new Refusal("o navegador não conseguiu terminar; pode ter faltado memória, ou há uma conta longa demais.");
  }

  /** Lets a run end with an answer that says where it was. */
  interrupt(): void {
    const { pending } = this;
    this.runner?.("interrupt");
    setTimeout(() => this.pending === pending && this.cancel(), MILLISECONDS_TO_STOP);
  }

  cancel(): void {
    if (!this.pending) return;
    this.pending.reject(new Cancelled());
    this.pending = undefined;
    this.discard();
  }

  private start(): Runner {
    // A runner that was discarded may still have messages on their way.
    const report = (message: FromWorker): void => void (this.runner === runner && this.pending?.report(message));
    const runner = this.isInterruptible ? startInterruptibleRunner(report) : startRunner(compiled, report);
    return runner;
  }

  private discard(): void {
    this.runner?.("terminate");
    this.runner = undefined;
  }
}
