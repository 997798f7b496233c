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
