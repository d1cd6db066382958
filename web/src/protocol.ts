// What passes between the page, its workers and the library. The library's own types are generated.
import type { Answer as AnyAnswer, ProblemCard, Request } from "./library";

export type * from "./library";

export type Operation = Request["op"];
export type Arguments<O extends Operation> = Omit<Extract<Request, { op: O }>, "op">;
type Answers = { [A in AnyAnswer as A["op"]]: A["answer"] } & { overflow: never };
export type Answer<O extends keyof Answers> = Answers[O];

/** `signal` is a URL that the page revokes to stop the run. `witness` is one that it never revokes. */
export type ToWorker = WebAssembly.Module | { request: string; signal: string; witness: string };

/** News from a run that goes on. */
export type Progress = { output: string } | { warnings: ProblemCard[] };

/** `call` is the library's number for a call that was under way. */
export type FromWorker = { progress: Progress } | { reply: string } | { crash: "stack" | "other"; call?: number };

/** The console keeps this many characters. */
export const OUTPUT_KEPT = 40_000;
