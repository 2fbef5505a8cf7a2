// A learner's own data, from the dialog or the API to the files that come out.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { open } from "../../tools/embed.js";
import { BUDGETS } from "../../tools/weigh.js";
import { call, download, expect, live, press, test } from "./site.js";

const CLASS = "\ufeffKlasse 7b\r\n\r\nName;Schuh;Größe\r\nA;36,5;158\r\nB;38;162,5\r\nC;NA;170\r\nD;41;171,5\r\nE;43;177,5\r\nF;45;183,5\r\n";
const large = (rows) => `a,b,kind\n${Array.from({ length: rows }, (_, row) => `${row % 97}.5,${row % 89},${row % 97 > row % 89 ? "up" : "down"}`).join("\n")}`;
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function bring(page, ...given) {
  await press(page.locator(".live-figure"), "Your data");
  await page.locator("dialog [type=file]").setInputFiles(given.length === 1 ? given[0] : file(...given));
}

async function use(page) {
  await press(page, "Use this data");
  await expect(page.locator("dialog")).toBeHidden();
}

test("a class's spreadsheet goes from a file to a line, a prediction and three files", async ({ page, site }) => {
  await open(page, `${site}lab.html`);
  await bring(page, "7b.csv", CLASS);
  for (const words of ["Left out line 1", "“Name” is left out", "1 row with a missing value", "travel in a link"]) await expect(page.locator(".preview")).toContainText(words);
  await expect(page.getByLabel("Cells are separated by")).toHaveValue(";");
  await use(page);
  await expect(page.getByRole("button", { name: /^SVM: does not suit/ })).toBeVisible();
  await press(page, "Linear regression");
  await page.keyboard.press("End");
  await expect(page.getByRole("row", { name: "Schuh 3", exact: true })).toBeVisible();
  await page.getByLabel("Schuh, to predict from").fill("40");
  await page.keyboard.press("Enter");
  await expect(page.locator(".answer")).toHaveText("Predicted Größe: 168.5.");

  expect(readFileSync(await download(page, "Predictions (CSV)"), "utf8")).toContain("row,set,Schuh,Größe,predicted,residual\r\n1,training,36.5,158,158");
  expect(JSON.parse(readFileSync(await download(page, "Model (JSON)"), "utf8")).intercept).toBeCloseTo(48.5, 9);
  expect(readFileSync(await download(page, "scikit-learn script"), "utf8")).toContain("LinearRegression");

  await press(page, "Decision tree");
  await page.keyboard.press("End");
  await expect(page.locator(".runs [role=row]")).toHaveCount(3);
  await page.getByRole("button", { name: /^Reopen Linear regression/ }).click();
  await expect.poll(async () => (await call(page, "state")).params.model).toBe("linear");
  await press(page, "Share");
  await expect(live(page, ".share")).toContainText("This link contains your data");
});

test("a large table survives a reload, a new visit, and a project file opened elsewhere", async ({ page, site, browser }) => {
  await open(page, `${site}lab.html`);
  await bring(page, "large.csv", large(5000));
  await use(page);
  await press(page, "Logistic regression");
  await call(page, "set", { lambda: 0.01 });
  await call(page, "finish");
  await expect(page.locator(".runs [role=row]")).toHaveCount(2);
  const state = await call(page, "seek", { step: 6 });
  await expect.poll(() => page.url()).toContain("step=6");
  for (const address of [page.url(), `${site}lab.html`]) {
    expect(await open(page, address)).toEqual(state);
    await expect(page.locator(".runs [role=row]")).toHaveCount(2);
  }

  await press(page, "Share");
  await expect(live(page, ".share")).toContainText("too large for a link");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(live(page, ".share"), "Save the project")]);
  expect(saved.suggestedFilename()).toBe("large.descent.json");
  const elsewhere = await browser.newPage();
  expect((await open(elsewhere, (await call(page, "link")))).notes[0]).toContain("too large for a link");
  await bring(elsewhere, await saved.path());
  await expect.poll(() => call(elsewhere, "state")).toEqual(state);
  await expect(elsewhere.locator(".runs [role=row]")).toHaveCount(2);
  await elsewhere.close();

  // An embed reads nothing that is stored.
  expect((await open(page, `${site}embed/lab.html`)).params.data).toBe("penguins");
});

