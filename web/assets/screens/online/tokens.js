// What this browser remembers of each room: the token of its seat, and whether it seeks a stranger.

import { recall, recallInTab, remember, rememberInTab } from "../../shared/storage.js";

/** @import { Rules } from "../../api.js" */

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
 * @returns {Rules | null}
 */
export const soughtIn = (code) => JSON.parse(recallInTab(`seeking:${code}`) || "null");

/** @param {string} code */
export const stopSeeking = (code) => rememberInTab(`seeking:${code}`, "");

/**
 * @param {string} code
 * @param {Rules} rules
 */
export function startSeeking(code, rules) {
  rememberInTab(`seeking:${code}`, JSON.stringify(rules));
  rememberInTab(`stranger:${code}`, "yes");
}

/** @param {string} code */
export const isWithStranger = (code) => Boolean(recallInTab(`stranger:${code}`));
