// Completes a release in dist/: one wasm module for each page, and minified scripts and styles.
import { execFile } from "node:child_process";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { zeroLeftovers } from "./leftovers.js";
import { writeWorker } from "./offline.js";
import { namedInOrder } from "./order.js";
import { trapOnPanic } from "./panics.js";

/** @param {string} command @param {string[]} args @param {Record<string, string>} env */
async function run(command, args, env = {}) {
  return (await promisify(execFile)(command, args, { env: { ...process.env, ...env }, maxBuffer: 1 << 26 })).stdout;
}

const WASM = "wasm32-unknown-unknown";
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
// Keeping functions apart, and the data in one piece, compresses best. More passes would save 1 KiB, and take over twice as long.
const SHRINK = ["--low-memory-unused", "--zero-filled-memory", "--skip-pass=memory-packing", "-ocimfs", "20", "-Oz"];
const target = JSON.parse(await run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
const modules = (await run("cargo", ["run", "--quiet", "--bin", "site", "modules"])).trim().split("\n").map((line) => line.split(" "));

/** The module with every layout also keeps the classroom's exports. @param {string[]} exports */
const isWhole = (exports) => exports.filter((name) => name.startsWith("layout_")).length > 1;

/** @param {string} path */
async function names(path) {
  const module = new WebAssembly.Module(await readFile(path));
  return { imports: WebAssembly.Module.imports(module), exports: WebAssembly.Module.exports(module) };
}

/**
 * Compiles and optimises everything once, which is most of the work. Gives a function that repeats the last stage,
 * linking, with only some exports, so that the linker drops whatever those do not reach.
 */
async function compile() {
  const record = join(target, "modules", "link.txt");
  await run("cargo", ["rustc", "--release", `--target=${WASM}`, "--bin=descent", "--", "-Csave-temps", `--print=link-args=${record}`]);
  // The command is some NAME="value" pairs, and then quoted words.
  const words = [...(await readFile(record, "utf8")).matchAll(/(\w+=)?("(?:[^"\\]|\\.)*")/g)];
  const env = Object.fromEntries(words.filter((word) => word[1]).map((word) => [word[1].slice(0, -1), JSON.parse(word[2])]));
  const [linker, ...args] = words.filter((word) => !word[1]).map((word) => String(JSON.parse(word[2])));
  /** @param {string[]} exports @param {string} linked */
  return (exports, linked) => {
    // The streams library that Leptos's server functions depend on has exports too.
    const optional = isWhole(exports) ? /intounderlying/ : /^(figure_|layout_|(__wbindgen_describe_)?classroom_)|intounderlying/;
    const isDropped = (name = "") => optional.test(name) && !exports.includes(name);
    return run(linker, [...args.filter((word, at) => !isDropped(word) && !isDropped(args[at + 1])), "-o", linked, `--Map=${linked}.map`], env);
  };
}

/** Shortens the names by which a module and its script know each other. @param {string} module @param {string} script @param {string[]} exports @param {string} packed */
async function shortenNames(module, script, exports, packed) {
  const before = await names(module);
  await run("wasm-opt", [...FEATURES, "--reorder-functions-by-name", "--minify-imports-and-exports-and-modules", "--strip-debug", "--strip-target-features", module, "-o", module]);
  const after = await names(module);
  /** @param {"imports" | "exports"} side @param {string} name */
  const short = (side, name) => after[side][before[side].findIndex((entry) => entry.name === name)]?.name;
  const shortened = script
    .replaceAll(/^(if \(Symbol.dispose\) |const )IntoUnderlying[^;]*;/gm, "")
    .replaceAll(/^ {8}(__wb\w+)(: function[\s\S]*?^ {8}\}.*\n)/gm, (_, name, body) => (short("imports", name) ? short("imports", name) + body : ""))
    .replaceAll(/\bwasm\.(\w+)/g, (_, name) => `wasm.${short("exports", name) ?? name}`)
    .replace(`"${before.imports[0].module}"`, `"${after.imports[0].module}"`);
  const named = exports.map((name) => `${name}: wasm.${short("exports", name)}`);
  return `${shortened.replace(/^export \{ initSync.*/m, "")}
let started;
export const start = () => (started ??= fetch(new URL("${packed}", import.meta.url))
  .then(({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
  .then((bytes) => WebAssembly.instantiate(bytes, __wbg_get_imports()))
  .then(({ instance, module }) => (__wbg_finalize_init(instance, module), { ${named} })));`;
}

/** @param {string} module @param {(bytes: Uint8Array<ArrayBuffer>) => void} change */
async function rewrite(module, change) {
  const bytes = new Uint8Array(await readFile(module));
  change(bytes);
  await writeFile(module, bytes);
}

/** @param {string} name @param {string[]} exports */
async function make(name, exports) {
  const [linked, module, script] = [join(target, "modules", `${name}.wasm`), `dist/modules/${name}_bg.wasm`, `dist/modules/${name}.js`];
  await link(exports, linked);
  await run("wasm-bindgen", ["--target=web", "--no-typescript", "--remove-producers-section", "--out-dir=dist/modules", `--out-name=${name}`, linked]);
  await rewrite(module, trapOnPanic);
  await run("wasm-opt", [...FEATURES, ...SHRINK, module, "-o", module], { BINARYEN_CORES: "1" });
  const map = await readFile(`${linked}.map`, "utf8");
  await rewrite(module, (bytes) => zeroLeftovers(bytes, map));
  await writeFile(module, namedInOrder(await readFile(module)));
  await writeFile(script, await shortenNames(module, await readFile(script, "utf8"), exports, `${name}.bin`));
  // Zopfli packs it a twentieth smaller than a server would, and some servers do not try. A name in .gz would have others unpack it.
  await writeFile(`dist/modules/${name}.bin`, await gzipAsync(await readFile(module), { numiterations: 1 }));
  await rm(module);
  const stdin = { contents: `export { start as default } from "./${script}";${isWhole(exports) ? `export * from "./${script}";` : ""}`, resolveDir: "." };
  await build({ stdin, outfile: script, bundle: true, minify: true, allowOverwrite: true, format: "esm" });
  console.log(script);
}

await mkdir(join(target, "modules"), { recursive: true });
const link = await compile();
const waiting = modules.filter(([, ...exports]) => exports.length > 0).values();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const [name, ...exports] of waiting) await make(name, exports);
  }),
);

await Promise.all(["dist/descent.js", "dist/descent_bg.wasm"].map((path) => rm(path, { force: true })));
await build({ entryPoints: ["dist/*.css"], outdir: "dist", minify: true, allowOverwrite: true });
await writeWorker("dist");
