// Stock Firefox and WebKitGTK, which Playwright cannot drive, behind the few actions that the main flows need.
import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { Builder, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { pathOf } from "../../tools/browser.js";

const SIZE = { width: 1280, height: 1400 };

/** Through WebDriver BiDi. */
export async function firefox() {
  const browser = await launch({ browser: "firefox", executablePath: pathOf("firefox") });
  async function open() {
    const [context, faults] = [await browser.createBrowserContext(), []];
    const tab = await context.newPage();
    await tab.setViewport(SIZE);
    tab.on("pageerror", (error) => faults.push(String(error)));
    return {
      goto: (address) => tab.goto(address),
      evaluate: (script, argument) => tab.evaluate(script, argument),
      waitFor: (selector) => tab.waitForSelector(selector),
      click: (path) => tab.locator(`::-p-xpath(${path})`).click(),
      press: (key) => tab.keyboard.press(key),
      type: (selector, text) => tab.type(selector, text),
      upload: async (selector, file) => (await tab.waitForSelector(selector)).uploadFile(file),
      async dragDown(selector, by) {
        const { x, y, width, height } = await (await tab.$(selector)).boundingBox();
        await tab.mouse.move(x + width / 2, y + height / 2);
        await tab.mouse.down();
        await tab.mouse.move(x + width / 2, y + height / 2 + by, { steps: 5 });
        await tab.mouse.up();
      },
      close: async () => (await context.close(), expect(faults).toEqual([])),
    };
  }
  return { open, close: () => browser.close() };
}

/** Through classic WebDriver, which does not report a page's errors. It has no headless mode. */
export async function webkit() {
  const port = await findFreePort();
  const server = spawn("xvfb-run", ["--auto-servernum", "--server-args=-screen 0 1400x1500x24", pathOf("webkit"), `--port=${port}`], { detached: true, stdio: "ignore" });
  const address = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${address}/status`)).toPass({ timeout: 20_000 });
  async function open() {
    const tab = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser", timeouts: { implicit: 30_000, script: 60_000 } }).build();
    await tab.manage().window().setRect(SIZE);
    const find = (css) => tab.findElement({ css });
    return {
      goto: (to) => tab.get(to),
      evaluate: (script, argument) => tab.executeScript(script, argument ?? null),
      waitFor: find,
      click: (xpath) => expect(() => tab.findElement({ xpath }).click()).toPass({ timeout: 30_000 }),
      press: (key) => tab.actions().sendKeys({ End: Key.END, PageDown: Key.PAGE_DOWN }[key]).perform(),
      type: (selector, text) => find(selector).sendKeys(text),
      upload: (selector, file) => find(selector).sendKeys(file),
      dragDown: async (selector, by) => tab.actions().dragAndDrop(await find(selector), { x: 0, y: by }).perform(),
      close: () => tab.quit(),
    };
  }
  return { open, close: () => process.kill(-server.pid) };
}
