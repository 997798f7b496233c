// A match in an online room, as a player or as a watcher. The server is the referee.

import { rulesOf } from "../../api.js";
import { reviewedMove, writeReviewedMove } from "../../shared/address.js";
import { loadOptions, server } from "../../shared/connection.js";
import { onClick } from "../../shared/dom.js";
import { attempt, clearTip, notify } from "../../shared/notice.js";
import { ask, withdrawQuestion } from "../../shared/question.js";
import { play } from "../../shared/sound.js";
import { remember } from "../../shared/storage.js";
import { Latest } from "../../shared/time.js";
import { clockRules } from "../../shared/words.js";
import { review } from "../../table/review.js";
import { board, markLastMove, moodOf, onCellChosen, openTable } from "../../table/table.js";
import { UnsentMove } from "../../table/unsent.js";
import { chosenStrength, offerChoices } from "../choices.js";
import { Actions } from "./actions.js";
import { showClocks } from "./clock.js";
import { leaveRoom } from "./farewells.js";
import { RoomFeed } from "./feed.js";
import { fillInvite, keepSeeking } from "./lobby.js";
import { Offers } from "./offers.js";
import { isWithStranger, soughtIn, stopSeeking } from "./tokens.js";
import { RoomView, hasLostAPlayer } from "./view.js";

/** @import { Game, Room } from "../../api.js" */
/** @import { Go } from "../../shared/address.js" */
/** @import { Entry } from "./seats.js" */

const CLOCK_TICK_MS = 250;
const TOO_LATE = "Your move did not reach the server before the game ended.";

export class OnlineMatch {
  /** @type {number | null} The cell of a move that is on its way. */
  #pending = null;
  #isReviewing = false;

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal Aborts when the room is left.
   * @param {Go} go
   */
  constructor({ room, seat }, signal, go) {
    this.room = room;
    this.seat = seat;
    this.signal = signal;
    this.go = go;
    this.unsent = new UnsentMove(room.code);
    this.feed = new RoomFeed(room, signal, (next) => this.#arriveAt(next));
    this.actions = new Actions(this.feed, seat, signal);
    /** The wait for a stranger, or a review. Either ends when the room's status changes. */
    this.pastimes = new Latest(signal);
    this.offers = new Offers(
      room,
      seat?.mark,
      (action, fields, isDone) => this.actions.send(action, fields, isDone),
      signal,
    );
  }

  /** Resolves when the room is gone or has been left. */
  async run() {
    openTable("online", this.room.game, clockRules(this.room));

    fillInvite(this.room);
    onCellChosen((cell) => this.#move(cell), this.signal);
    const quit = async () => (await this.#quit()) && this.go(null);
    const rematch = () => this.#askForRematch();
    addEventListener("pagehide", () => this.#leaveStranger(), { signal: this.signal });
    onClick(
      {
        "#resign": async () => (await ask("Resign this game?", "Resign")) && this.actions.resign(),
        "#rematch": rematch,
        "#accept": rematch,
        "#start-review": () => this.#review(0),
        "#bot-instead": () => this.#leaveForBot(),
        "#quit": quit,
        "#result-quit": quit,
      },
      this.signal,
    );
    this.#seekIfDue();
    this.#render();
    this.#resume();

    const ticking = setInterval(() => this.signal.aborted || showClocks(this.room), CLOCK_TICK_MS);
    await this.feed.run().finally(() => clearInterval(ticking));
  }

  /** Whether the browser's Back or Forward may go ahead. An invite stays open, and home leads back to it. */
  async letGo() {
    return (this.room.status === "waiting" && !soughtIn(this.room.code)) || this.#quit();
  }

  /** Takes up what a reload has interrupted. */
  #resume() {
    const { game, status } = this.room;
    const unsent = this.seat && this.unsent.cellIn(game, this.room.game_number);
    if (unsent && status === "playing") return this.#move(unsent);
    this.unsent.forget();
    if (unsent) notify(TOO_LATE);
    else if (reviewedMove() && status === "finished" && game.moves.length > 0) this.#review(reviewedMove());
  }

  /** @param {number} cell */
  async #move(cell) {
    this.#setPending(cell);
    this.#render();
    const { version, game } = this.room;
    // A move that the end of the game has overtaken has a message of its own.
    const isDone = (/** @type {Room} */ room) =>
      room.game.moves[game.moves.length] === cell || room.status === "finished";
    await this.actions.send("moves", { version, cell }, isDone);
    if (this.signal.aborted || this.#pending !== cell) return;
    this.#setPending(null);
    this.#render();
  }

  /** @param {number | null} cell */
  #setPending(cell) {
    this.#pending = cell;
    if (cell) this.unsent.keep(this.room.game, cell, this.room.game_number);
    else this.unsent.forget();
  }

  #askForRematch() {
    const { version } = this.room;
    const isDone = (/** @type {Room} */ room) =>
      room.status === "playing" ||
      room.players.some(({ mark, wants_rematch }) => wants_rematch && mark === this.seat?.mark);
    this.actions.send("rematch", { version }, isDone);
  }

  /** A stranger cannot know whether we will be back. With the version, it resigns no rematch. */
  #leaveStranger() {
    const { room, seat, signal } = this;
    if (seat && room.status === "finished" && isWithStranger(room.code))
      server(signal).leaveUnheard(room.code, seat, room.version);
  }

