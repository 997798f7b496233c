// Quick match has no ghosts.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ownServer, visit } from "./suite.js";

/** Each test has a queue of its own. */
async function arrive(t, server) {
  const visitor = await visit(t, server.url);
  visitor.expectsFailedRequests = true;
  await visitor.choose("Play online", "Find a stranger");
  return visitor;
}

async function strangers(t) {
  const server = await ownServer(t);
  const [x, o] = [await arrive(t, server), await arrive(t, server)];
  await x.start();
  await o.start();
  await x.sees("#progress");
  return { server, x, o };
}

/** Half of the time passes before the server has a call, and half before its answer is back. */
const slowDown = (visitor, roundTripMs) =>
  visitor.page.route(/\/v1\/(?!.*events)/, async (route) => {
    const request = route.request();
    await setTimeout(roundTripMs / 2);
    const answer = await fetch(request.url(), { method: request.method(), body: request.postData() ?? undefined });
    await setTimeout(roundTripMs / 2);
    const contentType = answer.headers.get("content-type");
    await route.fulfill({ status: answer.status, contentType, body: await answer.text() }).catch(() => {});
  });

/** As when the tab crashes, or the phone loses its signal. */
async function vanish(visitor) {
  await visitor.page.evaluate(() => (navigator.sendBeacon = () => false));
  await visitor.page.close();
}

const nextSeekerFinds = async (server) => (await server.post("/v1/rooms/match")).room.status;

test("with a round trip of 5 s, Cancel leaves nobody in the queue, and a search still succeeds", async (t) => {
  const server = await ownServer(t);
  const visitor = await arrive(t, server);
  await slowDown(visitor, 5000);
  await visitor.press("Start Game");
  await visitor.press("Starting… Cancel");
  await setTimeout(4000);
  assert.equal(await nextSeekerFinds(server), "waiting");
  await visitor.choose("4×4");
  await visitor.press("Start Game");
  await visitor.page.locator("#seeking").waitFor({ timeout: 40_000 });
});

test("a page that is left while its search is on its way leaves nobody in the queue", async (t) => {
  const server = await ownServer(t);
  const visitor = await arrive(t, server);
  const search = visitor.page.waitForRequest("**/rooms/match");
  await visitor.holdBack("**/rooms/match");
  await visitor.press("Start Game");
  const late = (await search).postDataJSON();
  await visitor.page.goto(`${server.url}/health`);
  await visitor.rest();
  await assert.rejects(server.post("/v1/rooms/match", late), /search_cancelled/);
  assert.equal(await nextSeekerFinds(server), "waiting");
});

test("a reload on the result keeps the seat and an offer of a rematch", async (t) => {
  const { x, o } = await strangers(t);
  await x.play(5);
  await o.insist("Resign");
  await x.press("Rematch");
  await x.page.reload();
  await x.sees("#result-detail", "Waiting for your opponent to accept");
  await o.press("Rematch");
  await o.play(1);
  await x.seesBoard("O--------");
});

test("if the stranger leaves before any move, the search goes on", async (t) => {
  const { x, o } = await strangers(t);
  await o.insist("Quit");
  await x.sees("#notice", "The search goes on.");
  await x.sees("#seeking");
  assert.equal(await x.page.locator("#result").isVisible(), false);
  await o.start();
  await x.play(5);
  await o.seesBoard("----X----");
});

describe("a stranger who vanishes", { concurrency: 3 }, () => {
  const WITHIN_A_MINUTE = { timeout: 60_000 };

  test("in mid-game is shown as gone, and a new search is offered", async (t) => {
    const { server, x, o } = await strangers(t);
    await x.play(5);
    await o.play(1);
    await vanish(o);
    // This move starts a new half minute on the clock.
    await setTimeout(10_000);
    await x.play(9);
    await x.page.locator("#absence", { hasText: "Player O seems to have gone." }).waitFor(WITHIN_A_MINUTE);
    await x.assertAccessible();
    await x.press("New search");
    await x.sees("#seeking-text", "You meet the next one");
    assert.equal(await nextSeekerFinds(server), "playing");
  });

  test("after the game is not waited for", async (t) => {
    const { x, o } = await strangers(t);
    await x.play(5);
    await o.insist("Resign");
    await vanish(o);
    await x.press("Rematch");
    await x.page.locator("#result-detail", { hasText: "seems to have gone" }).waitFor(WITHIN_A_MINUTE);
    const code = new URL(x.page.url()).searchParams.get("room");
    const room = await (await fetch(new URL(`/v1/rooms/${code}`, x.page.url()))).json();
    assert.equal(room.players[0].away, false);
    await x.press("New search");
    await x.sees("#seeking");
  });

  test("from the queue is no win for the next seeker", async (t) => {
    const server = await ownServer(t);
    const visitor = await arrive(t, server);
    await server.post("/v1/rooms/match");
    await visitor.start();
    await visitor.page.locator("#notice", { hasText: "The search goes on." }).waitFor(WITHIN_A_MINUTE);
  });
});
