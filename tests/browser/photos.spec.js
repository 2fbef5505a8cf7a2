// A photo given to `quantise`.
import { call, expect, live, test } from "./site.js";

/** Twelve megapixels, red on the left and blue on the right. */
const photo = (page) =>
  page.evaluate(async () => {
    const context = new OffscreenCanvas(4000, 3000).getContext("2d");
    ["red", "blue"].forEach((fillStyle, half) => Object.assign(context, { fillStyle }).fillRect(2000 * half, 0, 2000, 3000));
    return [...new Uint8Array(await (await context.canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
  });

test("a large photo is repainted, and neither a request nor the link holds it", async ({ page, embed }) => {
  await embed("quantise", "#data=photo&k=2");
  const [buffer, requests] = [Buffer.from(await photo(page)), []];
  page.on("request", (request) => requests.push(request.url()));
  await live(page, '[type="file"]').setInputFiles({ name: "holiday.jpg", mimeType: "image/jpeg", buffer });
  await expect(live(page, ".sentence")).toContainText("It has settled");
  const colours = (await call(page, "state")).model.centroids.map((colour) => colour.map((channel) => Math.round(channel / 255)).join(""));
  expect(colours.toSorted()).toEqual(["001", "100"]);
  expect(requests.filter((address) => !address.includes("/fonts/"))).toEqual([]);

  await live(page, '[type="file"]').setInputFiles({ name: "<notes>.jpg", mimeType: "image/jpeg", buffer: Buffer.from("words") });
  await expect(page.locator(".message")).toContainText("“<notes>.jpg” is not a picture");
  expect((await call(page, "state")).stop).toBe("converged");

  const { hash } = new URL(await call(page, "link"));
  expect(hash).toMatch(/^#v=1&k=2&data=photo&photo=\w{1,6}&step=\d+$/);
  expect((await embed("quantise", hash)).explanation).toContain("Choose a photo");
});

test("the button on the empty picture asks for a photo, by pointer and by key", async ({ page, embed }) => {
  await embed("quantise", "#data=photo&k=2");
  const button = live(page, ".plot-button").filter({ hasText: "Choose a photo" });
  await Promise.all([page.waitForEvent("filechooser"), button.press("Enter")]);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles({ name: "holiday.jpg", mimeType: "image/jpeg", buffer: Buffer.from(await photo(page)) });
  await expect(live(page, ".sentence")).toContainText("It has settled");
  await expect(button).toHaveCount(0);
});
