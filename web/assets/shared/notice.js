// Tells the visitor what went wrong, in a place where it covers no control.

import { ApiError, controllerUnder } from "../api.js";
import { find, reveal, write } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const PLAIN_WORDS = {
  invalid_game_id: "That link holds no game. It may have been cut off; ask for it again.",
  room_not_found: "That room has closed, or its link was cut off. Ask for a new invite.",
  no_puzzle: "No such puzzle was found for this game. Try a shorter one, or another game.",
  overloaded: "The server has no room for another online game just now. You can still play on this device.",
  // The only routes that a server can lack are those of rooms.
  not_found: "Online play is switched off here. Play the bot, or a friend on this device.",
};

/** A trouble lasts as long as its cause, and hides the message meanwhile. */
const shown = { message: "", isTip: false, troubles: /** @type {Map<object, string>} */ (new Map()) };

/** Those whose trouble lasts until the visitor asks for another try. */
const stalled = new Set();

/** Sends a `change` whenever a trouble begins or ends. */
export const troubles = new EventTarget();
export const isTroubled = () => shown.troubles.size > 0;

function show() {
  write("#notice", [...shown.troubles.values()][0] ?? shown.message);
  find("#notice").classList.toggle("tip", shown.isTip && shown.troubles.size === 0);
}

/** @param {string} message Stays until the next one. An empty one clears it. */
export function notify(message) {
  Object.assign(shown, { message, isTip: false });
  show();
}

/** @param {string} message Like a notice, but nothing is wrong. */
export function tip(message) {
  Object.assign(shown, { message, isTip: true });
  show();
}

/**
 * @param {object} sufferer
 * @param {string | null} text Null once the trouble is over.
 */
export function reportTrouble(sufferer, text) {
  const wasTroubled = isTroubled();
  if (text) shown.troubles.set(sufferer, text);
  else shown.troubles.delete(sufferer);
  show();
  if (isTroubled() !== wasTroubled) troubles.dispatchEvent(new Event("change"));
}

/**
 * Reports a trouble with a button to try again, and resolves when that is pressed.
 *
 * @param {object} sufferer
 * @param {string} text
 * @param {AbortSignal[]} signals Any of them ends the wait too.
 */
export async function awaitRetry(sufferer, text, ...signals) {
  const wait = controllerUnder(...signals);
  if (wait.signal.aborted) return;
  stalled.add(sufferer);
  reportTrouble(sufferer, text);
  reveal({ "#resend": true });
  find("#resend").addEventListener("click", () => wait.abort(), { signal: wait.signal });
  await new Promise((resolve) => wait.signal.addEventListener("abort", resolve));
  stalled.delete(sufferer);
  reveal({ "#resend": stalled.size > 0 });
}

/**
 * Runs `task`, and reports a refusal unless `signal` shows that the task was abandoned.
 *
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} task
 * @param {(reason: string, error: ApiError) => void} [giveUp]
 */
export async function attempt(signal, task, giveUp = notify) {
  try {
    await task();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    giveUp(PLAIN_WORDS[error.code] ?? error.message, error);
  }
}
