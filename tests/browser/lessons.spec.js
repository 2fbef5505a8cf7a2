// The lessons in the release, used as a student would.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { BUDGETS, MISSES, readThrough, weigh } from "../../tools/weigh.js";
import { FIGURES, call, centre, drag, expect, painted, test } from "./site.js";

const LESSONS = [...new Set(FIGURES.flatMap(({ lesson }) => lesson ?? []))];
const heights = (page) => page.locator(".host").evaluateAll((hosts) => hosts.map((host) => Math.round(host.getBoundingClientRect().height)));
const sentence = (page, figure) => page.locator(`#${figure} .live-figure .sentence p`);

test.use({ reducedMotion: "reduce" });

for (const lesson of LESSONS) {
  test.describe(lesson, () => {
    test("shows its figures, and keeps to its download budget", async ({ browser, page, site }) => {
      await page.goto(site + lesson);
      for (const { id } of FIGURES.filter((figure) => figure.lesson === lesson)) await expect(page.locator(`#figure-${id}`)).toHaveCount(1);
      expect((await weigh(browser, site + lesson)).live).toBeLessThan(BUDGETS.lesson + (MISSES[lesson] ?? 0));
    });

    for (const width of [320, 700, 1280]) {
      test(`nothing moves as its figures come to life at ${width} px`, async ({ page, site }) => {
        await page.setViewportSize({ width, height: 800 });
        let release;
        const held = new Promise((resolve) => (release = resolve));
        await page.route("**/modules/*.bin", (route) => held.then(() => route.continue()));
        await page.goto(site + lesson, { waitUntil: "domcontentloaded" });
        await page.evaluate(() => document.fonts.ready);
        const before = await heights(page);
        release();
        await readThrough(page, site + lesson);
        expect(await heights(page)).toEqual(before);
        await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      });
    }

    test("every phrase drives its figure to its own run", async ({ page, site }) => {
      test.slow();
      await readThrough(page, site + lesson);
      await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.removeAttribute("name"), (fold.open = true))));
      for (const phrase of await page.locator("a.cue").all()) {
        const [host, cue] = [page.locator(await phrase.getAttribute("href")), await phrase.getAttribute("data-cue")];
        await phrase.click();
        await expect(host).toBeInViewport();
        if (!(await host.locator(".share").count())) await host.getByRole("button", { name: "Share", exact: true }).click();
        const keys = (link) => link.replace(/^[^#]*#|^\w+:/, "").replace(cue.startsWith("show") ? "" : /&step=\d+/, "");
        await expect.poll(async () => keys(await host.locator(".share input").inputValue()), { message: cue }).toBe(keys(cue));
      }
      await expect(page.locator(".challenge[data-done]"), "seeing an answer is not solving it").toHaveCount(0);
    });

    test("its Python prints the numbers that it says", async ({ page, site }) => {
      await page.goto(site + lesson);
      for (const code of await page.locator("pre").allTextContents()) {
        const numbers = (text) => text.replaceAll("−", "-").match(/-?\d+\.?\d*(e-?\d+)?/g) ?? [];
        const said = code.split("\n").filter((line) => line.startsWith("print")).flatMap((line) => numbers(line.split("#")[1]));
        const printed = numbers(execFileSync(resolve(".tools/python/bin/python"), ["-W", "error", "-c", code], { cwd: "dist/data", encoding: "utf8" }));
        expect(said.length).toBeGreaterThan(0);
        expect(printed.map((value, index) => Number(value).toFixed(said[index]?.split(".")[1]?.length ?? 0))).toEqual(said);
      }
    });
  });
}

