// Tells the server that a player has left, however long that takes and even if the tab closes first.

import { client } from "../../api.js";
import { patientServer } from "../../shared/connection.js";
import { attempt } from "../../shared/notice.js";
import { recall, remember } from "../../shared/storage.js";

const FOREVER = new AbortController().signal;

/** @returns {Record<string, string | null>} The room of each token that is still to be told; null for a quick match. */
const untold = () => JSON.parse(recall("untold") || "{}");

/**
 * @param {string} token
 * @param {string | null} code
 */
async function sayFarewell(token, code) {
  remember("untold", JSON.stringify({ ...untold(), [token]: code }));
  const api = patientServer(FOREVER);
  // A refusal means that there is no room left to tell.
  const ignore = () => {};
  await attempt(FOREVER, () => (code ? api.act(code, { token }, "leave") : api.cancelMatch(token)), ignore);
  const others = untold();
  delete others[token];
  remember("untold", JSON.stringify(others));
}

/**
 * @param {string} code
 * @param {string} token
 */
export const leaveRoom = (code, token) => sayFarewell(token, code);

/**
 * Ends a search, or leaves its room. It also stops any call of that search which is still on its way.
 *
 * @param {string} token
 */
export const leaveQuickMatch = (token) => sayFarewell(token, null);

/** @param {string} token Of a search that the closing page has open. */
export const leaveQuickMatchUnheard = (token) => client(FOREVER).cancelMatchUnheard(token);

/** Those that an earlier visit could not deliver. */
export function resendFarewells() {
  for (const [token, code] of Object.entries(untold())) sayFarewell(token, code);
}

addEventListener("pagehide", () => {
  for (const [token, code] of Object.entries(untold())) {
    if (code) client(FOREVER).leaveUnheard(code, token);
    else leaveQuickMatchUnheard(token);
  }
});
