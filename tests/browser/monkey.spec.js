// A short visit from the monkey to every figure. `./dev monkey` makes a long one.
import { monkey } from "../../tools/monkey.js";
import { FIGURES, expect, test } from "./site.js";

for (const [seed, { id, embed }] of FIGURES.entries()) {
  test(`${id} survives the monkey`, async ({ page, site }) => {
    expect(await monkey(page, site + embed, 20, seed)).toBeUndefined();
  });
}

test("the monkey changes the run, and notices nonsense on the canvas", async ({ page, site }) => {
  await page.addInitScript(() =>
    addEventListener("message", ({ data }) => data.event === "step" && data.step > 2 && document.querySelector("canvas").getContext("2d").fillText("loss NaN", 0, 0)),
  );
  expect(await monkey(page, `${site}embed/peas.html`, 200, 1)).toMatch(/^loss NaN\nafter \d+ moves/);
});
