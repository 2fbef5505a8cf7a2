// The lab on large tables: the time to read them and to fit each model, with the memory that takes.
import assert from "node:assert/strict";
import { call, open } from "../tools/embed.js";
import { timed } from "./feel.js";
import { bestTry } from "./race.js";

/** @typedef {import("./run.js").Site} Site */
/** @typedef {import("@playwright/test").Page} Page */

const SIZES = [1000, 10_000, 100_000];
const FEATURES = Array.from({ length: 10 }, (_, at) => `x${at + 1}`);
/** Each model with the column that it predicts. @type {[string, string | undefined][]} */
const MODELS = [
  ["linear", "amount"], ["linear, lambda=0.01, l1_ratio=0.5", "amount"], ["lad", "amount"], ["logistic", "kind"], ["ordered-logistic", "grade"],
  ["lda", "grade"], ["perceptron", "kind"], ["adaline", "kind"], ["svm", "kind"], ["svm, kernel=rbf", "kind"], ["network", "kind"], ["tree, max_depth=8", "kind"],
  ["id3", "kind"], ["forest", "kind"], ["boosting", "kind"], ["k-means", undefined], ["k-medoids", undefined], ["fuzzy-c-means", undefined],
];

/** Runs in the page: gives it `memory()`, the size of its wasm's memory, which only ever grows. */
export function watchMemory() {
  const { instantiate } = WebAssembly;
  /** @param {BufferSource} bytes @param {WebAssembly.Imports} imports */
  const watched = async (bytes, imports) => {
    const made = await instantiate(bytes, imports);
    const memory = Object.values(made.instance.exports).find((own) => own instanceof WebAssembly.Memory);
    Object.assign(window, { memory: () => memory?.buffer.byteLength ?? 0 });
    return made;
  };
  Object.assign(WebAssembly, { instantiate: watched });
}

/** Runs in the page: notes the longest task. */
function watchTasks() {
  const log = { longest: 0 };
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (log.longest = Math.max(log.longest, duration)))).observe({ type: "longtask" });
  Object.assign(window, { log });
}

/**
 * Makes a table in the page and loads it. Its rows lie in three overlapping clouds, with three targets that are noisy sums.
 * @param {Page} page @param {{ rows: number, columns: number, untidy?: boolean, args?: object }} table
 * @returns {Promise<{ time: number, memory: number, bytes: number, error?: string, result: { rows: number } }>}
 */
function load(page, table) {
  return page.evaluate(({ rows, columns, untidy, args }) => {
    let seed = 7;
    const unit = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
    const noise = () => 2 * (unit() + unit() + unit() - 1.5);
    const row = (/** @type {unknown} */ _, /** @type {number} */ at) => {
      const x = Array.from({ length: columns }, (_, column) => noise() + 2 * Number(column % 3 === at % 3));
      const sum = x[0] - x[1] + 0.5 * x[3] - 0.3 * x[7] + noise();
      return [...x.map((value) => value.toFixed(3)), sum.toFixed(2), sum > 0 ? "yes" : "no", sum < -1 ? "low" : sum < 1 ? "medium" : "high"].join();
    };
    const tidy = [[...Array.from({ length: columns }, (_, at) => `x${at + 1}`), "amount,kind,grade"].join(), ...Array.from({ length: rows }, row)].join("\n");
    const bytes = new TextEncoder().encode(untidy ? `Maße\r\n${tidy.replaceAll(",", ";").replaceAll(".", ",")}` : tidy);
    const start = performance.now();
    return new Promise((resolve) => {
      addEventListener("message", ({ data }) => {
        if (data.id !== "load" || data.call) return;
        const read = /** @type {PerformanceMeasure} */ (performance.getEntriesByName("descent:read").at(-1));
        resolve({ ...data, time: performance.now() - start, memory: read.detail.memory ?? 0, bytes: bytes.length });
      });
      postMessage({ descent: 1, id: "load", call: "load", args: { bytes, name: "table.csv", ...args } }, "*");
    });
  }, table);
}

/** @param {Site} site */
async function fresh({ browser, url }) {
  const page = await browser.newPage();
  for (const watch of [watchMemory, watchTasks]) await page.addInitScript(watch);
  await open(page, `${url}embed/lab.html#model=linear&data=cars`);
  return page;
}

/** @param {number} bytes */
const mebibytes = (bytes) => bytes / 2 ** 20;

/** From the call to its reply, which includes fetching the reader and preparing a linear regression. @param {Site} site */
export async function reading(site) {
  const tables = [...SIZES.map((rows) => ({ rows, columns: 10 })), { rows: 100_000, columns: 10, untidy: true }, { rows: 200_000, columns: 38 }, { rows: 40_000, columns: 200 }, { rows: 260_000, columns: 30 }];
  const results = [];
  for (const table of tables) {
    const once = async () => {
      const page = await fresh(site);
      const { time, memory, bytes, error, result } = await load(page, { ...table, args: { target: "amount", features: FEATURES } });
      assert.ok(table.rows > 250_000 ? error : result.rows === table.rows);
      const name = `${table.rows.toLocaleString("en")} × ${table.columns + 3}${"untidy" in table ? ", decimal commas" : ""}${error ? ", refused" : ""}`;
      const row = { table: name, "file, MiB": mebibytes(bytes), ms: time, "reader, MiB": mebibytes(memory), "page, MiB": mebibytes(Number(await page.evaluate("memory()"))) };
      await page.close();
      return row;
    };
    results.push(await bestTry(once, ({ ms }) => (table.rows === 100_000 ? ms / 500 : 0)));
  }
  return results;
}

/** @param {Site} site @param {string} name @param {string | undefined} target @param {number} rows */
async function fitOnce(site, name, target, rows) {
  const [model, ...more] = name.split(", ");
  const page = await fresh(site);
  await load(page, { rows, columns: 10, args: { features: FEATURES, target } });
  await call(page, "set", { model: "linear", features: "," });
  await page.evaluate("log.longest = 0");
  const settings = { model, features: FEATURES.join(), ...Object.fromEntries(more.map((pair) => pair.split("="))) };
  let set = await timed(page, "set", settings);
  const sample = Number(/at most ([\d,]+) rows/.exec(set.result.explanation)?.[1].replace(",", "") ?? 0);
  if (sample) set = await timed(page, "set", { sample });
  const { result, time } = await timed(page, "finish", {});
  const { training, baseline } = result.model.scores;
  assert.ok(training.rmse < baseline.rmse || training.accuracy > baseline.accuracy || training.explained > 0.3, `${name} should have learned`);
  await page.waitForTimeout(100);
  const [memory, longest] = /** @type {number[]} */ (await page.evaluate("[memory(), log.longest]"));
  await page.close();
  return { time: set.time + time, sample, memory, longest };
}

/** Computing time from choosing the model to its end, at its defaults, and the page's wasm memory by then. @param {Site} site */
export async function models(site) {
  const results = [];
  for (const [name, target] of MODELS) {
    /** @type {Record<string, string | number>} */
    const row = { model: name };
    for (const rows of SIZES) {
      const { time, sample, memory, longest } = await bestTry(() => fitOnce(site, name, target, rows), (result) => result.longest / 50);
      row[`${rows.toLocaleString("en")} rows, ms`] = `${Math.round(time).toLocaleString("en")}${sample ? "*" : ""}`;
      row[`${rows / 1000}k, MiB`] = Math.round(mebibytes(memory));
      if (rows === SIZES.at(-1)) row["longest task, ms"] = longest || "under 50";
    }
    results.push(row);
  }
  return results;
}
