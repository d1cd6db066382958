import assert from "node:assert/strict";
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { root } from "../scripts/tools.js";
import { address, answer, click, copiedHtml, downloaded, inBrowser, openExample, openTab, peteqs, program, read, sees, visit, write } from "./browser.js";

const sample = read("tests/data/dados-execucao.txt");
const recursion = (base) => `função f(n)\ninício\nresultado ← 0\nse n > ${base} então\nresultado ← 1 + f(n - 1)\nfim se\nfim\nimprima f(1000)`;

inBrowser("plays the dice sample", async (page) => {
  await openExample(page, "dados");
  await click(page, "Mais");
  await page.locator("#draws").fill("1, 3, 4, 3, 3, 2");
  await page.keyboard.press("Escape");
  await click(page, "Executar");
  for (const line of ["1", "11", "1", "1", "1", "1", "0"]) await answer(page, line);
  await sees(page, "#console-status", "terminou");
  assert.equal(await page.locator("#output").textContent(), sample.replaceAll("\n\n", "\n"));
  assert.match(await page.locator("#spoken").textContent(), /deixou o jogo/);
});

inBrowser("is ready for a first run", async (page) => {
  await page.locator("#run").dispatchEvent("click");
  await page.waitForFunction(() => document.querySelector("#output").textContent.includes("Olá, mundo!"));
  console.log(`first run: ${Math.round(await page.evaluate(() => performance.now()))} ms after navigation`);
  assert.equal(await page.locator("#output").textContent(), peteqs("exemplos", "ola"));
});

inBrowser("stops endless loops and endless printing", async (page) => {
  await write(page, "i ← 0\nenquanto i >= 0 faça\nimprimaln '<b>', i\ni ← i + 1\nfim");
  await click(page, "Executar");
  await sees(page, "#output", "descartado");
  await click(page, "Parar");
  await sees(page, "#console-status", "este laço já tinha dado");
  assert.equal(await page.locator("#output b").count(), 0);

  await write(page, "imprima 'antes'\nenquanto verdadeiro faça\nfim");
  await click(page, "Executar");
  await sees(page, "#output", "antes");
  await sees(page, "#console-status", "Erro P712: o programa está num laço infinito");

  await write(page, "i ← 1\nenquanto i < 3 faça\nimprimaln i\nfim");
  await click(page, "Executar");
  await sees(page, "#console-status", /Aviso P712.*i não muda mais.*aperte Parar/s);
  await click(page, "Parar");
  await sees(page, "#console-status", /interrompido.*É um laço infinito/s);
  await write(page, "imprima 6 * 7");
  await page.keyboard.press("ControlOrMeta+Enter");
  await sees(page, "#output", "42");
});

inBrowser("recurses 1,000 deep, and explains endless recursion", async (page) => {
  await write(page, recursion(0));
  await click(page, "Executar");
  await sees(page, "#output", "1000");
  await write(page, recursion(0).replace("resultado ← 1 + f(n - 1)", `${"para i ← 1 até 1 faça\n".repeat(4)}$&${"\nfim".repeat(4)}`));
  await openTab(page, "Passo a passo");
  await click(page, "Continuar");
  await sees(page, "#step-output", "1000");
  await write(page, recursion(-1e9));
  await click(page, "Executar");
  await sees(page, "#console-status", "chamado vezes demais");
  await write(page, recursion(-1e9).replace("1 + f(n - 1)", `f(n - 1)${" + 1".repeat(300)}`));
  await click(page, "Executar");
  await sees(page, "#console-status", "P711");
  await write(page, `imprima ${"(".repeat(200)}0${"+1".repeat(1500)}${")".repeat(200)}`);
  await click(page, "Executar");
  await sees(page, "#output", "1500");
});

inBrowser("steps forwards and backwards, with breakpoints", async (page) => {
  await write(page, "leia n\npara i ← 1 até n faça\nm[i, 2] ← i * 10\nimprima i\npróximo i");
  await openTab(page, "Passo a passo");
  await sees(page, ".current-line", "leia n");
  await click(page, "Avançar");
  await answer(page, "3");
  await sees(page, "#variables mark", "3");
  await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: "4" }).last().click();
  for (const cell of ["10", "20"]) {
    await click(page, "Continuar");
    await sees(page, "#variables td mark", cell);
  }
  assert.equal(await page.locator("#step-output").textContent(), "3\n1");
  await click(page, "Voltar");
  await sees(page, ".current-line", "m[i, 2]");
  assert.doesNotMatch(await page.locator("#variables").textContent(), /20/);
  await click(page, "Rebobinar");
  await sees(page, "#stepper-status", "Passo 4: a linha 4");
  assert.equal(await page.locator("#step-output").textContent(), "3\n");
});

