// Whether memory stays flat: the signature figures all play for ten minutes, beginning again whenever they stop.
import { call, open } from "../tools/embed.js";
import { watchMemory } from "./lab.js";

const FIGURES = ["peas", "dose", "ball", "perceptron", "lda", "network", "tree", "k-means"];
const MINUTES = [2, 6, 10];

/** @param {import("./run.js").Site} site @param {string} id */
async function play({ browser, url }, id) {
  const page = await browser.newPage();
  await page.addInitScript(watchMemory);
  await open(page, `${url}embed/${id}.html`);
  await page.locator(".speed").selectOption("16");
  await page.evaluate(() => setInterval(() => /** @type {HTMLElement | null} */ (document.querySelector(".round.play"))?.click(), 500));
  const [tools, began] = [await page.context().newCDPSession(page), Date.now()];
  /** @type {Record<string, number[]>} */
  const seen = { "wasm, MiB": [], "JavaScript, MiB": [], "nodes and listeners": [] };
  for (const minute of MINUTES) {
    await page.waitForTimeout(began + 60_000 * minute - Date.now());
    await tools.send("HeapProfiler.collectGarbage");
    const [heap, dom] = [await tools.send("Runtime.getHeapUsage"), await tools.send("Memory.getDOMCounters")];
    [Number(await page.evaluate("memory()")) / 2 ** 20, heap.usedSize / 2 ** 20, dom.nodes + dom.jsEventListeners].forEach((value, at) => Object.values(seen)[at].push(value));
  }
  const { step } = await call(page, "pause");
  await page.close();
  return { figure: id, "last step": step, ...Object.fromEntries(Object.entries(seen).map(([name, values]) => [name, values.map((value) => +value.toFixed(1)).join(" → ")])) };
}

/** After 2, 6 and 10 minutes. @param {import("./run.js").Site} site */
export const memory = (site) => Promise.all(FIGURES.map((id) => play(site, id)));
