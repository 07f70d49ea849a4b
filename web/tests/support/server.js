// A static host on loopback, with the habits that real hosts have.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const DIST = join(ROOT, "dist");
const ENDINGS = { gzip: ".gz", br: ".br" };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** `pages` are served from memory, and `edit` may change any file's bytes. `encoding` serves the files that the build compressed. */
export async function serve({ folder = DIST, prefix = "/", types = {}, headers = {}, pages = {}, edit = (_, bytes) => bytes, encoding, onSend = () => {} } = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    try {
      if (!path.startsWith(prefix)) throw new Error("outside the site");
      const body = pages[path] ?? (await edit(path, await readFile(join(folder, path.slice(prefix.length) + (ENDINGS[encoding] ?? "")))));
      const etag = `"${createHash("md5").update(body).digest("hex")}"`;
      if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();
      onSend(path);
      const type = { ...TYPES, ...types }[extname(path)] ?? "text/plain";
      response.writeHead(200, { "content-type": type, etag, ...(encoding && { "content-encoding": encoding }), ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close };
}
