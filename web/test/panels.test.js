// What the tabs show is true of the program as it is, and can be followed and handed in.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { address, answer, click, copiedHtml, downloaded, inBrowser, isDisabled, openExample, openTab, peteqs, sees, visit, write } from "./browser.js";

const SUM = "leia a\nleia b\nimprimaln a + b";

async function edit(page) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nimprima 0");
}

async function check(page, transcript) {
  await openTab(page, "Conferir");
  await page.locator("#transcript").fill(transcript);
  await click(page, "Conferir o meu programa");
}

inBrowser("every tab goes stale with an edit", async (page) => {
  await write(page, "imprima 1");
  await check(page, "1");
  await sees(page, "#checker-status", "aprovado");
  await edit(page);
  await sees(page, "#checker .stale-banner", "não vale mais");
  assert.doesNotMatch(await page.locator("#checker").innerText(), /aprovado/);
  await page.keyboard.press("ControlOrMeta+z");
  await page.locator("#checker .stale-banner").waitFor({ state: "hidden" });

  await openTab(page, "Teste de mesa");
  await sees(page, "#trace-status", "terminou");
  await click(page, "Mais");
  await page.locator("#break-lines").check();
  await page.keyboard.press("Escape");
  assert.ok(await isDisabled(page, "Baixar"));
  await click(page, "Refazer");
  await sees(page, "#trace-table", "imprima 1");
  assert.ok(!(await isDisabled(page, "Baixar")));

  await write(page, "imprma 1\nimprma 2");
  await click(page, "Executar");
  await sees(page, "#console-status", "P202");
  await edit(page);
  assert.ok(await isDisabled(page, "Consertar"));

  await write(page, SUM);
  await click(page, "Executar");
  await answer(page, "2");
  await sees(page, "#output", "2");
  await edit(page);
  await page.locator("#input-bar").waitFor({ state: "hidden" });
  await click(page, "Repetir com as mesmas entradas");
  await answer(page, "3");
  await sees(page, "#output", "5");
});

inBrowser("Parar says where the run itself was", async (page) => {
  const primes = "para n ← 2 até 5000 faça\npara d ← 2 até n faça\nr ← n mod d\nfim\nfim\n";
  await write(page, `${primes}i ← 0\nenquanto i >= 0 faça\ni ← i + 1\nse i = 50000000 então\nimprima 'passou'\nfim\nfim`);
  await click(page, "Executar");
  await sees(page, "#output", "passou");
  await click(page, "Parar");
  await sees(page, "#console-status", "Linha 7");
  const [, rounds] = (await page.locator("#console-status").innerText()).match(/([\d.]+) voltas/);
  assert.ok(Number(rounds.replaceAll(".", "")) >= 50_000_000, rounds);

  await openTab(page, "Passo a passo");
  await write(page, "x ← 0\nenquanto x >= 0 faça\nx ← x + 1\nfim");
  await click(page, "Continuar");
  await sees(page, "#stepper-status", "Executando");
  await click(page, "Parar");
  await sees(page, "#stepper-status", "Linha 2");
  await sees(page, "#variables dd", /\d{4}/);

  await write(page, SUM);
  await click(page, "Executar");
  await answer(page, "3 4");
  await sees(page, "#input-hint", "Enter depois de cada valor");
  await click(page, "Parar");
  await sees(page, "#console-status", "Linha 2");
});

inBrowser("a stack overflow has a line", async (page) => {
  await write(page, `função g(n)\ninício\nresultado ← n\nfim\nfunção f(n)\ninício\nx ← g(n)\nresultado ← f(n)${" + 1".repeat(300)}\nfim\nimprima f(1)`);
  await click(page, "Executar");
  await sees(page, "#console-status", "Linha 8");
});

inBrowser("each typed line is one answer of one run", async (page) => {
  await write(page, `para i ← 1 até 3000000 faça\nfim\n${SUM}`);
  await click(page, "Executar");
  await page.keyboard.type("9");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.type("2\n3\n4\n");
  await sees(page, "#console-status", "terminou");
  assert.equal(await page.locator("#output").textContent(), "2\n3\n5\n");
  await click(page, "Executar");
  await answer(page, "1");
  await page.keyboard.type("1");
  await openTab(page, "Fluxograma");
  await openTab(page, "Saída");
  await click(page, "Enviar");
  await sees(page, "#console-status", "terminou");
  assert.equal(await page.locator("#output").textContent(), "1\n1\n2\n");
});

inBrowser("the tabs share one run, and a failed case opens in the stepper", async (page) => {
  await write(page, `${SUM}\nimprimaln randint(1, 1000000)`);
  await click(page, "Executar");
  await answer(page, "2");
  await answer(page, "3");
  await sees(page, "#console-status", "terminou");
  const output = await page.locator("#output").textContent();
  await openTab(page, "Teste de mesa");
  await sees(page, "#trace-table", `sorteio: ${output.split("\n")[3]}`);
  await openTab(page, "Passo a passo");
  await click(page, "Continuar");
  await sees(page, "#stepper-status", "terminou");
  assert.equal(await page.locator("#step-output").textContent(), output);

  await check(page, "{{7}}\n{{8}}\n56");
  await click(page, "Ver passo a passo");
  await sees(page, "#stepper-givens", "do exemplo colado: 7 8");
  await click(page, "Outras entradas");
  await click(page, "Avançar");
  await page.locator("#input-bar").waitFor();
});

