// A seeded monkey that clicks, drags, types, resizes and seeks in a figure.
// Usage: node tools/monkey.js SITE MOVES SEED [FIGURE...]
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { call, figures, open } from "./embed.js";
import { serve } from "./server.js";

/** @typedef {import("@playwright/test").Page} Page */

const KEYS = ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "Shift+ArrowDown", "Space", "Space", "n", "End", "Home", "r", "]", "Delete", "+", "Control+z", "Escape", "Tab"];
const TEXTS = ["0", "1", "2", "7", "-3", "0.5", "1e12", "-1e12", "1e-9", "1e999", "", "abc", "1,5", "4,4,4", "x^y", "ln(x)", "1/x", "<b>"];
const WIDTHS = [320, 390, 700, 1060];
/** These leave the figure: for a dialog, a tab or a file. */
const EXITS = /^(Compare|Present|Your data|Embed or download|Add to a deck|Save|Copy|Predictions|Model \(|scikit-learn)/.source;
const FREEZE = 20_000;

/** Runs in the page: notes nonsense that is written on a canvas, and gives a way to look for any other. */
function watch() {
  const NONSENSE = /.{0,40}(NaN|Infinity|\binf\b|\[object).{0,40}/;
  let drawn = "";
  const write = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    drawn ||= NONSENSE.exec(text)?.[0] ?? "";
    write.call(this, text, ...place);
  };
  const nonsense = () => {
    const named = [...document.querySelectorAll("main [aria-label], main input[type=text]")].map((part) => `${part.ariaLabel} ${/** @type {HTMLInputElement} */ (part).value ?? ""}`);
    return document.querySelector(".failed") ? "The figure failed." : drawn || NONSENSE.exec([document.querySelector("main")?.textContent, ...named].join("\n"))?.[0];
  };
  Object.assign(window, { nonsense });
}

/** Scrolls to one of the elements that match, and gives its box. @param {Page} page @param {string} selector @param {number} lot */
function find(page, selector, lot) {
  return page.evaluate(
    ({ selector, lot, exits }) => {
      const all = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }) && !new RegExp(exits).test(String(part.textContent)));
      const chosen = all[Math.floor(lot * all.length)];
      chosen?.scrollIntoView({ block: "nearest" });
      return chosen?.getBoundingClientRect().toJSON();
    },
    { selector, lot, exits: EXITS },
  );
}

/** Each kind of move, which gives what it did. @param {Page} page @param {() => number} unit */
function moves(page, unit) {
  /** @template T @param {T[]} options */
  const pick = (options) => options[Math.floor(unit() * options.length)];
  /** @param {string} selector @param {(x: number, y: number) => Promise<unknown>} then */
  const on = async (selector, then) => {
    const [lot, across, down] = [unit(), unit(), unit()];
    const box = await find(page, selector, lot);
    return box && `${selector} ${lot.toFixed(3)} ${(await then(box.x + box.width * (0.2 + 0.6 * across), box.y + box.height * (0.2 + 0.6 * down))) ?? ""}`;
  };
  const click = () => on("main :is(button, [type=checkbox])", (x, y) => page.mouse.click(x, y));
  const drag = () =>
    on(pick([".handle", ".handle", "canvas", "[type=range]"]), async (x, y) => {
      await page.mouse.move(x, y);
      await page.mouse.down();
      if (unit() < 0.7) await page.mouse.move(x + 500 * (unit() - 0.5), y + 400 * (unit() - 0.5), { steps: 2 });
      if (unit() < 0.2) await page.keyboard.press(pick(["Delete", "r", "ArrowRight", "Control+z"]));
      await page.mouse.up();
    });
  const press = async () => {
    const key = pick(KEYS);
    await page.evaluate((exits) => {
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      if (focused.matches("[type=file], select") || (focused.matches("button") && new RegExp(exits).test(String(focused.textContent)))) focused.blur();
    }, EXITS);
    await page.keyboard.press(key);
    return key;
  };
  const type = () =>
    on("main [type=text]", async (x, y) => {
      const text = pick(TEXTS);
      await page.mouse.click(x, y, { clickCount: 3 });
      await page.keyboard.insertText(text);
      await page.keyboard.press("Enter");
      return text;
    });
  const choose = () =>
    page.evaluate(([which, option]) => {
      const menus = [...document.querySelectorAll("select")].filter((menu) => menu.checkVisibility({ visibilityProperty: true }));
      const menu = menus[Math.floor(which * menus.length)];
      menu.selectedIndex = Math.floor(option * menu.length);
      menu.dispatchEvent(new Event("change", { bubbles: true }));
      return `${menu.ariaLabel}: ${menu.value}`;
    }, [unit(), unit()]);
  const seek = () => page.evaluate((step) => (postMessage({ descent: 1, call: "seek", args: { step } }, "*"), `seek ${step}`), Math.floor(600 * unit() ** 3));
  const resize = async () => {
    const width = pick(WIDTHS);
    await page.setViewportSize({ width, height: 900 });
    return `${width} px`;
  };
  return () => pick([click, click, click, drag, drag, drag, press, press, press, type, type, choose, choose, seek, resize])();
}

/** Gives what went wrong, or nothing. At the end, the link must reopen the same model. @param {Page} page @param {string} address @param {number} count @param {number} seed */
export async function monkey(page, address, count, seed) {
  /** @type {string[][]} */
  const [faults, log] = [[], []];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.addInitScript(watch);
  await open(page, address);
  const move = moves(page, () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32);
  /** @param {() => Promise<unknown>} work */
  const attempt = async (work) => {
    const fault = await Promise.race([work(), new Promise((resolve) => setTimeout(resolve, FREEZE, "The page froze.").unref())]);
    if (fault) faults.push(String(fault));
  };
  while (log.length < count && faults.length === 0) await attempt(async () => (log.push(String(await move())), page.evaluate("nonsense()")));
  if (faults.length > 0) return `${faults[0]}\nafter ${log.length} moves, ending: ${log.slice(-6).join(" | ")}\nnear ${page.url()}`;

  await page.evaluate(() => /** @type {HTMLElement} */ (document.activeElement).blur());
  await page.keyboard.press("Home");
  const [{ model }, link] = [await call(page, "seek", { step: 7 }), await call(page, "link")];
  return JSON.stringify((await open(page, link)).model) === JSON.stringify(model) ? faults[0] : `This link reopens another model: ${link}`;
}

if (import.meta.main) {
  const [folder, count = "1000", seed = "1", ...wanted] = process.argv.slice(2);
  const [site, browser] = [await serve(folder), await chromium.launch(launchOptions())];
  for (const [index, { id, embed }] of (await figures(site.url)).entries()) {
    if (wanted.length > 0 && !wanted.includes(id)) continue;
    const page = await browser.newPage();
    const fault = await monkey(page, site.url + embed, Number(count), 1000 * Number(seed) + index).catch(String);
    console.log(`${id}: ${fault ?? "no fault"}`);
    if (fault) process.exitCode = 1;
    await page.close();
  }
  await browser.close();
  site.close();
}
