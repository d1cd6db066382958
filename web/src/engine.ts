// The library as WebAssembly: in the page for what must answer at once, and in workers for all else.
import init, { call, decode } from "../generated/peteqs.js";
import { element } from "./dom";
import type { Answer, Arguments, Document, FromWorker, Operation, ProblemCard, Reply, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;

let compiled: WebAssembly.Module;
const scriptUrl = (source: string): string => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const workerUrl = scriptUrl(WORKER_SOURCE);
const witness = scriptUrl("");

/** A run that is asked to stop and hasn't by then is ended. */
const MILLISECONDS_TO_STOP = 2_000;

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

function unwrap<T>(json: string): T {
  const reply = JSON.parse(json) as Reply;
  if ("problems" in reply) throw new Refusal("o programa tem erros.", reply.problems);
  if ("message" in reply) throw new Refusal(reply.message);
  return reply.answer as T;
}

export async function startEngine(): Promise<void> {
  const binary = atob(element("wasm").textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  compiled = await WebAssembly.compile(bytes);
  await init({ module_or_path: compiled });
}

/** Only for operations that never run a program or walk its tree. */
export function askNow<O extends Operation>(op: O, args: Arguments<O>): Answer<O> {
  return unwrap(call(JSON.stringify({ op, ...args }, wellFormed)));
}

export function decodeFile(name: string, bytes: Uint8Array): Answer<"decode"> {
  return unwrap(decode(name, bytes));
}

/** Half of an emoji is not valid JSON to the library. Its replacement has the same length, so offsets hold. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

/** A worker that does one thing at a time. A new request ends the one before, however busy that is. */
export class Lane {
  private worker?: Worker;
  private reject?: (reason: Error) => void;
  /** Revoking it asks the request under way to stop. */
  private signal = "";

  get isBusy(): boolean {
    return this.reject !== undefined;
  }

  ask<O extends Operation>(op: O, args: Arguments<O> & { document: Document }, onOutput?: (output: string) => void): Promise<Answer<O>> {
    this.cancel();
    if (!this.worker) {
      this.worker = new Worker(workerUrl);
      this.worker.postMessage(compiled);
    }
    const worker = this.worker;
    const finished = new Promise<FromWorker>((resolve, reject) => {
      this.reject = reject;
      worker.onerror = (): void => resolve({ crash: "other" });
      worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => ("output" in data ? onOutput?.(data.output) : resolve(data));
    });
    URL.revokeObjectURL(this.signal);
    this.signal = scriptUrl("");
    worker.postMessage({ request: JSON.stringify({ op, ...args }, wellFormed), signal: this.signal, witness } satisfies ToWorker);
    return finished.then((result) => {
      this.reject = undefined;
      if ("reply" in result) return unwrap<Answer<O>>(result.reply);
      // After a trap, the instance's memory can't be trusted.
      this.discard();
      if ("crash" in result && result.crash === "stack" && op !== "overflow") return this.ask("overflow", { document: args.document, call: result.call ?? null });
      throw new Refusal("o navegador não conseguiu terminar; pode ter faltado memória.");
    });
  }

  /** Lets a run end with an answer that says where it was. */
  interrupt(): void {
    const { signal } = this;
    URL.revokeObjectURL(signal);
    setTimeout(() => this.signal === signal && this.cancel(), MILLISECONDS_TO_STOP);
  }

  cancel(): void {
    if (!this.reject) return;
    this.reject(new Cancelled());
    this.reject = undefined;
    this.discard();
  }

  private discard(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }
}
