import assert from "node:assert/strict";
import { test } from "node:test";
import { visit, visitGame } from "./suite.js";

test("stray clicks do nothing, and a double click moves once", async (t) => {
  const visitor = await visit(t);
  const click = (cell) => visitor.cell(cell).click({ force: true });
  let moves = 0;
  visitor.page.on("request", (request) => (moves += request.url().endsWith("/moves")));
  const bot = await visitor.holdBack("**/bot-move");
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
  const bot = await visitor.holdBack("**/bot-move");
  await visitor.start("O");
  await bot.arrived;
  await visitor.press("Quit");
  await visitor.start("Play vs friend");
  bot.release();
  await visitor.page.waitForTimeout(1000);
  await visitor.play(5);
  assert.equal(await visitor.board(), "----X----");
});

test("undo takes back the move with the bot's reply, also after the end", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Classic");
  assert(await visitor.button("Undo").isDisabled());
  await visitor.play(5, 9, 8);
  await visitor.sees("#player-O .wins", "1");
  await visitor.press("Undo");
  await visitor.seesBoard("OO--X---X");
  await visitor.sees("#player-O .wins", "0");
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

test("over a slow connection a move shows at once, and five undos take back five turns", async (t) => {
  const visitor = await visitGame(t, { size: 5, moves: [1, 2, 3, 4, 5, 11] });
  await visitor.seesBoard("XOXOX-----O--------------");
  await visitor.delayCalls(700);
  await visitor.cell(25).click();
  assert.equal(await visitor.cell(25).locator(".ink-X").count(), 1);
  assert.equal(await visitor.text("#status"), "Sending your move…");
  await visitor.sees("#status", "X took row 5, column 5.");
  await visitor.button("Undo").click({ clickCount: 5, delay: 40 });
  await visitor.seesBoard("XO-----------------------");
});

test("a link keeps its meaning with punctuation or tracking on its end", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Classic", "O");
  await visitor.sees("#status", "Your turn");
  const link = visitor.page.url();
  for (const end of [".", ")", "/", "&fbclid=Iw1"]) {
    await visitor.page.goto(link + end);
    await visitor.sees("#player-O .name", "You");
  }
});

/** Clicks, and 175 ms later clicks whatever `trap` is, moved under the pointer. */
async function doubleTap(visitor, name, trap) {
  const { page } = visitor;
  await visitor.button(name).hover();
  const { x, y, width, height } = await visitor.button(name).boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await page
    .locator(trap)
    .first()
    .evaluate((element, [x, y]) => {
      Object.assign(element.style, {
        position: "fixed",
        zIndex: 9,
        left: `${x - 20}px`,
        top: `${y - 20}px`,
        bottom: "auto",
        width: "40px",
      });
    }, spot);
  await page.mouse.click(...spot);
  await page.waitForTimeout(175);
  await page.mouse.click(...spot);
  await visitor.rest();
  await page
    .locator(trap)
    .first()
    .evaluate((element) => (element.style.cssText = ""));
}

test("the second half of a double tap lands on nothing", async (t) => {
  const visitor = await visitGame(t, { moves: [1, 4, 2, 5, 3] }, { viewport: { width: 390, height: 720 } });
  await visitor.press("Review");
  await doubleTap(visitor, "Done", "#result-quit");
  assert(await visitor.page.locator("#result").isVisible());
  await doubleTap(visitor, "Quit", "#start");
  await visitor.choose("Play vs friend");
  await doubleTap(visitor, "Start Game", ".cell");
  await visitor.sees("#status", "Player X to move");
  assert.equal(await visitor.board(), "---------");
});

test("holding Enter starts a game and plays nothing", async (t) => {
  const visitor = await visit(t);
  await visitor.button("Start Game").focus();
  for (let repeat = 0; repeat < 20; repeat++) {
    await visitor.page.keyboard.down("Enter");
    await visitor.page.waitForTimeout(50);
  }
  await visitor.sees(".cell:focus");
  assert.equal(await visitor.board(), "---------");
});
