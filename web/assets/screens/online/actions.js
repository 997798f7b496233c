// What a seated player sends to a room. Every call is safe to repeat.

import { ApiError } from "../../api.js";
import { isRefusal, server } from "../../shared/connection.js";
import { attempt, notify } from "../../shared/notice.js";

/** @import { Action, ActionFields, Seat } from "../../api.js" */
/** @import { RoomFeed } from "./feed.js" */

export class Actions {
  /**
   * @param {RoomFeed} feed It gets each answer.
   * @param {Seat | undefined} seat A watcher has none, and sends nothing.
   * @param {AbortSignal} signal
   */
  constructor(feed, seat, signal) {
    this.feed = feed;
    this.seat = seat;
    this.signal = signal;
  }

  /**
   * @param {Action} action
   * @param {ActionFields} fields The version makes a repeat safe.
   */
  send(action, fields) {
    const { seat, signal, feed } = this;
    notify("");
    return attempt(signal, async () => {
      try {
        if (seat) feed.offer(await server(signal).act(feed.room.code, seat, action, fields));
      } catch (error) {
        // The room has moved on or is out of reach, and the feed tells which.
        const isOutdated = error instanceof ApiError && [404, 409].includes(error.status);
        if (!isOutdated || ["offer_declined", "nothing_to_take_back"].includes(error.code)) throw error;
        feed.readSoon();
      }
    });
  }

  readRoom() {
    const { signal, feed } = this;
    return attempt(signal, async () => feed.offer(await server(signal).room(feed.room.code)));
  }

  /** It counts even if it crosses the opponent's move, but never in the next game. */
  resign() {
    const { seat, feed, signal } = this;
    const api = server(signal);
    const number = feed.room.game_number;
    attempt(signal, async () => {
      let { room } = feed;
      while (seat && room.status === "playing" && room.game_number === number) {
        room = await api.act(room.code, seat, "resign", { version: room.version }).catch((error) => {
          if (isRefusal(error, "stale_version")) return api.room(room.code);
          throw error;
        });
      }
      feed.offer(room);
    });
  }

  /** Tells the room, however long that takes and wherever the page goes meanwhile. */
  leave() {
    const { seat, feed } = this;
    if (!seat) return;
    const forever = new AbortController().signal;
    // A refusal means that there is no room left to tell.
    const ignore = () => {};
    attempt(forever, () => server(forever).act(feed.room.code, seat, "leave"), ignore);
  }
}
