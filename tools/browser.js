// Finds the installed Chromium. Run as a script, it prints the path or says what to install.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const APPLICATIONS = ["/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];

export function launchOptions() {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? [...onPath, ...APPLICATIONS].find((path) => existsSync(path));
  if (!executablePath) throw new Error("No browser was found. Install Chromium or Chrome, or set CHROMIUM to its path.");
  return { executablePath, args: ["--disable-quic"] };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(launchOptions().executablePath);
