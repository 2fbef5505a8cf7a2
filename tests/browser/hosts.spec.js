// Figures in other people's pages, on another origin, and what Share makes for them.
import { readFileSync } from "node:fs";
import { FIGURES, call, download, expect, live, press, test } from "./site.js";

test.use({ reducedMotion: "reduce" });

async function share(within, tab) {
  await press(within, "Share");
  await press(within, "Embed or download");
  await press(within, tab);
}

async function host(page, elsewhere, markup) {
  await page.goto(elsewhere);
  await page.evaluate((html) => {
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    document.body.innerHTML = html;
  }, markup);
  return page.frameLocator("iframe").first();
}

test("the embed code shows the chosen controls at this step, in a frame that needs no scrolling", async ({ page, embed, elsewhere }) => {
  await embed("k-means", "#k=3&step=2");
  await share(page, "Embed");
  await page.locator("dialog").getByRole("combobox", { name: "Controls" }).selectOption("only these");
  await page.locator("dialog .controls + .controls").getByRole("checkbox").first().check();
  await expect(page.frameLocator("dialog iframe").locator(".live-figure .controls .setting")).toHaveCount(1);
  await page.waitForTimeout(300);
  const frame = await host(page, elsewhere, `<div style="width:760px">${await page.getByLabel("Embed code").inputValue()}</div>`);
  await expect(frame.locator(".live-figure .controls .setting")).toHaveCount(1);
  await expect.poll(() => page.evaluate(() => window.heard.find(({ event }) => event === "ready")?.state)).toMatchObject({ step: 2, params: { k: 3 } });
  expect(await frame.locator("html").evaluate((own) => own.scrollHeight - own.clientHeight)).toBe(0);
  await expect.poll(() => page.evaluate(() => window.heard.findLast(({ subject }) => subject === "lti.frameResize")?.height)).toBeGreaterThan(500);
});

