import assert from "node:assert/strict";
import { test } from "node:test";
import { ownServer, pair, server, visit } from "./suite.js";
import { Visitor } from "./visitor.js";

const codeOf = (link) => new URL(link).searchParams.get("room");

test("two browsers play a game with a reload in the middle, and a third watches", async (t) => {
  const x = await visit(t, "/", { permissions: ["clipboard-read", "clipboard-write"] });
  const link = await x.host();
  await x.press("Copy");
  await x.sees("#copied", "Link copied.");
  assert.equal(await x.page.evaluate(() => navigator.clipboard.readText()), link);
  await x.page.reload();
  await x.sees("#invite");

  const o = await (await visit(t, `${link}).`)).join("Guest");
  await x.sees("#player-O .name", "Guest");
  assert.deepEqual([await x.page.title(), await o.page.title()], ["Your turn – Tic-tac-toe", "Tic-tac-toe"]);
  await x.play(1);
  await o.play(4);
  const watcher = await visit(t, link);
  await watcher.sees("#status", "Both seats are taken, so you are watching. Quit to start");
  assert.equal(await watcher.page.locator('.cell[aria-disabled="false"]').count(), 0);

  await Promise.all([x.page.reload(), o.page.reload()]);
  await x.play(2);
  await o.play(5);
  await x.play(3);
  await x.sees('[data-mood="win"] #result-text', "You win!");
  await o.sees('[data-mood="loss"] #result-text', "Player X wins!");
  await watcher.seesBoard("XXXOO----");

  await x.press("Rematch");
  await o.sees("#result-detail", "Player X wants a rematch.");
  await o.button("Rematch").dblclick({ delay: 90 });
  await o.rest();
  await o.play(9);
  await x.seesBoard("--------O");
  await x.insist("Resign");
  await watcher.sees("#result-detail", "Player X resigned.");
  assert.deepEqual(await watcher.tally(), ["1", "0", "1"]);
});

test("a code, a name and Enter join with the host's settings, and the name stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const [o, x] = [await visit(t), await visit(t)];
  const link = await o.host("4×4", "O");
  await x.choose("Play online");
  await x.page.getByLabel("Or join with a code").fill(` ${codeOf(link).toLowerCase()}. `);
  await x.page.locator("[name=name]").fill(name);
  await x.page.keyboard.press("Enter");
  await x.play(16);
  await o.seesBoard("---------------X");
  await o.insist("Resign");
  await o.sees("#result-text", `${name} wins!`);
  assert.equal(await o.text("#player-X .name"), name);
  assert.equal(await o.page.locator("main img").count(), 0);

  const watcher = await visit(t);
  await watcher.choose("Play online");
  await watcher.page.getByLabel("Or join with a code").fill(`Come and see (${link}&fbclid=Iw1).`);
  await watcher.press("Join Game");
  await watcher.seesBoard("---------------X");
});

test("a name cannot turn the text around it", async (t) => {
  const { x } = await pair(t, { guestName: "\u2069\u202eשלום" });
  await x.insist("Resign");
  await x.sees("#result");
  assert.equal(await x.text("#result-text"), "\u2068שלום\u2069 wins!");
});

test("resigning and quitting ask first, and the other player is told", async (t) => {
  const { x, o } = await pair(t);
  for (const step of ["Resign", "Quit"]) {
    await x.press(step);
    await x.press("Keep playing");
  }
  await x.play(5);
  await x.insist("Quit");
  await x.sees("#setup");
  await o.sees("#result-text", "You win!");
  await o.sees("#result-detail", "Player X left the room.");
  assert(await o.button("Rematch").isDisabled());
});

test("a resignation that crosses the opponent's move still counts", async (t) => {
  const { x, o } = await pair(t);
  // It is refused as stale, and sent again.
  o.expectsFailedRequests = true;
  const resignation = await o.holdBack("**/resign");
  await o.insist("Resign");
  await x.play(5);
  resignation.release();
  await x.sees("#result-detail", "Player O resigned.");
});

test("strangers meet, and one who waits is offered the bot", async (t) => {
  const [first, second] = [await visit(t), await visit(t)];
  await first.start("Play online", "Find a stranger", "4×4");
  await second.start("Play online", "Find a stranger", "5×5");
  await first.sees("#seeking");
  assert.equal(await first.button("Play the bot instead").count(), 0);
  first.expectsFailedRequests = second.expectsFailedRequests = true;
  await first.page.reload();
  await second.press("Play the bot instead");
  await second.sees("#player-O .name", "Easy bot");
  assert.equal((await server.post("/v1/rooms/match", { size: 5 })).room.status, "waiting");

  await second.press("Quit");
  await second.start("4×4");
  await first.play(6);
  await second.seesBoard("-----X----------");
});

test("the host has a grace, and the clock is right on a device whose own is wrong", async (t) => {
  const x = await visit(t);
  await x.page.addInitScript(() => {
    const { now } = Date;
    Date.now = () => now() - 2500;
  });
  await x.page.reload();
  await x.choose("Play online");
  await x.page.getByLabel("Clock").selectOption("10");
  const code = codeOf(await x.host());
  const { seat } = await server.post(`/v1/rooms/${code}/join`, { name: "Guest" });
  await x.sees("#clock-note", /The clock waits (1:5\d|2:00) more/);
  await x.sees("#player-X .clock", "0:10");
  await x.play(5);
  const { turn_deadline } = await server.post(`/v1/rooms/${code}/moves`, { cell: 1 }, seat.token);
  await x.sees("#player-X .clock", "0:05");
  assert(Date.parse(turn_deadline) - Date.now() > 3500);
  await x.sees("#result-detail", "Player X ran out of time.");
  await x.sees("#result-text", "Guest wins!");
});

test("with storage blocked, a reload keeps the host's seat", async (t) => {
  const x = await visit(t);
  await x.page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("") }));
  await x.page.reload();
  const link = await x.host();
  await x.page.reload();
  await x.sees("#invite");
  await server.post(`/v1/rooms/${codeOf(link)}/join`);
  await x.sees("#status", "Your turn, as X.");
});

test("seven room tabs leave the site usable, and a hidden one still tells of its turn", async (t) => {
  const first = await visit(t);
  const link = await first.host();
  await first.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  for (let tab = 0; tab < 6; tab++) {
    const other = new Visitor(await first.page.context().newPage());
    await other.page.goto(server.url);
    await other.host();
  }
  await server.post(`/v1/rooms/${codeOf(link)}/join`);
  await first.page.waitForFunction(() => document.title.startsWith("Your turn"), null, { polling: 100 });
  await first.page.bringToFront();
  await first.play(5);
});

test("an unknown link and a closed room each say what to do next", async (t) => {
  const [host, visitor] = [await visit(t), await visit(t)];
  visitor.expectsFailedRequests = host.expectsFailedRequests = true;
  const link = await host.host();
  await host.press("Quit");
  for (const url of [`${server.url}/?room=ZZZZZZZZ`, link]) {
    await visitor.page.goto(url);
    await visitor.sees("#notice", "That room has closed, or its link was cut off. Ask for a new invite.");
    await visitor.sees("#setup");
  }
});

test("with rooms off, the page does not offer them, and a link says so", async (t) => {
  const visitor = await visit(t, (await ownServer(t, "--store", "off")).url);
  visitor.expectsFailedRequests = true;
  await visitor.page.goto(`${visitor.page.url()}?room=ZZZZZZZZ`);
  await visitor.sees("#notice", "switched off here. Play the bot");
  assert.equal(await visitor.page.getByRole("radio", { name: "Play online" }).count(), 0);
});