test("a question is asked and answered in the preview, and cancelling changes nothing", async ({ page, embed }) => {
  const before = await embed("lab", "#step=3");
  await press(page, "Your data…");
  await press(page, "Paste cells");
  await page.getByLabel("Cells", { exact: true }).fill("a\tb\n1,234\t5\n2,500\t6\n3,750\t9");
  await expect(page.locator("dialog .message")).toContainText("mean 1234 or 1.234");
  await expect(page.getByRole("button", { name: "Use this data" })).toBeDisabled();
  await page.getByLabel("The decimal mark is").selectOption(",");
  await expect(page.locator(".preview td").first()).toHaveText("1.234");
  await page.getByLabel("Kind of b").selectOption("category");
  await expect(page.getByRole("button", { name: "Use this data" })).toBeEnabled();
  await page.keyboard.press("Escape");
  expect(await call(page, "state")).toEqual(before);
  await press(page, "Your data…");
  await use(page);
  expect((await call(page, "state")).params.table).toBe("a,b:5:6:9;1.234,5;2.5,6;3.75,9");
});

test("a long read shows its progress and can be stopped", async ({ page, embed }) => {
  const before = await embed("lab");
  await bring(page, "long.csv", `${"1,5;2,5;3,5;4,5;5,5;6,5;7,5;8,5;9,5;".repeat(5)}\n`.repeat(200_000));
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\./);
  await press(page, "Stop reading");
  await expect(page.locator("dialog .message")).toHaveText("Reading was cancelled.");
  expect(await call(page, "state")).toEqual(before);
});

test("a table can be typed into a figure, or dropped on one in a lesson", async ({ page, embed, site }) => {
  await embed("peas");
  await press(page, "Your data");
  await press(page, "Type a table");
  for (const [column, cells] of [["x", 1, 2, 3], ["y", 3, 5, 7]].entries()) {
    await page.getByLabel(`Name of column ${column + 1}`).focus();
    await page.keyboard.type(`${cells.join("\n")}\n`);
  }
  await expect(page.locator(".preview caption")).toContainText("3 × 2");
  await expect(page.locator(".preview td").last()).toHaveText("7");
  await use(page);
  expect((await call(page, "finish")).model.slope).toBeCloseTo(2, 3);

  await page.goto(`${site}perceptron.html`);
  const host = page.locator("#figure-perceptron");
  await host.scrollIntoViewIfNeeded();
  await host.locator(".live-figure").waitFor();
  await host.evaluate((host, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "iris.csv"));
    host.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, readFileSync("dist/data/iris.csv", "utf8"));
  await page.getByRole("checkbox", { name: "setosa" }).uncheck();
  await expect(page.locator("dialog .message")).toContainText("Choose two classes");
  await page.getByRole("checkbox", { name: "virginica" }).check();
  await use(page);
  await expect(host.getByRole("img")).toHaveAccessibleName(/50 versicolor, 50 virginica/);
});

test("load takes text and workbooks, fetches the reader only then, and refuses without loss", async ({ page, embed }) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await embed("lab");
  expect(fetched.join()).not.toMatch(/reader|workbooks|own-data/);
  const loaded = await call(page, "load", { text: readFileSync("dist/data/weather.csv", "utf8"), name: "weather.csv", target: "play" });
  expect(loaded).toMatchObject({ rows: 14, skipped: 0, columns: { 0: { name: "outlook", kind: "category" } } });
  expect(fetched.join()).not.toContain("workbooks");
  await call(page, "set", { model: "id3" });
  const state = await call(page, "finish");
  expect(await call(page, "predict", { rows: [["sunny", "hot", "high", false]] })).toEqual([{ value: "no", probabilities: { no: 1, yes: 0 } }]);

  await expect(call(page, "load", { name: "none.csv" })).rejects.toThrow("needs either");
  await expect(call(page, "load", { text: large(250_001) })).rejects.toThrow("250,000 rows");
  await expect(call(page, "load", { bytes: new Uint8Array([80, 75, 3, 4, 0]) })).rejects.toThrow("damaged");
  expect(await call(page, "state")).toEqual(state);
  expect(await call(page, "load", { bytes: new Uint8Array(readFileSync("tests/fixtures/class.xlsx")), name: "class.xlsx" })).toMatchObject({ rows: 4 });
  await embed("ball");
  await expect(call(page, "load", { text: "a\n1" })).rejects.toThrow("takes no table");
});

