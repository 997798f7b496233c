// Shows whatever the address names: the selection box, a local match or a room.

import { addressOf, readAddress } from "./address.js";
import { client } from "./api.js";
import { find, onClick } from "./dom.js";
import { LocalMatch } from "./local.js";
import { attempt, clearNotice, notify } from "./notice.js";
import { OnlineMatch, enterRoom } from "./online.js";
import { showSetup } from "./setup.js";

/** Aborting it ends the requests and listeners of the screen on show. */
let screen = new AbortController();

/** @param {Parameters<typeof addressOf>[0]} place */
async function go(place) {
  history.pushState(null, "", addressOf(place));
  await show();
  if (!place) find("#setup-title").focus();
}

/** @param {string} reason */
async function turnBack(reason) {
  history.replaceState(null, "", addressOf(null));
  await show();
  if (!find("#setup").hidden) notify(reason);
}

function show() {
  screen.abort();
  screen = new AbortController();
  const { signal } = screen;
  const place = readAddress();
  clearNotice();
  onClick({ "#quit": () => go(null), "#result-quit": () => go(null) }, signal);

  if (!place) return attempt(signal, () => showSetup(signal, go));
  return attempt(signal, () => ("room" in place ? playOnline(place.room, signal) : playHere(place, signal)), turnBack);
}

/**
 * @param {import("./address.js").Match} match
 * @param {AbortSignal} signal
 */
async function playHere(match, signal) {
  const api = client(signal);
  const [game, { levels }] = await Promise.all([api.game(match.game), api.options()]);
  if (match.bot && !levels.some(({ name }) => name === match.bot?.level)) {
    return turnBack("That link names a bot level that this server does not have.");
  }
  new LocalMatch(match, game, signal).start();
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function playOnline(code, signal) {
  await new OnlineMatch(await enterRoom(code, signal), signal).run();
  if (!signal.aborted) await turnBack("The room has expired.");
}

addEventListener("popstate", show);
show();