inBrowser("says what a pass proves, and what conferir means", async (page) => {
  await write(page, "leia x\nse x > 0 então\nimprima 'sim'\nsenão\nimprima 'não'\nfim se");
  await check(page, "7\nsim");
  await sees(page, "#results", "O exemplo nem passou pela linha 5.");
  await sees(page, "#checker-status", "só neste exemplo");
  await write(page, "imprimaln 'Bem-vindo'\nleia x\nimprima 'sim'");
  await check(page, "{{7}}\nsim");
  await sees(page, "#results .conferir", "não deu para decidir");
});

inBrowser("steps through returns, and turns the pages of a vector", async (page) => {
  await write(page, "função dobro(n)\ninício\nresultado ← 2 * n\nfim\nv[70] ← dobro(4)\nv[1] ← 5");
  await openTab(page, "Passo a passo");
  for (let presses = 0; presses < 3; presses++) await click(page, "Avançar");
  await sees(page, "#stepper-status", "dobro devolve 8");
  await sees(page, "#variables dt", "resultado");
  await click(page, "Avançar");
  await sees(page, "#variables td mark", "8");
  await page.getByLabel("posições de v").selectOption("1");
  await sees(page, "#variables th", /^60$/);
  await sees(page, "#stepper-status", "Passo 5");
});

inBrowser("a table goes to Word and to paper whole, and says if it is unfinished", async (page) => {
  await write(page, "para i ← 1 até 300 faça\nimprima '<b>'\nfim\nleia x");
  await openTab(page, "Teste de mesa");
  await sees(page, "#trace-table", "Tabela incompleta");
  assert.match(await downloaded(page, "Baixar"), /\nTabela incompleta: o leia da linha 4/);
  await click(page, "Copiar a tabela para o Word");
  const html = await copiedHtml(page);
  assert.equal(html.match(/<tr/g).length, 603);
  assert.match(html, /&lt;b&gt;.*Tabela incompleta/s);
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight >= document.querySelector("#trace-table table").offsetHeight));
  await page.emulateMedia({ media: "screen" });

  await write(page, "i ← 1\nenquanto i > 0 faça\ni ← i + 1\nfim");
  await click(page, "Refazer");
  await sees(page, "#trace-status", "cortada");
  assert.match(await downloaded(page, "Baixar"), /cortada em 2.000 linhas/);
});

inBrowser("downloads all the flowcharts, in either format", async (page) => {
  await openExample(page, "subprogramas");
  await openTab(page, "Fluxograma");
  const svg = await downloaded(page, "Todos em SVG");
  assert.equal(svg, peteqs("fluxograma", "programs/exemplos/subprogramas.peteqs"));
  const png = await downloaded(page, "Todos em PNG", null);
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 2 * Number(svg.match(/width="(\d+)"/)[1])]);
});

inBrowser("gives hints one at a time, as guesses, and the edit only if the exercise allows it", async (page) => {
  const folder = join(mkdtempSync(join(tmpdir(), "peteqs-")), "media");
  peteqs("novo", folder);
  const hints = page.locator(".hint");
  async function askForAll(count) {
    await visit(page, peteqs("link", folder, "--base", address).trim());
    await write(page, "leia a, b\nm ← (a + b) / 2.0\nimprimaln m\nse m > 6 então\nimprimaln 'aprovado'\nsenão\nimprimaln 'reprovado'\nfim se");
    await click(page, "Conferir o meu programa");
    for (let number = 1; number <= count; number++) {
      await click(page, number === 1 ? "Quero uma dica" : "Mais uma dica");
      await sees(page, ".hint", `Dica ${number} de ${count}`);
      assert.equal(await hints.count(), number);
    }
    assert.ok(await page.getByRole("button", { name: "Mais uma dica" }).isHidden());
    return hints.allInnerTexts();
  }

  const [input, line, question] = await askForAll(3);
  assert.match(input, /Entradas: /);
  assert.match(line, /linha 4\. É um palpite/);
  assert.match(question, /quando os dois lados são iguais\?/);
  assert.doesNotMatch(await page.locator("#results").innerText(), />=/);
  await click(page, "Linha 4");
  assert.equal(await page.evaluate(() => String(getSelection())), "se m > 6 então");

  const settings = join(folder, "exercicio.toml");
  writeFileSync(settings, readFileSync(settings, "utf8").replace("mostrar_conserto = false", "mostrar_conserto = true"));
  await page.goto("about:blank");
  assert.match((await askForAll(4))[3], /se m >= 6 então/);
});

inBrowser("hints at where a missing closer goes, from a pasted example", async (page) => {
  await write(page, "leia n\nse n > 5 então\nimprimaln 'grande'\nimprimaln 'fim'");
  await check(page, "{{2}}\nfim");
  await click(page, "Quero uma dica");
  await click(page, "Mais uma dica");
  await sees(page, ".hint", "linha 3");
  await sees(page, "#checker-status", "P301");
});
