// The main flows in Firefox and in WebKit, which is Safari's engine, driven through WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { findFirefox, findGeckodriver, findWebKitDriver, web } from "../scripts/tools.js";
import { ASSIGNMENT, CLASS, MEAN, put, teachersPage } from "./classroom.js";

const PAGE = join(web, "dist", "peteqs.html");
const MILLISECONDS = 90_000;

const ENGINES = {
  Firefox: {
    needs: [findFirefox(), findGeckodriver()],
    command: (port) => [findGeckodriver(), `--port=${port}`],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { binary: findFirefox(), args: ["-headless"] } },
  },
  WebKit: {
    needs: [findWebKitDriver()],
    command: (port) => ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24", findWebKitDriver(), `--port=${port}`],
    capabilities: { browserName: "MiniBrowser" },
  },
};

for (const [name, { needs, command, capabilities }] of Object.entries(ENGINES)) {
  // CI installs both, and there a missing one is a failure.
  const skip = !needs.every(Boolean) && !process.env.ALL_BROWSERS && "not installed";
  describe(name, { skip }, () => {
    let service, driver, server;
    const served = () => `http://127.0.0.1:${server.address().port}/`;
    const find = (selector) => driver.findElement(By.css(selector));
    const text = (selector) => driver.executeScript((selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent).join("\n"), selector);
    const sees = (selector, part) => driver.wait(async () => (await text(selector)).includes(part), MILLISECONDS, `${selector} never showed ${part}`);
    const press = (selector) => find(selector).click();
    const type = (...keys) => driver.actions().sendKeys(...keys).perform();

    async function visit(url) {
      await driver.get(url);
      await driver.wait(async () => !(await find("#loading").isDisplayed()), MILLISECONDS);
    }

    async function write(source) {
      await press("#programs");
      await press("#new");
      await press(".cm-content");
      await type(source.replaceAll("\n", Key.ENTER));
    }

    before(async () => {
      const port = await findFreePort();
      const [program, ...args] = command(port);
      service = spawn(program, args, { stdio: "ignore", detached: true });
      await waitForServer(`http://127.0.0.1:${port}`, MILLISECONDS);
      driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 800 });
      server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE))).listen(0, "127.0.0.1");
      await once(server, "listening");
    });

    after(async () => {
      server?.close();
      await driver?.quit();
      if (service) process.kill(-service.pid);
    });

    for (const [place, address] of [["a file", () => pathToFileURL(PAGE).href], ["a server", served]]) {
      test(`from ${place}: types, runs, answers and stops`, async () => {
        await visit(address());
        await write("inicio\nleia num\nenquanto num > 0 faca\nnum <- num + 1\nfim\nimprima num - 1\nfim");
        assert.equal(await text(".cm-line"), "inicio\n    leia num\n    enquanto num > 0 faca\n        num <- num + 1\n    fim\n    imprima num - 1\nfim");
        await press("#run");
        await type("0", Key.ENTER);
        await sees("#output", "0\n-1");
        await press("#run");
        await type("1", Key.ENTER);
        await sees("#output", "1\n");
        await press("#stop");
        await sees("#console-status", "Linha 3");
      });
    }

    test("mends, steps, traces, draws, checks and keeps a program", async () => {
      await visit(served());
      await write("a <- 3\nimprimaln (a + 1 / 2.0");
      await sees("#problems", "P106");
      await press("#problems .current-only + .current-only");
      await press("#info .option button");
      await sees("#notice", "(a + 1) / 2.0");
      await press("#stepper-tab");
      await press("#step-forward");
      await sees("#variables mark", "3");
      await press("#trace-tab");
      await sees("#trace-table td:last-child", "2.0");
      await press("#flowchart-tab");
      await driver.wait(() => driver.executeScript(() => document.querySelector("#flowchart-image img")?.naturalWidth), MILLISECONDS);
      await press("#checker-tab");
      await find("#transcript").sendKeys("2.0");
      await press("#check");
      await sees("#checker-status", "aprovado");
      if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await driver.takeScreenshot(), "base64");
      await visit(served());
      await sees(".cm-content", "(a + 1) / 2.0");
    });

    test("the teachers' page grades a class, and keeps a decision", async () => {
      // A file picker can't be driven, so its input is given the path.
      const pick = async (button, path) => {
        await driver.executeScript(() => {
          HTMLInputElement.prototype.click = function () { this.hidden = false; };
          // WebKit may claim more cores than there are, and each of its workers is slow to start.
          Object.defineProperty(navigator, "hardwareConcurrency", { value: 1, configurable: true });
        });
        await press(button);
        await find("input[type=file]").sendKeys(path);
      };
      await visit(teachersPage);
      await pick("#open-zip", ASSIGNMENT);
      await sees("#preview", "Pronta");
      await press("[data-view=entregas]");
      await pick("#pick-files", CLASS);
      await sees("#grading-state", "5 em aberto");
      await press("[data-view=decidir]");
      await sees("#answer figure", "Ficou.");
      await type("4,5", Key.ENTER);
      await sees("#queue-state", "Faltam 5");
      await sees("#saved", "Guardado");
      if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, `teacher-${name}.png`), await driver.takeScreenshot(), "base64");
      await driver.navigate().refresh();
      await sees("#queue", "✓ 4,5");

      // Whether or not this browser's stack holds the command's 10,000 calls, the answer is not approved and the other is.
      await press("[data-view=entregas]");
      await press("#new-class");
      const endless = `Questão 1\n${MEAN}\nQuestão 2\nfunção f(n)\ninício\nresultado ← 2 + f(n - 1)\nfim\ninício\nleia n\nimprimaln f(n)\nfim`;
      await pick("#pick-files", put("recursiva.txt", endless));
      await sees("#grading-state", "0 com a nota máxima");
      await press("[data-view=notas]");
      assert.match(await text("#grade-table td"), /^6\n(0|em aberto)\n/);
    });

    test("gives an endless recursion its line", async () => {
      await visit(served());
      await write(`funcao f(n)\ninicio\nresultado <- f(n)${"+1".repeat(60)}\nfim\nimprima f(1)`);
      await press("#run");
      await sees("#console-status", "P711");
      await sees("#console-status", "Linha 3");
    });
  });
}
