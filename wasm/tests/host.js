// A static host that does as little as any: no special headers, and no content type for WebAssembly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PREFIX = "/some/path/";

/** Serves `host.folder` under a path. With `headers`, it stands for a CDN. */
export async function startHost(test, folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.url).pathname.replace(/\/$/, "/index.html");
    const file =
      path.startsWith(PREFIX) && (await readFile(join(host.folder, path.slice(PREFIX.length))).catch(() => null));
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    if (file && !host.lacks?.test(path)) response.writeHead(200, { "content-type": type, ...headers }).end(file);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    folder,
    /** A pattern for files that have yet to be uploaded. */
    lacks: null,
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    close: () => server.close().closeAllConnections(),
  };
  test.after(host.close);
  return host;
}
