// The editor changes the program only as the student asks.
import assert from "node:assert/strict";
import { click, inBrowser, program, sees, write } from "./browser.js";

async function clear(page, text = "") {
  await write(page, text || " ");
  if (!text) await page.keyboard.press("Backspace");
}

inBrowser("Enter takes a suggestion only if it was picked", async (page) => {
  for (const [start, typed] of [["", "inicio"], ["", "leia num"], ["leia nota1\n", "leia nota"]]) {
    await clear(page, start);
    await page.keyboard.type(typed);
    await page.locator(".cm-tooltip-autocomplete").waitFor();
    await page.keyboard.type("\nx");
    assert.match(await program(page), new RegExp(`^${start}${typed}\n *x$`));
  }
  await clear(page);
  await page.keyboard.type("enq");
  await page.locator(".cm-tooltip-autocomplete").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.equal(await program(page), "enquanto");
});

inBrowser("Tab indents, and the stated keys leave the editor", async (page) => {
  await write(page, "x");
  await page.keyboard.press("Tab");
  assert.equal(await program(page), "    x");
  await page.keyboard.press("Shift+Tab");
  await sees(page, "#keys", "Esc e Tab");
  await page.keyboard.type(" enq");
  await page.locator(".cm-tooltip-autocomplete").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await program(page), "x enq");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Seta");
});

inBrowser("a keyboard that composes words types each once", async (page) => {
  const keyboard = await page.context().newCDPSession(page);
  const compose = async (word) => {
    for (let length = 1; length <= word.length; length++) {
      await keyboard.send("Input.imeSetComposition", { text: word.slice(0, length), selectionStart: length, selectionEnd: length });
      await page.waitForTimeout(30);
    }
    await keyboard.send("Input.insertText", { text: word });
  };
  await write(page, "se verdadeiro então");
  for (const line of ["senão", "fimDoJogo", "fim se"]) {
    await page.keyboard.press("Enter");
    for (const part of line.split(/( )/)) await (part === " " ? page.keyboard.insertText(part) : compose(part));
  }
  await page.waitForFunction(() => document.querySelector(".cm-line:last-child").textContent === "fim se");
  assert.equal(await program(page), "se verdadeiro então\nsenão\n    fimDoJogo\nfim se");
});

inBrowser("asks which fix was meant, and shows what changed", async (page) => {
  const flat = "leia n\nse n < 0 então\nn ← 0\nm ← n / 2.0\nimprimaln m";
  await write(page, flat);
  await sees(page, "#problems", "P301");
  await click(page, "Consertar");
  assert.equal(await page.locator("#info .option").count(), 3);
  assert.equal(await program(page), flat);
  await click(page, "Usar a opção 1");
  assert.equal(await program(page), flat.replace("n ← 0", "n ← 0\nfim se"));
  await sees(page, "#notice ins", "fim se");
  await sees(page, ".changed-line", "fim se");
  await click(page, "Desfazer");
  assert.equal(await program(page), flat);

  await write(page, "imprma 1");
  await sees(page, "#problems", "P202");
  await click(page, "Consertar");
  await sees(page, "#info ins", "imprima 1");
  await page.keyboard.press("Escape");
  assert.equal(await program(page), "imprma 1");

  await write(page, "x = 1\nimprima x");
  await sees(page, "#problems", "P502");
  await click(page, "Consertar");
  assert.equal(await program(page), "x ← 1\nimprima x");
  assert.deepEqual(await page.locator("#notice .changes > *").allTextContents(), ["1 − x = 1", "1 + x ← 1"]);
});

inBrowser("opens a dropped file as Abrir does", async (page) => {
  await write(page, "imprima 'meu'");
  const text = "imprima 'ação'\n";
  for (const encoding of ["latin1", "utf16le"]) {
    const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, [`${encoding}.txt`, [...Buffer.from(text, encoding)]]);
    await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
    await page.waitForFunction((name) => document.querySelector("#name").value === name, encoding);
    assert.equal(await program(page), text);
  }
  await click(page, "Abrir");
  await sees(page, "#drafts code", "imprima 'meu'");
});

inBrowser("shows Word's private arrow as an arrow", async (page) => {
  await write(page, "x \uF0AC 1\ny \uF0DF 2");
  await page.keyboard.type("3");
  assert.equal(await program(page), "x ← 1\ny ← 23");
});

inBrowser("mends pasted accents that PowerShell garbled, and leaves a drawing alone", async (page) => {
  const paste = (text) =>
    page.locator(".cm-content").evaluate((field, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await write(page, "// meu\n");
  await paste("in├¡cio\r\nx ÔåÉ 1\r\n");
  await paste("imprima '├┤ não'");
  assert.equal(await program(page), "// meu\ninício\nx ← 1\nimprima '├┤ não'");
});
