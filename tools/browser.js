// Finds an installed browser. Run as a script with `chromium`, `firefox` or `webkit`, it prints the path or says what to install.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Each one's commands, and its applications on a Mac. @type {Record<string, string[][]>} */
const BROWSERS = {
  // The headless shell opens a page much sooner than the whole browser.
  chromium: [["chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"], ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"]],
  firefox: [["firefox-esr", "firefox"], ["Firefox.app/Contents/MacOS/firefox"]],
  webkit: [["WebKitWebDriver"], []],
};

/** @param {string} browser */
export function pathOf(browser) {
  const [[names, applications], variable] = [BROWSERS[browser], browser.toUpperCase()];
  const onPath = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? [...onPath, ...applications.map((path) => `/Applications/${path}`)].find((path) => existsSync(path));
  if (!found) throw new Error(`No ${browser} was found. Install it, or set ${variable} to its path.`);
  return found;
}

export const launchOptions = () => ({ executablePath: pathOf("chromium"), args: ["--disable-quic"] });

if (import.meta.main) console.log(pathOf(process.argv[2]));
