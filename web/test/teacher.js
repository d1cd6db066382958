// Working the teachers' page in Chromium.
import { readFileSync } from "node:fs";
import { click, inBrowser, peteqs, sees } from "./browser.js";
import { ASSIGNMENT, CLASS, WORKSHEET, put, teachersPage } from "./classroom.js";

export * from "./classroom.js";

export const asTeacher = (name, body, options = {}) => inBrowser(name, body, { url: teachersPage, viewport: { width: 1366, height: 768 }, ...options });

/** What the command prints. A class that is not all approved is no failure here. */
export function corrigir(...args) {
  try {
    return peteqs("corrigir", ...args);
  } catch (error) {
    if (error.status !== 1) throw error;
    return error.stdout;
  }
}

export const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
export const stored = (page) => sees(page, "#saved", "Guardado");

export async function pick(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, button)]);
  await chooser.setFiles(files);
}

export async function saved(page, button, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, button)]);
  return put(name, readFileSync(await file.path()));
}

export async function type(page, editor, text) {
  await page.getByRole("textbox", { name: editor, exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function openAssignment(page, path = ASSIGNMENT) {
  await pick(page, "Abrir um trabalho salvo", path);
  await sees(page, "#preview", "Pronta");
}

export async function gradeClass(page, files = [CLASS, WORKSHEET]) {
  await goTo(page, "Entregas");
  await pick(page, "Escolher arquivos", files);
  await page.locator("#grading-state .callout").first().waitFor({ timeout: 120_000 });
}
