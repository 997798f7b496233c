// The ways into a room. This browser keeps the token of each seat that it holds.

import { isRefusal, loadOptions, server } from "./connection.js";
import { find, onClick, onSubmit, showScreen, write } from "./dom.js";
import { pictureOf } from "./picture.js";
import { recall, remember } from "./storage.js";
import { contained, goalOf, opponentOf } from "./words.js";

/** @import { Mark, Room, Rules, Seat } from "./api.js" */
/** @typedef {{room: Room, seat?: Seat}} Entry */

/** The host may be away, sending the invite, when the guest arrives. */
const GRACE_SECONDS = 120;

const newToken = () => crypto.getRandomValues(new BigUint64Array(4)).join("-");
const ownName = () => recall("name") ?? "";

/** @param {Room} room */
export const isForStrangers = ({ code }) => Boolean(recall(`stranger:${code}`));

/**
 * @param {Rules} rules
 * @param {Mark} mark
 * @param {number | undefined} turn_seconds
 * @param {AbortSignal} signal
 */
export async function openRoom(rules, mark, turn_seconds, signal) {
  const grace_seconds = turn_seconds ? GRACE_SECONDS : 0;
  const { room, seat } = await server(signal).newRoom({ ...rules, mark, name: ownName(), turn_seconds, grace_seconds });
  remember(`seat:${room.code}`, seat.token);
  return room.code;
}

/**
 * @param {Rules} rules
 * @param {AbortSignal} signal
 * @param {string} [token] Keeps the place of one who is waiting.
 */
export async function findStranger(rules, signal, token = newToken()) {
  const { room } = await server(signal).match({ ...rules, name: ownName(), token });
  remember(`seat:${room.code}`, token);
  remember(`stranger:${room.code}`, "yes");
  return room.code;
}

/**
 * Takes back this browser's seat, or takes the free one, or else watches.
 *
 * @param {Room} room
 * @param {AbortSignal} signal
 * @returns {Promise<Entry>}
 */
export async function takeSeat(room, signal) {
  const kept = recall(`seat:${room.code}`);
  if (!kept && room.status !== "waiting") return { room };
  // The token is kept before it is sent, so the seat is safe even if the answer gets lost.
  const token = kept ?? newToken();
  remember(`seat:${room.code}`, token);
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
  const [room, { limits }] = await Promise.all([server(signal).room(code), loadOptions(signal)]);
  const isNewcomer = room.status === "waiting" && !recall(`seat:${room.code}`);
  if (isNewcomer && !(await welcome(room, limits.max_name_chars, signal))) return null;
  return takeSeat(room, signal);
}

/**
 * @param {Room} room
 * @param {number} longestName
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function welcome({ game, players: [host], turn_seconds }, longestName, signal) {
  const name = Object.assign(find("#guest-name", HTMLInputElement), { value: ownName(), maxLength: longestName });
  const clock = turn_seconds ? `, with ${turn_seconds} seconds for a move` : "";
  find("#welcome-picture").replaceChildren(pictureOf(game));
  write("#welcome-title", `${contained(host.name)} invites you to play`);
  write("#welcome-rules", `${game.width}×${game.height}, ${goalOf(game)}. You are ${opponentOf(host.mark)}${clock}.`);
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
