// Guards the speed of the package against the release binary, whose path is the argument.

import { join } from "node:path";
import { readFileSync, statSync } from "node:fs";
import { run } from "../../tests/clients/tools.js";
import { ROOT, startBinary } from "../../tests/support/server.mjs";
import { launchBrowser } from "../../web/tests/visitor.js";
import { startHost } from "./host.js";
import { PROJECT, TARBALL, load, write } from "./packed.js";

const ROUNDS = 3;
const STARTS = 9;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

function check(name, figure, most) {
  console.log(`${figure <= most ? "    ok" : "  FAIL"}  ${name}: ${figure.toFixed(2)}, guard ≤ ${most}`);
  if (figure > most) process.exitCode = 1;
}

async function leastTime(task) {
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    await task();
    least = Math.min(least, performance.now() - began);
  }
  return least;
}

/** It also runs in a page and in a new process, so it uses nothing from outside. */
async function timeToFirstMove(specifier) {
  const began = performance.now();
  const engine = await (await import(specifier)).load();
  globalThis.engine = engine;
  const loaded = performance.now();
  await engine.createGame({ moves: [1], bot_move: "hard" });
  return { loading: loaded - began, moving: performance.now() - loaded };
}

const cleanUps = [];
const server = await startBinary(process.argv[2], "--store", "off");
const browser = await launchBrowser();
write({ "empty.html": "<!doctype html>" });
const host = await startHost({ after: (cleanUp) => cleanUps.push(cleanUp) }, PROJECT);
check("MB packed", statSync(TARBALL).size / 1e6, 2.5);

let page;
const starts = {
  async Node() {
    const program = `console.log(JSON.stringify(await (${timeToFirstMove})("tictactoe-wasm")))`;
    return JSON.parse(await run("node", ["--input-type=module", "--eval", program], { cwd: PROJECT }));
  },
  async Chromium() {
    await page?.close();
    page = await browser.newPage();
    await page.goto(`${host.url}empty.html`);
    return page.evaluate(timeToFirstMove, "./node_modules/tictactoe-wasm/index.js");
  },
};
for (const [name, start] of Object.entries(starts)) {
  const times = [];
  while (times.length < STARTS) times.push(await start());
  console.log(`${name} loads it in ${median(times.map(({ loading }) => loading)).toFixed(0)} ms`);
  check(`${name}: ms from there to the first move on 3×3`, median(times.map(({ moving }) => moving)), 100);
}

const engine = await load();
const players = {
  native: (request) => server.post("/v1/games", request),
  Node: (request) => engine.createGame(request),
  Chromium: (request) => page.evaluate(async (request) => void (await globalThis.engine.createGame(request)), request),
};
const openings = readFileSync(join(ROOT, "tests/data/openings-15x15.txt"), "utf8")
  .match(/^[^#\s].*/gm)
  .slice(0, 40);
const totals = { native: 0, Node: 0, Chromium: 0 };
for (const opening of openings) {
  const request = { size: 15, moves: opening.match(/\d+/g).map(Number), seed: 1 };
  for (const [name, play] of Object.entries(players)) {
    // The same request with no bot tells what it costs to reach each of them.
    totals[name] +=
      (await leastTime(() => play({ ...request, bot_move: "hard" }))) - (await leastTime(() => play(request)));
  }
}
console.log(`A native move of hard on 15×15 takes ${(totals.native / openings.length).toFixed(0)} ms`);
for (const name of ["Node", "Chromium"])
  check(`${name}: that move, in native moves`, totals[name] / totals.native, 1.6);

await Promise.all([server.close(), browser.close(), ...cleanUps.map((cleanUp) => cleanUp())]);