inBrowser("indents, completes, fixes, explains and formats", async (page) => {
  await write(page, "");
  await page.keyboard.press("Delete");
  await page.keyboard.type("total<-1\nse total>0 entao \nimprma '😀é',tot");
  await sees(page, ".cm-tooltip-autocomplete", "total");
  await page.keyboard.press("Tab");
  await page.keyboard.type("\nfim se");
  assert.equal(await program(page), "total<-1\nse total>0 entao \n    imprma '😀é',total\nfim se");
  await sees(page, "#problems", "P202");
  await click(page, "Entender");
  await sees(page, "#info", "Palavra escrita errado");
  await page.keyboard.press("Escape");
  await click(page, "Consertar");
  await page.locator("#info .option button").first().click();
  await click(page, "Formatar");
  await sees(page, ".syntax-keyword", "então");
  assert.equal(await program(page), "total ← 1\nse total > 0 então\n    imprima '😀é', total\nfim se\n");
});

inBrowser("draws the trace table and the flowchart as the command does", async (page) => {
  await openExample(page, "subprogramas");
  await openTab(page, "Teste de mesa");
  await sees(page, "#trace-table", "emMinutos devolve 165");
  assert.equal(await downloaded(page, "Baixar"), peteqs("mesa", "programs/exemplos/subprogramas.peteqs", "--formato", "markdown"));
  await openTab(page, "Fluxograma");
  await page.locator("#flowchart-image img").waitFor();
  assert.equal(await downloaded(page, "Baixar SVG"), peteqs("fluxograma", "programs/exemplos/subprogramas.peteqs", "--modulo", "principal"));
});

inBrowser("checks a pasted transcript as the command does", async (page) => {
  await openExample(page, "dados");
  await openTab(page, "Conferir");
  await page.locator("#transcript").fill(sample);
  await click(page, "Conferir o meu programa");
  await sees(page, "#checker-status", "aprovado");
  const report = await page.locator("#results pre").textContent();
  assert.ok(peteqs("corrigir", "programs/dados.peteqs", "--com", "tests/data/dados-execucao.txt").includes(report));
  await page.locator("#transcript").fill(sample.replace("tem 11", "tem 12"));
  await click(page, "Conferir o meu programa");
  await sees(page, "#results", "Esperado: «Você ainda tem 12 fichas.»");
});

inBrowser("never loses a draft", async (page) => {
  await write(page, "imprima 'meu'");
  await page.reload();
  await sees(page, ".cm-content", "meu");
  await openExample(page, "ola");
  await page.locator("#file").setInputFiles({ name: "prova.txt", mimeType: "text/plain", buffer: Buffer.from("imprima 'ação'\r\n", "latin1") });
  await sees(page, ".cm-content", "ação");
  await click(page, "Mais");
  assert.equal(await downloaded(page, "Salvar arquivo"), "imprima 'ação'\n");
  await page.keyboard.press("Escape");
  const texts = await page.evaluate(() => Object.values(localStorage).map((draft) => JSON.parse(draft).text));
  assert.ok(texts.includes("imprima 'meu'"));

  await page.locator("#file").setInputFiles({ name: "a.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4") });
  await sees(page, "#info", "é um PDF");
});

inBrowser("says when storage fails, and keeps the work meanwhile", async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await write(page, "imprima 'meu'");
  await page.locator("#storage-warning").waitFor();
  await openExample(page, "dados");
  await click(page, "Abrir");
  await page.locator("#drafts b", { hasText: "ola" }).click();
  assert.equal(await program(page), "imprima 'meu'");
});

