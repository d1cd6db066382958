// What passes between the page, its workers and the library. The library's own types are generated.
import type { Answer as AnyAnswer, Request } from "./library";

export type * from "./library";

export type Operation = Request["op"];
export type Arguments<O extends Operation> = Omit<Extract<Request, { op: O }>, "op">;
type Answers = { [A in AnyAnswer as A["op"]]: A["answer"] } & { overflow: never };
export type Answer<O extends keyof Answers> = Answers[O];

export interface Progress {
  output: string;
  polls: number;
}

export type FromWorker = { progress: Progress } | { reply: string } | { crash: "stack" | "other" };

/** The console keeps this many characters. */
export const OUTPUT_KEPT = 40_000;
