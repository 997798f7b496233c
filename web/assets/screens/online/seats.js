// The ways into a room.

import { ApiError } from "../../api.js";
import { writeAddress } from "../../shared/address.js";
import { isRefusal, loadOptions, server, serverWithRoom } from "../../shared/connection.js";
import { find, onClick, onSubmit, showScreen, write } from "../../shared/dom.js";
import { pictureOf } from "../../board/picture.js";
import { remember } from "../../shared/storage.js";
import { clockRules, contained, goalOf, opponentOf } from "../../shared/words.js";
import { keepSeat, newToken, ownName, seatIn } from "./tokens.js";

/** @import { Clocks, Mark, Room, Seat, Wish } from "../../api.js" */
/** @typedef {{room: Room, seat?: Seat}} Entry */

/** The host may be away, sending the invite, when the guest arrives. */
const GRACE_SECONDS = 120;

/**
 * @param {Wish} wish
 * @param {Mark} mark
 * @param {Clocks} clocks
 * @param {AbortSignal} signal
 */
export async function openRoom(wish, mark, clocks, signal) {
  const grace_seconds = clocks.turn_seconds || clocks.game_seconds ? GRACE_SECONDS : 0;
  const { room, seat } = await serverWithRoom(signal).newRoom({
    ...wish,
    ...clocks,
    mark,
    name: ownName(),
    grace_seconds,
  });
  keepSeat(room.code, seat.token);
  return room.code;
}

/**
 * What cannot be a code is not sent, since it could name another route.
 *
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function findRoom(code, signal) {
  if (/^[a-z\d]{8}$/i.test(code.replaceAll("-", ""))) return server(signal).room(code);
  throw new ApiError({ code: "room_not_found", status: 404, detail: "" }, 0);
}

/**
 * Takes back this browser's seat, or takes the free one, or else watches.
 *
 * @param {Room} room
 * @param {AbortSignal} signal
 * @returns {Promise<Entry>}
 */
export async function takeSeat(room, signal) {
  const kept = seatIn(room.code);
  if (!kept && room.status !== "waiting") return { room };
  // The token is kept before it is sent, so the seat is safe even if the answer gets lost.
  const token = kept ?? newToken();
  keepSeat(room.code, token);
  try {
    return await server(signal).join(room.code, { token, name: ownName() });
  } catch (error) {
    if (isRefusal(error, "room_full")) return { room };
    throw error;
  }
}

/**
 * Follows a link. A newcomer is asked for a name first, and may decline, which gives null.
 *
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function enterRoom(code, signal) {
  const [room, { limits }] = await Promise.all([findRoom(code, signal), loadOptions(signal)]);
  const isNewcomer = room.status === "waiting" && !seatIn(room.code);
  if (isNewcomer) {
    if (!(await welcome(room, limits.max_name_chars, signal))) return null;
    // Back then stays on this page, which can ask before the game is given up.
    writeAddress(null, "replaceState");
    writeAddress({ room: room.code });
  }
  return takeSeat(room, signal);
}

/**
 * @param {Room} room
 * @param {number} longestName
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function welcome({ game, players: [host], opening, ...clocks }, longestName, signal) {
  const name = Object.assign(find("#guest-name", HTMLInputElement), { value: ownName(), maxLength: longestName });
  find("#welcome-picture").replaceChildren(pictureOf(game));
  write("#welcome-title", `${contained(host.name, host.mark)} invites you to play`);
  const swap2 = opening ? "It opens by swap2: X places three stones, and O picks a side." : "";
  write(
    "#welcome-rules",
    `${game.width}×${game.height}, ${goalOf(game)}. You are ${opponentOf(host.mark)}. ${swap2} ${clockRules(clocks)}`,
  );
  showScreen("welcome");
  name.focus();

  const joins = await new Promise((answer) => {
    onSubmit("#welcome", () => answer(true), signal);
    onClick({ "#decline": () => answer(false) }, signal);
  });
  remember("name", name.value);
  showScreen("loading");
  return joins;
}
