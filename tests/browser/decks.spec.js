// Decks: made, kept, carried elsewhere and presented.
import { readFileSync } from "node:fs";
import { pack, read, unpack, write } from "../../public/classroom/deck.js";
import { MARKUP, call, download, expect, press, test } from "./site.js";

test.use({ reducedMotion: "reduce" });

const FIXTURE = "tests/fixtures/deck-1.deck.json";
const COURSE = JSON.parse(readFileSync("dist/course.json", "utf8"));
const shown = (page) => page.evaluate(() => document.querySelector(".host:not([hidden])")?.call?.("state"));
const titles = (page) => page.locator(".scenes b");
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function openFile(page, site, file) {
  await page.goto(`${site}decks.html`);
  await page.locator("[type=file]").setInputFiles(file);
}

test("a step goes into a deck, which reopens in a clean profile with the same numbers, from its link and its files", async ({ page, context, browser, site, embed }) => {
  await embed("network", "#seed=5");
  const state = await call(page, "seek", { step: 300 });
  await press(page, "Share");
  const [deck] = await Promise.all([context.waitForEvent("page"), press(page, "Add to a deck")]);
  await press(deck, "New deck");
  for (const name of ["The deck’s title", "Title", "Notes"]) await field(deck, name).fill(MARKUP);
  await expect(titles(deck)).toHaveText([MARKUP]);
  await deck.reload();
  const [file, single] = [await download(deck, "Save the deck"), await download(deck, "One HTML file")];
  await press(deck, "Link");
  const link = await deck.getByRole("textbox", { name: "Link" }).inputValue();

  for (const open of [(clean) => clean.goto(link), (clean) => openFile(clean, site, file), (clean) => clean.context().setOffline(true).then(() => clean.goto(`file://${single}`))]) {
    const clean = await browser.newPage({ serviceWorkers: "block" });
    await open(clean);
    await expect.poll(() => shown(clean)).toEqual(state);
    await press(clean, "Present");
    await clean.locator(".presenter").waitFor();
    await clean.keyboard.press("t");
    for (const selector of [".scene-title", ".scene-notes"]) await expect(clean.locator(selector)).toHaveText(MARKUP);
    await expect(clean.locator("img")).toHaveCount(0);
    await clean.close();
  }
});

test("a saved deck opens whole, and a clicker takes it through its scenes", async ({ page, site }) => {
  await openFile(page, site, FIXTURE);
  await expect(titles(page)).toHaveCount(3);
  expect(JSON.parse(readFileSync(await download(page, "Save the deck"), "utf8"))).toEqual(JSON.parse(readFileSync(FIXTURE, "utf8")));
  await press(page, "Present");
  await page.locator(".presenter").waitFor();
  const walk = [["", "peas", 0], ["PageDown", "peas", 1], ["PageDown", "peas", 2], ["PageDown", "k-means", 2], ["PageUp", "peas", 2], ["Shift+ArrowRight", "k-means", 2], ["PageDown", "k-means", "converged"], ["PageDown", "peas", 4]];
  for (const [key, figure, place] of walk) {
    if (key) await page.keyboard.press(key);
    await expect.poll(() => shown(page), key).toMatchObject({ figure, [Number.isInteger(place) ? "step" : "stop"]: place });
  }
});

test("two tabs keep each other's changes, and a removal can be undone", async ({ page, context, site }) => {
  await openFile(page, site, FIXTURE);
  await expect(page).toHaveURL(/kept=/);
  const other = await context.newPage();
  // As if every message between the tabs came too late.
  await other.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => {}));
  await other.goto(page.url());
  await titles(other).nth(1).click();
  await field(page, "Title").fill("First, renamed");
  await press(page, "Move later");
  await expect(titles(page).nth(1)).toHaveText("First, renamed");
  await field(other, "Title").fill("Second, renamed");
  for (const tab of [page, other]) await expect(titles(tab)).toHaveText(["Second, renamed", "First, renamed", "The closed form"]);
  await press(page, "Remove");
  await press(page.locator(".head"), "Undo");
  await expect(titles(page)).toHaveCount(3);
  await other.reload();
  await expect(titles(other)).toHaveText(["Second, renamed", "First, renamed", "The closed form"]);
});

test("full storage is explained, and the deck can still be changed and saved", async ({ page, site }) => {
  await page.addInitScript(() => (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }));
  await page.goto(`${site}decks.html#lesson=lda`);
  await field(page, "Title").fill("Mine");
  await field(page, "Notes").fill("Also mine");
  await expect(page.locator(".head")).toContainText("storage is full or blocked");
  expect(JSON.parse(readFileSync(await download(page, "Save the deck"), "utf8")).scenes[0]).toMatchObject({ title: "Mine", notes: "Also mine" });
});

