// Installs whatever the build still lacks; with --browser, what the tests lack too.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { condaRust, findChromium, hasWasmTarget, output, run, wasmTarget, web } from "./tools.js";

const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
if (modified(join(web, "node_modules", ".package-lock.json")) < modified(join(web, "package-lock.json"))) {
  run("npm", ["ci", "--include=dev"], { cwd: web, shell: process.platform === "win32" });
}

if (!hasWasmTarget() && !existsSync(condaRust)) {
  output("rustup", ["target", "add", wasmTarget]);
  if (!hasWasmTarget()) {
    console.log(`rustup can't add ${wasmTarget}; using conda-forge's Rust, which needs micromamba.`);
    run("micromamba", ["create", "-y", "-p", condaRust, "-c", "conda-forge", "rust=1.96", `rust-std-${wasmTarget}=1.96`]);
  }
}

if (process.argv.includes("--browser") && !findChromium()) {
  if (process.getuid?.() === 0 && output("apt-get", ["--version"])) {
    run("apt-get", ["update", "-q"]);
    run("apt-get", ["install", "-qy", "chromium-headless-shell"]);
  } else {
    run("node", [join(web, "node_modules", "playwright-core", "cli.js"), "install", "chromium"]);
  }
}
