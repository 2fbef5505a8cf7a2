// How soon a page shows its poster, and has a live figure, on a slow phone.

/** Chrome's "Slow 4G", in bytes a second and milliseconds. */
const NETWORK = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };
const PAGES = ["embed/k-means.html", "embed/network.html", "embed/digits.html", "embed/lab.html", "index.html", "k-means.html", "decks.html#lesson=k-means"];

/** Runs in the page. */
function instrument() {
  const times = { poster: 0, live: 0 };
  document.addEventListener("load", ({ target }) => /** @type {Element} */ (target).matches?.(".poster img") && (times.poster ||= performance.now()), true);
  new MutationObserver(() => document.querySelector(".host.live") && (times.live ||= performance.now())).observe(document, { subtree: true, attributeFilter: ["class"] });
  Object.assign(window, { times });
}

/** With nothing cached, gzip, and the processor slowed four times. The least of three. @param {import("./run.js").Site} site */
export async function loading({ browser, url }) {
  const rows = [];
  for (const path of PAGES) {
    /** @type {{ poster: number, live: number }[]} */
    const runs = [];
    while (runs.length < 3) {
      const page = await browser.newPage({ serviceWorkers: "block" });
      const session = await page.context().newCDPSession(page);
      await session.send("Network.enable");
      await Promise.all([session.send("Network.emulateNetworkConditions", NETWORK), session.send("Emulation.setCPUThrottlingRate", { rate: 4 })]);
      await page.addInitScript(instrument);
      await page.goto(url + path);
      await page.waitForFunction(() => /** @type {any} */ (window).times.live);
      runs.push(await page.evaluate("times"));
      await page.close();
    }
    const least = (/** @type {"poster" | "live"} */ key) => Math.min(...runs.map((run) => run[key])) / 1000 || "none";
    rows.push({ page: path, "poster, s": least("poster"), "live, s": least("live") });
  }
  return rows;
}
