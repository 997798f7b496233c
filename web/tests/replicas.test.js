// The page behind deploy/nginx.conf, while a replica freezes or is of another build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { startNginx } from "../../tests/support/nginx.mjs";
import { ROOT, eventually, freePort } from "../../tests/support/server.mjs";
import { ownServer, server, visit } from "./suite.js";

async function behindNginx(t, [first, second], edit = (config) => config) {
  const port = await freePort();
  const config = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replaceAll("replica1:8080", new URL(first).host)
    .replaceAll("replica2:8080", new URL(second).host)
    .replace("listen 80", `listen 127.0.0.1:${port}`);
  return startNginx(t, edit(config), `http://127.0.0.1:${port}/`);
}

/** Stands for a replica of another build: the same files, under another name. */
async function otherBuild(t) {
  const [own] = /assets\/\w+\//.exec(await (await fetch(server.url)).text());
  const other = createServer(async (request, response) => {
    if (request.url.includes(own)) return response.writeHead(404).end();
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const answer = await fetch(server.url + request.url.replace("assets/other/", own), {
      method: request.method,
      body,
    });
    const headers = ["content-type", "cache-control"].map((name) => [name, answer.headers.get(name)]);
    response.writeHead(answer.status, Object.fromEntries(headers));
    response.end((await answer.text()).replaceAll(own, "assets/other/"));
  });
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close());
  return `http://127.0.0.1:${other.address().port}`;
}

test("a game with ten seconds a move outlasts the freeze of the replica that has its streams", async (t) => {
  const port = await freePort();
  const redis = spawn("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""], { stdio: "ignore" });
  t.after(() => redis.kill());
  const replicas = [];
  while (replicas.length < 2) replicas.push(await ownServer(t, "--store", `redis://127.0.0.1:${port}`));
  await eventually(() => replicas[0].post("/v1/rooms"));
  const url = await behindNginx(
    t,
    replicas.map((replica) => replica.url),
  );

  const x = await visit(t, url);
  await x.choose("Play online");
  await x.page.getByLabel("Clock").selectOption("10");
  const link = await x.host();
  const o = await (await visit(t, link)).join();
  x.expectsFailedRequests = o.expectsFailedRequests = true;
  await x.play(1);

  const streams = async ({ url }) =>
    Number(/tictactoe_streams (\d+)/.exec(await (await fetch(`${url}/metrics`)).text())[1]);
  replicas[(await streams(replicas[0])) > 0 ? 0 : 1].freeze();
  for (const [nth, cell] of [4, 2, 5, 3].entries()) await [o, x][nth % 2].play(cell);
  await x.sees("#result-text", "You win!");
  assert.equal(await x.board(), "XXXOO----");
});

test("while the replicas are of two builds, every page works at once", async (t) => {
  const url = await behindNginx(t, [server.url, await otherBuild(t)]);
  for (let load = 0; load < 4; load++) {
    const visitor = await visit(t, url);
    await visitor.start();
    await visitor.play(5);
  }
});

test("behind a balancer that does not ask the other replica, the page loads again until it works", async (t) => {
  const url = await behindNginx(t, [server.url, await otherBuild(t)], (config) => config.replace(" http_404", ""));
  const visitor = await visit(t, new URL("health", url).href);
  visitor.expectsFailedRequests = true;
  await visitor.page.goto(url);
  const isWhole = () =>
    document.querySelector("#start").checkVisibility() &&
    performance.getEntriesByType("resource").every(({ responseStatus }) => responseStatus !== 404);
  await visitor.page.waitForFunction(isWhole, null, { timeout: 40_000 });
  await visitor.start();
  await visitor.play(5);
});
