// Shows whatever the address names: the selection box, a local match, a puzzle or a room.

import { readAddress, writeAddress } from "./shared/address.js";
import { isRefusal, loadOptions, server } from "./shared/connection.js";
import { find, showScreen, showTitle } from "./shared/dom.js";
import { LocalMatch } from "./screens/local/match.js";
import { attempt, notify } from "./shared/notice.js";
import { OnlineMatch } from "./screens/online/match.js";
import { PuzzleMatch } from "./screens/puzzle.js";
import { offerWayBack } from "./screens/online/elsewhere.js";
import { resendFarewells } from "./screens/online/farewells.js";
import { findStranger, guardSearch } from "./screens/online/search.js";
import { enterRoom } from "./screens/online/seats.js";
import { seatIn, soughtIn, stopSeeking } from "./screens/online/tokens.js";
import { showSetup } from "./screens/setup.js";
import { Latest } from "./shared/time.js";

/** @import { Go, Match, Place } from "./shared/address.js" */

/** Leaving a screen ends its requests and its listeners. */
const screens = new Latest();
/** @type {OnlineMatch | null} The room on show, which has a say in being left. */
let inRoom = null;

/**
 * @param {Place} place
 * @param {Parameters<Go>[1]} [how]
 */
async function go(place, how) {
  writeAddress(place, how);
  await show();
  if (!place) find("#setup-title").focus();
}

/** @param {string} reason */
async function turnBack(reason) {
  await go(null, "replaceState");
  if (!find("#setup").hidden) notify(reason);
}

function show() {
  const signal = screens.next();
  const place = readAddress();
  inRoom = null;
  // What was on show no longer works, however long the next screen takes.
  showScreen("loading");
  showTitle();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  notify("");
  offerWayBack(place, signal, go);

  if (!place) return attempt(signal, () => showSetup(signal, go));
  const open = async () => {
    if ("room" in place) return playOnline(place.room, signal);
    if ("game" in place) return playHere(place, signal);
    new PuzzleMatch(await server(signal).puzzle(place.puzzle), place.puzzle, signal, go).start();
  };
  return attempt(signal, open, (reason, { code }) => {
    const isBadPuzzle = "puzzle" in place && code.startsWith("invalid_");
    turnBack(isBadPuzzle ? "That link holds no puzzle. It may have been cut off; ask for it again." : reason);
  });
}

/** Follows the browser's Back or Forward, unless the visitor would rather keep playing. */
async function follow() {
  const [match, wanted] = [inRoom, location.href];
  inRoom = null;
  const mayGo = !match || (await match.letGo());
  // Another press has overtaken this one.
  if (match?.signal.aborted || location.href !== wanted) return;
  if (mayGo) return show();
  inRoom = match;
  writeAddress({ room: match.room.code });
}

/**
 * @param {Match} match
 * @param {AbortSignal} signal
 */
async function playHere(match, signal) {
  const [game, { levels, limits }] = await Promise.all([server(signal).game(match.game), loadOptions(signal)]);
  const strength = match.bot?.strength;
  const isOffered =
    !strength ||
    ("level" in strength
      ? levels.some(({ name }) => name === strength.level)
      : strength.skill >= 0 && strength.skill <= limits.max_skill);
  if (!isOffered) return turnBack("That link names a bot that this server does not have. Choose one here.");
  new LocalMatch(match, game, signal, go).start();
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
async function playOnline(code, signal) {
  guardSearch(code, signal);
  try {
    const entry = await enterRoom(code, signal);
    if (!entry) return go(null);
    inRoom = new OnlineMatch(entry, signal, go);
    await inRoom.run();
  } catch (error) {
    if (!isRefusal(error, "room_not_found") || !soughtIn(code)) throw error;
  }
  if (signal.aborted) return;
  // A seeker's room closes on a reload or after a silence, and the search goes on in another.
  const wish = soughtIn(code);
  if (!wish) return turnBack("The room has closed. Start a new game, or ask for a new invite.");
  const next = await findStranger(wish, signal, seatIn(code));
  if (next !== code) stopSeeking(code);
  await go({ room: next }, "replaceState");
}

addEventListener("popstate", follow);
resendFarewells();
show();
