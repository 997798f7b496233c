// The selection box: starts the game that is chosen in it.

import { rulesOf } from "../api.js";
import {
  chosen,
  chosenClocks,
  chosenCode,
  chosenCompany,
  chosenMark,
  chosenStrength,
  chosenWish,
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
import { FIRST_STONES } from "../table/swap2.js";
import { UnsentMove } from "../table/unsent.js";

/** @import { Wish } from "../api.js" */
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
    await attempt(starting, async () => void go(await begin(chosenWish(options), starting)), tellWhyNot);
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
 * @param {Wish} wish
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function begin(wish, signal) {
  const rules = rulesOf(wish);
  // A new game has the id of the last one, but not its move.
  new UnsentMove().forget();
  const newMatch = async () => {
    const game = await server(signal).newGame(rules);
    return { game: game.id, ...(wish.opening && { swap2: true, stones: FIRST_STONES }) };
  };
  switch (chosenCompany()) {
    case "bot":
      return { ...(await newMatch()), bot: { strength: chosenStrength(), human: chosenMark() } };
    case "friend":
      return { ...(await newMatch()), bot: null, names: { X: chosen("name-X"), O: chosen("name-O") } };
    case "puzzle":
      return {
        puzzle: {
          ...rules,
          win_in: Number(chosen("win_in")),
          seed: chosen("which") === "daily" ? todaysSeed() : anySeed(),
        },
      };
    case "invite":
      return { room: await openRoom(wish, chosenMark(), chosenClocks(), signal) };
    case "stranger":
      return { room: await findStranger(wish, signal) };
    default:
      return { room: (await takeSeat(await findRoom(chosenCode(), signal), signal)).room.code };
  }
}
