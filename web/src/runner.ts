// One worker, and the means to stop what it is doing.
import type { FromWorker, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;

/** `interrupt` lets a run end with an answer that says where it was. `terminate` ends the worker itself. */
export type Runner = (command: { request: string } | "interrupt" | "terminate") => void;

const scriptUrl = (source: string): string => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const workerUrl = scriptUrl(WORKER_SOURCE);
const witness = scriptUrl("");

export function startRunner(compiled: WebAssembly.Module, report: (message: FromWorker) => void): Runner {
  const worker = new Worker(workerUrl);
  const send = (message: ToWorker): void => worker.postMessage(message);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => report(data);
  worker.onerror = (): void => report({ crash: "other" });
  send(compiled);
  let signal = "";
  return (command) => {
    URL.revokeObjectURL(signal);
    if (command === "terminate") worker.terminate();
    else if (command !== "interrupt") send({ ...command, signal: (signal = scriptUrl("")), witness });
  };
}
