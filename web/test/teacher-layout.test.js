// Every view of the teachers' page. With SCREENSHOTS set to a folder, each is saved there.
import assert from "node:assert/strict";
import { assertAccessible, screenshot } from "./audit.js";
import { click, sees } from "./browser.js";
import { asTeacher, goTo, gradeClass, openAssignment } from "./teacher.js";

for (const [colorScheme, width, height] of [["light", 1366, 768], ["dark", 1366, 768], ["light", 390, 780]]) {
  const everyView = async (page) => {
    const audit = async (view) => {
      await assertAccessible(page, view);
      const overflows = () => [document.documentElement, ...document.querySelectorAll(".view")].some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
      assert.ok(!(await page.evaluate(overflows)), view);
      await screenshot(page, `teacher-${colorScheme}-${width}-${view}`);
    };
    await openAssignment(page);
    await audit("writing");
    await page.getByText("Mais opções").click();
    await page.getByText("casos gerados").click();
    await audit("options");
    await gradeClass(page);
    await audit("hand-ins");
    await goTo(page, "Decidir");
    await sees(page, ".document", "Passou");
    await audit("doubt");
    await page.getByRole("button", { name: /^Aluno 05/ }).click();
    await sees(page, "figure", /A resposta\d/);
    await audit("versions");
    await click(page, "Ver passo a passo");
    await sees(page, "#stepper-status", "Passo 1");
    await audit("bench");
    await click(page, "Fechar o editor");
    await goTo(page, "Notas");
    await audit("grades");
    await goTo(page, "Semelhanças");
    await sees(page, "#pair", "incomum");
    await audit("copies");
    await goTo(page, "Resultados");
    await sees(page, ".sheet", "Nota");
    await audit("results");
    await page.getByRole("link", { name: "PETEQS" }).click();
    await sees(page, "#examples", "velha");
    await audit("home");
  };
  asTeacher(`axe finds nothing serious in the teachers' page: ${colorScheme}, ${width} px`, everyView, { colorScheme, viewport: { width, height } });
}
