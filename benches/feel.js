// How the figures feel: the script time of a frame, the longest task, and the time of a seek.
import { call, open } from "../tools/embed.js";
import { bestTry } from "./race.js";

/** @typedef {import("./run.js").Site} Site */
/** @typedef {import("@playwright/test").Page} Page */

/** @param {number[]} times */
const percentile95 = (times) => times.toSorted((a, b) => a - b)[Math.floor(0.95 * times.length)] ?? 0;

/** Runs in the page: times each frame callback with the view updates that follow it, and counts requests. */
function instrument() {
  const request = requestAnimationFrame;
  const log = { frames: /** @type {number[]} */ ([]), input: 0, longest: 0, request };
  Object.assign(window, { log });
  window.requestAnimationFrame = (callback) => {
    let start = 0;
    const id = request((time) => ((start = performance.now()), callback(time)));
    request(() => {
      log.frames.push(performance.now() - start + log.input);
      log.input = 0;
    });
    return id;
  };
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (log.longest = Math.max(log.longest, duration)))).observe({ type: "longtask" });
}

/** @param {Page} page @param {() => Promise<unknown>} action @returns {Promise<number[]>} */
async function framesOf(page, action) {
  await page.evaluate("log.frames = []");
  await action();
  return page.evaluate("log.frames");
}

/** Drags the first handle in circles, or turns the landscape, one move a frame. @param {Page} page @param {string} selector */
function drag(page, selector) {
  return page.evaluate(async (selector) => {
    const { log } = /** @type {any} */ (window);
    const element = document.querySelector(selector);
    if (!element) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    /** @param {string} type @param {number} turn */
    const send = (type, turn) => {
      const [clientX, clientY] = [left + Math.min(width / 2, 120) + 40 * Math.sin(turn), top + height / 2 + 40 * (1 - Math.cos(turn))];
      const start = performance.now();
      element.dispatchEvent(new PointerEvent(type, { clientX, clientY, bubbles: true, isPrimary: true, pointerId: 1 }));
      log.input += performance.now() - start;
    };
    send("pointerdown", 0);
    for (let move = 1; move <= 45; move++) {
      send("pointermove", move / 6);
      await new Promise((resolve) => log.request.call(window, () => setTimeout(resolve)));
    }
    send("pointerup", 0);
  }, selector);
}

/** @param {Page} page @param {string} address */
async function feelOf(page, address) {
  await open(page, address);
  await page.evaluate("log.longest = 0");
  const { step } = await call(page, "finish");
  if (step === 0) return { playing: 0, dragged: 0, paused: 0, longest: 0 };
  await call(page, "seek", { step: Math.floor(step / 3) });
  const playing = await framesOf(page, () => call(page, "play").then(() => page.waitForTimeout(800)));
  await call(page, "seek", { step: 1 });
  const dragged = await framesOf(page, () => drag(page, ".handle").then(() => (/(ball|plane)\.html/.test(address) ? drag(page, "canvas") : undefined)));
  // A handle that moves a setting redoes the whole run, which costs most once it has ended.
  await call(page, "finish");
  dragged.push(...(await framesOf(page, () => drag(page, ".handle:last-child"))));
  await page.waitForTimeout(700);
  const paused = (await framesOf(page, () => page.waitForTimeout(200))).length;
  return { playing: percentile95(playing), dragged: percentile95(dragged), paused, longest: Number(await page.evaluate("log.longest")) };
}

/** Every preset, at pixel ratio 2. Each figure's row gives its slowest. @param {Site} site */
export async function frames({ browser, url, figures }) {
  const page = await browser.newPage({ viewport: { width: 1060, height: 900 }, deviceScaleFactor: 2 });
  await page.addInitScript(instrument);
  const rows = [];
  for (const figure of figures) {
    const large = figure.id === "k-means" ? [{ name: "10,000 points", link: `${figure.embed}#points=10000&k=8` }] : [];
    /** @type {{ name: string, playing: number, dragged: number, paused: number, longest: number }[]} */
    const results = [];
    for (const { name, link } of [...figure.presets, ...large]) {
      const best = await bestTry(() => feelOf(page, url + link), ({ playing, dragged, longest }) => Math.max(playing / 8, dragged / 8, longest / 50));
      results.push({ name, ...best });
    }
    const [many, usual] = [true, false].map((wanted) => results.filter(({ name }) => /000 points/.test(name) === wanted));
    for (const [label, group] of /** @type {const} */ ([[figure.id, usual], ...many.map((one) => /** @type {const} */ ([`${figure.id}, ${one.name}`, [one]]))])) {
      /** @param {"playing" | "dragged" | "paused" | "longest"} key */
      const worst = (key) => Math.max(...group.map((result) => result[key]));
      rows.push({ figure: label, "playing, ms": worst("playing"), "dragged, ms": worst("dragged"), "frames while paused": worst("paused"), "task over 50 ms": worst("longest") || "none" });
    }
  }
  await page.close();
  return rows;
}

/** Milliseconds that the page marks as computing during a call. @param {Page} page @param {string} name @param {unknown} args */
export async function timed(page, name, args) {
  await page.evaluate(() => performance.clearMeasures());
  const result = await call(page, name, args);
  const time = await page.evaluate(() => performance.getEntriesByName("descent:compute").reduce((sum, { duration }) => sum + duration, 0));
  return { result, time };
}

/** After 100,000 steps, or as many as the figure has. @param {Site} site */
export async function seeks({ browser, url, figures }) {
  const page = await browser.newPage();
  const rows = [];
  for (const figure of figures) {
    await open(page, url + figure.embed);
    const { step: last } = await call(page, "seek", { step: 100_000 });
    let [seek, back] = [0, 0];
    for (let trial = 1; trial <= 40; trial++) {
      seek = Math.max(seek, (await timed(page, "seek", { step: Math.round(last * ((trial * 0.618034) % 1)) })).time);
      back = Math.max(back, (await timed(page, "step", { by: -1 })).time);
    }
    rows.push({ figure: figure.id, "steps run": last, "slowest of 40 seeks, ms": seek, "slowest step back, ms": back });
  }
  await page.close();
  return rows;
}
