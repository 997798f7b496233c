// The page and Swagger UI under a prefix, behind the nginx block that the manual shows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startNginx } from "../../tests/support/nginx.mjs";
import { ROOT, freePort } from "../../tests/support/server.mjs";
import { ownServer, visit } from "./suite.js";

async function behindNginx(t) {
  const server = await ownServer(t, "--base-path", "/games/ttt");
  const port = await freePort();

  const block = /```nginx\n([^`]+)```/.exec(readFileSync(join(ROOT, "docs/deployment.md"), "utf8"))[1];
  const site = `server { listen 127.0.0.1:${port}; ${block.replace("http://127.0.0.1:8080", server.url)} }`;
  return startNginx(t, `events {} http { access_log off; ${site} }`, `http://127.0.0.1:${port}/games/ttt/`);
}

test("under a prefix, a shared link names its picture, and the longest query passes", async (t) => {
  const url = await behindNginx(t);
  const preview = await (await fetch(`${url}g/ARsCBABZH7Ib`)).text();
  assert(preview.includes(`"${url}v1/games/ARsCBABZH7Ib/board.png"`), preview);
  assert.equal((await fetch(`${url}v1/options?${"x".repeat(16 * 1024)}`)).status, 200);
});

test("under a prefix, an online game is played and Swagger UI calls the API", async (t) => {
  const url = await behindNginx(t);
  const x = await visit(t, url);
  const link = await x.host();
  assert(link.startsWith(`${url}?room=`));
  const o = await (await visit(t, link)).join();
  for (const [nth, cell] of [1, 4, 2, 5, 3].entries()) await [x, o][nth % 2].play(cell);
  await x.sees("#result-text", "You win!");

  await o.page.close();

  for (const docs of ["docs", "docs/"]) {
    await x.page.goto(url + docs);
    const operation = x.page.locator(".opblock").first();
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    await operation.getByRole("button", { name: "Execute" }).click();
    await x.sees(".live-responses-table", "location: /games/ttt/v1/games/");
  }
});
