import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/browser.js";

// Each test opens a window, for which the whole of Chromium would start a spare renderer and the address bar's pages.
const UNUSED = ["--disable-gpu", "--disable-software-rasterizer", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"];
const { executablePath, args } = launchOptions();

export default defineConfig({
  testDir: "tests/browser",
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: { serviceWorkers: "block", launchOptions: { executablePath, args: [...args, ...UNUSED] }, viewport: { width: 1060, height: 900 } },
});
