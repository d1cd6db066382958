// Opens the built page from file:// in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium, root, web } from "../scripts/tools.js";

export const address = pathToFileURL(join(web, "dist", "peteqs.html")).href;
export const read = (path) => readFileSync(join(root, path), "utf8");
const [command, ...lead] = process.env.PETEQS_BINARY ? [process.env.PETEQS_BINARY] : ["cargo", "run", "-q", "--profile", "test", "--locked", "--"];
export const peteqs = (...args) => execFileSync(command, [...lead, ...args], { cwd: root, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

let browser;
before(async () => (browser = await chromium.launch({ executablePath: findChromium() })));
after(() => browser.close());

export async function visit(page, url = address) {
  await page.goto(url);
  await page.locator("#loading").waitFor({ state: "hidden" });
}

/** A test with a page of its own, which must raise no error and request nothing. */
export function inBrowser(name, body, { url, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ offline: true, ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    try {
      await visit(page, url);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function write(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export const click = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const program = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

export async function answer(page, line) {
  await page.waitForFunction(() => !document.querySelector("#input-bar").hidden && !document.querySelector("[role=tabpanel]:not([hidden]) .status").textContent);
  await page.locator("#input").fill(line);
  await page.keyboard.press("Enter");
}

export async function openExample(page, name) {
  await click(page, "Abrir");
  await page.locator("#examples b").getByText(name, { exact: true }).click();
}

export async function downloaded(page, name, encoding = "utf8") {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return readFileSync(await file.path(), encoding);
}

/** What pasting would give as HTML. */
export async function copiedHtml(page) {
  await page.evaluate(() => addEventListener("paste", (event) => (event.preventDefault(), (window.pasted = event.clipboardData.getData("text/html"))), true));
  await page.locator("#name").click();
  await page.keyboard.press("ControlOrMeta+v");
  return (await page.waitForFunction(() => window.pasted)).jsonValue();
}

export const isDisabled = (page, name) => page.getByRole("button", { name, exact: true }).last().isDisabled();
