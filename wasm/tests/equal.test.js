// Every answer of the package is the server's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, startServer } from "../../tests/support/server.mjs";
import { ProblemError, load } from "./packed.js";

const server = await startServer("--store", "off");
after(() => server.close());
const engine = await load();

const document = JSON.parse(readFileSync(join(ROOT, "openapi/openapi.json")));
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const routes = new Map(
  Object.entries(document.paths).map(([path, { get, post }]) => [camelCase((get ?? post).operationId), { path, post }]),
);
const answered = new Set();
const refusals = new Set();

async function askServer(method, { id, ...fields }) {
  const { path, post } = routes.get(method);
  const { record, ...beside } = fields;
  const isFile = method === "readRecord";
  const query = new URLSearchParams(isFile ? beside : post ? {} : fields);
  const request = post && { method: "POST", body: isFile ? record : JSON.stringify(fields) };
  const response = await fetch(`${server.url}${path.replace("{id}", encodeURIComponent(id))}?${query}`, request);
  if (response.ok)
    return {
      answer: await (response.headers.get("content-type").includes("json") ? response.json() : response.text()),
    };
  const { code, status, detail, field } = await response.json();
  return { problem: { code, status, detail, field } };
}

async function askPackage(method, fields) {
  try {
    return { answer: await engine[method](fields) };
  } catch (error) {
    assert(error instanceof ProblemError && error instanceof Error, error);
    const { code, status, detail, field } = error;
    return { problem: { code, status, detail, field } };
  }
}

/** Gives the answer, if it is no problem. */
async function same(method, fields = {}) {
  const [own, expected] = await Promise.all([askPackage(method, fields), askServer(method, fields)]);
  assert.deepEqual(own, expected, `${method} ${JSON.stringify(fields).slice(0, 300)}`);
  if (own.problem) refusals.add(own.problem.code);
  else answered.add(method);
  return own.answer;
}

for (const { name, variant, width, height, win_length, max_win_in } of (await same("getOptions")).presets) {
  test(`${name} is played, judged, drawn and saved alike, and has the same puzzles`, async () => {
    const rules = { variant, width, height, win_length };
    let game = await same("createGame", rules);
    await same("decideSwap2", { id: game.id, skill: 8, seed: 1 });
    const bots = [
      { level: "easy" },
      { skill: 3 },
      { level: "medium" },
      { skill: 8 },
      { level: "classic" },
      { level: "hard" },
    ];
    for (let seed = 0; game.turn && seed < 18; seed++) {
      const { id } = (game = await same("playBotMove", { id: game.id, ...bots[seed % bots.length], seed }));
      if (seed % 6 !== 2) continue;
      await same("playMove", { id, cell: game.legal_moves[0], bot_move: "hard", seed: 2 ** 32 - 1 });
      await same("evaluateGame", { id, top: 3 });
      await same("explainMove", { id });
      await same("analyseGame", { id });
      await same("analyseBoard", { ...rules, board: game.board.map((mark) => mark ?? "-").join("") });
    }
    const { id } = game;
    for (const method of ["getGame", "reviewGame", "evaluateGame", "getGamePsq"]) await same(method, { id });
    await same("reportGame", { id, effort: 3, from: 2 });
    await same("getBoardText", { id, style: "emoji" });
    await same("getBoardSvg", { id, numbers: true, highlight: [1, 2] });
    const record = await same("getGameSgf", { id, x_name: "Ōe & Co.", date: "2026-12-30", comments: width === 9 });
    if (record) assert.equal((await same("readRecord", { record })).game.id, id);
    for (let win_in = 1; win_in <= max_win_in; win_in++)
      assert(await same("getPuzzle", { ...rules, win_in, seed: 20261230 }));
  });
}

test("4×4, whose puzzles are chosen by class, has the same one for each seed of a month", async () => {
  for (let seed = 20270101; seed <= 20270131; seed++) assert(await same("getPuzzle", { size: 4, win_in: 2, seed }));
});

