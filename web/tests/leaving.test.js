// Nobody is left facing an empty seat.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pair, server, visit } from "./suite.js";
import { Visitor } from "./visitor.js";

async function seeker(t, game) {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.start("Play online", "Find a stranger", game);
  await visitor.sees("#seeking");
  return visitor;
}

const roomOf = (visitor) => `/v1/rooms/${new URL(visitor.page.url()).searchParams.get("room")}`;

async function seesClosed(room) {
  for (let tries = 0; (await fetch(server.url + room)).status !== 404; tries++) {
    assert(tries < 100, "the room is still open");
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

test("a seeker who goes back, or leaves the page, is offered to nobody", async (t) => {
  const visitor = await seeker(t, "4×4");
  const first = roomOf(visitor);
  await visitor.page.goBack();
  await seesClosed(first);
  await visitor.start();
  await visitor.sees("#seeking");
  const second = roomOf(visitor);
  await visitor.page.goto(`${server.url}/health`);
  await seesClosed(second);
});

test("two seeking tabs of one browser meet, and each keeps its seat", async (t) => {
  const x = await seeker(t, "5×5");
  const o = new Visitor(await x.page.context().newPage());
  await o.page.goto(server.url);
  await o.start();
  await x.sees("#progress");
  await Promise.all([x.page.reload(), o.page.reload()]);
  await x.play(1);
  await o.play(2);
});

test("a seeker whose room has closed goes on seeking", async (t) => {
  const visitor = await seeker(t, "6×6");
  const room = roomOf(visitor);
  const token = await visitor.page.evaluate((code) => localStorage[`tictactoe:seat:${code}`], room.slice(-8));
  await server.post(`${room}/leave`, { token });
  await visitor.page.waitForURL((url) => !url.search.includes(room.slice(-8)));
  await visitor.sees("#seeking");
});

test("Back in a game asks first, and home leads back to an open game", async (t) => {
  const { x, o } = await pair(t);
  await o.page.goBack();
  await o.press("Keep playing");
  await x.page.goto(server.url);
  await x.press("Back to it");
  await x.play(5);
  await o.play(1);
  await o.page.goBack();
  await o.page.locator("#yes").click();
  await o.sees("#setup");
  await x.sees("#result-detail", "Player O left the room.");
});

test("a resignation whose answer was lost does not resign the rematch", async (t) => {
  const { x, o } = await pair(t);
  x.expectsFailedRequests = true;
  const retry = await x.holdBack("**/resign");
  await x.page.route("**/resign", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await x.insist("Resign");
  for (const player of [x, o]) await player.press("Rematch");
  await o.play(5);
  retry.release();
  await x.rest();
  await x.play(1);
  assert.deepEqual(await x.tally(), ["0", "0", "1"]);
});

test("offers are seen, declined and agreed, under a clock for each player", async (t) => {
  const { x, o, link } = await pair(t, { guestName: "\u200b\u3164" });
  await x.sees("#player-O .clock", "15:00");
  await x.play(5);
  await o.insist("Draw");
  await x.sees("#proposal", "O offers a draw.");
  assert.equal(await x.text("#player-O .name"), "Player O");
  assert.equal(await x.page.title(), "An offer – Tic-tac-toe");
  await x.press("Accept");
  await x.press("Keep playing");
  await x.press("Decline");
  await o.sees("#notice", "Your offer was declined.");
  await x.press("Take back");
  await o.insist("Accept");
  await x.seesBoard("---------");
  await x.insist("Draw");
  await o.insist("Accept");
  await x.sees("#result-detail", "agreed to a draw");
  await (await visit(t, link)).sees("#result-detail", "You are watching");
});

test("a code is found in a sentence, and an invite tells its clock in plain words", async (t) => {
  const { room } = await server.post("/v1/rooms", { turn_seconds: 86_400 });
  const guest = await visit(t, `/?room=${room.code}`);
  await guest.sees("#welcome-rules", "A move may take 1 day.");
  await guest.press("Not now");
  await guest.choose("Play online");
  await guest.page.getByLabel("Or join with a code").fill(`Tomorrow, use code ${room.code} please!`);
  await guest.press("Join Game");
  await guest.sees("#progress");
});

test("a host with two invites is told of the friend who joins the first", async (t) => {
  const host = await visit(t);
  const first = await host.host();
  await host.page.goBack();
  await host.host("4×4");
  assert.equal(await host.page.locator("#open-game").isVisible(), false);
  await (await visit(t, first)).join();
  await host.sees("#open-game", "Your friend has arrived");
  await host.press("Back to it");
  await host.play(5);
  assert.equal(host.page.url(), first);
  await host.insist("Quit");
  await host.sees("#open-game", "Your invite is still open.");
});

test("a watcher who quits keeps the way back to a game of their own", async (t) => {
  const { x, link } = await pair(t);
  const { room } = await server.post("/v1/rooms", { bot: "easy" });
  await x.page.goto(`${server.url}/?room=${room.code}`);
  await x.sees("#status", "watching");
  await x.press("Quit");
  await x.press("Back to it");
  assert.equal(x.page.url(), link);
});
