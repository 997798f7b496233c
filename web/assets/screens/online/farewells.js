// Tells a room that its player has left, however long that takes and even if the tab closes first.

import { client } from "../../api.js";
import { patientServer } from "../../shared/connection.js";
import { attempt } from "../../shared/notice.js";
import { recall, remember } from "../../shared/storage.js";
import { seatIn, soughtIn, stopSeeking } from "./tokens.js";

const FOREVER = new AbortController().signal;

/** @returns {Record<string, string>} The token for each room that has not been told yet. */
const untold = () => JSON.parse(recall("farewells") || "{}");

/**
 * @param {string} code
 * @param {string} token
 */
export async function leaveRoom(code, token) {
  stopSeeking(code);
  remember("farewells", JSON.stringify({ ...untold(), [code]: token }));
  // A refusal means that there is no room left to tell.
  const ignore = () => {};
  await attempt(FOREVER, () => patientServer(FOREVER).act(code, { token }, "leave"), ignore);
  const others = untold();
  delete others[code];
  remember("farewells", JSON.stringify(others));
}

/** @param {string} code A room in which this tab may be waiting for a stranger. */
export function abandonSearch(code) {
  const token = seatIn(code);
  if (token && soughtIn(code)) leaveRoom(code, token);
}

/** Those that an earlier visit could not deliver. */
export function resendFarewells() {
  for (const [code, token] of Object.entries(untold())) leaveRoom(code, token);
}

addEventListener("pagehide", () => {
  for (const [code, token] of Object.entries(untold())) client(FOREVER).leaveUnheard(code, { token });
});
