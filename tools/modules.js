// Completes a release in dist/: one wasm module for each group of figures, and minified scripts and styles.
import { execFile } from "node:child_process";
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";

/** @param {string} command @param {string[]} args @param {Record<string, string>} env */
async function run(command, args, env = {}) {
  return (await promisify(execFile)(command, args, { env: { ...process.env, ...env }, maxBuffer: 1 << 26 })).stdout;
}

const WASM = "wasm32-unknown-unknown";
const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
const target = JSON.parse(await run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
const groups = (await run("cargo", ["run", "--quiet", "--bin", "site", "groups"])).trim().split("\n");

/** @param {string} group @param {string} linked */
async function finish(group, linked) {
  await run("wasm-bindgen", ["--target=web", "--no-typescript", "--remove-name-section", "--remove-producers-section", "--out-dir=dist/modules", `--out-name=${group}`, linked]);
  const module = `dist/modules/${group}_bg.wasm`;
  await run("wasm-opt", ["-Oz", ...FEATURES, module, "-o", module]);
  console.log(module);
}

// Linking takes one core, so each module is finished while the next is linked.
await mkdir(join(target, "modules"), { recursive: true });
const finishing = [];
for (const group of groups) {
  await run("cargo", ["build", "--release", `--target=${WASM}`, "--bin=descent"], { DESCENT_GROUP: group });
  const linked = join(target, "modules", `${group}.wasm`);
  await copyFile(join(target, WASM, "release", "descent.wasm"), linked);
  finishing.push(finish(group, linked));
}
await Promise.all(finishing);

await build({ entryPoints: ["dist/*.js", "dist/modules/*.js", "dist/*.css"], outdir: "dist", minify: true, allowOverwrite: true, format: "esm" });
