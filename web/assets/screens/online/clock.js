// Each player's clock.

import { serverNow } from "../../api.js";
import { find, reveal, write } from "../../shared/dom.js";

/** @import { Room } from "../../api.js" */

const URGENT_SECONDS = 5;

/** @param {number} seconds */
function face(seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes < 100 ? `${minutes}:${String(seconds % 60).padStart(2, "0")}` : `${Math.round(minutes / 60)} h`;
}

/** @param {Room} room */
export function showClocks({ players, game, swap2, turn_deadline, turn_seconds, ended_by, winner }) {
  const toDeadline = turn_deadline ? Math.max((Date.parse(turn_deadline) - serverNow()) / 1000, 0) : Infinity;
  let grace = 0;
  for (const mark of ["X", "O"]) {
    const player = players.find((seated) => seated.mark === mark);
    const allowed = Math.min(player?.seconds_left ?? Infinity, turn_seconds ?? Infinity);
    const [clock, isRunning] = [
      `#player-${mark} .clock`,
      Boolean(turn_deadline) && (swap2?.actor ?? game.turn) === mark,
    ];
    reveal({ [clock]: allowed < Infinity });
    if (allowed === Infinity) continue;
    const hasRunOut = ended_by === "timeout" && mark !== winner;
    const seconds = hasRunOut ? 0 : Math.round(isRunning ? Math.min(allowed, toDeadline) : allowed);
    if (isRunning) grace = Math.round(toDeadline - allowed);
    write(clock, face(seconds));
    find(clock).classList.toggle("urgent", isRunning && seconds <= URGENT_SECONDS);
  }
  write("#clock-note", grace > 1 ? `The clock waits ${face(grace)} more, in case the host is away.` : "");
}
