// How the program and the results share a small screen.
import { element, fill, onClick } from "./dom";

type Pane = "writing" | "results";

const SMALL_SCREEN = matchMedia("(max-width: 760px), (max-height: 520px)");
const main = element("panes");

function enlargeResults(isEnlarged: boolean): void {
  main.classList.toggle("enlarged", isEnlarged);
  fill(element("enlarge"), isEnlarged ? "Reduzir" : "Ampliar");
}

/** Where there is room for only one pane, it goes to this one. */
export function makeRoomFor(pane: Pane): void {
  main.dataset.inUse = pane;
  if (pane === "writing") enlargeResults(false);
}

export function connectLayout(): void {
  onClick("enlarge", () => enlargeResults(!main.classList.contains("enlarged")));

  // The focus moves when a button goes down. Were the layout to follow at once, the click would land elsewhere.
  let isPressed = false;
  const followFocus = (): void => {
    const pane = document.activeElement?.closest(".pane");
    if (pane && !isPressed) main.dataset.inUse = pane.id === "writing" ? "writing" : "results";
  };
  const release = (): void => {
    isPressed = false;
    setTimeout(followFocus);
  };
  addEventListener("focusin", followFocus);
  addEventListener("mousedown", () => (isPressed = true), true);
  addEventListener("mouseup", release, true);
  addEventListener("keydown", () => (isPressed = false), true);

  // On a small screen the problems take one line until they are asked for.
  const foldProblems = (): void => void (element<HTMLDetailsElement>("problems").open = !SMALL_SCREEN.matches);
  SMALL_SCREEN.onchange = foldProblems;
  foldProblems();
  element("editor").addEventListener("input", () => SMALL_SCREEN.matches && foldProblems());
}
