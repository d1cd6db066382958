// Light or dark, the same in both pages.
import { element } from "./dom";
import { attempt } from "./storage";

const THEME = "peteqs.theme";

export function connectTheme(): void {
  const picker = element<HTMLSelectElement>("theme");
  document.documentElement.dataset.theme = picker.value = attempt(() => localStorage.getItem(THEME)) ?? "";
  picker.onchange = (): void => {
    document.documentElement.dataset.theme = picker.value;
    attempt(() => localStorage.setItem(THEME, picker.value));
  };
}
