// What a host sees until the guest arrives: the invite, or the search for a stranger.

import { rulesOf } from "../../api.js";
import { addressOf } from "../../shared/address.js";
import { copyLink } from "../../shared/clipboard.js";
import { isRefusal } from "../../shared/connection.js";
import { find, reveal, write } from "../../shared/dom.js";
import { findStranger } from "./seats.js";
import { pause } from "../../shared/time.js";

/** @import { Room, Seat } from "../../api.js" */

const KEEP_PLACE_MS = 4000;
const ROUNDS_BEFORE_BOT = 2;

const link = find("#invite-link", HTMLInputElement);

/** @param {Room} room */
export function fillInvite({ code }) {
  write("#invite-code", code);
  write("#copied", "Send the link, or read out the code.");
  link.value = addressOf({ room: code });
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
    const code = await findStranger(rulesOf(room.game), signal, seat.token).catch((error) => {
      // Rooms are switched off, as the feed says. They may come back.
      if (isRefusal(error, "not_found")) return room.code;
      throw error;
    });
    if (code !== room.code) return code;
  }
}

find("#copy").addEventListener("click", async () => write("#copied", await copyLink(link)));