test("a file is read from its own bytes, in any of their forms", async () => {
  const bytes = Uint8Array.from(Buffer.from("(;GM[4]CA[Shift_JIS]PB[\x94\x5c];B[hh])", "latin1"));
  for (const record of [bytes, bytes.buffer, new Blob([bytes])])
    assert.equal((await same("readRecord", { record, variant: "renju" })).x_name, "能");
});

test("bad input gets the server's problem, and the next call works", async () => {
  const { id } = await same("createGame", { moves: [5, 1] });
  const over = await same("createGame", { moves: [1, 4, 2, 5, 3] });
  const ultimate = await same("createGame", { variant: "ultimate", moves: [41] });
  const five = await same("createGame", { size: 15, moves: [113] });
  refusals.clear();
  for (const [method, fields] of [
    ["createGame", { size: 21 }],
    ["createGame", { size: "big" }],
    ["createGame", { winLength: 3 }],
    ["createGame", { colour: "red" }],
    ["createGame", { board: "XXQ" }],
    ["createGame", { board: "XXXXXXXXX" }],
    ["createGame", { moves: [[1, 1]] }],
    ["createGame", { board: "-".repeat(17_000) }],
    ["createGame", { record: "(".repeat(300_000) }],
    ["createGame", { record: "(;".repeat(100_000) }],
    ["createGame", { board: JSON.parse("[".repeat(200) + "]".repeat(200)) }],
    ["createGame", { variant: "\ud800" }],
    ["createGame", { seed: 2 ** 32 }],
    ["getGame", { id: id.slice(0, -1) }],
    ["getGame", { id: "名" }],
    ["playMove", { id }],
    ["playMove", { id: "nope", cell: "x" }],
    ["playMove", { id, cell: 5 }],
    ["playMove", { id, cell: 2 ** 32 + 2 }],
    ["playMove", { id, index: -1 }],
    ["playMove", { id, row: 1e300, col: 1 }],
    ["playMove", { id: ultimate.id, cell: 1 }],
    ["playBotMove", { id: over.id }],
    ["playBotMove", { id, level: "hard", skill: 3 }],
    ["decideSwap2", { id }],
    ["decideSwap2", { id: five.id }],
    ["analyseGame", { id: five.id }],
    ["analyseBoard", {}],
    ["analyseBoard", { board: "-".repeat(17_000) }],
    ["evaluateGame", { id, effort: 11 }],
    ["explainMove", { id: (await same("createGame")).id }],
    ["reportGame", { id, from: 2 ** 32 + 1 }],
    ["getPuzzle", { win_in: 5, seed: 1 }],
    ["getPuzzle", { winIn: 1 }],
    ["getBoardSvg", { id, highlight: [10] }],
    ["getBoardText", { id, style: "fancy" }],
    ["getGameSgf", { id }],
    ["getGameSgf", { id: five.id, date: "yesterday" }],
    ["readRecord", { record: "" }],
    ["readRecord", { record: "x".repeat(300_000) }],
    ["readRecord", { record: "(;GM[4]SZ[4294967311];B[aa])" }],
    ["readRecord", { record: "(;GM[4];B[aa])", record_number: 2 ** 32 - 1 }],
  ]) {
    assert.equal(await same(method, fields), undefined, `${method} took ${JSON.stringify(fields).slice(0, 100)}`);
    assert.equal((await engine.getGame({ id })).id, id);
  }
  assert(refusals.size >= 17, String([...refusals]));
});

test("those were all the stateless operations but the PNG and the metrics", async () => {
  await same("getHealth");
  await same("getReadiness");
  const stateless = [...routes].filter(([, { path }]) => !/rooms|png|metrics/.test(path)).map(([method]) => method);
  assert.deepEqual(Object.keys(engine), stateless);
  assert.deepEqual([...answered].sort(), stateless.sort());
});