test("a damaged file or link names its fault", async ({ page, site }) => {
  const whole = readFileSync(FIXTURE, "utf8");
  for (const [text, fault] of [[whole.slice(0, 200), "cut short"], ["a,b", "not a Descent deck"], [whole.replace('"version": 1', '"version": 2'), "newer"], [whole.replace('"k-means"', '"constructor"'), "scene 2’s figure"]]) {
    await openFile(page, site, { name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await expect(page.getByRole("alert")).toContainText(fault);
  }
  await page.goto(`${site}decks.html#deck=eJyrVkpJLU5O`);
  await expect(page.getByRole("alert")).toContainText("link is damaged");
});

test("no mangling of a deck gives anything but a deck or a sentence", () => {
  const [whole, pieces] = [readFileSync(FIXTURE, "utf8"), ["null", "[]", "{}", "-1", "1e999", "true", '"__proto__"', '""', "0.5"]];
  const values = [...whole.matchAll(/(?<=: )("[^"]*"|\w+)|\{[^{}]*\}|\[[^]*\]/g), ...whole.matchAll(/(?<=: )("[^"]*"|\w+)/g)];
  for (const [value, piece] of values.flatMap((found) => pieces.map((own) => [found, own]))) {
    const text = whole.slice(0, value.index) + piece + whole.slice(value.index + value[0].length);
    let deck;
    try {
      deck = read(text, COURSE.figures);
    } catch (error) {
      expect(`${error.name}: ${error.message}`, text).toMatch(/^Error: .*deck.*\.$/);
      continue;
    }
    expect(write(read(write(deck), COURSE.figures))).toBe(write(deck));
  }
});

test("every lesson's deck opens each of its scenes without a fault", async ({ page, site }) => {
  for (const { id, scenes } of COURSE.lessons) {
    await page.goto(`${site}decks.html#lesson=${id}`);
    await expect(titles(page)).toHaveCount(scenes.length);
    expect((await titles(page).allTextContents()).join(), id).not.toMatch(/<\w|\{\{|\\/);
    for (const [at, { figure }] of scenes.entries()) {
      await titles(page).nth(at).dispatchEvent("click");
      await expect.poll(async () => (await shown(page))?.figure, { intervals: [20] }).toBe(figure);
      await expect(page.locator(".theatre > .message, .host:not([hidden]) .warnings")).toHaveText(["", ""]);
    }
  }
});

test("seeded damage to a deck's text or link gives a deck or a sentence", async () => {
  const whole = readFileSync(FIXTURE, "utf8");
  let seed = 1;
  const below = (count) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  const damaged = (text, at = below(text.length)) => text.slice(0, at) + ["", '"', "}", "]", ",", "\\", "0", "-", "é", text.slice(at, at + 30)][below(10)] + text.slice(at + below(12));
  const packed = await pack(read(whole, COURSE.figures));
  for (let round = 0; round < 2000 * Number(process.env.FUZZ ?? 1); round++) {
    const outcome = await (async () => (round % 10 ? read(damaged(whole), COURSE.figures) : unpack(damaged(packed), COURSE.figures)))().then(write, String);
    if (!/^\{\n {2}"descent": "deck"|^Error: .*deck.*[.?]$/.test(outcome)) expect(outcome).toBe("a deck or a sentence");
  }
});

test("a change to a scene's figure is kept at once, can be put back, and can branch off as a new scene", async ({ page, site }) => {
  await openFile(page, site, FIXTURE);
  const rate = async () => (await shown(page))?.params.rate;
  const setRate = async (value) => {
    await page.getByLabel(/Learning rate.*typed/).fill(value);
    await page.keyboard.press("Enter");
    await expect(page.locator(".head")).toContainText("has your changes");
  };
  await setRate("0.71");
  await page.reload();
  await expect.poll(rate).toBe(0.71);
  await setRate("0.2");
  await press(page, "Put it back");
  await expect.poll(rate).toBe(0.71);
  await setRate("0.9");
  await press(page, "Add this step as a scene");
  await expect(titles(page)).toHaveCount(4);
  for (const [at, value] of [0.71, 0.9].entries()) {
    await titles(page).nth(at).click();
    await expect.poll(rate).toBe(value);
  }
});

test("stepping a scene, or pointing at it, is no change to its deck", async ({ page, site }) => {
  await page.goto(`${site}decks.html#deck=${await pack({ title: "", scenes: [{ figure: "backprop", link: "v=1&step=6" }] })}`);
  await expect.poll(async () => (await shown(page))?.step).toBe(6);
  const [{ params }, box] = [await shown(page), await page.locator("canvas").boundingBox()];
  for (let down = 0.1; down < 0.9 && JSON.stringify((await shown(page)).params) === JSON.stringify(params); down += 0.02) await page.mouse.move(box.x + 0.2 * box.width, box.y + down * box.height);
  expect((await shown(page)).params).not.toEqual(params);
  await page.locator(".next:visible").click();
  await expect(page.locator(".host [aria-live]")).toContainText("Step 7.");
  await expect(page.locator(".head")).toContainText("Change anything");
});
