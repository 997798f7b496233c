// Keeps a room up to date. Its stream brings news at once, and a read every few seconds
// finds out whether the stream, the server or the room has gone. That read also shows a stranger that we are there.

import { client } from "../../api.js";
import { backoff, isRefusal, patientServer } from "../../shared/connection.js";
import { reportTrouble } from "../../shared/notice.js";
import { Latest, pause } from "../../shared/time.js";

/** @import { Room, Seat } from "../../api.js" */

const READ_EVERY_MS = 3000;
/** A browser opens six connections to an HTTP/1.1 host, for all its tabs. The older tabs only read. */
const MOST_STREAMS = 3;
const THIS_TAB = Math.random();

export class RoomFeed {
  #wait = new AbortController();
  #tabs = new BroadcastChannel("tictactoe:streams");
  #newerTabs = new Set();

  /**
   * @param {Room} room
   * @param {Seat | undefined} seat
   * @param {AbortSignal} signal
   * @param {(room: Room) => void} receive
   */
  constructor(room, seat, signal, receive) {
    this.room = room;
    this.seat = seat;
    this.signal = signal;
    this.receive = receive;
    this.streams = new Latest(signal);
  }

  /** Resolves when the room is gone or `signal` aborts. */
  async run() {
    const { signal } = this;
    this.#tabs.onmessage = ({ data }) => this.#newerTabs.add(data).size >= MOST_STREAMS && this.streams.next();
    const comeForward = () => {
      if (document.hidden) return;
      if (this.#newerTabs.size >= MOST_STREAMS) this.#claimStream();
      this.readSoon();
    };
    addEventListener("focus", comeForward, { signal });
    document.addEventListener("visibilitychange", comeForward, { signal });
    this.#claimStream();
    try {
      do {
        await pause(READ_EVERY_MS, signal, this.#wait.signal);
        this.#wait = new AbortController();
      } while (await this.#read());
    } finally {
      reportTrouble(this, null);
      this.#tabs.close();
    }
  }

  /**
   * An older version is either late, or the truth after the store was restored. A read tells which.
   * So it does when only `away` differs.
   *
   * @param {Room} room
   */
  offer(room) {
    if (room.version > this.room.version) this.receive((this.room = room));
    else if (this.#differs(room)) this.readSoon();
  }

  readSoon() {
    this.#wait.abort();
  }

  /** @param {Room} room */
  #differs(room) {
    return JSON.stringify(room) !== JSON.stringify(this.room);
  }

  /** Whether there is still a room to follow. */
  async #read() {
    const known = this.room;
    try {
      const room = await patientServer(this.signal).room(known.code, this.seat);
      reportTrouble(this, null);
      if (room.version > this.room.version || (this.room === known && this.#differs(room))) {
        this.receive((this.room = room));
        // The stream should have told of this.
        if (this.#newerTabs.size < MOST_STREAMS) this.#stream();
      }
    } catch (error) {
      if (this.signal.aborted || isRefusal(error, "room_not_found")) return false;
      if (!isRefusal(error, "not_found")) throw error;
      reportTrouble(this, "Online play was switched off. Wait for it to return, or quit.");
    }
    return true;
  }

  #claimStream() {
    this.#newerTabs.clear();
    this.#tabs.postMessage(THIS_TAB);
    this.#stream();
  }

  async #stream() {
    const signal = this.streams.next();
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        for await (const room of client(signal).follow(this.room.code)) {
          this.offer(room);
          failures = 0;
        }
      } catch {
        // The read below finds out why, and says so.
      }
      if (!signal.aborted) this.readSoon();
      await pause(backoff(failures), signal);
    }
  }
}
