// The board as a component, apart from the page's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit } from "./suite.js";

test("two boards on one page draw and report each for itself", async (t) => {
  const games = await Promise.all([{ moves: [5] }, { size: 4 }].map((request) => server.post("/v1/games", request)));
  const { page } = await visit(t);
  const seen = await page.evaluate(async (games) => {
    const { Board } = await import(new URL("board/board.js", document.querySelector("script[src]").src));
    const chosen = [];
    const elements = games.map((game, nth) => {
      const element = document.body.appendChild(document.createElement("div"));
      new Board(element, { onChoose: (cell) => chosen.push([nth, cell]) }).draw(game, { playable: true });
      return element;
    });
    for (const element of elements) element.querySelectorAll(".cell")[4].click();
    return { chosen, cells: elements.map((element) => element.querySelectorAll(".cell").length) };
  }, games);
  assert.deepEqual(seen, { chosen: [[1, 5]], cells: [9, 16] });
});
