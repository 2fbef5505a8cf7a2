// What holds of every figure in the release, found through figures.json.
import { readFileSync } from "node:fs";
import { BUDGETS, MISSES, watchDownloads } from "../../tools/weigh.js";
import { FIGURES, call, centre, drag, expect, live, painted, pixels, test } from "./site.js";

test("the release gives saved links the same bits as the native build", async ({ embed }) => {
  for (const { figure, link, model } of JSON.parse(readFileSync("tests/fixtures/links.json", "utf8"))) {
    expect((await embed(figure, `#${link}`)).model, link).toEqual(model);
  }
});

for (const figure of FIGURES) {
  test.describe(figure.id, () => {
    test.use({ reducedMotion: "reduce" });

    test("every preset runs to a stop, within the download budget", async ({ page, site, embed }) => {
      const downloads = watchDownloads(page);
      await embed(figure.id);
      const { poster, live: first, data: firstData } = await downloads();
      expect(poster).toBeLessThan(BUDGETS.poster);
      let shared = first - firstData;
      for (const { link, name } of figure.presets) {
        await page.evaluate((hash) => new Promise((resolve) => (addEventListener("hashchange", resolve), (location.hash = `${hash}&`))), new URL(link, site).hash);
        await expect(live(page, "select.every option:checked")).toHaveText(name);
        expect((await call(page, "finish")).stop, name).not.toBeNull();
        await painted(page);
        await expect(live(page, ".warnings")).toBeEmpty();
        await expect(page.locator(".poster")).toBeHidden();
        // Opened on its own, a preset fetches its data in place of the first's.
        const more = await downloads();
        shared += more.live - more.data;
        expect(shared + Math.max(firstData, more.data), name).toBeLessThan(BUDGETS.live + (MISSES[figure.id] ?? 0));
      }
    });

    test("steps forward and back to the same picture, and then asks for no frames", async ({ page, embed }) => {
      await embed(figure.id);
      const start = await pixels(page);
      await live(page, ".next:visible").click();
      await expect.poll(() => pixels(page)).not.toBe(start);
      await expect(live(page, "[aria-live]")).toContainText("Step 1.");
      await page.keyboard.press("ArrowLeft");
      await expect.poll(() => pixels(page)).toBe(start);
      await painted(page);
      await page.evaluate(() => {
        performance.clearMeasures();
        window.requests = 0;
        window.requestAnimationFrame = () => window.requests++;
      });
      await page.waitForTimeout(200);
      expect(await page.evaluate(() => [window.requests, performance.getEntriesByType("measure").length])).toEqual([0, 0]);
    });

    test("a drag and a nudge go into a link that reopens the same step", async ({ page, embed }) => {
      test.skip(figure.id === "lab", "It has no handles.");
      await embed(figure.id, "#step=1");
      await drag(page, await centre(live(page, ".handle").first()), [40, -30]);
      await page.keyboard.press("ArrowRight");
      await page.mouse.move(2, 2);
      const state = await call(page, "step", { by: 2 });
      await painted(page);
      const picture = await pixels(page);
      // A handle moves the model, a point or a setting.
      await expect.poll(() => page.url()).toMatch(new RegExp(`step=${state.step}&e=(1h|0m)|v=1&.+&step=${state.step}$`));
      expect(await embed(figure.id, new URL(page.url()).hash)).toEqual(state);
      expect(await pixels(page)).toBe(picture);
    });

    test("fits every width, and holds its height from step to step", async ({ page, embed }) => {
      await embed(figure.id);
      const measure = () => page.evaluate(() => [document.documentElement.scrollWidth, Math.round(document.querySelector(".host").getBoundingClientRect().height)]);
      for (const width of [1060, 700, 360, 320]) {
        await page.setViewportSize({ width, height: 1400 });
        let first;
        for (let step = 0; step < 9; step++) {
          await call(page, "seek", { step });
          await painted(page);
          first ??= await measure();
          expect(await measure(), `step ${step}`).toEqual([width, first[1]]);
        }
      }
      await page.getByRole("button", { name: "More", exact: true }).click();
      for (const tab of ["Type positions", "Data", "Keys", "Settings"]) {
        await page.locator(".drawer").getByRole("button", { name: tab, exact: true }).click();
        expect((await measure())[0], tab).toBe(320);
      }
    });
  });
}
