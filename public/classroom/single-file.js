// Packs a page of the site, with all that it loads, into one HTML file.
// `relink` and `unpack` are copied into that file as text, so they use nothing else from this one.
import { fetched, readCourse } from "./course.js";
import { escaped } from "./snippets.js";

/**
 * A file's text, with each address of another file replaced by what `swap` gives for that file's path.
 * @param {string} path @param {string} text @param {string} site @param {(path: string) => string} swap
 */
function relink(path, text, site, swap) {
  /** @param {string} address */
  const local = (address) => (address.startsWith("data:") ? address : swap(new URL(address, site + path).href.slice(site.length)));
  if (path.endsWith(".css")) return text.replaceAll(/url\("?([^")]+)"?\)/g, (_, address) => `url("${local(address)}")`);
  if (path.endsWith(".js")) {
    return text
      .replaceAll(/\/\*\*\s[^]*?\*\//g, "")
      .replaceAll(/(from |import\()"(\.[\w./-]+)"/g, (_, before, address) => `${before}"${local(address)}"`)
      .replaceAll(/new URL\(["']([\w./-]+)["'], ?import\.meta\.url\)/g, (_, address) => `new URL("${local(address)}")`);
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  page.querySelectorAll("[rel$=preload], [data-usual], [data-offline]").forEach((element) => element.remove());
  // Its files are all in memory, so it may ask no host for anything.
  page.querySelector("[data-policy]")?.removeAttribute("data-policy");
  page.querySelectorAll("meta[http-equiv]").forEach((policy) => policy.setAttribute("content", String(policy.getAttribute("content")).replaceAll("'self'", "blob: data:")));
  page.querySelectorAll("[data-whole]").forEach((loader) => loader.setAttribute("data-module", String(loader.getAttribute("data-whole"))));
  for (const [tag, name] of [["link", "href"], ["", "src"], ["", "srcset"], ...["module", "whole", "classroom", "own"].map((key) => ["script", `data-${key}`])]) {
    page.querySelectorAll(`${tag}[${name}]`).forEach((element) => element.setAttribute(name, local(String(element.getAttribute(name)))));
  }
  page.querySelectorAll("a[href]:not([href^='#'])").forEach((link) => link.setAttribute("href", new URL(String(link.getAttribute("href")), site + path).href));
  page.querySelectorAll("[data-root]").forEach((element) => element.setAttribute("data-root", site));
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** Puts the packed page in this one's place. @param {{ site: string, page: string, keys: string, sizes: [string, number][] }} about @param {string} packed */
async function unpack({ site, page, keys, sizes }, packed) {
  /** @type {Record<string, string>} */
  const types = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", wasm: "application/wasm" };
  const zipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const bytes = new Uint8Array(await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = 0;
  const [files, addresses] = [new Map(sizes.map(([path, size]) => [path, bytes.subarray(end, (end += size))])), new Map()];
  /** @param {string} path */
  const linked = (path) => relink(path, new TextDecoder().decode(files.get(path)), site, addressOf);
  /** @param {Uint8Array} own */
  const base64 = (own = new Uint8Array()) => Array.from({ length: Math.ceil(own.length / 6000) }, (_, at) => btoa(String.fromCharCode(...own.subarray(6000 * at, 6000 * (at + 1))))).join("");
  /** @param {string} path @returns {string} */
  const addressOf = (path) => {
    if (addresses.has(path)) return addresses.get(path);
    const [type, own] = [types[String(path.split(".").pop())], /\.(js|css)$/.test(path) ? new TextEncoder().encode(linked(path)) : files.get(path)];
    // A worker started from a disk may not load a blob that its page made.
    const isWorkers = /^(own-data\/worker|reader|workbooks)/.test(path);
    const address = isWorkers ? `data:${type};base64,${base64(own)}` : URL.createObjectURL(new Blob([own ?? ""], { type }));
    return addresses.set(path, address).get(path);
  };
  // The page asks the site for its data, and gets it from here.
  const fromNetwork = fetch;
  window.fetch = async (address, options) => {
    const own = String(address).startsWith(site) && files.get(String(address).slice(site.length));
    return own ? new Response(own) : fromNetwork(address, options);
  };
  const whole = new DOMParser().parseFromString(linked(page), "text/html");
  whole.documentElement.dataset.saved = "";
  whole.querySelector(".embed .host")?.setAttribute("data-link", keys);
  whole.querySelector("main")?.setAttribute("data-keys", keys);
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", () => setTimeout(resolve)));
  document.open();
  document.write(`<!doctype html>${whole.documentElement.outerHTML}`);
  document.close();
}

/** @param {string} page Its path within the site. @param {string} keys What it opens with. @param {string} title */
export async function singleFile(page, keys, title = document.title) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  /** @param {string} path @returns {Promise<unknown>} */
  const gather = async (path) => {
    if (files.has(path)) return;
    files.set(path, new Blob());
    const [blob, found] = [await (await fetched(path)).blob(), /** @type {string[]} */ ([])];
    files.set(path, blob);
    if (/\.(html|css|js)$/.test(path)) relink(path, await blob.text(), window.descent.root, (other) => (found.push(other), ""));
    return Promise.all(found.map(gather));
  };
  await Promise.all([page, "course.json", ...(await readCourse()).data.map((name) => `data/${name}`)].map(gather));

  const zipped = await new Response(new Blob([...files.values()]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const packed = await new Promise((resolve) => Object.assign(new FileReader(), { onload: (/** @type {any} */ { target }) => resolve(target.result.split(",")[1]) }).readAsDataURL(zipped));
  const about = JSON.stringify({ site: window.descent.root, page, keys, sizes: [...files].map(([path, { size }]) => [path, size]) }).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<p>This page holds all that it needs, and is unpacking it. That takes JavaScript, and a recent browser.</p>
<script>
${relink}
(${unpack})(${about}, "${packed}");
</script>
</html>
`;
}
