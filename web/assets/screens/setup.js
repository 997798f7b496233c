// The selection box: starts the game that is chosen in it.

import { client } from "../api.js";
import {
  chosen,
  chosenClocks,
  chosenCode,
  chosenCompany,
  chosenMark,
  chosenRules,
  chosenStrength,
  offerChoices,
} from "./choices.js";
import { loadOptions, server } from "../shared/connection.js";
import { find, onClick, onSubmit, reveal, showScreen, write } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { anySeed, todaysSeed } from "./puzzle.js";
import { findStranger, openRoom, takeSeat } from "./online/seats.js";
import { recall } from "../shared/storage.js";
import { Latest, pause } from "../shared/time.js";
import { UnsentMove } from "../table/unsent.js";

/** @import { Rules } from "../api.js" */
/** @import { Go, Place } from "../shared/address.js" */

const SLOW_START_MS = 500;

/**
 * @param {AbortSignal} signal
 * @param {Go} go
 */
export async function showSetup(signal, go) {
  const options = await loadOptions(signal);
  offerChoices(options);
  showScreen("setup");

  const starts = new Latest(signal);
  let isStarting = false;
  const stop = () => {
    const hadFocus = document.activeElement?.id === "cancel-start";
    starts.next();
    isStarting = false;
    reveal({ "#start": true, "#cancel-start": false });
    if (hadFocus) find("#start").focus();
  };
  const start = async () => {
    const starting = starts.next();
    isStarting = true;
    notify("");
    pause(SLOW_START_MS, starting).then(() => starting.aborted || offerToCancel());
    await attempt(starting, async () => void go(await begin(chosenRules(options), starting)));
    if (!starting.aborted) stop();
  };
  stop();
  onSubmit("#setup", () => isStarting || start(), signal);
  onClick({ "#cancel-start": stop }, signal);
  find("#setup").addEventListener("change", () => isStarting && start(), { signal });
  offerWayBack(signal, go);
}

function offerToCancel() {
  const hadFocus = document.activeElement?.id === "start";
  reveal({ "#start": false, "#cancel-start": true });
  if (hadFocus) find("#cancel-start").focus();
}

/**
 * Mentions the room in which this browser was last seated, if somebody may be waiting there.
 *
 * @param {AbortSignal} signal
 * @param {Go} go
 */
async function offerWayBack(signal, go) {
  const code = recall("open-room");
  reveal({ "#open-game": false });
  if (!code) return;
  // It is only a courtesy, so a failure is neither told nor retried.
  const room = await client(signal)
    .room(code)
    .catch(() => null);
  if (!room || room.status === "finished") return;
  write("#open-game p", room.status === "playing" ? "Your online game is still on." : "Your invite is still open.");
  reveal({ "#open-game": true });
  onClick({ "#resume": () => go({ room: code }) }, signal);
}

/**
 * @param {Rules} rules
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function begin(rules, signal) {
  // A new game has the id of the last one, but not its move.
  new UnsentMove().forget();
  const newGame = async () => (await server(signal).newGame(rules)).id;
  switch (chosenCompany()) {
    case "bot":
      return { game: await newGame(), bot: { strength: chosenStrength(), human: chosenMark() } };
    case "friend":
      return { game: await newGame(), bot: null, names: { X: chosen("name-X"), O: chosen("name-O") } };
    case "puzzle":
      return {
        puzzle: {
          ...rules,
          win_in: Number(chosen("win_in")),
          seed: chosen("which") === "daily" ? todaysSeed() : anySeed(),
        },
      };
    case "invite":
      return { room: await openRoom(rules, chosenMark(), chosenClocks(), signal) };
    case "stranger":
      return { room: await findStranger(rules, signal) };
    default:
      return { room: (await takeSeat(await server(signal).room(chosenCode()), signal)).room.code };
  }
}
