// The teachers' page: grading a class, deciding what is open, and keeping it all.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "../scripts/tools.js";
import { answer, click, sees, visit } from "./browser.js";
import { ASSIGNMENT, CLASS, DOUBLE, MEAN, WORKSHEET, asTeacher, corrigir, goTo, gradeClass, openAssignment, pick, put, saved, stored, teachersPage, type, zip } from "./teacher.js";

const text = (path) => readFileSync(path, "utf8");
const deciding = (page, heading) => sees(page, "#answer h2", heading);
const openGrades = (page, count) => sees(page, "#queue-state", count ? ` ${count} nota` : "Nenhuma nota em aberto");

function zipOf(folder) {
  const files = readdirSync(join(root, folder), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return zip(Object.fromEntries(paths.map((path) => [relative(join(root, folder), path), readFileSync(path)])));
}

async function decide(page, grade) {
  await page.keyboard.type(grade);
  await page.keyboard.press("Enter");
}

async function startDeciding(page) {
  await openAssignment(page);
  await gradeClass(page);
  await click(page, "Decidir 6 notas em aberto");
  await deciding(page, "Aluno 02");
}

asTeacher("the page and the command agree on a class of documents", async (page) => {
  await openAssignment(page, put("documentos.zip", zipOf("tests/handins/ad")));
  const assignment = await saved(page, "Salvar o trabalho", "com-casos.zip");
  const handIns = put("entregas.zip", zipOf("tests/handins/class"));
  const names = readdirSync(join(root, "tests/handins/class")).map((name) => name.replace(/\.\w+$/, ""));
  const worksheet = put("todos.csv", ["Identificador,Nome completo,Nota,Nota máxima,Comentários de feedback", ...names.map((name, at) => `Participante${at},${name},,100,`)].join("\n"));
  await gradeClass(page, [handIns, worksheet]);
  await goTo(page, "Resultados");
  await sees(page, "#results-state", "8 alunos estão sem nota final, com 12 notas em aberto.");

  const [csv, html, filled] = ["c.csv", "c.html", "c-moodle.csv"].map((name) => put(name, ""));
  const json = corrigir(handIns, "--com", assignment, "--json", "--csv", csv, "--html", html, "--moodle", worksheet, "--saida", filled);
  await page.locator("#save-worksheet").click({ timeout: 120_000 });
  assert.equal(text(await saved(page, "Baixar assim mesmo", "p-moodle.csv")), text(filled));
  assert.equal(text(await saved(page, "Baixar em JSON", "p.json")), json);
  assert.equal(text(await saved(page, "Baixar as notas para o Excel", "p.csv")), text(csv));
  assert.equal(text(await saved(page, "Baixar o relatório da turma", "p.html")), text(html));
});

asTeacher("they agree on deep and endless recursions too", async (page) => {
  const sum = (stop) => `função soma(entradas: n)\ninício\nse ${stop} então\nresultado ← 0\nsenão\nresultado ← n + soma(n - 1)\nfim se\nfim\ninício\nleia n\nimprimaln soma(n)\nfim`;
  const exercise = put("soma.zip", zip({ "casos/a.txt": "{{3}}\n6", "casos/b.txt": "{{9000}}\n40504500" }));
  const handIns = put("recursivas.zip", zip({ "certa.txt": sum("n = 0"), "sem fim.txt": sum("n = 0.5") }));
  await pick(page, "Abrir um trabalho salvo", exercise);
  await gradeClass(page, handIns);
  await sees(page, "#grading-state", "1 com a nota máxima, 1 abaixo dela e 0 em aberto");
  await goTo(page, "Resultados");
  assert.equal(text(await saved(page, "Baixar em JSON", "soma.json")), corrigir(handIns, "--com", exercise, "--json"));
});

asTeacher("open grades are decided by keyboard, one or many at a time, and the command reads the decisions", async (page) => {
  await startDeciding(page);
  await sees(page, "#answer .callout", "«Passou!» parece ser «aprovado»");
  await sees(page, ".document", "Esta foi mais fácil.");
  await sees(page, ".document mark", "Ficou.");
  await decide(page, "7");
  assert.equal(await page.locator("#grade").evaluate((field) => field.validationMessage), "Use um número de 0 a 6.");
  await page.getByLabel("Também para os outros 2 alunos com a mesma dúvida").check();
  await page.getByLabel("Aluno 04:").uncheck();
  await page.locator("#comment").fill("Use as palavras do enunciado;\n=1;2;3");
  await page.locator("#grade").fill("5,5");
  await page.keyboard.press("Enter");
  await deciding(page, "Aluno 04");
  await openGrades(page, 4);
  await page.keyboard.press("Alt+z");
  await deciding(page, "Aluno 02");
  await openGrades(page, 6);
  await page.locator("#everyone").check();
  await page.locator("#comment").fill("Use as palavras do enunciado;\n=1;2;3");
  await page.locator("#grade").focus();
  await decide(page, "5,5");

  await deciding(page, "Aluno 07");
  await page.locator(".file img").waitFor();
  const [original] = await Promise.all([page.waitForEvent("popup"), click(page, "Abrir o original")]);
  assert.match(original.url(), /^blob:/);
  await original.close();
  await click(page, "Digitar a resposta, para corrigi-la");
  await page.locator("#bench-original img").waitFor();
  await page.keyboard.press("Alt+z");
  await page.keyboard.insertText(MEAN);
  await click(page, "Executar");
  await answer(page, "5");
  await answer(page, "7");
  await sees(page, "#output", "aprovado");
  await click(page, "Fechar o editor");
  await click(page, "Usar esta nota");
  await page.keyboard.press("Enter");

  await deciding(page, "Aluno 05 Questão 2");
  await sees(page, ".versions figure", "O gabarito");
  await click(page, "Ver passo a passo");
  await sees(page, "#stepper-status", "a linha 13 vai");
  await page.goBack();
  await page.getByRole("button", { name: "Usar esta versão" }).last().click();
  await page.keyboard.press("ArrowDown");
  await deciding(page, "Aluno 07 Questão 2");
  await decide(page, "0");
  await deciding(page, "Aluno 05 Questão 2");
  await page.keyboard.press("Enter");
  await openGrades(page, 0);

  await goTo(page, "Notas");
  await page.locator("tr", { hasText: "Aluno 01" }).locator(".total").click();
  await decide(page, "9");
  await sees(page, "#grade-notes", "2 alunos, Questão 1");
  await click(page, "Ver");
  await page.getByLabel("Também para o outro aluno com o mesmo erro").check();
  await page.locator("#grade").focus();
  await decide(page, "3");
  await goTo(page, "Resultados");
  await sees(page, "#results-state", "Nenhuma nota está em aberto.");
  const [assignment, filled] = [await (goTo(page, "Escrever"), saved(page, "Salvar o trabalho", "ad-com-casos.zip")), put("preenchida.csv", "")];
  await goTo(page, "Resultados");
  const decisions = await saved(page, "Salvar as decisões", "decisoes.csv");
  const report = corrigir(CLASS, "--com", assignment, "--decisoes", decisions, "--json", "--moodle", WORKSHEET, "--saida", filled);
  assert.deepEqual(JSON.parse(report).entregas.map(({ nota }) => nota), [9, 9.5, 9.5, 9.5, 7, 7, 6, 10, 6]);
  const grades = (path) => [...text(path).matchAll(/^Participante.*?,"(\d+,\d+)"/gm)].map(([, grade]) => grade);
  assert.deepEqual(grades(await saved(page, "Baixar a planilha preenchida", "da-pagina.csv")), grades(filled));
  assert.equal(grades(filled).length, 9);

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator("#printout .sheet").count(), 9);
  assert.match(await page.locator("#printout .sheet").nth(2).textContent(), /Nota: 9,5 de 10\.[^]*Professor: Use as palavras[^]*Parabéns/);

  await goTo(page, "Entregas");
  await click(page, "Nova turma");
  await pick(page, "Escolher arquivos", [CLASS, decisions]);
  await sees(page, "#toast", "9 decisões lidas");
  await sees(page, "#grading-state", " 0 em aberto");
});

