// The teachers' page: writing an assignment.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { address, answer, click, peteqs, sees, visit } from "./browser.js";
import { DOUBLE, MEAN, asTeacher, corrigir, goTo, openAssignment, pick, put, saved, stored, type, zip } from "./teacher.js";

const filesIn = (path) => Object.fromEntries(Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)]));

async function allow(page, variable, kind, low, high) {
  const fields = page.getByRole("group", { name: `leia ${variable} ` });
  await fields.getByLabel("recebe").selectOption({ label: kind });
  await fields.getByLabel("de", { exact: true }).fill(low);
  await fields.getByLabel("a", { exact: true }).fill(high);
}

asTeacher("a teacher writes an assignment that the command grades with, and it survives a reload", async (page) => {
  await click(page, "Novo trabalho");
  await page.getByLabel("Título do trabalho").fill("AD 1");
  await page.getByLabel("O texto que os alunos recebem").fill("Mostre a média, e diga aprovado ou reprovado.");
  await type(page, "Gabarito", MEAN);
  await sees(page, "#preview", "Falta dizer o que pode ser digitado em leia a e leia b.");
  await allow(page, "a", "reais, com uma casa", "0", "10");
  await allow(page, "b", "reais, com uma casa", "10", "0");
  await sees(page, ".refusal", "O começo da faixa é maior que o fim.");
  await allow(page, "b", "reais, com uma casa", "0", "9,5");
  await sees(page, "#preview .warning", "ponha a palavra em “Palavras que são resultados”");
  await sees(page, "#preview li", "m > 6 em vez de m >= 6");
  await click(page, "Usar todas");
  await sees(page, "#preview li", "linha 5: 'aprovado'");
  assert.equal(await page.locator("#preview .warning").count(), 0);

  await click(page, "Gravar uma execução");
  await answer(page, "7");
  await answer(page, "8");
  await sees(page, "#output", "7.5");
  await click(page, "Guardar como exemplo");
  await sees(page, "#preview", "com 13 casos");
  await click(page, "Colar um exemplo");
  await page.keyboard.insertText("{{1}}\n{{2}}\nMédia: 9.9\nreprovado");
  await sees(page, "#preview .error", "O próprio gabarito não passa no exemplo “exemplo-2”");
  assert.doesNotMatch(await page.locator("#preview").textContent(), /peteqs |\.toml|casos\//);
  await page.getByLabel("exemplo-2").fill("{{1}}\n{{2}}\nMédia: 1.5\nreprovado");

  await type(page, "Resposta a experimentar", MEAN.replace(">=", ">"));
  await click(page, "Corrigir esta resposta");
  await sees(page, ".hint", "> deveria ser >=");
  await sees(page, "figure", /A resposta[^]*6\.0\nreprovado/);
  await sees(page, "figure", /O gabarito[^]*6\.0\naprovado/);

  await page.getByLabel("Vale", { exact: true }).fill("7,5");
  await click(page, "Nova questão");
  await page.getByLabel("Vale", { exact: true }).fill("2,5");
  await type(page, "Gabarito", DOUBLE);
  await allow(page, "n", "números inteiros", "1", "99");
  await stored(page);
  await page.reload();
  await sees(page, "#total-worth", "Total: 10");
  assert.equal(await page.getByLabel("Palavras que são resultados").inputValue(), "aprovado, reprovado");

  const file = await saved(page, "Salvar o trabalho", "escrito.zip");
  assert.equal(filesIn(file)["ad-1/q1/casos/exemplo.txt"], "{{7}}\n{{8}}\nMédia: 7.5\naprovado\n");
  const handIn = put("aluno.txt", `Questão 1\n${MEAN}\nQuestão 2\nleia n\nimprimaln 1`);
  assert.equal(JSON.parse(corrigir(handIn, "--com", file, "--json")).entregas[0].nota, 7.5);

  await click(page, "Link para os alunos");
  await page.getByLabel("Endereço do editor").fill("https://example.org/mod/resource/view.php?id=7");
  await page.getByText("mude Exibir para Abrir").waitFor();
  await page.getByLabel("Endereço do editor").fill(address);
  await page.getByText("mude Exibir para Abrir").waitFor({ state: "hidden" });
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  assert.ok(peteqs("link", file, "--base", address).includes(`Questão 1: ${link}\n`));
  await visit(page, link);
  await sees(page, "#statement", "Mostre a média");
});

asTeacher("what was opened is saved as it came, until it is changed", async (page) => {
  const files = {
    "dobro/exercicio.toml": '# Meu comentário.\ncomparacao = "valores"\npalavrs = []\n[entradas]\nn = "1..9"\n',
    "dobro/gabarito.peteqs": DOUBLE,
    "dobro/figura.svg": "<svg/>",
    "dobro/casos/gerado-01.txt": "{{4}}\n8\n",
  };
  await pick(page, "Abrir um trabalho salvo", put("dobro.zip", zip(files)));
  await sees(page, "#preview .error", "palavrs");
  assert.deepEqual(filesIn(await saved(page, "Salvar o trabalho", "igual.zip")), files);

  await page.getByText("Mais opções").click();
  await click(page, "Tirar");
  await page.getByLabel("Execuções a mais").fill("1,5");
  await sees(page, "#preview .error", "O valor de “Execuções a mais, além dos casos” não serve");
  await page.getByLabel("Execuções a mais").fill("");
  await type(page, "Gabarito", "leia n\nimprimaln 3 * n");
  const changed = filesIn(await saved(page, "Salvar o trabalho", "mudado.zip"));
  assert.equal(changed["dobro/casos/gerado-01.txt"], "{{1}}\n3\n");
  assert.equal(changed["dobro/figura.svg"], "<svg/>");
});

asTeacher("an exercise made on Windows may name its solution with backslashes", async (page) => {
  const files = { "dobro/exercicio.toml": "gabarito = 'meus\\dobro.peteqs'\n[entradas]\nn = '1..9'\n", "dobro/meus/dobro.peteqs": DOUBLE, "dobro/casos/exemplo.txt": "{{4}}\n8\n" };
  await pick(page, "Abrir um trabalho salvo", put("barras.zip", zip(files)));
  await sees(page, "#preview", "Pronta");
  assert.match(await page.getByRole("textbox", { name: "Gabarito", exact: true }).innerText(), /leia n/);
});

asTeacher("a game is an example to start from", async (page) => {
  await click(page, "Jogo de dados");
  await page.locator("#preview", { hasText: "Pronta para corrigir, com 14 casos" }).waitFor({ timeout: 90_000 });
  assert.match(corrigir("programs/dados.peteqs", "--com", await saved(page, "Salvar o trabalho", "dados.zip")), /Resultado: aprovado/);
});

asTeacher("what can't be opened or graded with says why", async (page) => {
  await pick(page, "Abrir um trabalho salvo", put("vazio.zip", zip({ "ana.txt": DOUBLE })));
  await sees(page, "#info", "não tem um trabalho nem um exercício");
  await page.keyboard.press("Escape");
  await openAssignment(page);
  await click(page, "Nova questão");
  await goTo(page, "Entregas");
  await pick(page, "Escolher arquivos", put("ana.txt", DOUBLE));
  await sees(page, "#grading-state", "Questão 3. Ainda não há nenhum caso.");
});

asTeacher("a hidden case stays hidden when the cases are generated again", async (page) => {
  await click(page, "Novo trabalho");
  await type(page, "Gabarito", "função dobro(entradas: n)\ninício\nresultado ← 2 * n\nfim");
  await sees(page, "#preview", "O gabarito só tem subprogramas");
  await type(page, "Programa de teste", "leia n\nimprimaln dobro(n)");
  await allow(page, "n", "números inteiros", "9.990", "10.000");
  await page.getByText("casos gerados").click();
  const largest = page.locator(".generated", { hasText: "20000" });
  await largest.getByText("Peso, dica e sigilo").click();
  await largest.getByLabel("Oculto").check();
  await page.getByRole("group", { name: "leia n " }).getByLabel("de", { exact: true }).fill("9998");
  await sees(page, "#preview", "com 3 casos");
  const files = filesIn(await saved(page, "Salvar o trabalho", "oculto.zip"));
  const [, hidden] = /\[casos\.(gerado-\d+)\]\noculto = true/.exec(files["trabalho/exercicio.toml"]);
  assert.equal(files[`trabalho/casos/${hidden}.txt`], "{{10000}}\n20000\n");
  await page.getByRole("group", { name: "leia n " }).getByLabel("a", { exact: true }).fill("9999");
  await sees(page, "#preview .warning", "não existe mais");
});
