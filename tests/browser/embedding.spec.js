// An embed in a frame: its API, its links, and what it does when things go wrong.
import { readFileSync } from "node:fs";
import { call, expect, live, test } from "./site.js";

/** A page that frames the figure and keeps what it hears. */
async function host(page, site, path, attributes = "") {
  await page.goto(`${site}figures.json`);
  await page.setContent(`<script>window.heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>
    <iframe src="${site}embed/${path}" width="900" height="700" ${attributes}></iframe><iframe></iframe>`);
  const heard = () => page.evaluate(() => window.heard);
  let id = 0;
  const send = (call, args) => page.evaluate((message) => (frames[0].postMessage(message, "*"), message.id), { descent: 1, id: ++id, call, args });
  const reply = async (id) => {
    await page.waitForFunction((id) => window.heard.some((message) => message.id === id), id, { polling: 20 });
    return (await heard()).find((message) => message.id === id);
  };
  return { heard, send, reply, ask: async (call, args) => reply(await send(call, args)) };
}

test("a sandboxed frame answers in order, even calls sent before it is ready", async ({ page, site }) => {
  const { heard, send, reply } = await host(page, site, "peas.html", 'sandbox="allow-scripts"');
  const calls = [["set", { data: "cars" }], ["finish"], ["step", { by: -2 }], ["seek", { step: 1 }], ["link"]];
  const ids = [];
  for (const [name, args] of calls) ids.push(await send(name, args));
  await reply(ids.at(-1));
  const replies = (await heard()).filter((message) => message.id);
  expect(replies.map(({ id }) => id)).toEqual(ids);
  const [set, finish, back, seek, link] = replies.map(({ result }) => result);
  expect(set).toMatchObject({ figure: "peas", step: 0, stop: null, params: { data: "cars" } });
  expect(finish.model.slope).toBeCloseTo(-0.0076473, 7);
  expect([back.step, seek.phase, link]).toEqual([finish.step - 2, "Measure the errors", `${site}embed/peas.html#v=1&data=cars&step=1`]);
  await expect.poll(async () => new Set((await heard()).map(({ event }) => event))).toEqual(new Set([undefined, "ready", "resize", "step"]));
});

test("a hidden frame still answers", async ({ page, site }) => {
  const { ask } = await host(page, site, "network.html", 'style="display:none"');
  expect((await ask("finish", { max_steps: 30_000 })).result).toMatchObject({ step: 30_000, stop: "limit" });
});

test("a refused call names its cause and changes nothing", async ({ page, site }) => {
  const { ask } = await host(page, site, "k-means.html?k=3&step=2");
  const before = (await ask("state")).result;
  expect(before).toMatchObject({ step: 2, params: { k: 3 } });
  for (const [name, args, cause] of [
    ["set", { k: 4, start: "nowhere" }, "“start”"],
    ["set", { k: 11 }, "from 1 to 10"],
    ["set", { k: NaN }, "“k”"],
    ["set", { colour: 1 }, "“colour”"],
    ["step", { by: 0.5 }, "“by”"],
    ["step", { steps: 2 }, "“steps”"],
    ["seek", {}, "“step”"],
    ["predict", { rows: [[1]] }, "2 values"],
    ["predict", { rows: [[1, "2"]] }, "Row 1"],
    ["dance", undefined, "“dance”"],
  ]) {
    expect((await ask(name, args)).error).toContain(cause);
  }
  expect((await ask("state")).result).toEqual(before);
});

test("only the parent is answered", async ({ page, site }) => {
  const { ask } = await host(page, site, "lda.html");
  await ask("state");
  await page.frames()[2].evaluate(() => parent.frames[0].postMessage({ descent: 1, id: 99, call: "step" }, "*"));
  expect((await ask("state")).result.step).toBe(0);
});