inBrowser("opens a share link without running it", async (page) => {
  await write(page, "imprima '<img src=x> é'");
  await click(page, "Mais");
  await click(page, "Compartilhar link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.keyboard.press("Escape");
  await write(page, "imprima 'outro'");
  await openTab(page, "Teste de mesa");
  await visit(page, link);
  await sees(page, ".cm-content", "<img src=x> é");
  assert.equal(await page.locator("#output").textContent(), "");
  assert.equal(await page.locator("#trace-table").textContent(), "");
  await visit(page, link.slice(0, -4));
  await sees(page, "#info", "incompleto");
});

inBrowser("opens what format 1 stored", async (page) => {
  await page.evaluate(() => localStorage.setItem("peteqs.draft.a", '{"format":1,"name":"velho","text":"imprima 1","changed":1}'));
  await page.reload();
  await sees(page, ".cm-content", "imprima 1");
  await visit(page, `${address}#v1.eJyrVsrOzEtRslIqKMpPL0rMVdJRykvMTQUKJAKZJakVJUBmZm5BUWZuooL64ZXqSrUArOwQxQ`);
  await sees(page, ".cm-content", "imprima 'é'");
});

inBrowser("finds the answer that format 1 stored when its exercise's link is opened again", async (page) => {
  await page.evaluate((draft) => localStorage.setItem("peteqs.draft.a", draft), read("tests/data/v1/exercise-draft.json"));
  await visit(page, `${address}#${read("tests/data/v1/exercise-fragment.txt").trim()}`);
  await sees(page, "#checker-tab", "Exercício");
  await sees(page, ".cm-content", "leia primeira, segunda");
});

inBrowser("opens an exercise link, which has no solution and no hidden case", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "peteqs-"));
  cpSync(join(root, "programs/exercicios/media"), folder, { recursive: true });
  writeFileSync(join(folder, "casos/segredo.txt"), "{{1.234}}\n{{1.234}}\n1.234 reprovado");
  writeFileSync(join(folder, "enunciado.md"), "# Média\n\n<script>alert(1)</script> ![x](http://example.invalid/x.png)");
  writeFileSync(join(folder, "exercicio.toml"), `${read("programs/exercicios/media/exercicio.toml")}[casos.segredo]\noculto = true`);
  const link = peteqs("link", folder, "--base", address).trim();
  assert.doesNotMatch(inflateSync(Buffer.from(link.split("#v1.")[1], "base64url")).toString(), /1\.234|nota1|segredo/);

  await visit(page, link);
  await sees(page, "#statement", "<script>alert(1)</script>");
  await write(page, read("tests/answers/media/right/terse.peteqs"));
  await click(page, "Conferir o meu programa");
  await sees(page, "#checker-status", /Resultado: aprovado|aprovados: (\d+) de \1\./);
  await visit(page, link);
  await sees(page, ".cm-content", "leia a, b");
});

inBrowser("grades a link by its results, with the subprograms that it provides", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "peteqs-"));
  const files = {
    "exercicio.toml": 'comparacao = "valores"\nfornecido = "dobro.peteqs"\nproibe = ["para"]\n[entradas]\nn = "-20..20"',
    "enunciado.md": "Leia um número e mostre o quádruplo. Considere a função `dobro`.",
    "dobro.peteqs": "função dobro(x)\ninício\nresultado ← 2 * x\nfim",
    "gabarito.peteqs": "leia n\nimprimaln dobro(dobro(n))",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  peteqs("gerar", folder);
  await visit(page, peteqs("link", folder, "--base", address).trim());

  const verdicts = [
    ["leia x\nimprimaln 'O dobro de ', x, ' é ', dobro(x), ', e o quádruplo é ', 2 * dobro(x)", "12 de 12", "gerado-12: aprovado"],
    ["leia x\nimprimaln dobro(x)", "1 de 12", "gerado-12: reprovado"],
    ["leia x\nimprimaln dobro(x)\nimprimaln 4 * x", "0 de 12", "gerado-12: conferir"],
    ["leia x\npara i ← 1 até 2 faça\nx ← dobro(x)\npróximo i\nimprimaln x", "12 de 13", "reprovado"],
  ];
  for (const [source, count, card] of verdicts) {
    await write(page, source);
    await click(page, "Conferir o meu programa");
    await sees(page, "#checker-status", `Casos aprovados: ${count}.`);
    await sees(page, "#results summary", card);
  }
});

inBrowser("copies with bold keywords", async (page) => {
  await write(page, "fim ← 1\nse fim < 2 e verdadeiro então");
  await click(page, "Mais");
  await click(page, "Copiar para o Word");
  assert.match(await copiedHtml(page), />fim ← 1\n<b>se<\/b> fim &lt; 2 <b>e<\/b> <b>verdadeiro<\/b> <b>então<\/b>/);
});