test("a step saves as a PNG, an SVG and a table, even from a table too large for a link", async ({ page, embed }) => {
  await embed("peas");
  await call(page, "load", { text: `<b>a,b\n${Array.from({ length: 3000 }, (_, row) => `${row}.5,${2 * row + (row % 7)}`).join("\n")}` });
  const { model } = await call(page, "seek", { step: 6 });
  await share(page, "Download");
  const png = readFileSync(await download(page, "PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 1920, 1080]);
  const svg = readFileSync(await download(page, "SVG"), "utf8");
  expect(await page.evaluate((text) => [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("svg text")].map((own) => own.textContent), svg)).toContain("<b>a");
  const rows = readFileSync(await download(page, "Table of steps (CSV)"), "utf8").trim().split("\r\n");
  expect([rows.length, Number(rows[7].split(",")[4])]).toEqual([8, model.slope]);
  await press(page, "One HTML file");
  await expect(page.locator("dialog .message")).toContainText("too large for a link");
});

for (const sandbox of ['sandbox="allow-scripts"', 'sandbox="allow-scripts allow-same-origin"', ""]) {
  test(`in a frame with ${sandbox || "no sandbox"} and no permissions, everything works or gives text to copy`, async ({ page, site, elsewhere }) => {
    const frame = await host(page, elsewhere, `<iframe ${sandbox} width="1000" height="850" src="${site}embed/peas.html#step=2"></iframe>`);
    await share(frame, "Embed");
    await press(frame.locator("dialog"), "Copy");
    await expect(frame.locator("dialog")).toContainText("copy it yourself");
    await press(frame, "Download");
    await press(frame, "Table of steps (CSV)");
    await expect(frame.getByLabel("Table of steps (CSV), as text")).toHaveValue(/step,iteration[^]*\n2,/);
    await press(frame, "Close");
    if (sandbox) {
      await press(frame, "Compare");
      await expect(frame.getByRole("textbox", { name: "Link", exact: true })).toHaveValue(`${site}compare.html#figure=peas&v=1&step=2`);
      await press(frame, "Close");
    }
    await press(frame, "Present");
    await frame.locator(".presenter").waitFor();
    await page.keyboard.press("PageDown");
    await expect.poll(() => page.evaluate(() => window.heard.findLast(({ event }) => event === "step")?.step)).toBe(3);
  });
}

test("under a script policy that forbids wasm, the poster stays and says so", async ({ page, site, elsewhere, faults }) => {
  await page.route("**/embed/peas.html", async (route) => route.fulfill({ response: await route.fetch(), headers: { "Content-Type": "text/html", "Content-Security-Policy": "script-src 'self' 'unsafe-inline'" } }));
  const frame = await host(page, elsewhere, `<iframe width="900" height="700" src="${site}embed/peas.html"></iframe>`);
  await expect(frame.getByRole("alert")).toContainText("could not run");
  await expect(frame.locator(".poster img")).toBeVisible();
  expect(faults.splice(0).filter((fault) => !fault.includes("WebAssembly"))).toEqual([]);
});

test("ten embeds on one page leave it its focus, keys and scrolling, and rest out of sight", async ({ page, site, elsewhere }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const frames = FIGURES.slice(0, 10).map(({ embed }) => `<iframe style="display:block" width="700" height="1000" src="${site}${embed}#autoplay=true"></iframe>`);
  await host(page, elsewhere, frames.join(""));
  await expect.poll(() => page.evaluate(() => window.heard.filter(({ event }) => event === "ready").length), { timeout: 60_000 }).toBe(10);
  expect(await page.evaluate(() => [scrollY, document.activeElement.localName])).toEqual([0, "body"]);
  const last = page.frames().find((frame) => frame.url().includes(FIGURES[9].embed));
  await last.evaluate(() => performance.clearMeasures());
  await page.mouse.move(300, 250);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(300);
  await page.keyboard.press("PageDown");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(900);
  expect(await last.evaluate(() => performance.getEntriesByType("measure").length)).toBe(0);
});

test("in a real reveal.js deck, a figure plays on its slide, and pauses when that is left", async ({ page, embed, elsewhere }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await embed("network");
  await share(page, "Embed");
  await page.locator("dialog").getByRole("combobox", { name: "For" }).selectOption("reveal.js");
  await page.getByLabel("Play at once").check();
  const slide = (await page.getByLabel("Embed code").inputValue()).replace("<iframe", "<iframe data-preload");
  const frame = await host(page, elsewhere, `<div class="reveal"><div class="slides">${slide}<section>After</section></div></div>`);
  await page.addStyleTag({ path: "node_modules/reveal.js/dist/reveal.css" });
  await page.addScriptTag({ path: "node_modules/reveal.js/dist/reveal.js" });
  await page.evaluate(() => window.Reveal.initialize({ transition: "none" }).then(() => {}));
  await expect(frame.locator(".live-figure .pause")).toBeVisible();
  expect(await frame.locator("html").evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("section.present")).toHaveText("After");
  const step = () => page.evaluate(() => new Promise((resolve) => (addEventListener("message", ({ data }) => data.id === 1 && resolve(data.result.step)), frames[0].postMessage({ descent: 1, id: 1, call: "state" }, "*"))));
  const left = await step();
  await page.waitForTimeout(1200);
  expect(await step()).toBe(left);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(step).toBeGreaterThan(left);
});

test("a figure saved as one file runs from a disk with no network, and in a sandbox", async ({ page, context, embed, elsewhere, site }) => {
  const state = await embed("k-means", "#k=3&step=2");
  await share(page, "Download");
  const path = await download(page, "One HTML file");
  await context.route(`${site}**`, (route) => route.abort());

  await page.route("**/saved.html", (route) => route.fulfill({ path }));
  const frame = await host(page, elsewhere, '<iframe sandbox="allow-scripts" width="1000" height="800" src="saved.html"></iframe>');
  await expect.poll(() => page.evaluate(() => window.heard.find(({ event }) => event === "ready")?.state)).toEqual(state);
  await frame.locator(".live-figure .presets button").nth(1).click();
  await expect(frame.locator(".live-figure .presets button").nth(1)).toHaveAttribute("aria-pressed", "true");

  await context.setOffline(true);
  await page.goto(`file://${path}?forcedownload=0`);
  await page.locator(".live").waitFor();
  expect(await call(page, "state")).toEqual(state);
  expect((await call(page, "load", { text: "a;b\n1,5;2\n3;4\n8;9" })).rows).toBe(3);
  await press(page, "Share");
  await expect(live(page, ".share input")).toHaveValue(new RegExp(`^${site}embed/k-means.html#`));
  await press(page, "Present");
  await page.locator(".presenter").waitFor();
  await page.keyboard.press("q");
  await expect(page.locator(".qr svg")).toBeVisible();
});

test("a lesson saved as one file has its fonts, figures and phrases with no network", async ({ page, context, site }) => {
  await page.goto(`${site}linear-regression.html`);
  const path = await download(page, "save it as one file");
  await context.setOffline(true);
  await page.goto(`file://${path}`);
  for (const figure of await page.locator(".host").first().waitFor().then(() => page.locator(".host").all())) {
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator(".live-figure")).toBeVisible();
  }
  await page.locator("a.cue[data-cue^='end:']:visible").first().click();
  await expect(page.locator(".live-figure .spent:visible").first()).toBeVisible();
  expect(await page.evaluate(() => [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family))).toContain("Newsreader");
});
