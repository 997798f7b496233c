// What a seated player sends to a room. Every call is safe to repeat.

import { ApiError } from "../../api.js";
import { isRefusal, server } from "../../shared/connection.js";
import { attempt, notify } from "../../shared/notice.js";

/** @import { Action, ActionFields, Room, Seat } from "../../api.js" */
/** @import { RoomFeed } from "./feed.js" */

const MOVED_ON = "The game had moved on, so that did not happen. Look, and try again.";
/** These say more than that the room has changed. */
const FINAL_REFUSALS = ["offer_declined", "nothing_to_take_back", "player_left"];

export class Actions {
  /** @type {Promise<unknown>} */
  #underWay = Promise.resolve();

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
    notify("");
    return (this.#underWay = attempt(this.signal, async () => {
      const isAccepted = await this.#try(action, fields);
      if (!isAccepted && !isDone(this.feed.room)) notify(MOVED_ON);
    }));
  }

  /**
   * It follows one's own move that is still on its way, and counts even if it crosses the reply.
   *
   * @param {"draw" | "takeback"} kind
   */
  async offer(kind) {
    const { feed, seat } = this;
    notify("");
    await this.#underWay;
    await attempt(this.signal, async () => {
      const asked = feed.room;
      if (await this.#try(kind, { version: asked.version })) return;
      const { game, game_number, offer, status, version, ended_by } = feed.room;
      if (offer?.by === seat?.mark || ended_by === "agreement") return;
      const hasReplied = game.previous === asked.game.id && game_number === asked.game_number;
      const stillFits = hasReplied && status === "playing" && !offer;
      if (!stillFits || !(await this.#try(kind, { version }))) notify(MOVED_ON);
    });
  }

  /**
   * False if the room was no longer as it was seen. The feed then has it as it is.
   *
   * @param {Action} action
   * @param {ActionFields} fields
   */
  async #try(action, fields) {
    const { seat, signal, feed } = this;
    const api = server(signal);
    try {
      if (seat) feed.offer(await api.act(feed.room.code, seat, action, fields));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 409 && !FINAL_REFUSALS.includes(error.code)) {
        feed.offer(await api.room(feed.room.code));
        return false;
      }
      if (error.status !== 404) throw error;
      // The room is out of reach, and the feed tells why.
      feed.readSoon();
    }
    return true;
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
