// The page and Swagger UI under a prefix, behind the nginx block that the manual shows.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ROOT } from "../../tests/support/server.mjs";
import { ownServer, visit } from "./suite.js";

async function behindNginx(t) {
  const server = await ownServer(t, "--base-path", "/games/ttt");
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");

  const block = /```nginx\n([^`]+)```/.exec(readFileSync(join(ROOT, "docs/deployment.md"), "utf8"))[1];
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const site = `server { listen 127.0.0.1:${port}; ${block.replace("http://127.0.0.1:8080", server.url)} }`;
  const folder = mkdtempSync(join(tmpdir(), "tictactoe-"));
  writeFileSync(join(folder, "nginx.conf"), `events {} http { access_log off; ${folders.join("")} ${site} }`);
  const settings = "daemon off; master_process off; pid nginx.pid;";
  const nginx = spawn("nginx", ["-e", "stderr", "-g", settings, "-c", "nginx.conf", "-p", folder]);
  t.after(() => nginx.kill() && rmSync(folder, { recursive: true }));

  const url = `http://127.0.0.1:${port}/games/ttt/`;
  for (let tries = 0; tries < 200 && !(await fetch(url).catch(() => null)); tries++) await setTimeout(50);
  return url;
}

test("under a prefix, an online game is played and Swagger UI calls the API", async (t) => {
  const url = await behindNginx(t);
  const x = await visit(t, url);
  await x.start("Play online");
  const link = await x.page.getByLabel("Invite link").inputValue();
  assert(link.startsWith(`${url}?room=`));
  const o = await visit(t, link);
  for (const [nth, cell] of [1, 4, 2, 5, 3].entries()) await [x, o][nth % 2].play(cell);
  await x.sees("#result-text", "You win!");

  for (const docs of ["docs", "docs/"]) {
    await x.page.goto(url + docs);
    const operation = x.page.locator(".opblock").first();
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    await operation.getByRole("button", { name: "Execute" }).click();
    await x.sees(".live-responses-table", "location: /games/ttt/v1/games/");
  }
});