asTeacher("decisions and unsent work survive a reload, a regrade and new hand-ins", async (page) => {
  await startDeciding(page);
  await decide(page, "4");
  await deciding(page, "Aluno 03");
  await page.locator("#comment").fill("Ainda pensando");
  await stored(page);
  await page.reload();
  await deciding(page, "Aluno 03");
  assert.equal(await page.locator("#comment").inputValue(), "Ainda pensando");

  await goTo(page, "Escrever");
  await page.locator("#questions button").last().click();
  await click(page, "Mover para antes");
  await click(page, "Trocar");
  await click(page, "Apagar a questão");
  await click(page, "Apagar");
  await page.getByLabel("Vale", { exact: true }).fill("3");
  await goTo(page, "Notas");
  await sees(page, "#grade-notes", "Aluno 02, Questão 2, nota 4: a nota passa do máximo, que agora é 3.");
  await goTo(page, "Escrever");
  await page.getByLabel("Vale", { exact: true }).fill("5");
  await page.getByText("Mais opções").click();
  await page.getByLabel("Nome curto").fill("q1");
  await type(page, "Gabarito", MEAN.replace("Média: ", "A média é "));
  await goTo(page, "Notas");
  await sees(page, "tr", /Aluno 02\s*4 sua/);

  await goTo(page, "Entregas");
  await pick(page, "Escolher arquivos", put("turma (1).zip", zip({ "Aluno 02_102_assignsubmission_file/ad.txt": MEAN, "Aluno 10_110_assignsubmission_file/ad.txt": DOUBLE })));
  await click(page, "Trocar pelo novo");
  await click(page, "Decidir 1 nota em aberto");
  await sees(page, "#answer", "A resposta mudou depois da sua decisão");
  await click(page, "Desfazer decisão");
  await goTo(page, "Notas");
  await sees(page, "tr", /Aluno 02\s*5\s*5$/);
});

