// Generated requests, good and bad, against the served document.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startServer } from "../support/server.mjs";
import { run, scratchFolder } from "./tools.js";

test("schemathesis finds no answer outside the document, and gets a success from every route", async (t) => {
  const [server, cwd] = [await startServer(), scratchFolder(t)];
  t.after(() => server.close());
  const [document, config] = [`${server.url}/openapi.json`, join(import.meta.dirname, "schemathesis.toml")];
  const env = { SERVER_URL: server.url, SEAT_TOKEN: crypto.randomUUID(), PYTHONPATH: import.meta.dirname };

  await run("schemathesis", ["--config-file", config, "run", document, "--checks", "all"], { cwd, env });

  const { paths } = await (await fetch(document)).json();
  const routes = Object.keys(paths).flatMap((path) =>
    Object.keys(paths[path]).map((m) => `${m.toUpperCase()} ${path}`),
  );
  const succeeded = readFileSync(join(cwd, "succeeded.txt"), "utf8").trim().split("\n");
  assert.deepEqual(new Set(succeeded), new Set(routes));
});
