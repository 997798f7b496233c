// Game files and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pair, server, visit, visitGame } from "./suite.js";

/** White lets an open three grow at move 6, and resigns. */
const RESIGNED = "(;GM[4]RU[Renju]PB[Ana/B]PW[<Ōe>]RE[B+R]DT[2026-12-01];B[hh];W[hi];B[ih];W[ii];B[jh];W[aa];B[kh])";

async function open(t, text) {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.sees("#setup");
  const file = { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(text) };
  await visitor.page.locator("#game-file").setInputFiles(file);
  return visitor;
}

async function save(visitor, format) {
  const started = visitor.page.waitForEvent("download");
  await visitor.press(`Save as ${format}`);
  const download = await started;
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test("a file's review shows its players and result, and opens on the deciding move", async (t) => {
  const visitor = await open(t, RESIGNED);
  for (let loads = 0; loads < 2; loads++) {
    await visitor.sees("#review-step", "Move 6 of 7");
    await visitor.sees("#file-story", /Ana\/B against .<Ōe>., 2026-12-01\. Ana\/B won\. .<Ōe>. resigned\./);
    assert.deepEqual(await visitor.tally(), ["1", "0", "0"]);
    await visitor.assertAccessible();
    await visitor.page.waitForURL(/review=6/);
    await visitor.page.reload();
  }
  await visitor.press("Done");
  await visitor.sees("#result-text", "Ana/B wins!");
});

test("a file's rules are in sight and can be changed, unless its moves forbid that", async (t) => {
  const overline = "(;GM[4]RU[Standard];B[aa];W[ac];B[ba];W[ce];B[ca];W[eg];B[ea];W[gi];B[fa];W[ik];B[da]";
  const visitor = await open(t, `${overline})`);
  const rules = visitor.page.locator("#file-rules");
  await visitor.sees("#file-story", "It has no result.");
  assert.equal(await rules.inputValue(), "exact_five");
  await rules.selectOption("renju");
  await visitor.sees("#file-story", "Player O won. X's overline is a foul");
  await visitor.sees("#review-step", "of 11");

  const longer = await open(t, `${overline};W[oo])`);
  await longer.sees("#review-step");
  await longer.page.locator("#file-rules").selectOption("standard");
  await longer.sees("#notice", "By those rules the game would have ended before its last move.");
  assert.equal(await longer.page.locator("#file-rules").inputValue(), "exact_five");
});

test("a file's set-up stones are not judged", async (t) => {
  const visitor = await open(t, "(;GM[4]AB[aa][oo]AW[hh];W[ii];B[jj])");
  await visitor.sees("#review-step", /Move [45] of 5/);
  assert.equal(await visitor.page.locator("#graph input").getAttribute("min"), "4");
});

test("a refusal is told whole, and the chooser starts on rules that fit", async (t) => {
  const notAGame = await open(t, "hello");
  await notAGame.sees("#file-problem", 'This is neither SGF, which begins with "(;", nor PSQ');
  assert.equal(await notAGame.button("Open").count(), 0);

  const moves = ";B[aa];W[ac];B[ba];W[ce];B[ca];W[eg];B[ea];W[gi];B[fa];W[ik];B[da];W[oo]";
  const visitor = await open(t, `(;GM[4]${moves})`);
  await visitor.sees("#file-problem", /after the end of the game by these rules\.$/);
  assert.equal(await visitor.page.locator("#file-variant").inputValue(), "exact_five");
  await visitor.press("Open");
  await visitor.sees("#review-step", "of 12");
});

test("a file is asked for what it leaves open", async (t) => {
  const visitor = await open(t, "(;GM[4];B[aa])(;GM[1]SZ[9];B[ee];W[ff];B[dd])");
  await visitor.page.getByLabel("Record number").fill("2");
  await visitor.press("Open");
  await visitor.sees("#file-problem", "GM[1]");
  await visitor.page.locator("#file-variant").selectOption("caro");
  await visitor.press("Open");
  await visitor.sees("#review-step", "of 3");
  assert.equal(await visitor.text("#goal span"), "Exactly 5, not boxed in");
});

test("a file is read in its own charset", async (t) => {
  // In Shift_JIS this name is one letter, whose second byte is that of a backslash.
  const visitor = await open(t, Buffer.from("(;GM[4]CA[Shift_JIS]PB[\x94\x5c];B[hh];W[ii];B[jj])", "latin1"));
  await visitor.sees("#player-X .name", "能");
});

test("the review saves a file with a telling name, the players and if wanted the comments, and shares its move", async (t) => {
  const visitor = await open(t, RESIGNED);
  await visitor.sees("#review-step", "Move 6 of 7");
  await visitor.rest();
  await visitor.press("Save");
  await visitor.assertAccessible();
  const plain = await save(visitor, "SGF");
  assert.equal(plain.name, "Ana-B-vs-Ōe-renju-15x15-2026-12-01.sgf");
  for (const part of ["PB[Ana/B]", "PW[<Ōe>]", "RE[B+R", "DT[2026-12-01]"]) assert(plain.text.includes(part), part);
  assert.doesNotMatch(plain.text, /BM\[/);
  await visitor.page.getByLabel("With the coach’s comments").check();
  assert.match((await save(visitor, "SGF")).text, /W\[aa\]BM\[/);
  assert.match((await save(visitor, "PSQ")).text, /^Piskvorky 15x15.*Ana\/B/s);
  await visitor.press("Close");

  await visitor.press("Previous");
  await visitor.press("Share");
  const other = await visit(t, await visitor.page.locator("#share-link").inputValue());
  await other.sees("#review-step", "Move 5 of 7");
  await other.sees("#file-story", "Ana/B won.");
});

test("an online game is saved as the room's own file", async (t) => {
  const { x, o } = await pair(t, { guestName: "Guest", choices: ["15×15"] });
  await x.play(113);
  await o.insist("Resign");
  await o.press("Review");
  await o.press("Save");
  const { name, text } = await save(o, "SGF");
  assert.match(name, /^Player-X-vs-Guest-gomoku-15x15-\d{4}-\d\d-\d\d\.sgf$/);
  assert.match(text, /PW\[Guest\].*TM\[900\]/s);
});

test("a game in play is saved too, and its link leads back to it", async (t) => {
  const visitor = await visitGame(t, { size: 19, labels: "j10 k11" });
  await visitor.press("Share");
  assert.match((await save(visitor, "SGF")).text, /SZ\[19\].*;B\[jj\]\s;W\[kk\]/s);
  const link = await visitor.page.locator("#share-link").inputValue();
  assert.match(link, /\/g\/[\w-]+$/);
  await (await visit(t, link)).seesBoard(await visitor.board());

  visitor.expectsFailedRequests = true;
  await visitor.page.goto(link.slice(0, -3));
  await visitor.sees("#notice", "That link holds no game.");
  await visitor.sees("#setup");
});

test("a shared game against the bot opens as one", async (t) => {
  const { id } = await server.post("/v1/games", { moves: [5] });
  const visitor = await visit(t, `/?game=${id}&level=hard&mark=O`);
  await visitor.press("Share");
  const other = await visit(t, await visitor.page.locator("#share-link").inputValue());
  await other.sees("#player-X .name", "Hard bot");
  await other.play(1);
  await other.sees("#status", "The bot took");
});
