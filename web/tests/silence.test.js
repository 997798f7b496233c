// No tap is dropped or misplaced in silence, and nobody waits for nobody.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ownServer, pair, server, visit, visitGame } from "./suite.js";
import { Visitor } from "./visitor.js";

const codeOf = (visitor) => new URL(visitor.page.url()).searchParams.get("room");
const roomAt = async (code, url = server.url) => (await fetch(`${url}/v1/rooms/${code}`)).json();

test("the page works without AbortSignal.any", async (t) => {
  const visitor = await visit(t);
  await visitor.page.addInitScript(() => delete AbortSignal.any);
  await visitor.page.reload();
  await visitor.start("Classic");
  await visitor.play(5);
  await visitor.seesBoard("O---X----");
});

test("an unsent move is played in its own game only, and outlives Back and Forward", async (t) => {
  const { x } = await pair(t);
  x.expectsFailedRequests = true;
  await x.page.route("**/moves", (route) => route.abort());
  await x.cell(5).click();
  await x.page.goto(`${server.url}/health`);
  await x.page.unroute("**/moves");
  const { room } = await server.post("/v1/rooms", { mark: "O" });
  await x.page.goto(`${server.url}/?room=${room.code}`);
  await x.join();
  await x.sees("#status", "Your turn");
  assert.deepEqual((await roomAt(room.code)).game.moves, []);

  const local = await visit(t);
  local.expectsFailedRequests = true;
  await local.start("Play vs friend");
  await local.page.route("**/moves", (route) => route.abort());
  await local.cell(5).click();
  await local.page.goBack();
  await local.page.unroute("**/moves");
  await local.page.goForward();
  await local.seesBoard("----X----");
});

test("a failing server is waited for as told, and then gets a button", async (t) => {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  const times = [];
  await visitor.page.route("**/bot-move", (route) => {
    times.push(Date.now());
    const json = { status: 503, code: "overloaded", detail: "Busy." };
    route.fulfill({ status: 503, contentType: "application/problem+json", headers: { "Retry-After": "2" }, json });
  });
  await visitor.start("Classic");
  await visitor.play(5);
  await visitor.sees("#status", "Waiting for the server");
  await visitor.sees("#resend");
  assert(times.length === 3 && times[1] - times[0] >= 1950, String(times));
  await visitor.page.unroute("**/bot-move");
  await visitor.press("Try again");
  await visitor.seesBoard("O---X----");
});

test("an offer happens or says why not, and its news does not outlive the move", async (t) => {
  const { x, o } = await pair(t);
  await o.press("Draw");
  await x.play(5);
  await o.seesBoard("----X----");
  await o.page.locator("#yes").click();
  await x.press("Accept");
  await o.press("Withdraw");
  await x.page.locator("#yes").click();
  await x.sees("#notice", "That offer no longer stands.");
  await o.play(1);
  await x.seesBoard("O---X----");
  assert.equal(await x.text("#notice"), "");
  await x.press("Take back");
  await x.play(9);
  await x.sees("#notice", "Your offer lapsed");
  await o.play(2);
  await x.seesBoard("OO--X---X");
  assert.equal(await x.text("#notice"), "");
  await x.insist("Resign");
  await x.press("Rematch");
  await o.sees("#result-detail", "Player X resigned. Player X wants a rematch.");
});

test("the clock of one who ran out of time shows nothing left", async (t) => {
  const { room } = await server.post("/v1/rooms", { turn_seconds: 5 });
  const guest = await (await visit(t, `/?room=${room.code}`)).join();
  await guest.sees("#result-detail", "ran out of time");
  assert.equal(await guest.text("#player-X .clock"), "0:00");
});

test("whatever is no room's code gets the same message", async (t) => {
  const visitor = await visit(t);
  await visitor.choose("Play online");
  for (const code of ["match", "комната", "？？"]) {
    await visitor.page.getByLabel("Or join with a code").fill(code);
    await visitor.press("Join Game");
    await visitor.sees("#notice", "There is no room with that code.");
  }
  const { room } = await server.post("/v1/rooms");
  const wide = [...room.code].map((letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)).join("");
  await visitor.page.getByLabel("Or join with a code").fill(wide);
  await visitor.press("Join Game");
  await visitor.sees("#progress");
});

