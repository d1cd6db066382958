// Builds the two pages in dist. Each is one file, with its style, its script, its workers and its WebAssembly.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";
import { condaRust, hasWasmTarget, run, target, wasmTarget, web } from "./tools.js";

// A stack must hold the deepest program that the limits allow, and the teachers' page allows as many calls as the command.
const PAGES = [
  { file: "peteqs.html", library: "editor", folder: "src", stackBytes: 16 << 20, mostBytes: 4_000_000 },
  { file: "professor.html", library: "teacher", folder: "src/teacher", stackBytes: 96 << 20, mostBytes: 10_000_000 },
];

const PATH = hasWasmTarget() ? process.env.PATH : join(condaRust, "bin") + delimiter + process.env.PATH;
/** The npm packages that the pages contain, for the list of licences. */
const bundled = new Set();
const source = (...path) => readFileSync(join(web, ...path), "utf8");

/** Gives the WebAssembly, and leaves its glue in `generated`. */
function buildLibrary({ library, stackBytes }) {
  const example = ["--package", "peteqs-pages", "--example", library, "--target", wasmTarget, "--profile", "web", "--locked"];
  run("cargo", ["rustc", ...example, "--", "-C", `link-arg=-zstack-size=${stackBytes}`], { env: { ...process.env, PATH } });
  const bindgen = ["--manifest-path", join(web, "bindgen", "Cargo.toml"), "--target-dir", join(target, "bindgen"), "--locked"];
  const generated = join(web, "generated", library);
  run("cargo", ["run", "-q", "--example", "bindgen", ...bindgen, "--", join(target, wasmTarget, "web", "examples", `${library}.wasm`), generated]);
  return readFileSync(join(generated, `${library}_bg.wasm`));
}

async function buildPage({ library, folder }, wasm) {
  const glue = { name: "glue", setup: (build) => build.onResolve({ filter: /^#library$/ }, () => ({ path: join(web, "generated", library, `${library}.js`) })) };
  const bundle = async (entry, texts = {}) => {
    const define = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)]));
    const options = { bundle: true, minify: true, write: false, metafile: true, charset: "utf8", legalComments: "inline", define, plugins: [glue] };
    const result = await build({ ...options, entryPoints: [join(web, entry)], target: ["chrome100", "firefox100", "safari15.4"] });
    for (const input of Object.keys(result.metafile.inputs)) {
      const [, name] = /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
      if (name) bundled.add(name);
    }
    return result.outputFiles[0].text;
  };
  const WORKER_SOURCE = await bundle("src/worker.ts");
  const texts = { WORKER_SOURCE, FRAME_SOURCE: await bundle("src/frame.ts", { WORKER_SOURCE }) };
  if (library === "teacher") Object.assign(texts, { DESK_SOURCE: await bundle("src/teacher/worker.ts"), BUILD: createHash("sha256").update(wasm).digest("hex") });
  const parts = {
    style: await bundle(`${folder}/style.css`),
    script: (await bundle(`${folder}/main.ts`, texts)).replaceAll("<!--", "\\x3C!--"),
    wasm: deflateRawSync(wasm, { level: 9 }).toString("base64"),
  };
  const markup = source(folder, "page.html").replace(/<!--part (\w+)-->/g, (_, name) => source("src", "parts", `${name}.html`));
  return markup.replace(/\/\*(style|script|wasm)\*\//g, (_, name) => parts[name]);
}

mkdirSync(join(web, "dist"), { recursive: true });
for (const page of PAGES) {
  const text = await buildPage(page, buildLibrary(page));
  const bytes = Buffer.byteLength(text);
  if (bytes >= page.mostBytes) throw new Error(`${page.file} has ${bytes} bytes, past the limit of ${page.mostBytes}`);
  writeFileSync(join(web, "dist", page.file), text);
  console.log(`web/dist/${page.file}: ${(bytes / 1e6).toFixed(2)} MB`);
}
writeFileSync(join(web, "generated", "bundled.json"), JSON.stringify([...bundled]));
