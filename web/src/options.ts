// The fields that belong to a draft besides its text: how it is run, and the example that it is checked against.
import { element } from "./dom";
import type { RunOptions } from "./protocol";

/** What was pasted and chosen in the Conferir tab. */
export interface Sample {
  transcript: string;
  mode: string;
  words: string;
}

export const DEFAULT_OPTIONS: RunOptions = { flags: { strict: false, values_on_line: false, break_lines: false, max_steps: null }, draws: "", seed: "" };
const NO_SAMPLE: Sample = { transcript: "", mode: "texto", words: "" };

const field = (id: string): HTMLInputElement => element(id);

/** Writing what is already there would move the field's cursor. */
function write(id: string, value: string): void {
  if (field(id).value !== value) field(id).value = value;
}

export function chosenOptions(): RunOptions {
  const flags = { strict: field("strict").checked, values_on_line: field("values-on-line").checked, break_lines: field("break-lines").checked, max_steps: null };
  return { flags, draws: field("draws").value, seed: field("seed").value };
}

export function showOptions({ flags, draws, seed }: RunOptions = DEFAULT_OPTIONS): void {
  field("strict").checked = flags.strict;
  field("values-on-line").checked = flags.values_on_line;
  field("break-lines").checked = flags.break_lines;
  write("draws", draws);
  write("seed", seed);
}

/** In a few words each, the options that differ from the usual. */
export function describeOptions({ flags, draws, seed }: RunOptions): string[] {
  const described = [
    flags.strict && "aceitar só o que as provas usam",
    flags.values_on_line && "ler vários valores de uma linha",
    flags.break_lines && "terminar a linha a cada imprima",
    draws.trim() && "sorteios escolhidos",
    seed.trim() && "semente fixa",
  ];
  return described.filter((words): words is string => Boolean(words));
}

export function pastedSample(): Sample {
  return { transcript: field("transcript").value, mode: field("mode").value, words: field("words").value };
}

export function showSample({ transcript, mode, words }: Sample = NO_SAMPLE): void {
  write("transcript", transcript);
  write("mode", mode);
  write("words", words);
  element("words-field").hidden = mode !== "valores";
}

export function onOptionsChange(action: () => void): void {
  for (const id of ["draws", "seed", "dialect", "paste"]) element(id).addEventListener("input", action);
  element("mode").addEventListener("input", () => showSample(pastedSample()));
}
