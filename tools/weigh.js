// What a page downloads, gzipped, counting every request.
import { gzipSync } from "node:zlib";
import { open } from "./embed.js";

/** In KiB. */
export const BUDGETS = { poster: 25, live: 200, lesson: 350, reader: 460, workbooks: 260 };
/** The pages that miss their budget, and the most that each may miss it by. docs/performance.md says why. @type {Record<string, number>} */
export const MISSES = { showdown: 9, digits: 35, lab: 163, "neural-networks.html": 30 };

/** Scrolls through a page until every figure on it is live. @param {import("@playwright/test").Page} page @param {string} address */
export async function readThrough(page, address) {
  await page.goto(address);
  for (const host of await page.locator(".host").all()) {
    await host.scrollIntoViewIfNeeded();
    await host.locator(".live-figure").waitFor();
  }
}

/** Gives a function that weighs what has come since it was last called. @param {import("@playwright/test").Page} page */
export function watchDownloads(page) {
  /** @type {Promise<{ url: string, size: number }>[]} */
  const responses = [];
  page.on("response", (response) => {
    if (response.url().startsWith("http")) responses.push(response.body().then((body) => ({ url: response.url(), size: gzipSync(body).length / 1024 })));
  });
  return async () => {
    await page.evaluate(() => document.fonts.ready);
    const files = await Promise.all(responses.splice(0));
    /** @param {RegExp} pattern */
    const total = (pattern) => files.filter(({ url }) => pattern.test(url)).reduce((sum, { size }) => sum + size, 0);
    return { poster: total(/\.(html|css|svg)/), wasm: total(/\.bin$/), data: total(/\.csv/), live: total(/./) };
  };
}

/** @param {import("@playwright/test").Browser} browser @param {string} address */
export async function weigh(browser, address) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const downloads = watchDownloads(page);
  await (address.includes("/embed/") ? open : readThrough)(page, address);
  const sizes = await downloads();
  await page.close();
  return sizes;
}
