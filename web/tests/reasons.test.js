// Reasons, the coach, puzzles and endings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit, visitGame } from "./suite.js";

const puzzleOf = async (query) => (await fetch(`${server.url}/v1/puzzle?${query}`)).json();
const puzzleLink = (side, length, winIn, seed) =>
  `/?puzzle=${seed}&variant=standard&width=${side}&height=${side}&win_length=${length}&win_in=${winIn}`;

test("the review gives each move's sentence and marks its cells", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [1, 5, 9, 3, 7, 4, 8] });
  const visitor = await visit(t, `/?game=${id}&review=4`);
  await visitor.sees("#review-step", "cell 7 makes two threats at once");
  assert.deepEqual(await visitor.cells(".pointed"), [4, 7, 8]);
  await visitor.assertAccessible();
});

test("the review praises no move in a lost position", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [1, 5, 9, 3, 7, 4, 8] });
  const visitor = await visit(t, `/?game=${id}&review=6`);
  await visitor.sees("#review-step", "X has two ways to win");
  assert.doesNotMatch(await visitor.text("#review-step"), /best move|good move/);
});

test("dragging through a review writes the address only at rest", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [1, 5, 9, 3, 7, 4, 8] });
  const visitor = await visit(t, `/?game=${id}&review=1`);
  await visitor.sees("#review-step", "Move 1 of 7");
  const writes = await visitor.page.evaluate(() => {
    let count = 0;
    const write = history.replaceState.bind(history);
    history.replaceState = (...how) => (count++, write(...how));
    for (let press = 0; press < 151; press++)
      dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 ? "ArrowLeft" : "ArrowRight" }));
    return new Promise((resolve) => setTimeout(() => resolve(count), 600));
  });
  assert.equal(writes, 1);
  assert.match(visitor.page.url(), /review=2/);
});

test("the coach remarks on each move, and offers to take a bad one back", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [1, 5, 9] });
  const visitor = await visit(t, `/?game=${id}&level=hard&mark=O`);
  await visitor.press("Coach");
  await visitor.play(3);
  await visitor.sees("#status", "Coach: A blunder. Now the bot can win in two moves: cell 7");
  assert.deepEqual(await visitor.cells(".pointed"), [4, 7, 8]);
  assert.equal(await visitor.text("#lead-text"), "");
  await visitor.press("Take it back");
  await visitor.seesBoard("X---O---X");
  await visitor.play(2);
  await visitor.sees("#status", "so the bot must block at cell 8. Your turn.");
  await visitor.play(3);
  await visitor.press("Play on");
  await visitor.sees("#result-detail", "The bot got 3 in a row.");
});

test("a hint says why", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 5, 2] });
  await visitor.press("Hint");
  await visitor.sees("#status", "Hint: O plays cell 3, which blocks X's threat (1-2)");
});

test("a dead draw can be ended, and a result says why in misère too", async (t) => {
  const dead = await visitGame(t, { moves: [1, 2, 3, 5, 8, 7, 4, 9] });
  await dead.sees("#status", "Nobody can win any more.");
  await dead.press("End as a tie");
  await dead.sees("#result-detail", "Nobody could make a line any more.");
  assert.deepEqual(await dead.tally(), ["0", "1", "0"]);
  const misere = await visitGame(t, { variant: "misere", moves: [1, 4, 2, 5, 3] });
  await misere.sees("#result-detail", "X made 3 in a row, which loses");
});

test("only lengths that exist are offered, any finishing move counts, and today's is remembered", async (t) => {
  const visitor = await visit(t);
  await visitor.choose("Solve a puzzle", "5×5", "Five", "3×3");
  assert(await visitor.page.getByRole("radio", { name: "Three", exact: true }).isChecked());
  assert.equal(await visitor.page.getByRole("radio", { name: "Four", exact: true }).count(), 0);
  await visitor.choose("5×5", "One");
  await visitor.press("Start Puzzle");
  await visitor.sees("#status", "Win in 1 move");
  const seed = new URL(visitor.page.url()).searchParams.get("puzzle");
  await visitor.play((await puzzleOf(`size=5&win_in=1&seed=${seed}`)).finishing_moves.at(-1));
  await visitor.press("Quit");
  await visitor.sees("#daily-solved");
});

test("a slower win is told from a wrong move, and trying again keeps the keyboard", async (t) => {
  const { game, solution } = await puzzleOf("size=6&win_in=2&seed=1");
  const { moves } = await (await fetch(`${server.url}/v1/games/${game.id}/analysis`)).json();
  const visitor = await visit(t, puzzleLink(6, 4, 2, 1));
  for (const { cell, outcome } of [moves[1], moves.at(-1)]) {
    await visitor.play(cell);
    await visitor.sees("#retry:focus");
    assert.equal((await visitor.text("#status")).includes("still wins"), outcome === "win");
    assert.doesNotMatch(await visitor.text("#status"), /could have won/);
    assert.equal(await visitor.page.locator('.player[aria-current="true"]').count(), 0);
    await visitor.press("Try again");
    await visitor.sees(".cell:focus");
  }
  await visitor.cell(solution[0]).click();
  await visitor.button("Hint").click({ force: true });
  await visitor.sees("#status", "Right!");
});

test("a cut-off puzzle link gets plain words", async (t) => {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.page.goto(`${server.url}/?puzzle=5`);
  await visitor.sees("#notice", "That link holds no puzzle.");
});

test("a gradual loss is blamed on no one move, and a line puts no number in a won sub-board", async (t) => {
  let game = await server.post("/v1/games", { variant: "ultimate" });
  while (game.turn)
    game = await server.post(`/v1/games/${game.id}/bot-move`, { skill: game.turn === "X" ? 8 : 2, seed: 1 });
  const visitor = await visit(t);
  await visitor.page.route("**/report", (route) => {
    const url = `${route.request().url()}?effort=1`;
    route
      .fetch({ url })
      .then(async (response) => route.fulfill({ json: { ...(await response.json()), gradual: true } }));
  });
  await visitor.page.goto(`${server.url}/?game=${game.id}&review=${game.moves.length - 1}`);
  await visitor.sees("#review-summary", "No one move lost it: the game slipped from O");
  await visitor.sees("#review-step", "Move");
  await visitor.press("Why?");
  await visitor.sees(".cell.winning");
  assert.equal(await visitor.page.locator(".cell.winning .note").count(), 0);
});

test("a tie that was agreed outlives a reload, Back and Forward, and Undo takes back only the agreement", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend");
  await visitor.play(1, 2, 3, 5, 4, 6, 8, 7);
  await visitor.press("End as a tie");
  await visitor.page.reload();
  await visitor.sees("#result-text", "Tie Game!");
  await visitor.page.goBack();
  await visitor.sees("#setup");
  await visitor.page.goForward();
  await visitor.sees("#result-text", "Tie Game!");
  assert.deepEqual(await visitor.tally(), ["0", "1", "0"]);
  await visitor.press("Undo");
  assert.deepEqual([await visitor.board(), await visitor.tally()], ["XOXXOOOX-", ["0", "0", "0"]]);
  await visitor.press("End as a tie");
  await visitor.press("Replay");
  await visitor.play(5);
  assert.deepEqual(await visitor.tally(), ["0", "1", "0"]);
});
