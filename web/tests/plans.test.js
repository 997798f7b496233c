// "Why?" and "What was better?", and the words in which the page tells them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit, visitGame } from "./suite.js";

const get = async (path) => (await fetch(server.url + path)).json();

/** Steps through the plan that is on show, and holds each step to the server's. */
async function seesSteps(visitor, steps) {
  for (const [nth, { cell, mark, cells }] of steps.entries()) {
    if (nth > 0) await visitor.button("Next step").click();
    await visitor.sees("#plan-step", new RegExp(`^Step ${nth + 1} of ${steps.length}: .*cell ${cell}\\b`));
    assert.equal((await visitor.board())[cell - 1], mark);
    assert.equal(await visitor.cell(cell).textContent(), String(nth + 1));
    assert.deepEqual(await visitor.cells(".pointed"), cells.toSorted());
  }
  assert(await visitor.button("Next step").isDisabled());
  await visitor.rest();
}

test("the review plays what follows a move, and what was better", async (t) => {
  const slip = await server.post("/v1/games", { moves: [1, 2] });
  const { steps, better } = await get(`/v1/games/${slip.id}/explanation`);
  const visitor = await visitGame(t, { moves: [1, 2, 5, 9, 4, 6, 7] });
  await visitor.press("Review");
  await visitor.press("Why?");
  await visitor.sees("#plan-step", steps[0].text);
  await visitor.assertAccessible();
  await seesSteps(visitor, steps);
  await visitor.page.keyboard.press("ArrowLeft");
  await visitor.sees("#plan-step", "Step 4 of 5");
  await visitor.page.keyboard.press("Escape");
  await visitor.sees("#review:visible #review-step", "Move 2 of 7");
  await visitor.seesBoard("XO-------");

  await visitor.press("What was better?");
  await visitor.sees("#plan-step", better.text);
  await visitor.seesBoard("X---O----");
  await visitor.press("Back");
  await visitor.press("Previous");
  await visitor.sees("#review-step", "Move 1 of 7");
  assert.equal(await visitor.button("What was better?").count(), 0);
});

test("the coach plays both plans while the bot waits, and still waits after a reload", async (t) => {
  const slip = await server.post("/v1/games", { moves: [1, 5, 9, 3] });
  const visitor = await visit(t, `/?game=${slip.previous}&level=hard&mark=O`);
  await visitor.press("Coach");
  await visitor.play(3);
  await visitor.press("Why?");
  await visitor.sees("#plan-step", "The bot plays cell 7, which");
  await seesSteps(visitor, (await get(`/v1/games/${slip.id}/explanation`)).steps);
  await visitor.press("Back");
  await visitor.press("What was better?");
  await visitor.sees("#plan-step", "You play cell");
  await visitor.page.reload();
  await visitor.sees("#status", "Coach: A blunder.");
  await visitor.page.waitForTimeout(1000);
  assert.equal(await visitor.board(), "X-O-O---X");
  await visitor.press("Take it back");
  await visitor.seesBoard("X---O---X");
});

test("the hint plays its plan, and the game is as it was afterwards", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 2] });
  await visitor.press("Hint");
  await visitor.sees("#status", "Hint: This wins for X in three moves");
  const [cell] = await visitor.cells(".suggested");
  const hinted = await server.post("/v1/games", { moves: [1, 2, cell] });
  const hint = await get(`/v1/games/${hinted.id}/explanation`);
  await visitor.press("Why?");
  await seesSteps(visitor, [hint, ...hint.steps]);
  await visitor.press("Back");
  await visitor.play(9);
  await visitor.seesBoard("XO------X");
});

test("a wrong try at a puzzle has its plan", async (t) => {
  const { game, solution } = await get("/v1/puzzle?win_in=2&seed=1");
  const cell = game.legal_moves.find((cell) => cell !== solution[0]);
  const tried = await server.post(`/v1/games/${game.id}/moves`, { cell });
  const visitor = await visit(t, "/?puzzle=1&variant=standard&width=3&height=3&win_length=3&win_in=2");
  await visitor.play(cell);
  await visitor.press("Why?");
  await seesSteps(visitor, (await get(`/v1/games/${tried.id}/explanation`)).steps);
  await visitor.press("Back");
  await visitor.press("Try again");
  await visitor.play(solution[0]);
  await visitor.sees("#status", "Right! The defender took");
});

test("on a puzzle's last move, a slower win is called a win", async (t) => {
  const { solution } = await get("/v1/puzzle?size=15&win_in=2&seed=20261230");
  const visitor = await visit(t, "/?puzzle=20261230&variant=standard&width=15&height=15&win_length=5&win_in=2");
  await visitor.play(solution[0]);
  await visitor.sees("#status", "Right!");
  await visitor.play(162);
  await visitor.sees("#status", "That still wins, but not in 1 move.");
});

test("a room's given opening is held against nobody", async (t) => {
  const { room, seat } = await server.post("/v1/rooms", { moves: [1, 2] });
  const guest = await (await visit(t, `/?room=${room.code}`)).join();
  await server.post(`/v1/rooms/${room.code}/moves`, { cell: 5 }, seat.token);
  await guest.play(9);
  await guest.insist("Resign");
  await guest.press("Review");
  await guest.sees("#review-summary", "O was lost from the opening");
  await guest.sees("#review-step", "Move 3 of 4");
  assert(await guest.button("Previous").isDisabled());
});

test("a move of the review is named once, in one way", async (t) => {
  const { id } = await server.post("/v1/games", { size: 15, labels: "h8 a1 i8 a3 j8 a5 k8 a7 l8" });
  const visitor = await visit(t, `/?game=${id}&review=1`);
  for (const [nth, label] of "h8 a1 i8 a3 j8 a5 k8 a7 l8".split(" ").entries()) {
    await visitor.sees("#review-step", new RegExp(`^Move ${nth + 1} of 9: .*\\b${label}\\b`));
    const text = await visitor.text("#review-step");
    assert.doesNotMatch(text, /row \d, column/);
    assert(text.split(new RegExp(`play(?:s|ed) ${label}\\b`)).length <= 2, text);
    await visitor.page.keyboard.press("ArrowRight");
  }
});

test("against the bot, every sentence of the coach speaks of you and the bot, in good grammar", async (t) => {
  const texts = [];
  for (const { variant, width, height, win_length } of (await get("/v1/options")).presets) {
    for (let seed = 1; seed <= (width > 6 ? 1 : 8); seed++) {
      let game = await server.post("/v1/games", { variant, width, height, win_length });
      while (game.turn && game.moves.length < 50)
        game = await server.post(`/v1/games/${game.id}/bot-move`, { skill: 2, seed });
      const { moves } = await get(`/v1/games/${game.id}/report?effort=2`);
      texts.push(...moves.flatMap(({ text, better }) => [text, better?.text ?? text]));
    }
  }
  const { page } = await visit(t);
  const said = await page.evaluate(async (texts) => {
    const { voiceFor } = await import(new URL("shared/voice.js", document.querySelector("script[src]").src));
    return ["X", "O"].flatMap((you) => texts.map(voiceFor(you)));
  }, texts);
  assert(new Set(said).size > 1000);
  for (const text of said) {
    assert.doesNotMatch(text, /\b[XO]\b|(^|\. )(you|the bot)|[a-z,] (You|The bot)/);
    assert.doesNotMatch(text, /\byou(,? (who|now|never))? (is|has|was|does|\w+[^s ]s)\b(?<!lines|cells)/i);
  }
});
