// One browser and one server for all the tests of a file.

import { after } from "node:test";
import { startServer } from "../../tests/support/server.mjs";
import { Visitor, launchBrowser } from "./visitor.js";

export const browser = await launchBrowser();
export const server = await startServer();
after(() => Promise.all([browser.close(), server.close()]));

export function visit(test, path = "/", options = {}) {
  return Visitor.arrive(test, browser, new URL(path, server.url).href, options);
}

/** For a test that stops the server or needs other flags. */
export async function ownServer(test, ...flags) {
  const own = await startServer(...flags);
  test.after(() => own.close());
  return own;
}

/** A host and a guest in a game that has begun. */
export async function pair(test, { url = "/", guestName, host = {}, choices = [] } = {}) {
  const x = await visit(test, url, host);
  const link = await x.host(...choices);
  const o = await (await visit(test, link)).join(guestName);
  await x.sees("#progress");
  return { x, o, link };
}

/** A visitor at a game between friends that has reached `moves`. */
export async function visitGame(test, request, options) {
  return visit(test, `/?game=${(await server.post("/v1/games", request)).id}`, options);
}
