// The search for a stranger. Whichever way it is given up, its token is cancelled, so that nobody meets a ghost.

import { controllerUnder, rulesOf } from "../../api.js";
import { isRefusal, serverWithRoom } from "../../shared/connection.js";
import { reveal, write } from "../../shared/dom.js";
import { pause } from "../../shared/time.js";
import { FIRST_STONES } from "../../table/swap2.js";
import { leaveQuickMatch, leaveQuickMatchUnheard } from "./farewells.js";
import { keepSeat, newToken, ownName, seatIn, soughtIn, startSeeking, stopSeeking } from "./tokens.js";

/** @import { Mark, Room, Seat, Wish } from "../../api.js" */

const KEEP_PLACE_MS = 4000;
const ROUNDS_BEFORE_BOT = 2;

/**
 * @param {Room} room
 * @returns {Wish}
 */
export const wishOf = ({ game, opening }) => ({ ...rulesOf(game), opening });

/**
 * @param {Wish} wish
 * @param {string} token
 * @param {AbortSignal} signal
 */
async function seek(wish, token, signal) {
  const { room } = await serverWithRoom(signal).match({ ...wish, name: ownName(), token });
  keepSeat(room.code, token);
  startSeeking(room.code, wish);
  return room.code;
}

/**
 * Joins the queue, and gives the code of the room.
 *
 * @param {Wish} wish
 * @param {AbortSignal} signal
 * @param {string} [token] Of a search that goes on.
 * @returns {Promise<string>}
 */
export async function findStranger(wish, signal, token = newToken()) {
  const answered = new AbortController();
  signal.addEventListener("abort", () => leaveQuickMatch(token), { signal: answered.signal });
  const unanswered = controllerUnder(signal, answered.signal).signal;
  addEventListener("pagehide", () => leaveQuickMatchUnheard(token), { signal: unanswered });
  try {
    return await seek(wish, token, signal).finally(() => answered.abort());
  } catch (error) {
    // A reload cancels the search, since it cannot be told from closing the tab.
    if (isRefusal(error, "search_cancelled")) return findStranger(wish, signal);
    throw error;
  }
}

/**
 * Gives up the search that waits in this room, if one still does when its screen or the page is left.
 *
 * @param {string} code
 * @param {AbortSignal} signal
 */
export function guardSearch(code, signal) {
  const token = seatIn(code);
  if (!token) return;
  addEventListener("pagehide", () => soughtIn(code) && leaveQuickMatchUnheard(token), { signal });
  signal.addEventListener("abort", () => {
    if (soughtIn(code)) leaveQuickMatch(token);
    stopSeeking(code);
  });
}

/**
 * Keeps the place in the queue until `signal` aborts. If it lapsed meanwhile, as in a sleeping
 * tab, this gives the code of the room that takes the place of `room`.
 *
 * @param {Room} room
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
export async function keepSeeking(room, seat, signal) {
  for (let rounds = 0; ; rounds++) {
    const isLong = rounds >= ROUNDS_BEFORE_BOT;
    write("#seeking-text", isLong ? "Nobody yet. Wait on, or:" : "You meet the next one who asks for this game.");
    reveal({ "#bot-instead": isLong });
    await pause(KEEP_PLACE_MS, signal);
    const code = await seek(wishOf(room), seat.token, signal).catch((error) => {
      // Rooms are switched off and may come back, or this one has closed. The feed tells of both.
      if (isRefusal(error, "not_found") || isRefusal(error, "search_cancelled")) return room.code;
      throw error;
    });
    if (code === room.code) continue;
    stopSeeking(room.code);
    return code;
  }
}

/**
 * Whether a stranger left the first game, or let its time run out, without ever having moved.
 *
 * @param {Room} room
 * @param {Mark} you
 */
export function wasStoodUp({ game, game_number, opening, players, winner, ended_by }, you) {
  const hasGone = ended_by === "timeout" || players.some(({ left }) => left);
  const ownFirstTurn = opening ? FIRST_STONES : 1;
  const beforeTheirTurn = players[0].mark === you ? ownFirstTurn : 0;
  return game_number === 1 && winner === you && hasGone && game.moves.length <= beforeTheirTurn;
}
