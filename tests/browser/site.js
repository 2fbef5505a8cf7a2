// Serves dist/, and fails any test in which a page throws, breaks its policy or reaches another host.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { call, open, painted } from "../../tools/embed.js";
import { serve } from "../../tools/server.js";

export { call, expect, painted };
export const FIGURES = JSON.parse(readFileSync("dist/figures.json", "utf8"));

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve("dist");
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  /** A blank page on another origin, which can load the npm packages. */
  elsewhere: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const server = await serve(".");
      await use(`${server.url}tests/browser/host.html`);
      server.close();
    },
    { scope: "worker" },
  ],
  faults: [
    async ({ context }, use) => {
      const faults = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => /^((blob:)?(http:\/\/127\.0\.0\.1:|file:)|data:|blob:null\/)/.test(request.url()) || faults.push(request.url()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  embed: ({ page, site }, use) => use((id, keys = "") => open(page, `${site}embed/${id}.html${keys}`)),
});

export const live = (page, selector) => page.locator(`.live-figure ${selector}`);
export const pixels = (page) => live(page, "canvas").evaluate((canvas) => canvas.toDataURL());

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Gives the path of the file that a button saves. */
export async function download(page, name, within = page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(within, name)]);
  const path = test.info().outputPath(saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

/** Text that would run, or break out, were it ever taken for markup. */
export const MARKUP = '</script></title><img src=x onerror="throw 1"> & "<b>é</b>"';

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 5 });
  await page.mouse.up();
  await painted(page);
}
