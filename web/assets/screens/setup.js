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
import { isRefusal, loadOptions, server } from "../shared/connection.js";
import { find, onClick, onSubmit, reveal, showScreen, showTitle, write } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { todaysSeed } from "./daily.js";
import { offerFileOpening } from "./files.js";
import { anySeed } from "./puzzle.js";
import { findRoom, findStranger, openRoom, takeSeat } from "./online/seats.js";
import { play } from "../shared/sound.js";
import { recall } from "../shared/storage.js";
import { Latest, pause } from "../shared/time.js";
import { UnsentMove } from "../table/unsent.js";

/** @import { Rules } from "../api.js" */
/** @import { Go, Place } from "../shared/address.js" */

const SLOW_START_MS = 500;
const WATCH_ROOM_MS = 2000;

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
  offerFileOpening(options, signal, go);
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
  onClick({ "#resume": () => go({ room: code }) }, signal);
  let wasWaiting = false;
  while (!signal.aborted) {
    try {
      const { status } = await client(signal).room(code);
      if (status === "finished") break;
      if (status === "waiting") write("#open-game p", "Your invite is still open.");
      else if (wasWaiting) announceGuest();
      else if (find("#open-game").hidden) write("#open-game p", "Your online game is still on.");
      wasWaiting = status === "waiting";
      reveal({ "#open-game": true });
    } catch (error) {
      // It is only a courtesy, so no failure is told.
      if (isRefusal(error, "room_not_found") || isRefusal(error, "not_found")) break;
    }
    await pause(WATCH_ROOM_MS, signal);
  }
  if (signal.aborted) return;
  reveal({ "#open-game": false });
  showTitle();
}

function announceGuest() {
  write("#open-game p", "Your friend has arrived, and the game is on!");
  showTitle("Your friend is here");
  play("joined");
  scrollTo(0, 0);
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
      return { room: (await takeSeat(await findRoom(chosenCode(), signal), signal)).room.code };
  }
}
