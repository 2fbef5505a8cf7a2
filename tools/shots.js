// Contact sheets: each figure at its start, middle and end, wide and on a phone, light and dark;
// and the end of every preset. Usage: node tools/shots.js SITE [FIGURE...]
import { mkdir } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { call, figures, open, painted } from "./embed.js";
import { serve } from "./server.js";

const [folder, ...wanted] = process.argv.slice(2);
const site = await serve(folder);
const browser = await chromium.launch(launchOptions());
await mkdir("shots", { recursive: true });

/** @param {import("@playwright/test").Page} page */
async function shoot(page) {
  await painted(page);
  await page.evaluate(() => document.fonts.ready);
  return `<img src="data:image/png;base64,${(await page.locator(".host").screenshot()).toString("base64")}">`;
}

/** @param {string} name @param {string[]} images @param {number} columns @param {number} width */
async function sheet(name, images, columns, width) {
  const page = await browser.newPage({ viewport: { width: columns * (width + 12) + 12, height: 100 } });
  const layout = `display:grid;grid-template-columns:repeat(${columns},${width}px);gap:12px;align-items:start;margin:12px;background:#888`;
  await page.setContent(`<style>img{width:100%}</style><body style="${layout}">${images.join("")}`);
  await page.screenshot({ path: `shots/${name}.png`, fullPage: true });
  await page.close();
  console.log(`shots/${name}.png`);
}

/** @param {number} width @param {"light" | "dark"} colorScheme */
function newPage(width, colorScheme) {
  return browser.newPage({ viewport: { width, height: 1400 }, hasTouch: width < 500, colorScheme, reducedMotion: "reduce" });
}

const all = await figures(site.url);
const unknown = wanted.find((id) => !all.some((figure) => figure.id === id));
if (unknown) throw new Error(`There is no figure “${unknown}”.`);

for (const figure of all.filter(({ id }) => wanted.length === 0 || wanted.includes(id))) {
  for (const [layout, width] of /** @type {const} */ ([["wide", 1000], ["phone", 360]])) {
    /** @type {string[][]} */
    const themes = [];
    for (const theme of /** @type {const} */ (["light", "dark"])) {
      const page = await newPage(width, theme);
      await open(page, site.url + figure.embed);
      const start = await shoot(page);
      const last = (await call(page, "finish")).step;
      const end = await shoot(page);
      await call(page, "seek", { step: Math.min(Math.ceil(last / 2), theme === "light" ? 7 : 8) });
      themes.push([start, await shoot(page), end]);
      await page.close();
    }
    const images = layout === "wide" ? themes[0].flatMap((image, index) => [image, themes[1][index]]) : themes.flat();
    await sheet(`${figure.id}-${layout}`, images, layout === "wide" ? 2 : 6, width);
  }
  const page = await newPage(1000, "light");
  const ends = [];
  for (const preset of figure.presets.slice(1)) {
    await open(page, site.url + preset.link);
    await call(page, "finish");
    ends.push(await shoot(page));
  }
  await page.close();
  await sheet(`${figure.id}-presets`, ends, 3, 1000);
}

await browser.close();
site.close();
