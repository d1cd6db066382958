// Every view, on every size of screen. With SCREENSHOTS set to a folder, each is saved there.
import assert from "node:assert/strict";
import { assertAccessible, screenshot } from "./audit.js";
import { address, answer, click, inBrowser, openExample, openTab, peteqs, read, sees, visit, write } from "./browser.js";

const sample = read("tests/data/dados-execucao.txt");
const box = (page, selector) => page.locator(selector).first().boundingBox();
const focused = (page) => page.evaluate(() => document.activeElement.id);

for (const colorScheme of ["light", "dark"]) {
  for (const viewport of [{ width: 1280, height: 760 }, { width: 360, height: 700 }]) {
    const everyView = async (page) => {
      const audit = async (view) => {
        await assertAccessible(page, view);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
        await screenshot(page, `${colorScheme}-${viewport.width}-${view}`);
      };
      await openExample(page, "media");
      await openExample(page, "velha");
      await click(page, "Abrir");
      await audit("open");
      await page.keyboard.press("Escape");
      await click(page, "Executar");
      await answer(page, "2");
      await sees(page, "#input-label", "coluna");
      await audit("console");
      await openTab(page, "Passo a passo");
      await click(page, "Continuar");
      await answer(page, "3");
      await sees(page, "#step-output", "|   | 0");
      for (let presses = 0; presses < 7; presses++) await click(page, "Voltar");
      await sees(page, "#stepper-status", "Passo");
      await audit("stepper");
      await openExample(page, "subprogramas");
      await openTab(page, "Teste de mesa");
      await sees(page, "#trace-status", "terminou");
      await audit("trace");
      await write(page, "leia a, b\nimprima (a + b / 2.0");
      await audit("stale");
      await click(page, "Executar");
      await page.locator("#console").getByRole("button", { name: "Consertar" }).click();
      await audit("choice");
      await click(page, "Usar a opção 1");
      await page.locator("#problems").waitFor({ state: "hidden" });
      await audit("mended");
      await openExample(page, "dados");
      await openTab(page, "Fluxograma");
      await page.locator("#flowchart-image img").waitFor();
      await audit("flowchart");
      await openTab(page, "Conferir");
      await page.locator("#transcript").fill(sample);
      await click(page, "Conferir o meu programa");
      await sees(page, "#results", "não prova");
      await audit("approved");
      await page.locator("#transcript").fill(sample.replace("tem 11", "tem 12"));
      await click(page, "Conferir o meu programa");
      await sees(page, "#results", "reprovado");
      await audit("checker");
      await visit(page, peteqs("link", "programs/exercicios/dados", "--base", address).trim());
      await write(page, "leia x\nse x > 0 então\n    imprma x");
      await sees(page, "#problems", "P301");
      await audit("exercise");
      if (viewport.width < 760) await page.locator("#problems-summary").click();
      await audit("problems");
      await click(page, "Entender");
      await audit("lesson");
      await page.keyboard.press("Escape");
      await click(page, "Mais");
      await audit("more");
    };
    inBrowser(`axe finds nothing serious: ${colorScheme}, ${viewport.width} px`, everyView, { colorScheme, viewport });
  }
}

for (const [width, height] of [[360, 700], [360, 380], [720, 320], [683, 330], [768, 1024]]) {
  const fitsFingers = async (page) => {
    const errors = Array.from({ length: 6 }, (_, at) => `imprma ${at}\n`).join("");
    await write(page, `${errors}leia x`);
    await sees(page, "#problems", "6 erros");
    await screenshot(page, `${width}x${height}-typing`);
    await page.waitForFunction(() => {
      const [cursor, editor] = [".cm-cursor", "#editor"].map((selector) => document.querySelector(selector).getBoundingClientRect());
      return cursor.top >= editor.top && cursor.bottom <= editor.bottom + 1;
    });

    await write(page, "leia x\nimprima x");
    await page.locator("#problems").waitFor({ state: "hidden" });
    const tab = await box(page, "#stepper-tab");
    await page.mouse.move(tab.x + tab.width / 2, tab.y + tab.height / 2);
    await page.mouse.down();
    await page.waitForTimeout(100);
    assert.deepEqual(await box(page, "#stepper-tab"), tab);
    await page.mouse.up();
    await sees(page, "#stepper-status", "Passo 1");
    await screenshot(page, `${width}x${height}-stepper`);

    await openTab(page, "Teste de mesa");
    await answer(page, "7");
    await sees(page, "#trace-givens", "7");
    await screenshot(page, `${width}x${height}-trace`);

    const [last, pane] = [await box(page, "#checker-tab"), await box(page, "#outcomes")];
    assert.ok(last.x + last.width <= pane.x + pane.width);
    const low = await page.evaluate(() => [...document.querySelectorAll("button")].filter(({ offsetHeight }) => offsetHeight && offsetHeight < 44).map(({ textContent }) => textContent));
    assert.deepEqual(low, []);

    if (await page.locator("#enlarge").isVisible()) await click(page, "Ampliar");
    await click(page, "Executar");
    await answer(page, "7");
    await sees(page, "#console-status", "terminou");
    await screenshot(page, `${width}x${height}-enlarged`);
    const output = await box(page, "#output");
    assert.ok(output.height > 150 && output.width > width - 40, JSON.stringify(output));
  };
  inBrowser(`fits fingers at ${width}×${height}`, fitsFingers, { viewport: { width, height }, hasTouch: true });
}

inBrowser("never drops the focus", async (page) => {
  await write(page, "leia x\nenquanto x > 0 faça\nx ← x + 1\nfim");
  await click(page, "Executar");
  await answer(page, "0");
  await page.locator("#input-bar").waitFor({ state: "hidden" });
  assert.equal(await focused(page), "output");
  await click(page, "Executar");
  await click(page, "Parar");
  await page.locator("#stop:disabled").waitFor();
  assert.equal(await focused(page), "output");
  await openTab(page, "Passo a passo");
  await click(page, "Avançar");
  await answer(page, "1");
  await page.locator("#input-bar").waitFor({ state: "hidden" });
  assert.equal(await focused(page), "step-forward");
  await write(page, "para i ← 1 até 1200 faça\nx ← i\nfim");
  await openTab(page, "Teste de mesa");
  await click(page, "Mais linhas");
  await sees(page, "#trace-status", "terminou");
  assert.equal(await focused(page), "trace-table");
});
