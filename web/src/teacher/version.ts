// One text that may be an answer: its code, its failing run beside the expected one, and its nearest repair.
import { Text } from "@codemirror/state";
import { changesBetween, drawChanges } from "../changes";
import { type Child, button, fill, make, sentence, withCode } from "../dom";
import { ifRefused } from "../engine";
import type { QuestionDraft, RepairCard, RunCard, VersionCard } from "../protocol";
import { documentOf, kindOf } from "./assignment";
import type { Desk } from "./desk";
import { badge, drawListing, drawProse, hint, padded, row } from "./widgets";

export interface VersionContext {
  question: QuestionDraft;
  /** It runs the text again, for its screen. */
  desk: Desk;
  stepThrough: (run: RunCard) => void;
}

export function drawVerdict({ grade, reason, sums }: VersionCard, worth: number): Child[] {
  return [make("p", {}, badge(grade, worth), " ", ...withCode(sentence(reason))), sums.length > 0 && hint(sums.join(" "))];
}

export function drawCode({ listing, grade }: VersionCard, question?: QuestionDraft): Child {
  return listing.text.trim() !== "" && (question && kindOf(question) !== "programa" ? drawProse(listing) : drawListing(listing, grade.verdict));
}

export function drawFindings(version: VersionCard, context: VersionContext): Child[] {
  return [
    version.error.length > 0 && make("pre", {}, version.error.join("\n")),
    ...version.runs.map((run) => drawRun(run, version, context)),
    version.repair ? drawRepair(version.repair) : null,
  ];
}

function drawRun(run: RunCard, { listing }: VersionCard, { question, desk, stepThrough }: VersionContext): HTMLElement {
  const screen = make("pre", { tabIndex: 0 }, "Executando…");
  const document = documentOf(question, padded(listing), "student");
  desk.ask("screen", { document, script: run.script }).then(
    (text) => fill(screen, text || "(nada)"),
    (error: unknown) => ifRefused(error, () => fill(screen, "O navegador não conseguiu repetir esta execução.")),
  );
  const side = (caption: string, content: HTMLElement): Child => make("figure", {}, make("figcaption", {}, caption), content);
  return make(
    "div",
    { className: `result ${run.verdict}` },
    make("p", {}, make("b", {}, `${run.verdict === "conferir" ? "Em dúvida" : "Falha"} no caso ${run.case}: `), ...withCode(`${run.reason}.`)),
    run.details.length > 0 && make("p", { className: "details" }, run.details.join("\n")),
    make("div", { className: "sides" }, side("A resposta", screen), side("O gabarito", make("pre", { tabIndex: 0 }, run.expected))),
    row(button("Ver passo a passo", () => stepThrough(run))),
  );
}

function drawRepair({ summary, original, repaired }: RepairCard): HTMLElement {
  const changes = drawChanges(Text.of(original.split("\n")), changesBetween(original, repaired));
  return make("div", { className: "hint" }, make("p", {}, make("b", {}, "O conserto mais próximo, "), ...withCode(summary)), Object.assign(changes, { tabIndex: 0 }));
}
