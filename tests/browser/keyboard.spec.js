// The whole course with no pointer. Every control is reached by Tab, and worked by keys.
import { readFileSync } from "node:fs";
import { FIGURES, call, expect, live, test } from "./site.js";

test.use({ reducedMotion: "reduce" });

const CHALLENGES = JSON.parse(readFileSync("dist/course.json", "utf8")).lessons.flatMap(({ tasks }) => tasks).filter(({ kind }) => kind === "challenge");
const unit = (number, values) => ["w₁", "w₂", "threshold"].map((name, at) => [`${name} of unit ${number}`, values[at]]);
/** What to type, where a worked answer drags a handle. A `null` takes one step. */
const POSITIONS = {
  "beat-the-loss": [["Left end", 8], ["Right end", 16]],
  "fit-the-beetles": [["Centre", 1.772], ["Steepness", 1.812]],
  "nine-in-ten": [["The cut-off", 0.13]],
  "make-nand": [["w₁", -1], ["w₂", -1], ["threshold", -1.5]],
  "make-xor": [...unit(3, [1, 1, 1.5]), ["Unit to adjust, typed", 1], ...unit(1, [1, 1, 0.5]), ["Unit to adjust, typed", 2], ...unit(2, [-1, -1, -1.5])],
  "turn-the-axis": [["Angle", 111]],
  "change-its-mind": [["virginica", 0.83]],
  "widest-street": [["One end of your line petal", 2.04], ["One end of your line sepal", 2.2], ["other end of your line petal", 3.13], ["other end of your line sepal", 4.2]],
  "worst-order": [["The question to ask", 2]],
  "small-tree": [["The number of leaves", 8]],
  "place-the-levels": [["Level 3", -0.06], ["Level 4", 0.06], null],
};

/** Presses Tab, or Shift and Tab, until the focus is there. */
async function tabTo(page, locator) {
  const target = await locator.first().elementHandle();
  for (let presses = 0; presses < 250; presses++) {
    const way = await target.evaluate((own) => own !== document.activeElement && (own.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab"));
    if (!way) return;
    await page.keyboard.press(way);
  }
  throw new Error(`Tab does not reach ${locator}.`);
}

const use = async (page, locator, key = "Enter") => (await tabTo(page, locator), page.keyboard.press(key));
const push = (page, name, within = page) => use(page, within.getByRole("button", { name, exact: true }));

async function type(page, box, value) {
  await use(page, box, "ControlOrMeta+a");
  await page.keyboard.type(`${value}\n`);
}

for (const { id, figure, link, cue } of CHALLENGES) {
  const [lesson, name] = id.split("/");
  test(`${id} can be solved by keyboard`, async ({ page, site }) => {
    await page.goto(`${site}${lesson}.html#${name}`);
    const card = page.locator(`#${name}`);
    const host = page.locator(`#${await card.getAttribute("data-for")} .live-figure`);
    await use(page, card.getByText("Set it up"));
    await expect(host.locator("..")).not.toHaveAttribute("data-cue");
    await expect(host).toBeVisible();
    const [given, wanted] = [link, cue.replace(/^\w+:/, "")].map((keys) => new URLSearchParams(keys));
    if (POSITIONS[name]) {
      await push(page, "More", host);
      await push(page, "Type positions", host);
      for (const entry of POSITIONS[name]) await (entry ? type(page, host.getByRole("textbox", { name: entry[0] }), entry[1]) : use(page, host.locator(".next:visible")));
    }
    for (const { key, label, kind, default: usual } of POSITIONS[name] ? [] : FIGURES.find((own) => own.id === figure).params) {
      const value = wanted.get(key) ?? String(usual);
      if (value === (given.get(key) ?? String(usual))) continue;
      const control = host.getByRole(kind === "flag" ? "checkbox" : "textbox", { name: label });
      if ((await control.count()) === 0) await push(page, "More", host);
      await (kind === "flag" ? use(page, control, "Space") : type(page, control, value));
    }
    if (cue.startsWith("end") || name === "one-step") await use(page, host.locator(name === "one-step" ? ".iteration" : ".end"));
    await expect(card).toHaveAttribute("data-done");
  });
}

test("a lesson's answer is announced, and Escape comes back from the figure that a phrase drives", async ({ page, site }) => {
  await page.goto(`${site}first-model.html#larger-rate`);
  await use(page, page.getByText("Get to the bottom sooner"));
  await expect(page.locator(".verdicts")).toContainText("Not this time.");
  const phrase = page.locator("#one-step").getByText("Set it up");
  await use(page, phrase);
  await expect(page.locator("#figure-descent-1d-2:focus-within .live-figure")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#figure-descent-1d-2 [aria-live]")).toHaveText(/^Step 1\. .* is 8\.$/);
  await page.keyboard.press("Escape");
  await expect(phrase).toBeFocused();
});

test("the lab takes a typed table, fits it, predicts and saves, by keyboard", async ({ page, site }) => {
  await page.goto(`${site}lab.html`);
  await push(page, "Your data…");
  await push(page, "Type a table");
  for (const [column, cells] of [["x", 1, 2, 3], ["y", 3, 5, 7]].entries()) await type(page, page.getByLabel(`Name of column ${column + 1}`), cells.join("\n"));
  await expect(page.locator(".preview td").last()).toHaveText("7");
  await push(page, "Use this data");
  await push(page, "Linear regression");
  await push(page, "Run to the end (End)");
  await type(page, page.getByLabel("x, to predict from"), 10);
  await expect(page.locator(".answer")).toContainText("Predicted y: 21.");
  const [saved] = await Promise.all([page.waitForEvent("download"), push(page, "Predictions (CSV)")]);
  expect(saved.suggestedFilename()).toMatch(/\.csv$/);
});

test("the presenter is entered, worked and left by keyboard, and keeps a guess's answer from the voice", async ({ page, embed }) => {
  await embed("descent-1d");
  await push(page, "Present");
  await push(page, "Guess first");
  await page.keyboard.press("PageDown");
  const voice = page.locator(".presenter > [role=status]");
  await expect(voice).toContainText("Guess");
  await expect(live(page, "[aria-live]")).toHaveCSS("display", "none");
  await expect(live(page, "[aria-live]")).toContainText("Step 1.");
  await page.keyboard.press("PageDown");
  await expect(voice).toContainText("Step 1.");
  await push(page, "Exit");
  await expect(page.getByRole("button", { name: "Present", exact: true })).toBeFocused();
});

test("one press moves a handle with few stops, and the focus outlives its control", async ({ page, embed, site }) => {
  await embed("questions", "#data=primates");
  await use(page, live(page, ".handle"), "ArrowDown");
  await expect(live(page, ".handle")).toHaveAccessibleName(/at 2\./);
  await page.keyboard.press("End");
  expect((await call(page, "state")).stop).toBe("finished");
  await expect(page.locator(".live-figure")).toBeFocused();
  await page.goto(`${site}decks.html`);
  await push(page, "New deck");
  await expect(page.locator("main")).toBeFocused();
});
