// The selection box: starts the game that is chosen in it.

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
import { find, onClick, onSubmit, reveal, showScreen } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { todaysSeed } from "./daily.js";
import { offerFileOpening } from "./files.js";
import { anySeed } from "./puzzle.js";
import { findStranger } from "./online/search.js";
import { findRoom, openRoom, takeSeat } from "./online/seats.js";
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
    await attempt(starting, async () => void go(await begin(chosenRules(options), starting)), tellWhyNot);
    if (!starting.aborted) stop();
  };
  stop();
  onSubmit("#setup", () => isStarting || start(), signal);
  onClick({ "#cancel-start": stop }, signal);
  find("#setup").addEventListener("change", () => isStarting && start(), { signal });
  offerFileOpening(options, signal, go);
}

function offerToCancel() {
  const hadFocus = document.activeElement?.id === "start";
  reveal({ "#start": false, "#cancel-start": true });
  if (hadFocus) find("#cancel-start").focus();
}

/**
 * @param {string} reason
 * @param {{code: string}} refusal
 */
function tellWhyNot(reason, { code }) {
  notify(code === "room_not_found" ? "There is no room with that code. Check it, or ask for a new invite." : reason);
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
