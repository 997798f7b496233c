// Keeps a room's event stream open.

import { client } from "./api.js";
import { pause, reveal } from "./dom.js";
import { isPermanent } from "./notice.js";

/** @import { Room } from "./api.js" */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

/**
 * Resolves when the room is gone or `signal` aborts.
 *
 * @param {string} code
 * @param {AbortSignal} signal
 * @param {(snapshot: {room: Room, clockOffsetMs: number, afterBreak: boolean}) => void} receive
 */
export async function keepFollowing(code, signal, receive) {
  let failures = 0;
  while (!signal.aborted) {
    try {
      let version = Infinity;
      for await (const snapshot of client(signal).follow(code)) {
        reveal({ "#reconnecting": false });
        receive({ ...snapshot, afterBreak: snapshot.room.version <= version });
        version = snapshot.room.version;
        failures = 0;
      }
      return;
    } catch (error) {
      if (signal.aborted || isPermanent(error)) return;
      reveal({ "#reconnecting": true });
      // The random share keeps all clients of a restarted server from returning at once.
      const backoff = Math.min(FIRST_PAUSE_MS * 2 ** failures++, LONGEST_PAUSE_MS);
      await pause(backoff * (0.5 + Math.random() / 2));
    }
  }
}
