// What a browser held, and the links that were sent, under version 1 of each format. They must always open whole.
import { readFileSync } from "node:fs";
import { open } from "../../tools/embed.js";
import { expect, test } from "./site.js";

const { addresses, local, databases, expected } = JSON.parse(readFileSync("tests/fixtures/stored.json", "utf8"));

test.beforeEach(async ({ page, site }) => {
  await page.goto(`${site}credits.html`);
  await page.evaluate(async ({ local, databases }) => {
    for (const entry of Object.entries(local)) localStorage.setItem(...entry);
    for (const [name, stores] of Object.entries(databases)) {
      const request = indexedDB.open(name, 1);
      request.addEventListener("upgradeneeded", () => {
        for (const [store, records] of Object.entries(stores)) {
          const own = request.result.createObjectStore(store, { keyPath: "key" });
          for (const record of records) own.put(record.values ? { ...record, values: new Float64Array(record.values) } : record);
        }
      });
      await new Promise((resolve) => request.addEventListener("success", () => resolve(request.result.close())));
    }
  }, { local, databases });
});

test("stored progress, homework and lab work open whole", async ({ page, site }) => {
  await page.goto(site);
  await expect(page.locator(".progress").first()).toContainText("1 of 7 done");
  await expect(page.locator(".begin:visible")).toHaveText("Go on with lesson 1");
  await page.goto(site + addresses.homework);
  await expect(page.locator(".score")).toHaveText(expected.score);
  expect((await open(page, `${site}lab.html`)).model).toEqual(expected.lab);
  await expect(page.locator(".runs [role=row]")).toHaveCount(2);
});

test("a stored deck, a deck's link and a comparison's link open whole", async ({ page, site }) => {
  const { scenes } = JSON.parse(readFileSync("tests/fixtures/deck-1.deck.json", "utf8"));
  for (const address of [addresses.kept, addresses.deck]) {
    await page.goto("about:blank");
    await page.goto(site + address);
    await expect(page.locator(".scenes b")).toHaveText(scenes.map(({ title }) => title));
    await expect(page.getByRole("textbox", { name: "Notes" })).toHaveValue(scenes[0].notes);
  }
  await page.goto(site + addresses.compare);
  await expect.poll(() => page.evaluate(() => Promise.all([...document.querySelectorAll(".host")].map(async (host) => (await host.call?.("state"))?.model)))).toEqual(expected.compared);
});
