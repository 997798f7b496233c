// What a seated player sends to a room. Every call is safe to repeat.

import { ApiError } from "../../api.js";
import { isRefusal, server } from "../../shared/connection.js";
import { attempt, notify } from "../../shared/notice.js";

/** @import { Action, ActionFields, Room, Seat } from "../../api.js" */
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
   * @param {(room: Room) => boolean} isDone A repeat is refused too, so only the room tells whether it failed.
   */
  send(action, fields, isDone) {
    const { seat, signal, feed } = this;
    const api = server(signal);
    notify("");
    return attempt(signal, async () => {
      try {
        if (seat) feed.offer(await api.act(feed.room.code, seat, action, fields));
      } catch (error) {
        // The room is out of reach, and the feed tells why.
        if (error instanceof ApiError && error.status === 404) return feed.readSoon();
        const isOutdated = error instanceof ApiError && error.status === 409;
        if (!isOutdated || ["offer_declined", "nothing_to_take_back", "player_left"].includes(error.code)) throw error;
        const room = await api.room(feed.room.code);
        feed.offer(room);
        if (!isDone(room)) notify("The game had moved on, so that did not happen. Look, and try again.");
      }
    });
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
}
