// Large boards, and the rules that clubs play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit, visitGame } from "./suite.js";

test("20×20 is played by touch on a phone", async (t) => {
  const visitor = await visit(t, "/", { viewport: { width: 320, height: 640 }, hasTouch: true });
  await visitor.start("Play vs friend", "20×20");
  await visitor.cell(400).tap();
  await visitor.button("Place").tap();
  await visitor.sees("#status", "X took row 20, column 20.");
  await visitor.assertAccessible();
});

const RENJU = { variant: "renju", labels: "h6 a1 h7 c1 f8 e1 g8 g1" };
const H8 = 113;
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };

test("renju is chosen on the page, and its rules tell of the fouls", async (t) => {
  const visitor = await visit(t);
  await visitor.start("Play vs friend", "Renju");
  await visitor.play(83, 1, 98, 3, 111, 5, 112, 7);
  assert.deepEqual(await visitor.cells(".forbidden"), [H8]);
  assert.match(await visitor.cell(H8).getAttribute("aria-label"), /a foul for X/);
  await visitor.page.locator("#goal").click();
  await visitor.sees("#rules", "Red signs mark the cells where the opener would foul.");
});

test("a tap on a forbidden cell names the foul and its marks, and plays it only on request", async (t) => {
  const visitor = await visitGame(t, RENJU, PHONE);
  await visitor.sees(".forbidden");
  const board = await visitor.board();
  for (let taps = 0; taps < 2; taps++) {
    await visitor.cell(H8).tap();
    await visitor.sees("#foul", "That would be a double three");
  }
  assert.deepEqual(await visitor.cells(".pointed"), [83, 98, 111, 112, H8]);
  assert.equal(await visitor.board(), board);
  await visitor.assertAccessible();
  await visitor.cell(200).tap();
  assert.deepEqual([await visitor.page.locator("#foul").isVisible(), await visitor.cells(".pointed")], [false, []]);
  await visitor.cell(H8).tap();
  await visitor.press("Play it anyway");
  await visitor.sees("#result-detail", "X's double three is a foul");
});

test("the other side plays a forbidden cell freely, and online a foul is warned of too", async (t) => {
  const friends = await visitGame(t, { ...RENJU, labels: `${RENJU.labels} o15` });
  await friends.play(H8);

  const { room } = await server.post("/v1/rooms", { ...RENJU, mark: "O" });
  const x = await (await visit(t, `/?room=${room.code}`)).join();
  await x.cell(H8).click();
  await x.press("Play it anyway");
  await x.sees("#result-text", "Player O wins!");
});

async function startSwap2(visitor, ...choices) {
  await visitor.choose(...choices, "Exactly five");
  await visitor.page.getByLabel("Open by swap2").check();
  await visitor.start();
}

test("two friends open by swap2, with a reload at each step", async (t) => {
  const visitor = await visit(t);
  const saysAlsoAfterAReload = async (text) => {
    await visitor.sees("#status", text);
    await visitor.page.reload();
    await visitor.sees("#status", text);
  };
  await visitor.sees("#setup");
  assert.equal(await visitor.page.getByLabel("Open by swap2").isVisible(), false);
  await startSwap2(visitor, "Play vs friend");
  await saysAlsoAfterAReload("Player X places 3 stones (X, O, X). Then Player O picks a side.");
  await visitor.play(H8, 2);
  await visitor.press("Undo");
  await visitor.play(1, 114);
  await saysAlsoAfterAReload("Player O picks a side, or places two more stones and lets Player X pick.");
  assert.deepEqual(await visitor.cells('[aria-disabled="false"]'), []);
  await visitor.assertAccessible();
  await visitor.press("Place two");
  await saysAlsoAfterAReload("Player O places 2 more stones (O, X). Then Player X picks a side.");
  await visitor.play(3, 115);
  await saysAlsoAfterAReload("Player X picks a side. Whoever gets the O stones moves next.");
  await visitor.press("Take O");
  await visitor.sees("#notice", "Player X took the O stones, which now show X.");
  assert.deepEqual(await visitor.cells('[data-mark="X"]'), [1, 3]);
  await saysAlsoAfterAReload("Player X to move.");
  assert(await visitor.button("Undo").isDisabled());

  await visitor.play(5, 116, 7, 117);
  await visitor.press("Review");
  await visitor.sees("#review-step", /Move [6-9] of 9/);
  assert.equal(await visitor.page.locator("#graph input").getAttribute("min"), "6");
  await visitor.press("Done");
  await visitor.page.getByLabel("First turn next").selectOption("O");
  await visitor.press("Replay");
  await visitor.sees("#status", "Player O places 3 stones (O, X, O).");
});

test("the bot takes the better side of a lopsided opening, and offers one of its own", async (t) => {
  const visitor = await visit(t);
  await startSwap2(visitor, "Hard");
  await visitor.sees("#status", "You place 3 stones (X, O, X). Then the bot picks a side.");
  await visitor.play(H8, 1);
  await visitor.cell(114).click();
  await visitor.sees("#notice", "The bot took the X stones, which now show O.");
  await visitor.sees("#status", "Your turn.");
  assert.deepEqual(await visitor.cells('[data-mark="O"]'), [H8, 114]);

  await visitor.press("Quit");
  await visitor.start("O");
  await visitor.sees("#status", "You pick a side, or place two more stones and let the bot pick.");
  await visitor.press("Take X");
  await visitor.sees("#status", /The bot took row .* Your turn\./);
  assert.equal((await visitor.cells('[data-mark="X"]')).length, 2);
});

test("swap2 is played online, under the clock of whoever must act", async (t) => {
  const x = await visit(t);
  await startSwap2(x, "Play online");
  const o = await visit(t, await x.page.getByLabel("Invite link").inputValue());
  await o.sees("#welcome-rules", "It opens by swap2");
  await o.join("Guest");
  await x.play(H8);
  await o.sees("#status", "Player X places 2 more stones (O, X). Then you pick a side.");
  await o.sees('#player-X[aria-current="true"]');
  await x.play(1, 114);
  await x.sees("#status", "Guest picks a side");
  assert.equal(await x.button("Place two").count(), 0);
  await o.press("Place two");
  await o.play(3, 115);
  await x.press("Take X");
  await o.sees("#notice", "Player X took the X stones.");
  assert(await o.button("Take back").isDisabled());
  await o.play(5);
  await x.sees("#status", "Your turn");
});

test("strangers who both ask for swap2 meet", async (t) => {
  const [x, o] = [await visit(t), await visit(t)];
  for (const visitor of [x, o]) await startSwap2(visitor, "Play online", "Find a stranger");
  await x.sees("#status", "You place 3 stones");
});
