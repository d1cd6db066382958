// A desk of the library, away from the page.
import { Desk } from "#library";
import { isStackOverflow, startLibrary } from "../stacks";
import type { FromDesk, ToDesk } from "./desk";

let desk: Desk;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | ToDesk>): void => {
  if (!("request" in data)) {
    startLibrary(data);
    desk = new Desk();
    return;
  }
  try {
    const reply = desk.reply_to(data.request, data.attachment, data.isShallow);
    const attachment = desk.take_attachment() as Uint8Array<ArrayBuffer>;
    postMessage({ reply, attachment } satisfies FromDesk, { transfer: [attachment.buffer] });
  } catch (error) {
    postMessage({ crash: isStackOverflow(error) ? "stack" : "other" } satisfies FromDesk);
  }
};
