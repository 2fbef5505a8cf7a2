// A plain static server on loopback, for the tests, the screenshots and the benchmarks.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm", ".bin": "application/octet-stream", ".json": "application/json", ".svg": "image/svg+xml", ".png": "image/png" };

/**
 * Serves a folder below /site/, so that an absolute link would be noticed.
 * @param {string} folder
 * @param {Record<string, string>} headers With `Content-Encoding`, files are gzipped.
 */
export async function serve(folder, headers = {}) {
  /** @type {Record<string, Buffer>} */
  const zipped = {};
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url ?? "", "http://localhost").pathname).replace(/\/$/, "/index.html");
    const body = path.startsWith("/site/") ? await readFile(join(folder, path.slice("/site/".length))).catch(() => null) : null;
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain", "Access-Control-Allow-Origin": "*", ...headers });
    response.end(headers["Content-Encoding"] ? (zipped[path] ??= gzipSync(body ?? "")) : body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/site/`, close: () => (server.close(), server.closeAllConnections()) };
}