test("figures that want the same data at the same time ask for it once", async ({ page, site }) => {
  const asked = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/data/*", (route) => (asked.push(route.request().url()), held.then(() => route.continue())));
  await page.goto(`${site}decision-trees.html`);
  for (const host of await page.locator(".host").all()) await host.scrollIntoViewIfNeeded().then(() => painted(page));
  await page.locator(".live-figure").first().waitFor();
  for (const host of await page.locator(".host").all()) await host.scrollIntoViewIfNeeded().then(() => painted(page));
  release();
  await expect(page.locator(".live-figure")).toHaveCount(await page.locator(".host").count());
  expect(asked.length).toBeGreaterThan(0);
  expect(asked).toEqual([...new Set(asked)]);
});

test("a question replies to each answer, and runs the figure", async ({ page, site }) => {
  await page.goto(`${site}first-model.html#larger-rate`);
  const card = page.locator("#larger-rate");
  await expect(card.locator(".reply:visible")).toHaveCount(0);
  await card.getByText("Get to the bottom sooner").click();
  await expect(card.locator(".reply:visible")).toContainText("Not this time.");
  await page.locator("#figure-descent-1d-2").scrollIntoViewIfNeeded();
  await expect(sentence(page, "figure-descent-1d-2")).toContainText("The learning rate 1.1 is too large");
  await card.getByText("Climb out of the valley").press("Enter");
  await expect(card.locator(".reply:visible")).toContainText("Yes.");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ "descent/progress/1/first-model/larger-rate": "faster" });
});

async function takeOneStep(page, rate) {
  const figure = page.locator("#figure-descent-1d-2");
  await page.locator("#one-step").getByText("Set it up").click();
  await expect(figure.getByRole("textbox", { name: "Learning rate η, typed" })).toHaveValue("0.1");
  await figure.getByRole("textbox", { name: "Learning rate η, typed" }).fill(rate);
  await page.keyboard.press("Enter");
  await figure.locator(".next:visible").click();
  await figure.locator(".next:visible").click();
  await expect(sentence(page, "figure-descent-1d-2")).toContainText("x moves left");
}

test("a challenge fails a wrong attempt, passes a right one, and is remembered", async ({ page, context, site }) => {
  const home = await context.newPage();
  await home.goto(site);
  await page.goto(`${site}first-model.html#one-step`);
  await takeOneStep(page, "0.3");
  await expect(page.locator("#one-step")).not.toHaveAttribute("data-done");
  await takeOneStep(page, "0.375");
  await expect(page.getByRole("button", { name: "Challenge solved" })).toBeVisible();
  await page.reload();
  await expect(page.locator("#one-step")).toHaveAttribute("data-done");
  await expect(home.locator(".progress").first()).toContainText("1 of 7 done");
  home.once("dialog", (dialog) => dialog.accept());
  await home.getByRole("button", { name: "Forget it" }).click();
  await expect(page.locator("#one-step")).not.toHaveAttribute("data-done");
});

test("a challenge is solved by dragging, without being set up", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 1500 });
  await page.goto(`${site}first-model.html`);
  const handles = page.locator("#figure-fit-by-hand .handle");
  await drag(page, await centre(handles.first()), [0, 20]);
  await expect(page.locator("#beat-the-loss")).not.toHaveAttribute("data-done");
  await drag(page, await centre(handles.first()), [0, 98]);
  await expect(page.locator("#beat-the-loss")).toHaveAttribute("data-done");
});

for (const [what, spoil] of [
  ["blocked", () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } })],
  ["full", () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); })],
]) {
  test(`with storage ${what}, a lesson still marks what has been done, and says that it will not last`, async ({ page, site }) => {
    await page.addInitScript(spoil);
    await page.goto(`${site}first-model.html#one-step`);
    await takeOneStep(page, "0.375");
    await expect(page.locator(".progress")).toContainText("1 of 7 done");
    await expect(page.locator("#one-step").getByRole("alert")).toContainText("storage is full or blocked");
  });
}

test("an embed reports when its goal is met", async ({ page, embed }) => {
  await embed("descent-1d", `#goal=${encodeURIComponent("stop=converged,iteration<10")}`);
  await page.evaluate(() => addEventListener("message", ({ data }) => data.event === "solved" && (window.solved = data.state)));
  await call(page, "finish");
  await call(page, "set", { rate: 0.4 });
  await call(page, "finish");
  await expect.poll(() => page.evaluate(() => window.solved?.params.rate)).toBe(0.4);
  await embed("descent-1d", "#goal=depth=1");
  await expect(page.locator(".message")).toContainText("“depth”");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a term's definition fits the screen, and a phrase offers the way back", async ({ page, site }) => {
    await page.goto(`${site}first-model.html`);
    await page.locator(".term > span", { hasText: /^intercept$/ }).tap();
    await expect(page.locator(".tip:visible")).toBeInViewport({ ratio: 0.6 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.keyboard.press("Escape");
    await expect(page.locator(".tip:visible")).toHaveCount(0);
    await page.getByText("let the figure do it").tap();
    await expect(page.locator("#figure-fit-by-hand canvas")).toBeInViewport();
    await page.getByRole("button", { name: "Back to the text" }).tap();
    await expect(page.getByText("let the figure do it")).toBeInViewport();
  });
});

test("figures wake as they come into view, and rest when they leave it", async ({ page, site }) => {
  await page.goto(`${site}linear-regression.html`);
  await page.locator("#figure-peas .play").click();
  await expect(page.locator("#figure-shrinkage.live")).toHaveCount(0);
  await page.locator("#figure-shrinkage").scrollIntoViewIfNeeded();
  await page.locator("#figure-shrinkage .next:visible").click();
  const counter = await page.locator("#figure-peas .counter").textContent();
  await page.waitForTimeout(2500);
  await expect(page.locator("#figure-peas .counter")).toHaveText(counter);
});

test("on paper the figures are their posters, and the maths is unfolded", async ({ page, site }) => {
  await readThrough(page, `${site}first-model.html`);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".live-figure:visible, .teacher:visible")).toHaveCount(0);
  await expect(page.locator(".poster img:visible")).toHaveCount(await page.locator(".host").count());
  expect((await page.locator(".maths").boundingBox()).height).toBeGreaterThan(120);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the lessons can be read in turn from the home page, with posters, replies and previews", async ({ page, site, request }) => {
    await page.goto(`${site}figures.html`);
    for (const { embed } of FIGURES) await expect(page.locator(`a[href="${embed}"]`)).toHaveCount(1);
    await page.goto(site);
    await page.locator(".lessons a").first().click();
    for (const lesson of LESSONS) {
      await expect(page).toHaveURL(site + lesson);
      expect(await page.locator(".poster img").evaluateAll((images) => images.every((image) => image.naturalWidth > 0))).toBe(true);
      await page.locator(".right summary").first().click();
      await expect(page.locator(".reply:visible")).toContainText("Yes.");
      expect((await request.get(site + (await page.locator('[property="og:image"]').getAttribute("content")))).ok()).toBe(true);
      await page.locator(".neighbours a").last().click();
    }
  });
});
