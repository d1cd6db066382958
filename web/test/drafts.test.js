// The student's work is found again: in another tab, after a reload, after a deletion, under a new link.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/tools.js";
import { address, click, downloaded, inBrowser, openExample, openTab, peteqs, program, sees, visit, write } from "./browser.js";

const stored = (page) => page.evaluate(() => Object.values(localStorage).map((draft) => JSON.parse(draft)).map(({ name, text }) => [name, text]).sort());

inBrowser("tabs follow each other", async (page) => {
  const other = await page.context().newPage();
  await visit(other);
  await write(page, "imprima 'cá'");
  await sees(other, ".cm-content", "cá");
  await click(other, "Mais");
  assert.equal(await downloaded(other, "Salvar arquivo"), "imprima 'cá'");
  await other.keyboard.press("Escape");
  await write(other, "imprima 'lá'");
  await sees(page, ".cm-content", "lá");
  assert.deepEqual(await stored(page), [["ola", "imprima 'lá'"]]);
});

inBrowser("two edits at the very same time are both kept, under different names", async (page) => {
  await write(page, "imprima 1");
  // A tab gets no event for its own write, so this is one that it hasn't heard of yet.
  await page.evaluate(() => localStorage.setItem("peteqs.draft.first", '{"format":1,"name":"ola","text":"imprima 2","changed":1}'));
  await page.keyboard.type("3");
  await sees(page, "#notice", "Outra aba");
  assert.deepEqual(await stored(page), [["ola (cópia)", "imprima 13"], ["ola", "imprima 2"]]);
});

inBrowser("lists each draft with its origin and its start, and undoes a deletion", async (page) => {
  await write(page, "imprima 'meu'");
  await openExample(page, "ola");
  await click(page, "Abrir");
  await sees(page, "#drafts li", /ola \(2\).*lição/);
  await click(page, "Apagar ola");
  assert.equal((await stored(page)).length, 1);
  await click(page, "Desfazer");
  await page.locator("#drafts code", { hasText: "imprima 'meu'" }).click();
  assert.equal(await program(page), "imprima 'meu'");
});

inBrowser("undoing a deletion keeps what another tab wrote meanwhile", async (page) => {
  await write(page, "imprima 1");
  const other = await page.context().newPage();
  await visit(other);
  await click(page, "Abrir");
  await click(page, "Apagar ola");
  await write(other, "imprima 2");
  await page.waitForFunction(() => localStorage.length);
  await click(page, "Desfazer");
  assert.deepEqual(await stored(page), [["ola", "imprima 2"]]);
});

inBrowser("keeps the options and the sample, and shares the options", async (page) => {
  await write(page, "imprima randint(1, 6)\nimprima 2");
  await openTab(page, "Conferir");
  await page.locator("#transcript").fill("exemplo");
  await click(page, "Mais");
  await page.locator("#break-lines").check();
  await page.locator("#draws").fill("4");
  await page.reload();
  await sees(page, ".cm-content", "randint");
  assert.equal(await page.locator("#transcript").inputValue(), "exemplo");
  await click(page, "Mais");
  await click(page, "Compartilhar link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await visit(page);
  await visit(page, link);
  await sees(page, "#notice", "sorteios escolhidos");
  await click(page, "Executar");
  await sees(page, "#console-status", "terminou");
  assert.equal(await page.locator("#output").textContent(), "4\n2\n");
});

inBrowser("a link that is issued again finds the answer, and another exercise doesn't", async (page) => {
  const folder = join(mkdtempSync(join(tmpdir(), "peteqs-")), "media");
  cpSync(join(root, "programs/exercicios/media"), folder, { recursive: true });
  const mend = (file, change) => writeFileSync(join(folder, file), change(readFileSync(join(folder, file), "utf8")));
  const openLink = () => visit(page, peteqs("link", folder, "--base", address).trim());
  await openLink();
  await sees(page, "#checker-tab", "Exercício");
  await write(page, "leia minha");

  mend("enunciado.md", (text) => `${text}\nBoa prova.`);
  await openLink();
  await sees(page, "#statement", "Boa prova.");
  assert.equal(await program(page), "leia minha");
  assert.equal((await stored(page)).length, 1);

  mend("exercicio.toml", (text) => text.replace(/titulo = ".*"/, 'titulo = "Outro título"'));
  await openLink();
  await page.waitForFunction(() => document.querySelector("#name").value === "Outro título");
  assert.deepEqual(await stored(page), [["Outro título", "leia minha"]]);

  mend("exercicio.toml", (text) => text.replace("Outro título", "Segunda versão"));
  mend("enunciado.md", (text) => text.replace("6", "7"));
  await openLink();
  await sees(page, ".cm-placeholder", "Escreva");
  await click(page, "Trazer aquela resposta");
  assert.equal(await program(page), "leia minha");

  await visit(page, peteqs("link", "programs/exercicios/dados", "--base", address).trim());
  await sees(page, ".cm-placeholder", "Escreva");
});
