// The native language tests, run in the browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/tools.js";
import { answer, click, inBrowser, read, sees } from "./browser.js";

const marked = (source, marker) => source.split("\n").filter((line) => line.startsWith(marker)).map((line) => line.slice(marker.length).replace(/^ /, ""));

inBrowser("every language test prints the same in WebAssembly", async (page) => {
  const files = readdirSync(join(root, "tests/language"));
  assert.ok(files.length > 30);
  for (const file of files) {
    const source = read(`tests/language/${file}`);
    const [options = ""] = marked(source, "// opções:");
    await page.locator("#file").setInputFiles(join(root, "tests/language", file));
    await page.waitForFunction((name) => `${document.querySelector("#name").value}.peteqs` === name, file);
    await page.evaluate((options) => {
      document.querySelector("#seed").value = options.match(/--semente (\d+)/)?.[1] ?? "";
      document.querySelector("#values-on-line").checked = options.includes("--valores-na-linha");
      document.querySelector("#break-lines").checked = options.includes("--quebrar-linhas");
    }, options);
    await click(page, "Executar");
    const typed = marked(source, "// digite:");
    for (const line of typed) await answer(page, line);
    await sees(page, "#console-status", "terminou");

    // The console also shows what was typed.
    const output = typed.reduce((rest, line) => rest.replace(`${line}\n`, ""), await page.locator("#output").textContent());
    assert.equal(output, marked(source, "//>").map((line) => `${line}\n`).join(""), file);
  }
});
