// Large boards, game files and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit, visitGame } from "./suite.js";

const pick = (visitor, text) =>
  visitor.page
    .locator("#game-file")
    .setInputFiles({ name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(text) });

test("20×20 is played by touch on a phone", async (t) => {
  const visitor = await visit(t, "/", { viewport: { width: 320, height: 640 }, hasTouch: true });
  await visitor.start("Play vs friend", "20×20");
  await visitor.cell(400).tap();
  await visitor.button("Place").tap();
  await visitor.sees("#status", "X took row 20, column 20.");
  await visitor.assertAccessible();
});

test("a game file opens for review, and asks for what it leaves open", async (t) => {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.sees("#setup");
  await pick(visitor, "(;GM[4];B[aa])(;GM[1]SZ[9];B[ee];W[ff];B[dd])");
  await visitor.page.getByLabel("Record number").fill("2");
  await visitor.press("Open");
  await visitor.sees("#file-problem", "GM[1]");
  await visitor.page.locator("#file-variant").selectOption("caro");
  await visitor.press("Open");
  await visitor.sees("#review-step", /Move 1 of 3: .*e5/);
});

test("a game file is read in its own charset", async (t) => {
  const visitor = await visit(t);
  await visitor.sees("#setup");
  // In Shift_JIS this name is one letter, whose second byte is that of a backslash.
  await pick(visitor, Buffer.from("(;GM[4]CA[Shift_JIS]PB[\x94\x5c];B[hh];W[ii];B[jj])", "latin1"));
  await visitor.sees("#review-step", /Move 1 of 3: .*h8/);
});

test("a game is saved as a file, and its link leads back to it", async (t) => {
  const visitor = await visitGame(t, { size: 19, labels: "j10 k11" });
  await visitor.press("Share");
  const download = visitor.page.waitForEvent("download");
  await visitor.page.getByText("an SGF file").click();
  assert.match(readFileSync(await (await download).path(), "utf8"), /SZ\[19\].*;B\[jj\]\s;W\[kk\]/s);
  const link = await visitor.page.locator("#share-link").inputValue();
  assert.match(link, /\/g\/[\w-]+$/);
  await (await visit(t, link)).seesBoard(await visitor.board());

  visitor.expectsFailedRequests = true;
  await visitor.page.goto(link.slice(0, -3));
  await visitor.sees("#notice", "That link holds no game.");
  await visitor.sees("#setup");
});