test("the reported height leaves nothing to scroll", async ({ page, site }) => {
  const { heard, ask } = await host(page, site, "tree.html");
  await ask("state");
  await page.locator("iframe").first().evaluate((frame) => (frame.height = 560));
  const canvasHeight = () => page.frames()[1].evaluate(() => document.querySelector("canvas").clientHeight);
  await expect.poll(canvasHeight).toBeLessThan(300);
  const { height } = (await heard()).findLast(({ event }) => event === "resize");
  await page.locator("iframe").first().evaluate((frame, height) => (frame.height = height), height);
  await expect.poll(() => page.frames()[1].evaluate(() => [document.documentElement.scrollHeight, document.querySelector("canvas").clientHeight])).toEqual([height, 380]);
});

test("predictions come in the data's own units", async ({ page, embed }) => {
  const predict = async (id, row) => (await embed(id), await call(page, "finish"), (await call(page, "predict", { rows: [row] }))[0]);
  expect((await predict("peas", [21])).value).toBeCloseTo(17.3143, 3);
  expect((await predict("dose", [1.7717])).probabilities.killed).toBeCloseTo(0.5, 2);
  expect(await predict("tree", [220, 48])).toEqual({ value: "Gentoo", probabilities: { Adelie: 0, Chinstrap: 0, Gentoo: 1 } });
  expect((await predict("lda", [5, 3.6])).value).toBe("setosa");
});

test("a bad link gives a note, as text, and a working figure", async ({ page, embed }) => {
  const state = await embed("k-means", "#k=99&start=<img src=x>&seed=7");
  expect(state.params).toMatchObject({ k: 2, start: "random", seed: 7 });
  await expect(live(page, ".warnings p")).toContainText(["“k” must be", "<img src=x>"]);
  await expect(live(page, "img")).toHaveCount(0);
  expect((await call(page, "finish")).stop).toBe("converged");
});

test("a link can dress a figure, start it, and be changed in place", async ({ page, embed }) => {
  await embed("k-means", "#controls=start&explain=false&autoplay=true");
  await expect(live(page, ".setting")).toHaveText([/^Start/]);
  await expect(live(page, ".explanation")).toHaveCount(0);
  await expect.poll(async () => (await call(page, "state")).step).toBeGreaterThan(0);
  await page.evaluate(() => (location.hash = "k=4&step=3"));
  await expect.poll(() => call(page, "state")).toMatchObject({ step: 3, params: { k: 4 } });
});

test("a very long replay shows progress and can be stopped", async ({ page, site }) => {
  await page.goto(`${site}embed/network.html#step=90000000`);
  await expect(live(page, ".counter")).toContainText("Replaying");
  await page.getByRole("button", { name: "Pause (Space)" }).click();
  await expect(live(page, ".counter")).toContainText("Epoch");
});

test("an address changed during a replay is followed", async ({ page, site }) => {
  await page.goto(`${site}embed/network.html#step=90000000`);
  await expect(live(page, ".counter")).toContainText("Replaying");
  await page.evaluate(() => (location.hash = "data=xor"));
  expect(await call(page, "state")).toMatchObject({ step: 0, params: { data: "xor" } });
});

test("a call overtakes an action that is still waiting for its data", async ({ page, embed }) => {
  await embed("peas");
  const held = new Promise((resolve) => page.route("**/auto_mpg.csv", resolve));
  await page.getByRole("button", { name: "Cars" }).click();
  await call(page, "set", { data: "drawn" });
  await (await held).continue();
  await page.waitForTimeout(300);
  expect((await call(page, "state")).params.data).toBe("drawn");
});

test("a half-typed cell is dropped when its data is replaced", async ({ page, embed }) => {
  await embed("peas");
  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("button", { name: "Data", exact: true }).click();
  await page.getByRole("textbox", { name: "parent seed, row 15" }).pressSequentially("1");
  await call(page, "set", { data: "anscombe-1" });
  await expect(page.getByRole("row")).toHaveCount(12);
  expect(await call(page, "link")).toMatch(/data=anscombe-1$/);
});

