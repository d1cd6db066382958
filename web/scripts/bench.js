// Times the teachers' page on a class of documents, beside the release command on the same files.
import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findChromium, root, run, target, web } from "./tools.js";

const CLASS = 300;

run("cargo", ["build", "--release", "--locked"]);
const peteqs = (...args) => spawnSync(join(target, "release", "peteqs"), args, { maxBuffer: 1 << 28 });
const scratch = mkdtempSync(join(tmpdir(), "peteqs-"));
const [assignment, handIns] = ["ad", "turma"].map((name) => join(scratch, name));

cpSync(join(root, "tests/handins/ad"), assignment, { recursive: true });
peteqs("gerar", assignment);
const documents = readdirSync(join(root, "tests/handins/class")).filter((name) => /\.(pdf|docx|odt|rtf)$/.test(name));
mkdirSync(handIns);
for (let student = 0; student < CLASS; student++) {
  const name = documents[student % documents.length];
  copyFileSync(join(root, "tests/handins/class", name), join(handIns, `${student}-${name}`));
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function measure(browser, title) {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  await page.goto(pathToFileURL(join(web, "dist", "professor.html")).href);
  await page.locator("#loading").waitFor({ state: "hidden" });
  const pick = async (button, folder) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator(button).click()]);
    await chooser.setFiles(folder);
  };
  await pick("#open-folder", assignment);
  await page.getByRole("link", { name: "Entregas" }).click();
  const verdicts = await seconds(() => pick("#pick-folder", handIns).then(() => page.getByText(`${CLASS} entregas:`).waitFor()));
  const withHints = verdicts + (await seconds(() => page.locator(".working").waitFor({ state: "detached" })));
  const reload = await seconds(() => page.reload().then(() => page.getByText(`${CLASS} entregas:`).waitFor()));
  await page.close();
  const command = await seconds(() => peteqs("corrigir", handIns, "--com", assignment, "--consertos"));
  console.log(`${title}: grades in ${verdicts.toFixed(1)} s; with every hint, ${withHints.toFixed(1)} s, or ${(withHints / command).toFixed(1)} times the command; a reload, ${reload.toFixed(1)} s`);
}

const browser = await chromium.launch({ executablePath: findChromium() });
await measure(browser, "By the cases");
for (const question of ["q1", "q2", "q3"]) {
  const settings = join(assignment, question, "exercicio.toml");
  writeFileSync(settings, `desconto_por_conserto = 1\n${readFileSync(settings, "utf8")}`);
}
await measure(browser, "With credit for repairs");
await browser.close();
rmSync(scratch, { recursive: true });
