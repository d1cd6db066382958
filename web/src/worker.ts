// Runs the library away from the page, so that no program can freeze it.
import { call_in_worker, deep_call } from "#library";
import { type FromWorker, OUTPUT_KEPT, type ProblemCard, type ToWorker } from "./protocol";
import { isStackOverflow, startLibrary } from "./stacks";

declare function importScripts(url: string): void;

const MILLISECONDS_BETWEEN_REPORTS = 80;

const send = (message: FromWorker): void => postMessage(message);
let unsent = "";
let sentAt = 0;

function flush(): void {
  if (unsent) send({ progress: { output: unsent } });
  unsent = "";
  sentAt = Date.now();
}

function loads(url: string): boolean {
  try {
    importScripts(url);
    return true;
  } catch {
    return false;
  }
}

/** A busy worker hears no message, and shared memory needs headers that a file can't have. But it can tell that a URL is gone. */
let wasStopPressed: () => boolean;
let isStopping = false;

// The library calls this while a program runs.
Object.assign(globalThis, {
  // Endless printing must not flood the page with messages.
  peteqsProgress(output: string, warning?: string): boolean {
    unsent = (unsent + output).slice(-OUTPUT_KEPT);
    if (warning) send({ progress: { warnings: JSON.parse(warning) as ProblemCard[] } });
    if (Date.now() - sentAt >= MILLISECONDS_BETWEEN_REPORTS) {
      isStopping ||= wasStopPressed();
      flush();
    }
    return isStopping;
  },
});

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if (!("request" in data)) return startLibrary(data);
  wasStopPressed = (): boolean => !loads(data.signal) && loads(data.witness);
  isStopping = false;
  let result: FromWorker;
  try {
    sentAt = Date.now();
    result = { reply: call_in_worker(data.request) };
  } catch (error) {
    result = isStackOverflow(error) ? { crash: "stack", call: deep_call() } : { crash: "other" };
  }
  flush();
  send(result);
};
