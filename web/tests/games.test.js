import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { visit, visitGame } from "./suite.js";

const count = (board, mark) => board.split(mark).length - 1;

test("the selection box starts with the bot, 3×3, easy and X", async (t) => {
  const { page } = await visit(t);
  await page.getByRole("radio", { name: "5×5 Four in a row" }).waitFor();
  const chosen = await page.$$eval("input:checked", (inputs) => inputs.map((input) => input.value));
  assert.deepEqual(chosen, ["bot", "invite", "daily", "3x3", "easy", "2", "X"]);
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
    assert.equal(await visitor.page.locator(".strokes path").count(), 1);
    assert.equal(await visitor.page.locator("#result-sign .ink-X").count(), 1);
  });
}

test("replay keeps the tally and obeys the first-turn dropdown, and quit goes back", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend");
  await visitor.play(1, 2, 3, 5, 4, 6, 8, 7, 9);
  await visitor.sees("#result-text", "Tie Game!");

  await visitor.page.getByLabel("First turn next").selectOption("O");
  await visitor.press("Replay");
  await visitor.play(1, 4, 2, 5, 3);
  await visitor.seesBoard("OOOXX----");
  assert.deepEqual(await visitor.tally(), ["0", "1", "1"]);

  await visitor.page.reload();
  await visitor.sees("#result-text", "Player O wins!");
  assert.deepEqual(await visitor.tally(), ["0", "1", "1"]);

  await visitor.press("Quit");
  await visitor.start();
  assert.deepEqual(await visitor.tally(), ["0", "0", "0"]);
});

test("a whole game can be played with the keyboard alone", async (t) => {
  const visitor = await visit(t);
  const { keyboard } = visitor.page;
  await visitor.sees("#setup");
  for (const key of ["Tab", "Tab", "ArrowRight", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await visitor.sees(".cell:focus");
  await visitor.rest();
  for (const keys of ["Enter", "ArrowDown Space", "ArrowUp ArrowRight Enter", "ArrowDown Enter", "ArrowUp End Enter"]) {
    await visitor.sees('.cell[aria-disabled="false"]');
    for (const key of keys.split(" ")) await keyboard.press(key);
  }
  await visitor.sees("#result-text:focus", "Player X wins!");
  assert.equal(await visitor.cell(3).getAttribute("aria-label"), "Row 1, column 3: X, winning line, last move");
});

test("a custom size, the dial and friends' names are used and remembered", async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.choose("Custom", "Dial", "O");
  await page.getByLabel("Width").fill("8");
  await page.getByRole("slider").fill("0");
  await visitor.start();
  await visitor.sees("#status", "Your turn");
  assert.equal((await visitor.board()).length, 8 * 6);
  assert.deepEqual(
    [await visitor.text("#goal span"), await visitor.text("#player-X .name")],
    ["4 in a row", "Skill 0 bot"],
  );
  await page.reload();
  await visitor.sees("#player-X .name", "Skill 0 bot");

  await visitor.press("Quit");
  await page.reload();
  await visitor.sees("#dial", "Skill 0");
  assert.equal(await page.getByLabel("Width").inputValue(), "8");
  await visitor.choose("Play vs friend");
  await page.getByLabel("Name for X").fill("Left & Co.");
  await visitor.start();
  await page.reload();
  await visitor.sees("#status", "Left & Co. to move.");
});

test("in misère the player who makes the line loses", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend", "Misère");
  await visitor.play(1, 4, 2, 5, 3);
  await visitor.sees("#result-text", "Player O wins!");
  assert.equal(await visitor.text("#goal span"), "3 in a row loses");
  assert.equal(await visitor.page.locator(".strokes path").count(), 1);
});

test("the mark that is about to vanish is shown, and goes", async (t) => {
  const visitor = await visitGame(t, { variant: "vanishing", moves: [1, 2, 6, 4, 8, 9] });
  await visitor.sees(".cell.vanishing:first-child");
  await visitor.play(3);
  await visitor.seesBoard("-OXO-X-XO");
  assert.match(await visitor.cell(2).getAttribute("aria-label"), /about to vanish/);
});

test("in the ultimate game the keyboard follows the play, and won boards are marked", async (t) => {
  const visitor = await visitGame(t, { variant: "ultimate", moves: [31, 11, 40, 29, 13, 38, 42] });
  const subBoards = (property) =>
    visitor.page.$$eval(
      ".sub-boards div",
      (subs, name) => subs.map((sub) => sub.getAttribute(name) || "-").join(""),
      property,
    );
  await visitor.sees(".in-play");
  assert.equal(await subBoards("class"), "-----in-play---");
  await visitor.page.keyboard.press("Enter");
  await visitor.sees("#status", "O took row 5, column 8.");
  await visitor.page.keyboard.press("ArrowLeft");
  await visitor.cell(41).focus();
  await visitor.page.keyboard.press("Enter");
  await visitor.sees('.sub-boards [data-owner="X"] .mark');
  assert.equal(await subBoards("data-owner"), "----X----");
});

for (const [game, cell] of [
  ["15×15", 113],
  ["Ultimate", 41],
]) {
  test(`on a phone a tap on ${game} only aims, so a slip plays nothing`, async (t) => {
    const visitor = await visit(t, "/", { viewport: { width: 360, height: 640 }, hasTouch: true });
    const marks = async () => [...(await visitor.board())].flatMap((mark, index) => (mark === "X" ? index + 1 : []));
    await visitor.start("Play vs friend", game);
    await visitor.cell(cell + 1).tap();
    await visitor.cell(cell).tap();
    await visitor.sees("[data-aimed]");
    assert.deepEqual(await marks(), []);
    await visitor.button("Place").tap();
    await visitor.sees("#status", "Player O to move");
    assert.deepEqual(await marks(), [cell]);
    await visitor.cell(cell + 1).tap();
    await visitor.cell(cell + 1).tap();
    await visitor.sees('.cell[data-mark="O"]');

    await visitor.page.locator('.cell[aria-disabled="false"]').first().tap();
    await visitor.sees("#place");
    await visitor.press("Quit");
    await visitor.start();
    assert.equal(await visitor.button("Place").count(), 0);
  });
}
