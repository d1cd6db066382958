// Where things are, and how the other scripts run commands.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const root = join(web, "..");
export const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");
const tools = join(target, "tools");
export const condaRust = join(tools, "rust");
export const wasmTarget = "wasm32-unknown-unknown";

export function run(command, args, options = {}) {
  execFileSync(command, args, { cwd: root, stdio: "inherit", ...options });
}

/** A command's output, or nothing if it is missing or fails. */
export function output(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function hasWasmTarget() {
  return existsSync(output("rustc", ["--print", "target-libdir", "--target", wasmTarget]) ?? "");
}

function findProgram(...names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), join(tools, "geckodriver", "bin")];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

// The headless shell is the same engine with no window to build for each test.
export const findChromium = () => process.env.CHROMIUM ?? findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
export const findFirefox = () => findProgram("firefox-esr", "firefox");
export const findGeckodriver = () => findProgram("geckodriver");
export const findWebKitDriver = () => findProgram("WebKitWebDriver");
