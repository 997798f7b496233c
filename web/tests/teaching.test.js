// The hint, the outcomes, the bar and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pair, server, visitGame } from "./suite.js";

test("the hint, the bar and the overlay are exact on a solved board, and count one's own moves", async (t) => {
  const visitor = await visitGame(t, { moves: [1] });
  await visitor.press("Hint");
  await visitor.sees("#status", "Hint: row 2, column 2 holds the draw.");
  await visitor.sees("#lead", "A draw with best play.");
  assert.equal(await visitor.cell(5).textContent(), "Hint");

  await visitor.press("Outcomes");
  await visitor.play(2);
  await visitor.sees(".win .note");
  const notes = await visitor.page.locator(".note").allTextContents();
  assert.deepEqual(notes, ["Draw", "Win\nin 3", "Win\nin 3", "Draw", "Win\nin 3", "Draw", "Draw"]);
  await visitor.play(5);
  await visitor.sees(".loss .note", "Loss in 2");
  await visitor.sees("#lead", "X can force a win.");
  await visitor.press("Outcomes");
  assert.equal(await visitor.page.locator(".note").count(), 0);
  await visitor.press("Hint");
  await visitor.sees("#status", "Every move loses to best play. Row 3, column 3 is the best try.");
});

test("in a drawn position the hint is the move of hard, and not the lowest safe cell", async (t) => {
  const visitor = await visitGame(t, { size: 5 });
  const { last_move } = await server.post("/v1/games", { size: 5, bot_move: "hard", seed: 0 });
  await visitor.press("Hint");
  await visitor.sees(`.suggested:nth-child(${last_move.cell})`);
  assert.notEqual(last_move.cell, 1);
});

test("where nothing is solved, the hint, the bar and the review say that they estimate", async (t) => {
  const visitor = await visitGame(t, { size: 15, moves: [113, 114] });
  await visitor.press("Hint");
  await visitor.sees("#status", /looks best. It is an estimate/);
  await visitor.sees("#lead-text", /^Estimate: /);
  assert.equal(await visitor.button("Outcomes").count(), 0);

  await visitor.play(98, 1, 83, 2, 68, 3, 53);
  await visitor.press("Review");
  await visitor.sees("#review-summary", "estimates");
  for (let step = 0; step < 3; step++) await visitor.page.keyboard.press("ArrowLeft");
  await visitor.sees(
    "#review-step",
    "Move 6 of 9: O took row 1, column 2. It looks like a mistake. X can force a win.",
  );
});

test("the review opens on the move that lost, steps by key, and shows why", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 2, 5, 9, 4, 6, 7] });
  await visitor.press("Review");
  await visitor.sees("#review-summary", "Move 2 lost the game for O.");
  await visitor.sees("#review-step", "A blunder: it turns a draw into a loss.");
  await visitor.seesBoard("XO-------");
  assert.equal(await visitor.cell(5).textContent(), "Best");

  await visitor.press("Why?");
  await visitor.sees("#review-step", "X wins in 3 moves, whatever O does.");
  await visitor.sees('.winning[data-mark="X"] .note', "5");
  await visitor.press("Next");
  await visitor.seesBoard("XO--X----");
  await visitor.page.keyboard.press("ArrowLeft");
  await visitor.page.keyboard.press("ArrowLeft");
  await visitor.seesBoard("X--------");
  await visitor.page.keyboard.press("Escape");
  await visitor.seesBoard("XO-XXOX-O");

  await visitor.press("Review");
  await visitor.press("Try again from here");
  await visitor.play(5);
  await visitor.seesBoard("X---O----");
});

test("the review of a tie names the win that was missed", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 2, 3, 5, 8, 4, 6, 9, 7] });
  await visitor.press("Review");
  await visitor.sees("#review-summary", "X missed a win at move 3.");
  await visitor.seesBoard("XOX------");
});

test("after a resignation the review names the losing move, and shows an offer of a rematch", async (t) => {
  const { x, o } = await pair(t);
  for (const [nth, cell] of [1, 2, 5].entries()) await [x, o][nth % 2].play(cell);
  await o.insist("Resign");
  await o.press("Review");
  await o.sees("#review-summary", "Move 2 lost the game for O.");
  await x.press("Rematch");
  await o.sees("#offer", "Player X wants a rematch.");
  await o.press("Accept");
  await o.play(9);
  await x.seesBoard("--------O");

  await x.insist("Resign");
  await x.press("Review");
  await x.sees("#review-summary", "X was not lost on the board.");
  await x.press("Try again from here");
  await x.sees("#player-O .name", "Hard bot");
  await o.sees("#result-detail", "Player X left the room.");
});
