// The package in Node, and its types.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { run } from "../../tests/clients/tools.js";
import { ROOT } from "../../tests/support/server.mjs";
import { LONG_GAME, PROJECT, TARBALL, load, write } from "./packed.js";

const engine = await load();

test("it is small, has no dependencies, and has the version of its engine", async () => {
  const manifest = JSON.parse(readFileSync(join(PROJECT, "node_modules/tictactoe-wasm/package.json")));
  assert(statSync(TARBALL).size <= 2_500_000, String(statSync(TARBALL).size));
  assert(!Object.keys(manifest).some((key) => /dependencies/i.test(key)));
  assert.equal(manifest.version, (await engine.getHealth()).version);
});

test("the examples in the docs run, and their programs end by themselves", async () => {
  for (const page of ["README.md", "docs/offline.md", "wasm/package/README.md"]) {
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, page), "utf8"));
    const program = `${example}; console.log(next.moves.length);`;
    assert.match(await run("node", ["--input-type=module", "--eval", program], { cwd: PROJECT }), /^2\n$/m, page);
  }
});

test("without a seed, moves and puzzles differ", async () => {
  const many = (ask) => Promise.all(Array.from({ length: 8 }, ask));
  assert(new Set(await many(async () => (await engine.createGame({ size: 15, bot_move: "easy" })).id)).size > 1);
  assert(new Set(await many(async () => (await engine.getPuzzle()).seed)).size > 1);
});

test("values that JSON lacks are read or refused, and never dropped", async () => {
  assert.equal((await engine.createGame({ size: 5n, variant: undefined })).size, 5);
  await assert.rejects(engine.createGame({ size: NaN }), { code: "invalid_request", field: "size" });
  await assert.rejects(engine.getPuzzle({ seed: NaN }), { code: "invalid_request", field: "seed" });
  await assert.rejects(engine.createGame(5), { code: "invalid_request" });
  await assert.rejects(engine.getGame(), { code: "invalid_game_id" });
});

test("an abort rejects with its reason, and the calls around it are answered", async () => {
  const { id } = await engine.createGame(LONG_GAME);
  await assert.rejects(engine.getGame({ id }, { signal: AbortSignal.abort("early") }), (reason) => reason === "early");

  const controller = new AbortController();
  const { signal } = controller;
  const calls = [engine.reportGame({ id }, { signal }), engine.getGame({ id }), engine.getGame({ id }, { signal })];
  await setTimeout(20);
  controller.abort();
  const [running, other, waiting] = await Promise.allSettled(calls);
  assert.deepEqual([running.reason.name, other.value.id, waiting.reason.name], ["AbortError", id, "AbortError"]);
});

test("its types take what the API takes, and refuse what it does not", async () => {
  write({
    "typed.ts": `
      import { type Game, ProblemError, load } from "tictactoe-wasm";
      const engine = await load();
      const game: Game = await engine.createGame({ size: 5 });
      const turn: "X" | "O" | null = (await engine.playMove({ id: game.id, cell: 13, bot_move: "hard" })).turn;
      const svg: string = await engine.getBoardSvg({ id: game.id, highlight: [1] }, { signal: AbortSignal.timeout(9) });
      const name: string | null = (await engine.readRecord({ record: new Uint8Array() })).x_name;
      await engine.getPuzzle().catch((error) => error instanceof ProblemError && error.code.length + error.status);
      // @ts-expect-error
      await engine.playMove({ cell: 13 });
      // @ts-expect-error
      await engine.playBotMove({ id: game.id, level: "impossible" });
      // @ts-expect-error
      (await engine.evaluateGame({ id: game.id })).winning_cells;
      // @ts-expect-error
      await engine.createRoom();`,
  });
  const tsc = join(ROOT, "wasm/node_modules/.bin/tsc");
  await run(tsc, ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"], { cwd: PROJECT });
});
