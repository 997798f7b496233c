// The page, while the last release gives way to this build. `make test-upgrade` names its binary.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BINARY, startBinary } from "../../../tests/support/server.mjs";
import { visit } from "../suite.js";

async function released(t) {
  assert(process.env.RELEASED, "RELEASED names the released binary.");
  const old = await startBinary(process.env.RELEASED);
  t.after(() => old.close());
  return old;
}

test("after an upgrade the page does not trust the game that the release left in its cache", async (t) => {
  const replica = await released(t);
  const { id } = await replica.post("/v1/games", { moves: [5, 1] });
  const visitor = await visit(t, `${replica.url}/?game=${id}`);
  await visitor.sees("#lead-text", "draw");

  await replica.kill();
  replica.binary = BINARY;
  await replica.start();
  await visitor.page.reload();
  await visitor.seesBoard("O---X----");
  const metrics = await (await fetch(`${replica.url}/metrics`)).text();
  assert(metrics.includes('route="/v1/games/{id}"'), "the game came from the cache");
});
