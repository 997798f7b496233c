import assert from "node:assert/strict";
import { test } from "node:test";
import { ownServer, visit } from "./suite.js";

/** Holds back the requests that match `pattern` until `release` is called. */
async function holdBack(page, pattern) {
  let release, arrive;
  const released = new Promise((resolve) => (release = resolve));
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(pattern, async (route) => {
    arrive();
    await released;
    await route.continue();
  });
  return { arrived, release };
}

test("stray clicks do nothing, and a double click moves once", async (t) => {
  const visitor = await visit(t);
  const click = (cell) => visitor.cell(cell).click({ force: true });
  let moves = 0;
  visitor.page.on("request", (request) => (moves += request.url().endsWith("/moves")));
  const bot = await holdBack(visitor.page, "**/bot-move");
  await visitor.start("Classic");

  await visitor.cell(5).dblclick();
  await visitor.sees("#status", "The bot is thinking");
  await click(9);
  bot.release();
  await visitor.seesBoard("O---X----");
  await click(1);
  await visitor.play(9, 8);
  await visitor.sees("#result-text", "Classic bot wins!");
  await click(7);
  assert.equal(await visitor.board(), "OOO-X--XX");
  assert.equal(moves, 3);
});

test("a late answer to an abandoned game is dropped", async (t) => {
  const visitor = await visit(t);
  const bot = await holdBack(visitor.page, "**/bot-move");
  await visitor.start("O");
  await bot.arrived;
  await visitor.press("Quit");
  await visitor.start("Play vs friend");
  bot.release();
  await visitor.page.waitForTimeout(1000);
  await visitor.play(5);
  assert.equal(await visitor.board(), "----X----");
});

test("the hint and the overlay show the analysis", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend");
  await visitor.play(1);
  await visitor.press("Hint");
  await visitor.sees("#status", "Hint: row 2, column 2 leads to a draw.");
  assert.equal(await visitor.cell(5).textContent(), "Hint");

  await visitor.press("Outcomes");
  await visitor.play(2);
  await visitor.sees(".note.win");
  const notes = await visitor.page.locator(".note").allTextContents();
  assert.deepEqual(notes, ["Draw", "Win\nin 5", "Win\nin 5", "Draw", "Win\nin 5", "Draw", "Draw"]);
  await visitor.play(5);
  await visitor.sees(".note.loss", "Loss in 4");
  await visitor.press("Outcomes");
  assert.equal(await visitor.page.locator(".note").count(), 0);
});

test("the review opens on the move that lost, and steps both ways", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend");
  await visitor.play(1, 2, 5, 9, 4, 6, 7);
  await visitor.press("Review");
  await visitor.sees("#review-summary", "Move 2 lost the game for O.");
  await visitor.sees("#review-step", "A blunder: it turns a draw into a loss.");
  await visitor.seesBoard("XO-------");
  assert.doesNotMatch(await visitor.text("#status"), /took/);
  assert.equal(await visitor.cell(5).textContent(), "Best");
  await visitor.press("Next");
  await visitor.seesBoard("XO--X----");
  await visitor.press("Previous");
  await visitor.press("Previous");
  await visitor.seesBoard("X--------");
  await visitor.press("Done");
  await visitor.seesBoard("XO-XXOX-O");
});

test("undo takes back the move with the bot's reply, also after the end", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Classic");
  assert(await visitor.button("Undo").isDisabled());
  await visitor.play(5, 9, 8);
  await visitor.sees("#player-O .wins", "1 win");
  await visitor.press("Undo");
  await visitor.seesBoard("OO--X---X");
  await visitor.sees("#player-O .wins", "0 wins");
  await visitor.press("Undo");
  await visitor.seesBoard("O---X----");
});

test("sound is made with Web Audio, and turning it off is remembered", async (t) => {
  const visitor = await visit(t);
  await visitor.page.addInitScript(() => {
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (time) {
      window.tones += 1;
      start.call(this, time);
    };
  });
  const tones = () => visitor.page.evaluate(() => window.tones);
  await visitor.page.reload();
  await visitor.start("Play vs friend");
  await visitor.play(1);
  assert.equal(await tones(), 1);

  await visitor.press("Sound");
  await visitor.page.reload();
  await visitor.play(2);
  assert.equal(await visitor.button("Sound").getAttribute("aria-pressed"), "false");
  assert.equal(await tones(), 0);
});

test("a shared link resumes the game with its settings, and a damaged one says so", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Classic", "O");
  await visitor.play(5);
  await visitor.seesBoard("XX--O----");

  const other = await visit(t, visitor.page.url());
  await other.play(9);
  await other.sees("#result-text", "Classic bot wins!");

  other.expectsFailedRequests = true;
  await other.page.goto(other.page.url().replace("game=A", "game=B"));
  await other.sees("#notice", "That link holds no game.");
  await other.sees("#setup");
});

test("when the server is unreachable the page says so, and a retry goes on", async (t) => {
  const server = await ownServer(t);
  const visitor = await visit(t, server.url);
  visitor.expectsFailedRequests = true;
  await visitor.start("Classic");
  await visitor.play(5);
  await visitor.seesBoard("O---X----");

  await server.kill();
  await visitor.cell(9).click();
  await visitor.sees("#notice", "can’t be reached");
  await visitor.assertAccessible();
  assert.equal(await visitor.board(), "O---X----");
  await server.start();
  await visitor.press("Retry");
  await visitor.seesBoard("OO--X---X");
  assert.equal(await visitor.page.locator("#notice").isVisible(), false);
});
