// The main flows in stock Firefox, which Playwright cannot drive: Puppeteer does, through WebDriver BiDi.
import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { pathOf } from "../../tools/browser.js";
import { call } from "../../tools/embed.js";
import { serve } from "../../tools/server.js";

const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`, "utf8"));

const test = base.extend({
  firefox: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const [browser, { url, close }] = [await launch({ browser: "firefox", executablePath: pathOf("firefox") }), await serve("dist")];
      await use({ browser, url });
      await browser.close();
      close();
    },
    { scope: "worker" },
  ],
  site: ({ firefox }, use) => use(firefox.url),
  tab: async ({ firefox }, use) => {
    const [context, faults] = [await firefox.browser.createBrowserContext(), []];
    const tab = await context.newPage();
    await tab.setViewport({ width: 1280, height: 1400 });
    tab.on("pageerror", (error) => faults.push(String(error)));
    await use(tab);
    await context.close();
    expect(faults).toEqual([]);
  },
});

async function visit(tab, address, ready = ".live") {
  await tab.goto("about:blank");
  await tab.goto(address);
  await tab.waitForSelector(ready);
}

const press = (tab, text, within = "") => tab.locator(`::-p-xpath(${within}//*[self::button or self::summary or self::a][normalize-space()="${text}"][not(ancestor::*[contains(@class,"poster")])])`).click();
const textOf = (tab, selector) => expect.poll(() => tab.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));

test("every saved link gives the same bits in Firefox", async ({ tab, site }) => {
  test.slow();
  for (const { figure, link, model } of fixture("links.json")) {
    await visit(tab, `${site}embed/${figure}.html#${link}`);
    expect((await call(tab, "state")).model, link).toEqual(model);
  }
});

test("in Firefox, a lesson's challenge is solved by dragging, a question is answered, and both are remembered", async ({ tab, site }) => {
  await visit(tab, `${site}first-model.html`, "#figure-fit-by-hand .handle");
  const { x, y, width, height } = await (await tab.$("#figure-fit-by-hand .handle")).boundingBox();
  await tab.mouse.move(x + width / 2, y + height / 2);
  await tab.mouse.down();
  await tab.mouse.move(x + width / 2, y + height / 2 + 118, { steps: 5 });
  await tab.mouse.up();
  await tab.waitForSelector("#beat-the-loss[data-done]");
  await press(tab, "Climb out of the valley");
  await visit(tab, site);
  await textOf(tab, ".progress").toContain("2 of 7 done");
});

test("in Firefox, the lab reads a workbook, fits it by keyboard, and has it after a reload", async ({ tab, site }) => {
  const table = test.info().outputPath("large.csv");
  writeFileSync(table, `a,b\r\n${Array.from({ length: 5000 }, (_, row) => `${row % 97}.5,${3 * (row % 97) + 2.5}`).join("\r\n")}`);
  await visit(tab, `${site}lab.html`);
  const { rows } = await tab.evaluate(async (bytes) => window.descent.ask.call(document.querySelector(".host"), "load", "v=1", { bytes: new Uint8Array(bytes) }), [...readFileSync("tests/fixtures/class.xlsx")]);
  expect(rows).toBeGreaterThan(2);
  await press(tab, "Your data");
  await (await tab.waitForSelector("dialog [type=file]")).uploadFile(table);
  await textOf(tab, ".preview caption").toContain("5,000");
  await press(tab, "Use this data");
  await press(tab, "Linear regression");
  await tab.keyboard.press("End");
  await expect.poll(() => tab.evaluate(() => location.hash)).toContain("step=4");
  const { model } = await call(tab, "state");
  expect([model.coefficients[0], model.intercept]).toEqual([expect.closeTo(3, 9), expect.closeTo(1, 9)]);
  await visit(tab, `${site}lab.html`);
  await expect.poll(async () => (await call(tab, "state")).model).toEqual(model);
});

test("in Firefox, a deck is presented by clicker, and homework is marked", async ({ tab, site }) => {
  const { addresses } = fixture("stored.json");
  await visit(tab, site + addresses.deck);
  await press(tab, "Present");
  await tab.waitForSelector(".presenter");
  const shown = () => tab.evaluate(() => document.querySelector(".host:not([hidden])")?.call?.("state"));
  for (const [figure, step] of [["peas", 1], ["peas", 2], ["k-means", 2]]) {
    await tab.keyboard.press("PageDown");
    await expect.poll(shown).toMatchObject({ figure, step });
  }

  await visit(tab, site + addresses.homework, "main input");
  await tab.type("main input", "Student 1");
  await press(tab, "Begin");
  await tab.locator("[type=radio][value=explode]").click();
  await press(tab, "Check", "//*[.//input[@type='radio']][contains(@class,'task')]");
  await textOf(tab, ".score").toContain("1 of 3");
});

test("in Firefox, a sandboxed embed is scripted and reads a table, and a saved page runs from a disk", async ({ tab, site }) => {
  const { url, close } = await serve(".");
  await tab.goto(`${url}tests/browser/host.html`);
  const slope = await tab.evaluate(
    (src) =>
      new Promise((resolve) => {
        const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", src }));
        addEventListener("message", ({ data }) => {
          if (data.event === "ready") [["load", { text: "x,y\n1,3\n2,5\n3,7" }], ["finish"]].forEach(([call, args]) => frame.contentWindow.postMessage({ descent: 1, id: call, call, args }, "*"));
          if (data.error || data.id === "finish") resolve(data.error ?? data.result.model.slope);
        });
      }),
    `${site}embed/peas.html`,
  );
  close();
  expect(slope).toBeCloseTo(2, 3);

  await visit(tab, `${site}embed/k-means.html#step=4`);
  const [file, state] = [test.info().outputPath("saved.html"), await call(tab, "state")];
  writeFileSync(file, await tab.evaluate(`import("${site}classroom/single-file.js").then(({ singleFile }) => singleFile("embed/k-means.html", "step=4"))`));
  await tab.goto(`file://${file}`);
  await textOf(tab, ".live-figure .sentence p").toBe(state.explanation);
});
