// The hint, the outcomes, the bar and the review.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pair, server, visit, visitGame } from "./suite.js";

test("the hint, the bar and the overlay are exact on a solved board, and count one's own moves", async (t) => {
  const visitor = await visitGame(t, { moves: [1] });
  await visitor.press("Hint");
  await visitor.sees("#status", /^Hint: O plays cell 5, which .* That holds the draw\.$/);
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
  await visitor.sees("#status", "Every move loses to best play. Cell 9 is the best try.");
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
  await visitor.sees("#status", "That looks best, by an estimate.");
  await visitor.sees("#lead-text", /^Estimate: /);
  assert.equal(await visitor.button("Outcomes").count(), 0);

  await visitor.play(98, 1, 83, 2, 68, 3, 53);
  await visitor.press("Review");
  await visitor.sees("#review-summary", /Move \d lost the game for O|slipped from O/);
  await visitor.sees("#review-step", /Move \d of 9: .*A \w+\. .*(looks better|can win)/);
  const graph = await visitor.box("#graph");
  await visitor.page.mouse.click(graph.x + graph.width * 0.75, graph.y + graph.height / 2);
  await visitor.sees("#review-step", "Move 7 of 9");
});

test("the review opens on the move that lost, and steps by key", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 2, 5, 9, 4, 6, 7] });
  await visitor.press("Review");
  await visitor.sees("#review-summary", "Move 2 lost the game for O.");
  await visitor.sees("#review-step", "A blunder. Now X can win in three moves: cell 4");
  await visitor.seesBoard("XO-------");
  assert.equal(await visitor.cell(5).textContent(), "Best");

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
  await x.press("Stay");
  await x.insist("Try again from here");
  await x.sees("#player-O .name", "Hard bot");
  await o.sees("#result-detail", "Player X left the room.");
});

test("trying again from the winner's move gives the learner a turn, and Back returns to the review", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [1, 2, 5, 9, 4, 6, 7] });
  const visitor = await visit(t, `/?game=${id}&level=hard&mark=O&review=7`);
  await visitor.press("Try again from here");
  await visitor.sees("#status", "Your turn.");
  await visitor.seesBoard("XO-XX---O");
  await visitor.page.goBack();
  await visitor.sees("#review-step", "Move 7 of 7");
});

test("the hint goes on to the three best moves, and Replay clears the bar", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 4, 2, 5] });
  await visitor.press("Hint");
  await visitor.press("Top 3");
  await visitor.sees("#status", "Best moves: cell 3 wins, cell 6 draws, cell 7 loses.");
  assert.equal(await visitor.page.locator(".suggested").count(), 2);
  assert.equal(await visitor.cell(6).textContent(), "2");
  await visitor.play(3);
  await visitor.holdBack("**/evaluation");
  await visitor.press("Replay");
  await visitor.seesBoard("---------");
  assert.equal(await visitor.text("#lead-text"), "");
});

test("a puzzle refutes a wrong try, is solved, and is shared by its address", async (t) => {
  const visitor = await visit(t);
  await visitor.choose("Solve a puzzle", "5×5", "Three");
  await visitor.press("Start Puzzle");
  await visitor.sees("#status", "Today’s puzzle. Win in 3 moves");
  const [link, board] = [visitor.page.url(), await visitor.board()];
  const seed = new URL(link).searchParams.get("puzzle");
  const { game, solution } = await (await fetch(`${server.url}/v1/puzzle?size=5&win_in=3&seed=${seed}`)).json();
  await visitor.play(game.legal_moves.find((cell) => cell !== solution[0]));
  await visitor.sees("#status", /slip away. The defender plays cell \d/);
  await visitor.press("Try again");
  await visitor.play(solution[0], solution[2], solution[4]);
  await visitor.sees("#result-detail", "Solved.");
  await visitor.press("Next puzzle");
  await visitor.sees("#status", /^ ?Win in 3 moves/);
  await (await visit(t, link)).seesBoard(board);
});

test("the rules are a tap away, and what they forbid or deny says why", async (t) => {
  const ultimate = await visitGame(t, { variant: "ultimate", moves: [41] });
  await ultimate.cell(1).click({ force: true });
  await ultimate.sees("#notice", "picks the next board");
  await ultimate.page.locator("#goal").click();
  await ultimate.sees("#rules", "must play in the top left board");

  const vanishing = await visitGame(t, { variant: "vanishing", moves: [1, 2, 3, 5, 4, 7] });
  await vanishing.cell(1).click({ force: true });
  await vanishing.sees("#notice", "vanishes after this move");

  const caro = await visitGame(t, { variant: "caro", labels: "b1 a1 c1 g1 d1 a9 e1 c9" });
  await caro.play(6);
  await caro.sees("#notice", "blocked at both ends");
  await caro.press("Undo");
  await caro.play(6);
  await caro.sees("#notice", "blocked at both ends");
  const exact = await visitGame(t, { variant: "exact_five", labels: "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9" });
  await exact.play(4);
  await exact.sees("#notice", "More than five");
});

test("a tie in the vanishing game gives its reason", async (t) => {
  const round = [1, 3, 2, 4, 6, 8, 7, 9];
  const moves = Array.from({ length: 60 }, (_, nth) => round[nth % round.length]);
  const visitor = await visitGame(t, { variant: "vanishing", moves });
  await visitor.sees("#result-detail", "Nobody made a line in 60 moves.");
});
