// The package in a browser: from a plain script, from a CDN and in a Vite app.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { freePort } from "../../tests/support/server.mjs";
import { launchBrowser } from "../../web/tests/visitor.js";
import { startHost } from "./host.js";
import { LONG_GAME, PROJECT, load, write } from "./packed.js";

const browser = await launchBrowser();
after(() => browser.close());

const MOVE = { size: 15, moves: [113], bot_move: "hard", seed: 1 };
const expected = await (await load()).createGame(MOVE);

const pageFor = (specifier) => `<!doctype html>
  <script type="module">
    import { load } from "${specifier}";
    load().then(async (engine) => {
      window.engine = engine;
      document.title = (await engine.createGame(${JSON.stringify(MOVE)})).id;
    });
  </script>`;

async function seesTheMove(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(url);
  await page.waitForFunction((id) => document.title === id, expected.id);
  return page;
}

test("from a plain script it searches in a worker, which an abort ends", async (t) => {
  write({ "plain.html": pageFor("./node_modules/tictactoe-wasm/index.js") });
  const page = await seesTheMove(t, `${(await startHost(t, PROJECT)).url}plain.html`);
  const closed = page.workers()[0].waitForEvent("close");
  const seen = await page.evaluate(async (request) => {
    const { id } = await window.engine.createGame(request);
    const controller = new AbortController();
    const report = window.engine.reportGame({ id }, { signal: controller.signal }).catch(({ name }) => name);
    // A search on this thread would be over before any of these frames.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    controller.abort();
    return {
      outcome: await report,
      isIsolated: crossOriginIsolated,
      goesOn: (await window.engine.getGame({ id })).id === id,
    };
  }, LONG_GAME);
  assert.deepEqual(seen, { outcome: "AbortError", isIsolated: false, goesOn: true });
  await closed;
});

test("it loads from another origin", async (t) => {
  const cdn = await startHost(t, join(PROJECT, "node_modules"), { "access-control-allow-origin": "*" });
  write({ "cdn.html": pageFor(`${cdn.url}tictactoe-wasm/index.js`) });
  await seesTheMove(t, `${(await startHost(t, PROJECT)).url}cdn.html`);
});

test("a file that is missing makes load fail, and not hang", async (t) => {
  write({ "empty.html": "<!doctype html>" });
  const host = await startHost(t, PROJECT);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${host.url}empty.html`);
  for (host.lacks of [/\.wasm$/, /worker\.js$/]) {
    const loading = page.evaluate(async () => (await import("./node_modules/tictactoe-wasm/index.js")).load());
    await assert.rejects(loading, /could not be loaded/);
  }
});

test("a Vite app needs no settings for it, in development or built", async (t) => {
  write({ "index.html": pageFor("tictactoe-wasm") });
  const settings = { root: PROJECT, logLevel: "error", optimizeDeps: { entries: "index.html" } };
  const vite = await createServer({ ...settings, server: { host: "127.0.0.1", port: await freePort() } });
  t.after(() => vite.close());
  await seesTheMove(t, (await vite.listen()).resolvedUrls.local[0]);

  await build({ ...settings, base: "./" });
  await seesTheMove(t, (await startHost(t, join(PROJECT, "dist"))).url);
});
