// What axe can check of WCAG 2.2 AA: every page and embed, light and dark, with drawers and dialogs open.
import { readFileSync, readdirSync } from "node:fs";
import { readThrough } from "../../tools/weigh.js";
import { FIGURES, call, expect, live, painted, press, test } from "./site.js";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

test.use({ reducedMotion: "reduce" });

/** Every rule in the light theme, and in the dark those that colour can change. */
async function audit(page, where = "") {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  for (const [colorScheme, runOnly] of [["light", TAGS], ["dark", ["color-contrast", "link-in-text-block"]]]) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async (runOnly) => {
      const { violations } = await window.axe.run({ runOnly, iframes: false, preload: false, resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 130)} ${nodes[0].failureSummary.slice(25, 200)}`);
    }, runOnly);
    expect.soft(found, `${where} ${colorScheme}`).toEqual([]);
  }
}

for (const name of readdirSync("dist").filter((file) => file.endsWith(".html"))) {
  test(`axe passes ${name}`, async ({ page, site }) => {
    await readThrough(page, site + name);
    await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.removeAttribute("name"), (fold.open = true))));
    await expect(page.locator(".waiting")).toHaveCount(0);
    await audit(page);
  });
}

for (const [at, { id }] of FIGURES.entries()) {
  test(`axe passes ${id}`, async ({ page, embed }) => {
    // Every other figure is on a phone.
    await page.setViewportSize({ width: at % 2 ? 360 : 1060, height: 900 });
    await embed(id, "#step=3");
    await press(page, "More");
    await audit(page);
  });
}

test("axe passes a figure's drawers, dialogs and presenter", async ({ page, embed }) => {
  await embed("perceptron", "#step=3&rate=fast");
  await press(page, "Edit points");
  await press(page, "More");
  for (const tab of ["Type positions", "Data", "Keys"]) {
    await press(page.locator(".drawer"), tab);
    await audit(page, tab);
  }
  await press(page, "Your data");
  await page.locator("dialog [type=file]").setInputFiles("dist/data/penguins.csv");
  await page.locator(".preview table").waitFor();
  for (const way of ["A file", "Paste cells", "Type a table"]) {
    await press(page, way);
    await audit(page, way);
  }
  await press(page, "Cancel");
  await press(page, "Share");
  await audit(page, "Share");
  await press(page, "Embed or download");
  await page.locator("dialog[open] textarea").waitFor();
  for (const tab of await page.locator("dialog[open] > .tabs button").all()) {
    await tab.click();
    await audit(page, await tab.textContent());
  }
  await press(page, "Close");
  await press(page, "Present");
  await page.locator(".presenter").waitFor();
  await page.keyboard.press("g");
  await page.keyboard.press("PageDown");
  await audit(page, "presenter");
  await page.keyboard.press("q");
  await page.locator(".qr").waitFor();
  await audit(page, "QR code");
});

test("axe passes the lab's results, a deck, a comparison and homework", async ({ page, site }) => {
  await page.goto(`${site}lab.html#model=logistic&data=titanic`);
  await live(page, ".next:visible").waitFor();
  await call(page, "finish");
  await page.locator(".runs [role=row]").first().waitFor();
  await audit(page, "lab");
  for (const address of ["decks.html#lesson=lda", "compare.html#figure=ball&vary=rate&to=0.6&step=6"]) {
    await page.goto(site + address);
    await live(page, "canvas").last().waitFor();
    await painted(page);
    await audit(page, address);
  }
  await page.goto(`${site}homework.html#lesson=first-model`);
  await press(page, "Link for students");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await audit(page, "setting homework");
  await page.goto(link);
  await page.reload();
  await page.getByLabel("Your name").fill("Student 1");
  await audit(page, "a student's name");
  await press(page, "Begin");
  await page.locator(".live-figure:visible").first().waitFor();
  await audit(page, "a worksheet");
});
