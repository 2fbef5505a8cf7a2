// A short visit from the monkey to every figure. `./dev monkey` makes a long one.
import { monkey } from "../../tools/monkey.js";
import { FIGURES, expect, test } from "./site.js";

for (const [seed, { id, embed }] of FIGURES.entries()) {
  test(`${id} survives the monkey`, async ({ page, site }) => {
    expect(await monkey(page, site + embed, 20, seed)).toBeUndefined();
  });
}
