// A static host on loopback, with the habits that real hosts have.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const DIST = join(ROOT, "dist");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** `pages` are served from memory, and `edit` may change any file's bytes. */
export async function serve({ folder = DIST, prefix = "/", types = {}, headers = {}, pages = {}, edit = (_, bytes) => bytes, gzip = false } = {}) {
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    try {
      if (!path.startsWith(prefix)) throw new Error("outside the site");
      let body = pages[path] ?? edit(path, await readFile(join(folder, path.slice(prefix.length))));
      if (gzip) body = zipped.get(path) ?? zipped.set(path, gzipSync(body, { level: 9 })).get(path);
      const type = { ...TYPES, ...types }[extname(path)] ?? "text/plain";
      response.writeHead(200, { "content-type": type, ...(gzip && { "content-encoding": "gzip" }), ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close };
}
