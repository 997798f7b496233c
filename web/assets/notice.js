// Tells the visitor what went wrong, and offers to try again where that can help.

import { ApiError } from "./api.js";
import { find, reveal, write } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const PLAIN_WORDS = {
  invalid_game_id: "That link holds no game. It may have been cut off.",
  room_not_found: "There is no room with that code. It may have expired.",
};

/** @param {unknown} error */
export function isPermanent(error) {
  return error instanceof ApiError && error.status < 500 && ![408, 429].includes(error.status);
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return "The server can’t be reached. Nothing is lost.";
  return PLAIN_WORDS[error.code] ?? error.message;
}

/**
 * @param {string} text
 * @param {() => unknown} [retry]
 */
export function notify(text, retry) {
  const focused = document.activeElement;
  /** @param {() => unknown} [action] */
  const closeAnd = (action) => () => {
    clearNotice();
    if (focused instanceof HTMLElement) focused.focus();
    action?.();
  };
  find("#retry").onclick = closeAnd(retry);
  find("#dismiss").onclick = closeAnd();
  reveal({ "#notice": true, "#retry": retry, "#dismiss": !retry });
  write("#notice-text", text);
  if (retry) find("#retry").focus();
}

export function clearNotice() {
  reveal({ "#notice": false });
  write("#notice-text", "");
}

/**
 * Runs `task`, and reports its failure unless `signal` shows that it was abandoned.
 *
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} task
 * @param {(reason: string) => void} [giveUp] For a failure that no retry would mend.
 */
export async function attempt(signal, task, giveUp = notify) {
  try {
    await task();
  } catch (error) {
    if (signal.aborted) return;
    if (isPermanent(error)) giveUp(explain(error));
    else notify(explain(error), () => attempt(signal, task, giveUp));
  }
}