for (const [what, pattern] of [["the wasm", "**/modules/*.bin"], ["its script", "**/modules/*.js"], ["the data", "**/*.csv"]]) {
  test(`when ${what} fails to load, the poster stays with a way to retry`, async ({ page, site }) => {
    await page.route(pattern, (route) => route.abort());
    await page.goto(`${site}embed/peas.html#step=2`);
    await expect(page.getByRole("alert")).toContainText(what === "the data" ? /could not run.*galton_peas.csv could not be loaded/ : /could not run.*Its code could not be loaded/);
    await expect(page.locator(".poster img").first()).toBeVisible();
    await page.unroute(pattern);
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(live(page, ".sentence")).toContainText("Every error pulls");
  });
}

test("no download waits for another, and each is made once", async ({ page, site }) => {
  async function requests(address, held) {
    const [asked, waiting] = [[], []];
    await page.goto("about:blank");
    await page.route(/\.(bin|csv|js)$/, (route) => (asked.push(route.request().url().split(".").pop()), waiting.push(route)));
    await page.goto(site + address, { waitUntil: "domcontentloaded" });
    await expect.poll(() => asked.toSorted()).toEqual(held);
    await page.route(/\.(bin|csv|js)$/, (route) => (asked.push(route.request().url().split("/").pop()), route.continue()));
    await Promise.all(waiting.map((route) => route.continue()));
    await page.locator(".live").waitFor();
    await page.unrouteAll();
    await expect(page.locator('head [rel=preload][href$=".bin"]'), "one in the body is asked for late").toHaveCount(1);
    return asked.slice(held.length);
  }
  expect(await requests("embed/peas.html", ["bin", "csv", "js"])).toEqual([]);
  expect(await requests("embed/peas.html#data=cars", ["bin", "js"])).toEqual(["auto_mpg.csv"]);
  expect(await requests("index.html", ["bin", "js"])).toEqual([]);
});

test("data that fails in mid-use is explained and loses nothing", async ({ page, embed }) => {
  const before = await embed("peas", "#step=5");
  await page.route("**/auto_mpg.csv", (route) => route.fulfill({ status: 503 }));
  await page.getByRole("button", { name: "Cars" }).click();
  await expect(live(page, ".message")).toContainText("auto_mpg.csv could not be loaded");
  expect(await call(page, "state")).toEqual(before);
});

test("a panic brings the poster back", async ({ page, embed, faults }) => {
  await embed("tree");
  await page.evaluate(() => (Element.prototype.querySelectorAll = () => { throw new Error("broken"); }));
  await page.mouse.move(200, 200);
  await expect(page.locator(".poster .failure")).toBeVisible();
  await expect(page.locator(".live-figure")).toBeHidden();
  expect(faults.splice(0).join()).toContain("unreachable");
});

test("wasm sent with the wrong type still runs, in a figure and in the table reader", async ({ page, embed }) => {
  await page.context().route(/\.(bin|wasm)$/, async (route) => route.fulfill({ response: await route.fetch(), contentType: "text/html" }));
  await embed("peas");
  expect((await call(page, "load", { text: "x,y\n1,3\n2,5\n3,7" })).rows).toBe(3);
});

test("a title does not name an example that the reader's table has replaced", async ({ page, embed }) => {
  await embed("peas");
  const title = live(page, "h3");
  const own = await title.textContent();
  await call(page, "load", { text: "x,y\n1,3\n2,5\n3,7" });
  await expect(title).toHaveText(/, on your data$/);
  await call(page, "set", { data: "peas" });
  await expect(title).toHaveText(own);
});

test("the manual's iframe and script work as they are written", async ({ page, site, elsewhere }) => {
  const [frame, script] = [...readFileSync("docs/embedding.md", "utf8").matchAll(/```html\n([^`]*(?:`[^`\n]*`[^`]*)*)```/g)].map(([, code]) => code);
  await page.goto(elsewhere);
  await page.setContent(frame.replace('src="', `src="${site}`) + script);
  await expect(page.locator("output")).toContainText("Step 6: ");
});
