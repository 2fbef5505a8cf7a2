// Drawing on a pad, and pointing at a weight.
import { call, expect, live, painted, test } from "./site.js";

test.use({ reducedMotion: "reduce", viewport: { width: 1060, height: 900 } });

test("digits reads a digit drawn with the mouse, large or small, and the drawing travels in the link", async ({ page, embed }) => {
  const THREE = [[0.1, 0.1], [0.5, 0], [0.9, 0.2], [0.7, 0.45], [0.4, 0.48], [0.9, 0.65], [0.8, 0.92], [0.4, 1], [0, 0.9]];
  for (const [left, top, width, height] of [[50, 40, 130, 230], [150, 200, 50, 80]]) {
    await embed("digits");
    await call(page, "finish");
    await painted(page);
    const { x, y } = await live(page, "canvas").boundingBox();
    const [first, ...rest] = THREE.map(([across, down]) => [x + left + width * across, y + top + height * down]);
    await page.mouse.move(...first);
    await page.mouse.down();
    for (const point of rest) await page.mouse.move(...point, { steps: 4 });
    await page.mouse.up();
    expect((await call(page, "state")).model.reading).toBe(3);
    expect((await embed("digits", new URL(await call(page, "link")).hash)).model.reading).toBe(3);
    await live(page, ".plot-button").filter({ hasText: /clear/i }).click();
    expect((await call(page, "state")).model.reading).toBeNull();
  }
});

test("Shift lifts the pen, so the arrow keys can draw separate strokes", async ({ page, embed }) => {
  await embed("digits");
  const pen = live(page, ".handle").first();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown", "ArrowDown"]) {
    await pen.press(key);
    await painted(page);
  }
  const drawing = new URLSearchParams(new URL(await call(page, "link")).hash.slice(1)).get("drawing");
  // A point is two letters, of which the first says how far across it is.
  const columns = drawing.split(".").filter(Boolean).map((stroke) => [...new Set(stroke.match(/../g).map(([across]) => across))]);
  expect(columns).toEqual([[expect.any(String)], [expect.any(String)]]);
  expect(columns[0]).not.toEqual(columns[1]);
});

test("pointing at a weight in backprop writes out its chain rule", async ({ page, embed }) => {
  await embed("backprop", "#step=16");
  const { x, y } = await live(page, "canvas").boundingBox();
  await expect(live(page, '[data-topic="chain"]')).toHaveCount(0);
  await page.mouse.move(x + 170, y + 103, { steps: 3 });
  await expect(live(page, ".arithmetic > div").last()).toContainText("−0.25539");
  await expect(live(page, '[data-topic="chain"]').first()).toBeVisible();
});
