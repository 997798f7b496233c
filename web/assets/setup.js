// The selection box: starts the game that is chosen in it.

import { chosen, chosenCode, chosenCompany, chosenMark, chosenRules, chosenStrength, offerChoices } from "./choices.js";
import { loadOptions, server } from "./connection.js";
import { enable, find, isEnabled, onSubmit, showScreen } from "./dom.js";
import { attempt, notify } from "./notice.js";
import { findStranger, openRoom, takeSeat } from "./seats.js";

/** @import { Rules } from "./api.js" */
/** @import { Go, Place } from "./address.js" */

/**
 * @param {AbortSignal} signal
 * @param {Go} go
 */
export async function showSetup(signal, go) {
  const options = await loadOptions(signal);
  offerChoices(options);
  showScreen("setup");

  const button = find("#start");
  const start = async () => {
    if (!isEnabled(button)) return;
    notify("");
    enable(button, false);
    await attempt(signal, async () => void go(await begin(chosenRules(options), signal)));
    enable(button, true);
  };
  enable(button, true);
  onSubmit("#setup", start, signal);
}

/**
 * @param {Rules} rules
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function begin(rules, signal) {
  const newGame = async () => (await server(signal).newGame(rules)).id;
  switch (chosenCompany()) {
    case "bot":
      return { game: await newGame(), bot: { strength: chosenStrength(), human: chosenMark() } };
    case "friend":
      return { game: await newGame(), bot: null, names: { X: chosen("name-X"), O: chosen("name-O") } };
    case "invite":
      return { room: await openRoom(rules, chosenMark(), Number(chosen("clock")) || undefined, signal) };
    case "stranger":
      return { room: await findStranger(rules, signal) };
    default:
      return { room: (await takeSeat(await server(signal).room(chosenCode()), signal)).room.code };
  }
}
