import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { visit } from "./suite.js";

const count = (board, mark) => board.split(mark).length - 1;

test("the selection box starts with the bot, 3×3, easy and X", async (t) => {
  const { page } = await visit(t);
  await page.getByRole("radio", { name: "5×5 4 in a row" }).waitFor();
  const chosen = await page.$$eval("input:checked", (inputs) => inputs.map((input) => input.value));
  assert.deepEqual(chosen, ["bot", "3", "easy", "X"]);
  assert.equal(await page.getByRole("link", { name: "API docs" }).getAttribute("href"), "docs/");
});

describe("a full game against the bot", { concurrency: 3 }, () => {
  for (const [size, mark, level] of [
    [3, "X", "Hard"],
    [3, "O", "Easy"],
    [4, "X", "Medium"],
    [4, "O", "Classic"],
    [5, "X", "Easy"],
    [5, "O", "Hard"],
  ]) {
    test(`on ${size}×${size} as ${mark} against ${level}`, async (t) => {
      const visitor = await visit(t);
      await visitor.start(`${size}×${size}`, level, mark);
      assert.equal(await visitor.page.locator("#setup").isVisible(), false);
      assert.equal(await visitor.text(`#player-${mark} .name`), "You");
      await visitor.sees("#status", "Your turn");
      assert.equal(count(await visitor.board(), "-"), size * size - (mark === "O" ? 1 : 0));

      const result = await visitor.playOut();
      const winning = await visitor.page.$$eval(".winning", (cells) => cells.map((cell) => cell.dataset.mark));
      if (winning.length === 0) assert.equal(result, "Tie Game!");
      else assert.equal(result, winning[0] === mark ? "You win!" : `${level} bot wins!`);
      if (level === "Hard") assert.notEqual(result, "You win!");
    });
  }
});

for (const [size, cells, line] of [
  [3, [1, 4, 2, 5, 3], 3],
  [4, [1, 2, 6, 3, 11, 4, 16], 4],
  [5, [2, 1, 8, 6, 14, 11, 20], 4],
]) {
  test(`two friends play on ${size}×${size}, and the winning line is shown`, async (t) => {
    const visitor = await visit(t);
    await visitor.start("Play vs friend", `${size}×${size}`);
    await visitor.play(cells[0]);
    await visitor.sees('.player[aria-current="true"]', "Player O");
    await visitor.play(...cells.slice(1));
    await visitor.sees("#result-text", "Player X wins!");
    assert.equal(await visitor.page.locator('.winning[data-mark="X"]').count(), line);
    assert.equal(await visitor.page.locator("#result-sign .ink-X").count(), 1);
  });
}

test("replay keeps the tally and obeys the first-turn dropdown, and quit goes back", async (t) => {
  const visitor = await visit(t);
  const tally = () => Promise.all(["#player-X .wins", "#ties", "#player-O .wins"].map((part) => visitor.text(part)));
  await visitor.start("Play vs friend");
  await visitor.play(1, 2, 3, 5, 4, 6, 8, 7, 9);
  await visitor.sees("#result-text", "Tie Game!");

  await visitor.page.getByLabel("First turn next").selectOption("O");
  await visitor.press("Replay");
  await visitor.play(1, 4, 2, 5, 3);
  await visitor.seesBoard("OOOXX----");
  assert.deepEqual(await tally(), ["0 wins", "1 tie", "1 win"]);

  await visitor.page.reload();
  await visitor.sees("#result-text", "Player O wins!");
  assert.deepEqual(await tally(), ["0 wins", "1 tie", "1 win"]);

  await visitor.press("Quit");
  await visitor.start();
  assert.deepEqual(await tally(), ["0 wins", "0 ties", "0 wins"]);
});

test("a whole game can be played with the keyboard alone", async (t) => {
  const visitor = await visit(t);
  const { keyboard } = visitor.page;
  await visitor.sees("#setup");
  for (const key of ["Tab", "Tab", "ArrowRight", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await visitor.sees(".cell:focus");
  for (const keys of ["Enter", "ArrowDown Space", "ArrowUp ArrowRight Enter", "ArrowDown Enter", "ArrowUp End Enter"]) {
    await visitor.sees('.cell[aria-disabled="false"]');
    for (const key of keys.split(" ")) await keyboard.press(key);
  }
  await visitor.sees("#result-text:focus", "Player X wins!");
  assert.equal(await visitor.cell(3).getAttribute("aria-label"), "Row 1, column 3: X, winning line, last move");
});
