// Builds dist/peteqs.html: the page, its style, its script, the worker and the WebAssembly, in one file.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";
import { condaRust, hasWasmTarget, run, target, wasmTarget, web } from "./tools.js";

const MOST_BYTES = 4_000_000;
// The default of 1 MiB is too little for the deepest programs that the limits allow.
const STACK_BYTES = 16 << 20;

const PATH = hasWasmTarget() ? process.env.PATH : join(condaRust, "bin") + delimiter + process.env.PATH;
const library = ["--lib", "--crate-type", "cdylib", "--no-default-features", "--features", "editor", "--locked"];
const linking = ["--", "-C", `link-arg=-zstack-size=${STACK_BYTES}`];
run("cargo", ["rustc", ...library, "--target", wasmTarget, "--profile", "web", ...linking], { env: { ...process.env, PATH } });
const generated = join(web, "generated");
const bindgen = ["--manifest-path", join(web, "bindgen", "Cargo.toml"), "--target-dir", join(target, "bindgen"), "--locked"];
run("cargo", ["run", "-q", "--example", "bindgen", ...bindgen, "--", join(target, wasmTarget, "web", "peteqs.wasm"), generated]);

async function bundle(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, charset: "utf8", legalComments: "inline", define };
  const browsers = ["chrome100", "firefox100", "safari15.4"];
  const result = await build({ ...options, entryPoints: [join(web, "src", entry)], target: browsers });
  return result.outputFiles[0].text;
}

const WORKER_SOURCE = JSON.stringify(await bundle("worker.ts"));
const script = await bundle("main.ts", { WORKER_SOURCE, FRAME_SOURCE: JSON.stringify(await bundle("frame.ts", { WORKER_SOURCE })) });
const parts = {
  style: await bundle("style.css"),
  script: script.replaceAll("<!--", "\\x3C!--"),
  wasm: deflateRawSync(readFileSync(join(generated, "peteqs_bg.wasm")), { level: 9 }).toString("base64"),
};
const page = readFileSync(join(web, "src", "page.html"), "utf8").replace(/\/\*(style|script|wasm)\*\//g, (_, name) => parts[name]);

const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`the page has ${bytes} bytes, past the limit of ${MOST_BYTES}`);
mkdirSync(join(web, "dist"), { recursive: true });
writeFileSync(join(web, "dist", "peteqs.html"), page);
console.log(`web/dist/peteqs.html: ${(bytes / 1e6).toFixed(2)} MB`);