for (const width of [320, 390, 430]) {
  test(`at ${width} px, a double tap on Quit changes nothing on the set-up`, async (t) => {
    const visitor = await visit(t, "/", { viewport: { width, height: 844 }, hasTouch: true });
    const { page } = visitor;
    const state = () => page.evaluate(() => [...new FormData(document.querySelector("#setup"))].join());
    for (const choices of [["Dial"], ["Play vs friend"]]) {
      await visitor.choose(...choices);
      const before = await state();
      await visitor.start();
      const box = await visitor.button("Quit").boundingBox();
      await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
      await visitor.sees("#setup");
      const field = await visitor.box(choices[0] === "Dial" ? "[name=skill]" : "[name=name-X]");
      await page.touchscreen.tap(field.x + field.width * 0.9, field.y + field.height / 2);
      await visitor.rest();
      assert.deepEqual([await state(), await page.evaluate(() => document.activeElement.id)], [before, "setup-title"]);
    }
  });
}

test("the dial comes into sight, and the rules close with their screen", async (t) => {
  const visitor = await visit(t, "/", { viewport: { width: 360, height: 640 } });
  await visitor.choose("Dial");
  const { y, height } = await visitor.box("[name=skill]");
  assert(y + height <= 641);
  await visitor.start();
  await visitor.page.locator("#goal").click();
  await visitor.page.goBack();
  await visitor.sees("#setup");
  assert.equal(await visitor.page.locator("dialog[open]").count(), 0);
});

test("the bar drops its verdict with the next move", async (t) => {
  const visitor = await visitGame(t, { moves: [1] });
  await visitor.sees("#lead-text", "A draw");
  await visitor.holdBack("**/evaluation");
  await visitor.play(2);
  assert.equal(await visitor.text("#lead-text"), "");
});

test("a host at home hears of the guest, and a Quit while offline outlives the tab", async (t) => {
  const host = await visit(t);
  host.expectsFailedRequests = true;
  const link = await host.host();
  await host.page.goBack();
  await host.sees("#open-game", "Your invite is still open.");
  const guest = await (await visit(t, link)).join();
  await host.sees("#open-game", "Your friend has arrived");
  await host.press("Back to it");
  await host.sees("#progress");
  const context = host.page.context();
  await context.setOffline(true);
  await host.insist("Quit");
  await host.page.close();
  await context.setOffline(false);
  await new Visitor(await context.newPage()).page.goto(server.url);
  await guest.sees("#result-detail", "left the room");
});

test("a search outlives rooms being off", async (t) => {
  const own = await ownServer(t);
  const [x, o] = [await visit(t, own.url), await visit(t, own.url)];
  x.expectsFailedRequests = o.expectsFailedRequests = true;
  await x.start("Play online", "Find a stranger");
  await o.choose("Play online", "Find a stranger");
  await own.kill();
  await own.start("--store", "off");
  await x.page.waitForResponse((response) => response.url().endsWith("/match") && response.status() === 404);
  await own.kill();
  await own.start();
  await x.page.waitForResponse((response) => response.url().endsWith("/match") && response.ok());
  await o.start();
  await x.sees("#progress");
  assert.equal(codeOf(x), codeOf(o));
});

test("Back from the bot that stood in for a stranger does not seek again", async (t) => {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.start("Play online", "Find a stranger", "Misère");
  await visitor.press("Play the bot instead");
  await visitor.sees("#status", "Your turn.");
  await visitor.page.goBack();
  await visitor.sees("#setup");
});

test("a watcher is not told that a seat which was left is taken", async (t) => {
  const { o, link } = await pair(t);
  const watcher = await visit(t, link);
  await watcher.sees("#status", "watching");
  await o.insist("Quit");
  await watcher.sees("#result-detail", "left the room. You are watching.");
});

test("a take-back just after one's own move on a slow line is offered, and so is one that crosses the reply", async (t) => {
  const { x, o } = await pair(t);
  x.expectsFailedRequests = true;
  await x.play(5);
  await o.play(1);
  const move = await x.holdBack("**/moves");
  await x.cell(9).click();
  await x.press("Take back");
  move.release();
  await o.insist("Accept");
  await x.seesBoard("O---X----");

  await x.play(3);
  const offer = await x.holdBack("**/takeback");
  await x.press("Take back");
  await o.play(7);
  offer.release();
  await o.sees("#proposal", "X asks to take back a move.");
  assert.equal(await x.text("#notice"), "");
});
