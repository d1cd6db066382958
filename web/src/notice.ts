// The strip under the program, which tells what was just done to it. It lasts until the next edit.
import { type Child, button, element, fill, make } from "./dom";
import { makeRoomFor } from "./layout";

const strip = element("notice");

export function showNotice(message: string, actions: HTMLElement[], detail?: Child): void {
  makeRoomFor("writing");
  fill(strip, make("div", { className: "row" }, make("p", {}, message), ...actions, button("Fechar", clearNotice)), detail);
}

export function clearNotice(): void {
  fill(strip);
}
