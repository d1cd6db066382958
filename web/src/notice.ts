// The strip under a program, which tells what was just done to it. It lasts until the next edit.
import { type Child, button, fill, make } from "./dom";
import { makeRoomFor } from "./layout";

export class Notice {
  constructor(readonly strip: HTMLElement) {}

  show(message: string, actions: HTMLElement[], detail?: Child): void {
    makeRoomFor("writing");
    fill(this.strip, make("div", { className: "row" }, make("p", {}, message), ...actions, button("Fechar", () => this.clear())), detail);
  }

  clear(): void {
    fill(this.strip);
  }
}
