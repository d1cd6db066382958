// Runs the library away from the page, so that no program can freeze it.
import { call, initSync } from "../generated/peteqs.js";
import { type FromWorker, OUTPUT_KEPT } from "./protocol";

const MILLISECONDS_BETWEEN_REPORTS = 80;

const send = (message: FromWorker): void => postMessage(message);
let unsent = "";
let sentAt = 0;

function flush(polls: number): void {
  send({ progress: { output: unsent, polls } });
  unsent = "";
  sentAt = Date.now();
}

let continueCall: () => unknown;

// The library calls these while a program runs.
Object.assign(globalThis, {
  // `continueCall` never suspends, so it has finished by the time that it returns its promise.
  peteqsOnNewStack: (): void => void Promise.resolve(continueCall()).catch(() => undefined),
  peteqsOverflowed(): never {
    throw new RangeError();
  },
  // Endless printing must not flood the page with messages.
  peteqsProgress(output: string, polls: number): void {
    unsent = (unsent + output).slice(-OUTPUT_KEPT);
    if (Date.now() - sentAt >= MILLISECONDS_BETWEEN_REPORTS) flush(polls);
  },
});

onmessage = ({ data }: MessageEvent<string | WebAssembly.Module>): void => {
  if (typeof data !== "string") {
    const { continue_call } = initSync({ module: data });
    const { promising } = WebAssembly as { promising?: (exported: () => void) => () => Promise<void> };
    continueCall = promising?.(continue_call) ?? continue_call;
    return;
  }
  let result: FromWorker;
  try {
    sentAt = Date.now();
    result = { reply: call(data) };
  } catch (error) {
    // Chrome and Safari throw RangeError when their stack ends; Firefox, InternalError.
    const isStack = error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
    result = { crash: isStack ? "stack" : "other" };
  }
  if (unsent) flush(0);
  send(result);
};
