// The rooms in which this browser has a seat, and the banner that leads back to one.

import { client } from "../../api.js";
import { isRefusal } from "../../shared/connection.js";
import { find, onClick, reveal, showTitle, write } from "../../shared/dom.js";
import { play } from "../../shared/sound.js";
import { recall, remember } from "../../shared/storage.js";
import { pause } from "../../shared/time.js";

/** @import { Room } from "../../api.js" */
/** @import { Go, Place } from "../../shared/address.js" */
/** @typedef {{code: string, status: Room["status"]}} OpenRoom With its status when it was last on show. */

const MOST_ROOMS = 8;
const WATCH_MS = 2000;

/** The most urgent comes first. */
const NEWS = {
  arrived: "Your friend has arrived, and the game is on!",
  playing: "Your online game is still on.",
  waiting: "Your invite is still open.",
};

/** @returns {OpenRoom[]} The latest first. */
const openRooms = () => JSON.parse(recall("open-rooms") || "[]");

/** @param {string} code */
const roomsOtherThan = (code) => openRooms().filter((room) => room.code !== code);

/** @param {Room} room */
export function noteOpenRoom({ code, status }) {
  remember("open-rooms", JSON.stringify([{ code, status }, ...roomsOtherThan(code)].slice(0, MOST_ROOMS)));
}

/** @param {string} code */
export function forgetOpenRoom(code) {
  remember("open-rooms", JSON.stringify(roomsOtherThan(code)));
}

/**
 * @param {OpenRoom} room
 * @param {AbortSignal} signal
 */
async function newsOf({ code, status: before }, signal) {
  try {
    const { status } = await client(signal).room(code);
    if (status !== "finished") return before === "waiting" && status === "playing" ? NEWS.arrived : NEWS[status];
    // A rematch puts it back on the list.
    forgetOpenRoom(code);
  } catch (error) {
    // It is only a courtesy, so no failure is told.
    if (isRefusal(error, "room_not_found")) forgetOpenRoom(code);
  }
  return "";
}

/**
 * The selection box mentions any open room. Other screens tell only of a friend who has arrived.
 *
 * @param {Place} place What is on show.
 * @param {AbortSignal} signal
 * @param {Go} go
 */
export async function offerWayBack(place, signal, go) {
  const worthTelling = place ? [NEWS.arrived] : Object.values(NEWS);
  const here = place && "room" in place ? place.room : "";
  let offered = "";
  reveal({ "#open-game": false });
  onClick({ "#resume": () => go({ room: offered }) }, signal);
  while (!signal.aborted) {
    const rooms = roomsOtherThan(here).filter(({ status }) => !place || status === "waiting");
    const news = await Promise.all(rooms.map((room) => newsOf(room, signal)));
    if (signal.aborted) return;
    const text = worthTelling.find((text) => news.includes(text)) ?? "";
    offered = rooms[news.indexOf(text)]?.code;
    announce(text);
    await pause(WATCH_MS, signal);
  }
}

/** @param {string} text */
function announce(text) {
  const before = find("#open-game").hidden ? "" : find("#open-game p").textContent;
  if (text === before) return;
  write("#open-game p", text);
  reveal({ "#open-game": text });
  if (before === NEWS.arrived) showTitle();
  if (text !== NEWS.arrived) return;
  showTitle("Your friend is here");
  play("joined");
  scrollTo(0, 0);
}