asTeacher("grading can be stopped, and goes on from there", async (page) => {
  const endless = "leia n\nenquanto n > 0 faça\nn ← n + 1\nfim enquanto";
  const files = Object.fromEntries(Array.from({ length: 16 }, (_, at) => [`aluno ${at}.txt`, `Questão 1\n${MEAN}\nQuestão 2\n${at < 10 ? DOUBLE : endless}`]));
  await openAssignment(page);
  await goTo(page, "Entregas");
  await pick(page, "Escolher arquivos", put("lenta.zip", zip(files)));
  await sees(page, ".working", /[1-9] de 16/);
  await click(page, "Parar");
  await sees(page, ".working", "A correção está parada");
  await goTo(page, "Resultados");
  await sees(page, "#not-yet", "assim que as entregas estiverem corrigidas");
  await click(page, "Continuar");
  await page.locator("#results-state", { hasText: "10 com a nota máxima e 6 abaixo dela" }).waitFor({ timeout: 120_000 });
});

asTeacher("a folder and loose files can be dropped", async (page) => {
  const session = await page.context().newCDPSession(page);
  const drop = async (...files) => {
    for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  };
  await drop(ASSIGNMENT);
  await sees(page, "#preview", "Pronta");
  await goTo(page, "Entregas");
  await page.locator(".drop").waitFor();
  const folder = dirname(dirname(put("polo/Aluno 01/q1.txt", MEAN)));
  put("polo/Aluno 01/q2.txt", DOUBLE);
  mkdirSync(join(folder, "Aluno 02"));
  await drop(folder, put("Aluno 03.txt", MEAN), WORKSHEET);
  await sees(page, "#grading-state", "3 entregas: 1 com a nota máxima, 1 abaixo dela e 1 em aberto.");
  await sees(page, "#sources", "planilha do Moodle");
});

asTeacher("copies are shown side by side, and students' text stays text", async (page) => {
  await openAssignment(page);
  await gradeClass(page);
  await goTo(page, "Semelhanças");
  await sees(page, "#pair h2", "Aluno 08 e Aluno 09 <img src=x onerror=alert(1)>");
  await sees(page, "#pair", "Os mesmos textos incomuns: «Olha a médiazinha:»");
  assert.deepEqual([await page.locator("#pairs li").count(), await page.locator("#pair .listing").count()], [1, 2]);
  await goTo(page, "Notas");
  await page.locator("tr", { hasText: "Aluno 09" }).getByRole("button").nth(1).click();
  await sees(page, "figure", "<script>alert(1)</script>");
  assert.equal(await page.locator("main :is(img[onerror], script)").count(), 0);
});

asTeacher("a class is erased from the browser, and its assignment stays", async (page) => {
  await startDeciding(page);
  await decide(page, "4");
  await goTo(page, "Entregas");
  await click(page, "Apagar a turma");
  await click(page, "Apagar");
  await sees(page, "#toast", "A turma foi apagada");
  const counts = await page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("peteqs.professor"));
    return Promise.all(["assignments", "classes", "files", "grades"].map((name) => result(database.transaction(name).objectStore(name).count())));
  });
  assert.deepEqual(counts, [1, 0, 0, 0]);
});

asTeacher("a failure to store is shown, and the work goes on", async (page) => {
  await startDeciding(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.mend = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await decide(page, "4");
  await page.locator("#storage-warning").waitFor();
  await openGrades(page, 5);
  await page.evaluate(() => window.mend());
  await click(page, "Tentar de novo");
  await page.locator("#storage-warning").waitFor({ state: "hidden" });
  await page.reload();
  await openGrades(page, 5);

  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name === "files") throw new DOMException("", "QuotaExceededError");
      return put.apply(this, args);
    };
  });
  await goTo(page, "Entregas");
  await pick(page, "Escolher arquivos", put("Aluno 00.txt", MEAN));
  await sees(page, "#grading-state", "10 entregas");
  await page.locator("#storage-warning").waitFor();
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await sees(page, "#grading-state", "Os últimos arquivos desta turma não ficaram guardados");

  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await visit(page, teachersPage);
  await page.locator("#storage-warning").waitFor();
  await openAssignment(page, ASSIGNMENT);
  await gradeClass(page);
  await sees(page, "#grading-state", "9 entregas");
});

asTeacher("one tab never writes over another's decisions", async (page) => {
  await startDeciding(page);
  await stored(page);
  const other = await page.context().newPage();
  await visit(other, page.url());
  await deciding(other, "Aluno 02");
  await decide(other, "1");
  await openGrades(other, 5);
  await stored(other);
  await decide(page, "2");
  await page.locator("#conflict-warning").waitFor();
  page.on("dialog", (dialog) => dialog.accept());
  await click(page, "Recarregar");
  await sees(page, "#queue li", /Aluno 02\s*✓ 1/);
});
