// Phones, a tablet, a laptop and a projector, and a reader's own colours.
import { call, expect, live, painted, test } from "./site.js";

test.use({ reducedMotion: "reduce" });

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

for (const [name, width, height, hasTouch] of [["a small phone", 320, 640, true], ["a phone", 390, 760, true], ["a tablet", 820, 1180, true], ["a laptop", 1366, 768, false], ["a 4K projector", 3840, 2160, false]]) {
  test.describe(`on ${name}`, () => {
    test.use({ viewport: { width, height }, hasTouch, isMobile: hasTouch });

    test("a phrase leaves Next in reach, and a figure presents without scrolling sideways", async ({ page, site, embed }) => {
      const press = (locator) => (hasTouch ? locator.tap() : locator.click());
      await page.goto(`${site}neural-networks.html`);
      await press(page.getByRole("link", { name: "Feed an example forward" }));
      const next = page.locator(".cued .next:visible");
      await expect(next).toBeInViewport({ ratio: 1 });
      expect((await next.boundingBox()).height).toBeGreaterThanOrEqual(hasTouch ? 44 : 24);
      expect(await overflow(page)).toBe(0);

      await embed("peas");
      await press(page.getByRole("button", { name: "Present", exact: true }));
      await page.locator(".presenter").waitFor();
      await press(live(page, ".next:visible"));
      expect((await call(page, "state")).step).toBe(1);
      await painted(page);
      expect((await live(page, ".next:visible").boundingBox()).height).toBeGreaterThanOrEqual(width > 3000 ? 100 : 43);
      expect(await overflow(page)).toBe(0);
    });
  });
}

test("in forced colours, sliders keep their look, and the chosen example stands out", async ({ page, embed }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await embed("peas");
  await expect(live(page, ".setting [type=range]").first()).toHaveCSS("appearance", "auto");
  const [chosen, other] = await live(page, ".presets button").evaluateAll((chips) => chips.map((chip) => getComputedStyle(chip).backgroundColor.match(/\d+/g).slice(0, 3).join()));
  expect(chosen).not.toBe(other);
});
