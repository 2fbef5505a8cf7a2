// What an embed downloads, gzipped, counting every request.
import { gzipSync } from "node:zlib";
import { open } from "./embed.js";

/** In KiB. */
export const BUDGETS = { poster: 25, live: 200 };

/** @param {import("@playwright/test").Browser} browser @param {string} address */
export async function weigh(browser, address) {
  const page = await browser.newPage();
  /** @type {Promise<{ url: string, size: number }>[]} */
  const responses = [];
  page.on("response", (response) => {
    if (response.url().startsWith("http")) responses.push(response.body().then((body) => ({ url: response.url(), size: gzipSync(body).length / 1024 })));
  });
  await open(page, address);
  await page.evaluate(() => document.fonts.ready);
  const files = await Promise.all(responses);
  await page.close();
  /** @param {RegExp} pattern */
  const total = (pattern) => files.filter(({ url }) => pattern.test(url)).reduce((sum, { size }) => sum + size, 0);
  return { poster: total(/\.(html|css)/), wasm: total(/\.wasm/), live: total(/./) };
}
