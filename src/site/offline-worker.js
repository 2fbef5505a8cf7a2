// The service worker. It keeps one whole release, and serves every page from that alone.
// tools/offline.js writes RELEASE above this: a version, and the hash of each file.

/** @type {any} */
const worker = self;
const { scope } = worker.registration;
// Several copies of the site can share an origin.
const PREFIX = `descent ${scope} `;
const CACHE = PREFIX + RELEASE.version;

/** The hashes refuse a half-uploaded release, and the one before goes on being used. */
async function store() {
  const cache = await caches.open(CACHE);
  const waiting = Object.entries(RELEASE.files).values();
  const fetchAll = async () => {
    for (const [path, integrity] of waiting) {
      const response = await fetch(scope + path, { integrity, cache: "no-cache" });
      // A copy, since a page may not be served from a response that was redirected.
      const type = path.endsWith(".wasm") ? "application/wasm" : String(response.headers.get("Content-Type"));
      await cache.put(scope + path, new Response(await response.blob(), { headers: { "Content-Type": type } }));
    }
  };
  await Promise.all(Array.from({ length: 4 }, fetchAll));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Runs in a page of its own, once the page before it has gone, and reloads when the newer release has answered. */
async function offerUpdate() {
  const { serviceWorker } = navigator;
  for (const name of ["controllerchange", "message"]) serviceWorker.addEventListener(name, () => location.reload());
  serviceWorker.startMessages();
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  waiting?.postMessage("take over");
  setTimeout(() => location.reload(), waiting ? 3000 : 0);
}

/** A newer release takes over only if no page but the one that asks is using the old one. @param {{ postMessage: (text: string) => void }} asker */
async function considerUpdate(asker) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter((/** @type {{ url: string }} */ { url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
  else asker.postMessage("not yet");
}

/** When a newer release was last asked to take over. */
let offered = 0;

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  if (worker.registration.waiting && request.destination === "document" && Date.now() - offered > 5000) {
    offered = Date.now();
    return new Response(`<script>(${offerUpdate})()</script>`, { headers: { "Content-Type": "text/html" } });
  }
  // One module with every figure stands in for each page's own.
  const own = /^modules\/(?!whole)(.*?)(\.js|\.bin)$/.exec(path)?.[2];
  if (own) return new Response(own === ".js" ? 'export { default } from "./whole.js"' : "", { headers: { "Content-Type": "text/javascript" } });
  const known = [path, `${path}.html`, `${path}index.html`].find((name) => Object.hasOwn(RELEASE.files, name));
  return (known && (await caches.match(scope + known, { cacheName: CACHE }))) || fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(store()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(considerUpdate(event.source)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, method } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event.request, url.slice(scope.length).split(/[?#]/)[0]));
});
