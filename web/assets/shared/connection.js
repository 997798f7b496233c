// The API, with every call repeated until the server answers. If it answers that it is failing, the
// visitor soon gets a button instead. All calls are safe to repeat: at worst, a new room is opened
// twice and one expires unused.

import { ApiError } from "../api.js";
import { awaitRetry, reportTrouble } from "./notice.js";
import { client } from "./source.js";
import { pause } from "./time.js";

/** @import { Options } from "../api.js" */
/** @typedef {ReturnType<typeof client>} Client */

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 3000;
const LONGEST_WAIT_SECONDS = 5;
const MOST_REFUSALS = 3;

/** Aborts when there is reason to think that the server is back. */
let outage = new AbortController();
/** @type {Options | undefined} */
let options;

/** @param {AbortSignal} signal */
export const server = (signal) => client(signal, (send) => insist(send, signal));

/**
 * For what goes on in the background, where nobody would press a button.
 *
 * @param {AbortSignal} signal
 */
export const patientServer = (signal) => client(signal, (send) => insist(send, signal, { mostRefusals: Infinity }));

/**
 * For opening a room. It gives up if the server says that there will be none for a while.
 *
 * @param {AbortSignal} signal
 */
export const serverWithRoom = (signal) =>
  client(signal, (send) => insist(send, signal, { longestWait: LONGEST_WAIT_SECONDS }));

/** @param {AbortSignal} signal */
export const loadOptions = async (signal) => (options ??= await server(signal).options());

/**
 * @param {unknown} error
 * @param {string} code
 */
export const isRefusal = (error, code) => error instanceof ApiError && error.code === code;

/**
 * The random share keeps all clients of a restarted server from returning at once.
 *
 * @param {number} failures
 */
export const backoff = (failures) =>
  Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);

/**
 * @template T
 * @param {() => Promise<T>} send
 * @param {AbortSignal} signal
 * @param {{longestWait?: number, mostRefusals?: number}} [limits] The wait is in seconds.
 */
async function insist(send, signal, { longestWait = Infinity, mostRefusals = MOST_REFUSALS } = {}) {
  let refusals = 0;
  try {
    for (let failures = 0; ; failures++) {
      try {
        const answer = await send();
        if (failures > 0) endOutage();
        return answer;
      } catch (error) {
        signal.throwIfAborted();
        const trouble = passingTrouble(error, longestWait);
        if (!trouble) throw error;
        if (error instanceof ApiError && ++refusals >= mostRefusals) {
          refusals = 0;
          await awaitRetry(send, `The server ${trouble}.`, signal, outage.signal);
          reportTrouble(send, null);
          continue;
        }
        const seconds = (error instanceof ApiError && error.retryAfter) || 0;
        reportTrouble(send, `The server ${trouble}. Trying again${seconds > 1 ? ` in ${seconds} seconds` : ""}…`);
        await Promise.all([pause(1000 * seconds, signal), pause(backoff(failures), signal, outage.signal)]);
      }
    }
  } finally {
    reportTrouble(send, null);
  }
}

/**
 * @param {unknown} error
 * @param {number} longestWait
 */
function passingTrouble(error, longestWait) {
  if (!(error instanceof ApiError)) return "can’t be reached";
  if (error.status === 500) return "has failed";
  return [408, 429, 503].includes(error.status) && error.retryAfter <= longestWait ? "is busy" : null;
}

function endOutage() {
  outage.abort();
  outage = new AbortController();
}

addEventListener("online", endOutage);
