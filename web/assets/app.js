// Shows whatever the address names: the selection box, a local match or a room.

import "./taps.js";
import { readAddress, writeAddress } from "./address.js";
import { loadOptions, server } from "./connection.js";
import { find, showScreen, showTitle } from "./dom.js";
import { LocalMatch } from "./local.js";
import { attempt, notify } from "./notice.js";
import { OnlineMatch } from "./online.js";
import { withdrawQuestion } from "./question.js";
import { enterRoom } from "./seats.js";
import { showSetup } from "./setup.js";
import { Latest } from "./time.js";

/** @import { Go, Match, Place } from "./address.js" */

/** Leaving a screen ends its requests and its listeners. */
const screens = new Latest();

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
  // What was on show no longer works, however long the next screen takes.
  showScreen("loading");
  showTitle();
  withdrawQuestion();
  notify("");

  if (!place) return attempt(signal, () => showSetup(signal, go));
  return attempt(signal, () => ("room" in place ? playOnline(place.room, signal) : playHere(place, signal)), turnBack);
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
  const entry = await enterRoom(code, signal);
  if (!entry) return go(null);
  await new OnlineMatch(entry, signal, go).run();
  if (!signal.aborted) await turnBack("The room has closed. Start a new game, or ask for a new invite.");
}

addEventListener("popstate", show);
show();
