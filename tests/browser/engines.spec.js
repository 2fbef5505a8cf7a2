// The main flows in another engine: Firefox, or WebKit with ENGINE=webkit.
import { readFileSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { call } from "../../tools/embed.js";
import { serve } from "../../tools/server.js";
import * as engines from "./engines.js";

const ENGINE = process.env.ENGINE ?? "firefox";
const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`, "utf8"));

const test = base.extend({
  engine: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const [browser, { url, close }] = [await engines[ENGINE](), await serve("dist")];
      await use({ browser, url });
      await browser.close();
      close();
    },
    { scope: "worker" },
  ],
  site: ({ engine }, use) => use(engine.url),
  tab: async ({ engine }, use) => {
    const tab = await engine.browser.open();
    await use(tab);
    await tab.close();
  },
});

async function visit(tab, address, ready = ".live") {
  await tab.goto("about:blank");
  await tab.goto(address);
  await tab.waitFor(ready);
}

const press = (tab, text, within = "") => tab.click(`${within}//*[self::button or self::summary or self::a][normalize-space()="${text}"][not(ancestor::*[contains(@class,"poster")])]`);
const textOf = (tab, selector) => expect.poll(() => tab.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector));

// In halves, so that both workers have something to do at the end of the run.
for (const half of [1, 2]) {
  test(`in ${ENGINE}, every saved link gives the same bits (${half} of 2)`, async ({ tab, site }) => {
    test.slow();
    for (const { figure, link, model } of fixture("links.json").filter((_, at) => at % 2 === half - 1)) {
      await visit(tab, `${site}embed/${figure}.html#${link}`);
      expect((await call(tab, "state")).model, link).toEqual(model);
    }
  });
}

test(`in ${ENGINE}, a lesson's challenge is solved by dragging, a question is answered, and both are remembered`, async ({ tab, site }) => {
  await visit(tab, `${site}first-model.html`, "#figure-fit-by-hand .handle");
  await tab.dragDown("#figure-fit-by-hand .handle", 118);
  await tab.waitFor("#beat-the-loss[data-done]");
  await press(tab, "Climb out of the valley");
  await visit(tab, site);
  await textOf(tab, ".progress").toContain("2 of 7 done");
});

test(`in ${ENGINE}, a formula is centred in its line, and a dialog is no taller than its contents`, async ({ tab, site }) => {
  await visit(tab, `${site}first-model.html`, ".formula math");
  const { spill, gaps } = await tab.evaluate(() => {
    const line = document.querySelector(".formula");
    const [outer, ...terms] = [line, ...line.querySelectorAll("math > *")].map((element) => element.getBoundingClientRect());
    return { spill: line.scrollWidth - line.clientWidth, gaps: [terms[0].left - outer.left, outer.right - terms.at(-1).right] };
  });
  expect(spill).toBe(0);
  expect(Math.abs(gaps[0] - gaps[1])).toBeLessThan(3);

  await visit(tab, `${site}lab.html`);
  await press(tab, "Your data");
  await tab.waitFor("dialog[open]");
  expect(await tab.evaluate(() => document.querySelector("dialog[open]").offsetHeight / innerHeight)).toBeLessThan(0.7);
});

test(`in ${ENGINE}, the lab reads a workbook, fits it by keyboard, and has it after a reload`, async ({ tab, site }) => {
  const table = test.info().outputPath("large.csv");
  writeFileSync(table, `a,b\r\n${Array.from({ length: 5000 }, (_, row) => `${row % 97}.5,${3 * (row % 97) + 2.5}`).join("\r\n")}`);
  await visit(tab, `${site}lab.html`);
  const { rows } = await tab.evaluate(async (bytes) => window.descent.ask.call(document.querySelector(".host"), "load", "v=1", { bytes: new Uint8Array(bytes) }), [...readFileSync("tests/fixtures/class.xlsx")]);
  expect(rows).toBeGreaterThan(2);
  await press(tab, "Your data");
  await tab.upload("dialog [type=file]", table);
  await textOf(tab, ".preview caption").toContain("5,000");
  await press(tab, "Use this data");
  await press(tab, "Linear regression");
  await tab.press("End");
  await expect.poll(() => tab.evaluate(() => location.hash)).toContain("step=4");
  const { model } = await call(tab, "state");
  expect([model.coefficients[0], model.intercept]).toEqual([expect.closeTo(3, 9), expect.closeTo(1, 9)]);
  await visit(tab, `${site}lab.html`);
  await expect.poll(async () => (await call(tab, "state")).model).toEqual(model);
});

test(`in ${ENGINE}, a deck is presented by clicker, and homework is marked`, async ({ tab, site }) => {
  const { addresses } = fixture("stored.json");
  await visit(tab, site + addresses.deck);
  await press(tab, "Present");
  await tab.waitFor(".presenter");
  const shown = () => tab.evaluate(() => document.querySelector(".host:not([hidden])")?.call?.("state"));
  for (const [figure, step] of [["peas", 1], ["peas", 2], ["k-means", 2]]) {
    await tab.press("PageDown");
    await expect.poll(shown).toMatchObject({ figure, step });
  }

  await visit(tab, site + addresses.homework, "main input");
  await tab.type("main input", "Student 1");
  await press(tab, "Begin");
  await tab.click("//input[@value='explode']");
  await press(tab, "Check", "//*[.//input[@type='radio']][contains(@class,'task')]");
  await textOf(tab, ".score").toContain("1 of 3");
});

test(`in ${ENGINE}, a sandboxed embed is scripted and reads a table, and a saved page runs from a disk`, async ({ tab, site }) => {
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
  writeFileSync(file, await tab.evaluate(async (site) => (await import(`${site}classroom/single-file.js`)).singleFile("embed/k-means.html", "step=4"), site));
  await tab.goto(`file://${file}`);
  await textOf(tab, ".live-figure .sentence p").toBe(state.explanation);
});
