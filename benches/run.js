// Measures the release site in Chromium. Usage: node benches/run.js [sizes] [lessons] [loading] [frames] [seeks] [computing] [fitting] [reading] [models] [memory]
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tools/browser.js";
import { figures } from "../tools/embed.js";
import { serve } from "../tools/server.js";
import { BUDGETS, weigh } from "../tools/weigh.js";
import { computing, fitting } from "./computing.js";
import { frames, seeks } from "./feel.js";
import { loading } from "./loading.js";
import { memory } from "./memory.js";
import { models, reading } from "./lab.js";

/** @typedef {{ browser: import("@playwright/test").Browser, url: string, figures: import("../tools/embed.js").Figure[] }} Site */
/** @typedef {Record<string, string | number>[]} Table */

/** @param {Site} site @returns {Promise<Table>} */
async function sizes({ browser, url, figures }) {
  const rows = [];
  for (const figure of figures) {
    const { poster, wasm, live } = await weigh(browser, url + figure.embed);
    rows.push({ figure: figure.id, [`poster KiB (${BUDGETS.poster})`]: poster, "wasm KiB": wasm, [`live KiB (${BUDGETS.live})`]: live });
  }
  return rows;
}

/** Having scrolled to every figure. @param {Site} site @returns {Promise<Table>} */
async function lessons({ browser, url, figures }) {
  const rows = [];
  for (const lesson of new Set(figures.flatMap(({ lesson }) => lesson ?? []))) {
    const { wasm, live } = await weigh(browser, url + lesson);
    rows.push({ lesson: lesson.replace(".html", ""), "wasm KiB": wasm, [`live KiB (${BUDGETS.lesson})`]: live });
  }
  return rows;
}

/** @param {Table} rows */
function print(rows) {
  /** @param {string | number} cell */
  const text = (cell) => (typeof cell === "number" ? cell.toLocaleString("en", { maximumSignificantDigits: cell < 100 ? 2 : 4 }) : cell);
  const lines = [Object.keys(rows[0]), Object.keys(rows[0]).map(() => "---"), ...rows.map((row) => Object.values(row).map(text))];
  for (const line of lines) console.log(`| ${line.join(" | ")} |`);
}

const TABLES = { sizes, lessons, loading, frames, seeks, computing, fitting, reading, models, memory };
const wanted = process.argv.slice(2);
if (wanted.some((name) => !(name in TABLES))) throw new Error(`The tables are ${Object.keys(TABLES).join(", ")}.`);

// Isolation gives the page a clock that resolves microseconds.
const server = await serve("dist", { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp", "Content-Encoding": "gzip" });
const browser = await chromium.launch(launchOptions());
console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const [name, measure] of Object.entries(TABLES).filter(([name]) => wanted.length === 0 || wanted.includes(name))) {
  console.log(`\n## ${name}\n`);
  print(await measure({ browser, url: server.url, figures: await figures(server.url) }));
}
await browser.close();
server.close();
