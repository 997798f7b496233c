// What this browser remembers of each room: the token of its seat, and whether it seeks a stranger.

import { recall, recallInTab, remember, rememberInTab } from "../../shared/storage.js";

/** @import { Wish } from "../../api.js" */

export const newToken = () => crypto.getRandomValues(new BigUint64Array(4)).join("-");
export const ownName = () => recall("name") ?? "";

/** @param {string} code */
export const seatIn = (code) => recallInTab(`seat:${code}`) ?? recall(`seat:${code}`);

/**
 * Two tabs may hold the two seats of one room. A third gets the first.
 *
 * @param {string} code
 * @param {string} token
 */
export function keepSeat(code, token) {
  rememberInTab(`seat:${code}`, token);
  if (!recall(`seat:${code}`)) remember(`seat:${code}`, token);
}

/**
 * What this tab seeks a stranger for, as long as it waits in this room.
 *
 * @param {string} code
 * @returns {Wish | null}
 */
export const soughtIn = (code) => JSON.parse(recallInTab(`seeking:${code}`) || "null");

/** @param {string} code */
export const stopSeeking = (code) => rememberInTab(`seeking:${code}`, "");

/**
 * @param {string} code
 * @param {Wish} wish
 */
export function startSeeking(code, wish) {
  rememberInTab(`seeking:${code}`, JSON.stringify(wish));
  rememberInTab(`stranger:${code}`, "yes");
}

/** @param {string} code */
export const isWithStranger = (code) => Boolean(recallInTab(`stranger:${code}`));