  /** Whether the visitor has left. */
  async #quit() {
    const isPlaying = this.seat && this.room.status === "playing";
    if (isPlaying && !(await ask("Quit, and lose this game?", "Quit"))) return false;
    this.#leave();
    return true;
  }

  #leave() {
    this.pastimes.next();
    this.#setPending(null);
    remember("open-room", "");
    if (this.seat) leaveRoom(this.room.code, this.seat.token);
  }

  /** @param {Game} [from] By default a new game. */
  #leaveForBot(from) {
    const { room, seat, signal } = this;
    attempt(signal, async () => {
      const hasCompany = seat && room.status === "finished" && !hasLostAPlayer(room);
      if (hasCompany && !(await ask("Leave this room, and play on against the bot?", "Leave", "Stay"))) return;
      offerChoices(await loadOptions(signal));
      const game = from ?? (await server(signal).newGame(rulesOf(room.game)));
      const strength = from ? { level: "hard" } : chosenStrength();
      this.#leave();
      this.go(
        { game: game.id, bot: { strength, human: seat?.mark ?? game.turn ?? "X" } },
        from ? "pushState" : "replaceState",
      );
    });
  }

  #seekIfDue() {
    const { room, seat } = this;
    if (room.status !== "waiting") stopSeeking(room.code);
    if (seat && !soughtIn(room.code)) remember("open-room", room.code);
    if (!seat || !soughtIn(room.code)) return;
    const signal = this.pastimes.next();
    // With the version, so that it resigns no game that has just begun. A reload seeks afresh.
    addEventListener("pagehide", () => server(signal).leaveUnheard(room.code, seat, room.version), { signal });
    attempt(signal, async () => void this.go({ room: await keepSeeking(room, seat, signal) }, "replaceState"));
  }

  /** @param {number} move */
  async #review(move) {
    if (this.#isReviewing) return;
    const [{ room, seat }, signal] = [this, this.pastimes.next()];
    this.#isReviewing = true;
    const playOn = (/** @type {Game} */ from) => this.#leaveForBot(from);
    await attempt(signal, () =>
      review({ game: room.game, winner: room.winner, you: seat?.mark, move, playOn }, signal),
    );
    this.#isReviewing = false;
    if (!this.signal.aborted) this.#render();
  }

  /** @param {Room} room */
  #arriveAt(room) {
    const before = this.room;
    this.room = room;
    const hasMovedOn = room.status !== before.status || room.game.id !== before.game.id;
    if (this.#pending && room.status === "finished" && room.game.id === before.game.id) notify(TOO_LATE);
    if (hasMovedOn) {
      this.#setPending(null);
      board.clearAim();
      clearTip();
    }
    if (room.status !== before.status) {
      this.pastimes.next();
      writeReviewedMove(0);
      withdrawQuestion();
      play(room.status === "finished" ? moodOf(room.winner, this.seat?.mark) : "joined");
      this.#seekIfDue();
    } else if (room.game.id !== before.game.id) {
      markLastMove(room.game);
    }
    this.#render();
  }

  #render() {
    const view = new RoomView(this.room, this.seat?.mark, this.#pending);
    view.showSurroundings();
    this.offers.show(this.room);
    if (!this.#isReviewing) view.showGame();
  }
}
