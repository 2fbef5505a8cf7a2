// What a page will not do, and what it says to a browser that cannot run it.
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { transformSync } from "esbuild";
import { open } from "../../tools/embed.js";
import { call, expect, test } from "./site.js";

test("every page has a policy that allows no other host, and no inline script but its own", () => {
  const pages = readdirSync("dist", { recursive: true }).filter((path) => path.endsWith(".html"));
  expect(pages.length).toBeGreaterThan(60);
  for (const path of pages) {
    const policy = /^<meta http-equiv="Content-Security-Policy" content="([^"]*)"/.exec(readFileSync(`dist/${path}`, "utf8").split("</script>")[1])?.[1];
    expect(policy, path).toMatch(/^default-src 'self'; script-src 'self' 'wasm-unsafe-eval'( 'sha256-[^']+')*; /);
    expect(policy, path).not.toMatch(/\*|http/);
  }
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`markup that got into a figure could neither run nor call out, ${sandbox || "with no sandbox"}`, async ({ page, site, elsewhere, faults }) => {
    await page.goto(elsewhere);
    await page.setContent(`<iframe ${sandbox} src="${site}embed/peas.html"></iframe>`);
    const host = page.frameLocator("iframe").locator(".live");
    const outcome = await host.evaluate(async (host, other) => {
      host.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran = true">');
      await new Promise((resolve) => host.lastChild.addEventListener("error", resolve));
      return [window.ran ?? false, await fetch(other).then(() => "sent", () => "refused"), document.querySelector("meta[http-equiv]").content.includes(location.origin)];
    }, elsewhere);
    expect(outcome).toEqual([false, "refused", Boolean(sandbox)]);
    await expect.poll(() => faults.length).toBeGreaterThan(1);
    await page.close();
    faults.length = 0;
  });
}

for (const [lack, spoil] of [
  ["WebAssembly", () => delete window.WebAssembly],
  ["SIMD", () => (WebAssembly.validate = () => false)],
  ["container queries", () => (CSS.supports = () => false)],
]) {
  test(`a browser without ${lack} gets the posters and a plain message`, async ({ page, site }) => {
    await page.addInitScript(spoil);
    for (const path of ["embed/ball.html", "k-means.html", "lab.html", "decks.html"]) {
      await page.goto(site + path);
      await expect(page.getByText("This browser is too old").first(), path).toBeVisible();
      await expect(page.locator(".live-figure, .loading:visible, .waiting:visible, .failure:visible")).toHaveCount(0);
      if (path !== "decks.html") await expect(page.locator(".poster img").first()).toBeVisible();
    }
  });
}

test("the script that finds that out needs no syntax newer than ES5", () => {
  const [old, recent] = ["es5", "esnext"].map((target) => transformSync(readFileSync("src/site/gate.js", "utf8"), { target }).code);
  expect(old).toBe(recent);
});

test("the zip works from a subfolder of a plain static server", async ({ page }) => {
  const [zip, root] = [test.info().outputPath("site.zip"), test.info().outputPath("www")];
  execFileSync("node", ["tools/package.js", "dist", zip]);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, `${root}/year 9`]);
  const server = spawn("python3", ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", root]);
  try {
    const port = await new Promise((resolve) => server.stdout.once("data", (text) => resolve(/port (\d+)/.exec(text)[1])));
    const [site, missing] = [`http://127.0.0.1:${port}/year%209/descent/`, []];
    page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
    await page.goto(site);
    await page.getByRole("link", { name: "Begin lesson 1" }).first().click();
    await page.locator(".live-figure").first().waitFor();
    await open(page, `${site}lab.html#model=linear`);
    await call(page, "load", { text: "x,y\n1,3\n2,5\n3,7" });
    await call(page, "set", { model: "linear" });
    expect((await call(page, "finish")).model.coefficients[0]).toBeCloseTo(2, 9);
    await page.goto(`${site}decks.html#lesson=lda`);
    await page.locator(".live-figure").waitFor();
    expect(missing).toEqual([]);
  } finally {
    server.kill();
  }
});
