import assert from "node:assert/strict";
import { test } from "node:test";
import { ownServer, server, visit } from "./suite.js";

async function host(t, url, ...choices) {
  const visitor = await visit(t, url, { permissions: ["clipboard-read", "clipboard-write"] });
  await visitor.start("Play online", ...choices);
  await visitor.sees("#status", "Waiting for your opponent");
  return [visitor, await visitor.page.getByLabel("Invite link").inputValue()];
}

test("two browsers play a game with a reload in the middle, and a third watches", async (t) => {
  const [x, link] = await host(t);
  await x.press("Copy");
  await x.sees("#copied", "Link copied.");
  assert.equal(await x.page.evaluate(() => navigator.clipboard.readText()), link);
  await x.page.reload();
  await x.sees("#invite");

  const o = await visit(t, link);
  await x.play(1);
  await o.play(4);
  const watcher = await visit(t, link);
  await watcher.sees("#status", "You are watching.");
  assert.equal(await watcher.page.locator('.cell[aria-disabled="false"]').count(), 0);

  await Promise.all([x.page.reload(), o.page.reload()]);
  await x.play(2);
  await o.play(5);
  await x.play(3);
  await x.sees("#result-text", "You win!");
  await o.sees("#result-text", "Player X wins!");
  await watcher.seesBoard("XXXOO----");
  await o.press("Review");
  await o.sees("#review-summary", "Move 2 lost the game for O.");
  await o.press("Done");

  await x.press("Rematch");
  await o.sees("#status", "X wants a rematch.");
  await o.press("Rematch");
  await o.play(9);
  await x.seesBoard("--------O");
  await x.press("Resign");
  await watcher.sees("#result-detail", "Player X resigned.");
  assert.deepEqual(await watcher.page.locator(".wins").allTextContents(), ["1 win", "1 win"]);
});

test("a typed code joins with the host's settings, and a name stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const [o] = await host(t, "/", "4×4", "O");
  const x = await visit(t);
  await x.page.getByRole("radio", { name: "Play online" }).check();
  await x.page.getByLabel("Your name").fill(name);
  await x.page.getByLabel("Or join with a code").fill(` ${(await o.text("#invite-code")).toLowerCase()} `);
  await x.press("Join");
  await x.play(16);
  await o.seesBoard("---------------X");
  await o.press("Resign");
  await o.sees("#result-text", `${name} wins!`);
  assert.equal(await o.text("#player-X .name"), name);
  assert.equal(await o.page.locator("main img").count(), 0);
});

test("the clock counts down, and a player who lets it run out loses", async (t) => {
  const x = await visit(t);
  await x.page.getByRole("radio", { name: "Play online" }).check();
  await x.page.getByLabel("Clock").selectOption("10");
  await x.start();
  await server.post(`/v1/rooms/${await x.text("#invite-code")}/join`, { name: "Guest" });
  await x.sees("#clock", /^0:0[1-9]$/);
  await x.sees("#result-detail", "Player X ran out of time.");
  await x.sees("#result-text", "Guest wins!");
});

test("a broken stream shows that it is reconnecting, and the game goes on", async (t) => {
  const own = await ownServer(t);
  const [x, link] = await host(t, own.url);
  const o = await visit(t, link);
  x.expectsFailedRequests = o.expectsFailedRequests = true;
  await x.play(5);

  await own.kill();
  await x.sees("#reconnecting");
  await own.start();
  await o.play(1);
  await x.seesBoard("O---X----");
  assert.equal(await x.page.locator("#reconnecting").isVisible(), false);
});

test("an unknown code is explained", async (t) => {
  const visitor = await visit(t);
  visitor.expectsFailedRequests = true;
  await visitor.page.goto(`${server.url}/?room=ZZZZZZZZ`);
  await visitor.sees("#notice", "There is no room with that code.");
  await visitor.sees("#setup");
});

test("with rooms off, the page does not offer them", async (t) => {
  const visitor = await visit(t, (await ownServer(t, "--store", "off")).url);
  await visitor.sees("#setup");
  assert.equal(await visitor.page.getByRole("radio", { name: "Play online" }).count(), 0);
});