test("a column's name stays text, and points can be drawn", async ({ page, embed }) => {
  await embed("lab");
  await bring(page, "odd.csv", "<img src=x>,</option><img src=y>\n1,<img src=z>\n2,b\n3,b\n4,<img src=z>");
  await use(page);
  await call(page, "finish");
  await expect(page.locator("#results")).toContainText("<img src=x> ≤");
  await expect(page.locator("img:not(.poster img)")).toHaveCount(0);

  await page.getByRole("combobox", { name: "Data", exact: true }).selectOption("points");
  await press(page, "Linear regression");
  for (const x of [100, 200, 300]) await live(page, "canvas").click({ position: { x, y: 330 - 0.8 * x } });
  expect((await call(page, "finish")).model).toMatchObject({ training_rows: 3, features: ["x"] });
});

test("with storage blocked, and in a sandbox, a table still loads", async ({ page, site }) => {
  await page.route(/127\.0\.0\.1/, async (route) => route.fulfill({ response: await route.fetch(), headers: { ...(await route.fetch()).headers(), "access-control-allow-origin": "*" } }));
  await page.goto(`${site}credits.html`);
  await page.evaluate(() => (document.body.innerHTML = '<iframe sandbox="allow-scripts" src="lab.html" width="1000" height="880"></iframe>'));
  const frame = page.frameLocator("iframe");
  await press(frame, "Your data…");
  await frame.locator("dialog [type=file]").setInputFiles(file("7b.csv", CLASS));
  await press(frame, "Use this data");
  await expect(frame.getByLabel("Schuh", { exact: true })).toBeChecked();
});

test("the plot of a table with one column can be pressed", async ({ page, embed }) => {
  await embed("lab", "#model=k-means&k=2&data=own&table=a;1;2;8;9");
  await live(page, "canvas").click({ position: { x: 150, y: 150 } });
  expect((await call(page, "finish")).model.sizes).toEqual([2, 2]);
});

test("results follow the model while the plot is out of sight, and ticks keep the target", async ({ page, embed }) => {
  await page.setViewportSize({ width: 390, height: 400 });
  await embed("lab", "#data=own&table=a,b,c;1,5,2;2,3,4;3,9,7;4,1,8");
  await press(page, "Linear regression");
  await expect(page.getByRole("button", { name: "Linear regression", exact: true })).toHaveAttribute("aria-pressed", "true");
  await press(page, "none");
  await press(page, "all");
  await expect.poll(async () => (await call(page, "finish")).model).toMatchObject({ features: ["a", "b"], target: "c" });
});

test("earlier runs wait for their data, and the skip link changes nothing", async ({ page, site }) => {
  const runs = page.locator(".runs [role=row]");
  await open(page, `${site}lab.html#data=cars&model=linear`);
  await call(page, "finish");
  await expect(runs).toHaveCount(2);
  await page.evaluate(() => (location.hash = "#content"));
  await expect(page).toHaveURL(/model=linear.*step=4/);
  await expect.poll(() => page.evaluate(async () => (await (await import("./own-data/store.js")).all())[0]?.runs.length)).toBe(1);
  await open(page, `${site}lab.html#data=irises`);
  await expect(runs).toHaveCount(0);
  await call(page, "set", { data: "cars" });
  await expect(runs).toHaveCount(2);
});

test("a table that has been forgotten is not stored again", async ({ page, site }) => {
  const stored = () => page.evaluate(async () => (await (await import("./own-data/store.js")).all()).filter(({ name }) => name).length);
  await open(page, `${site}lab.html`);
  await bring(page, "7b.csv", CLASS);
  await use(page);
  await expect.poll(stored).toBe(1);
  expect(page.url()).not.toContain("Name");
  await press(page.locator(".live-figure"), "Your data");
  await press(page, "Forget them");
  await page.keyboard.press("Escape");
  await call(page, "finish");
  await expect(page.locator(".runs [role=row]")).toHaveCount(2);
  expect(await stored()).toBe(0);
});

test("the readers keep to their download budgets", () => {
  for (const name of ["reader", "workbooks"]) expect(gzipSync(readFileSync(`dist/${name}_bg.wasm`)).length / 1024, name).toBeLessThan(BUDGETS[name]);
});
