// A match in an online room, as a player or as a watcher. The server is the referee.

import { rulesOf } from "../../api.js";
import { reviewedMove, writeReviewedMove } from "../../shared/address.js";
import { loadOptions, server } from "../../shared/connection.js";
import { onClick, reveal, write } from "../../shared/dom.js";
import { attempt, notify, tip } from "../../shared/notice.js";
import { ask, withdrawQuestion } from "../../shared/question.js";
import { play } from "../../shared/sound.js";
import { Latest } from "../../shared/time.js";
import { voiceFor } from "../../shared/voice.js";
import { clockRules } from "../../shared/words.js";
import { review } from "../../table/review.js";
import { offerToShare } from "../../table/share.js";
import { FIRST_STONES, SWAP2_RULES, newsOfChoice, onSideChosen } from "../../table/swap2.js";
import { board, markLastMove, moodOf, onCellChosen, openTable, showPanel } from "../../table/table.js";
import { UnsentMove } from "../../table/unsent.js";
import { chosenStrength, offerChoices } from "../choices.js";
import { Actions } from "./actions.js";
import { showClocks } from "./clock.js";
import { forgetOpenRoom, noteOpenRoom } from "./elsewhere.js";
import { leaveQuickMatch, leaveRoom } from "./farewells.js";
import { RoomFeed } from "./feed.js";
import { fillInvite } from "./lobby.js";
import { Offers } from "./offers.js";
import { findStranger, keepSeeking, wasStoodUp, wishOf } from "./search.js";
import { isWithStranger, soughtIn, stopSeeking } from "./tokens.js";
import { RoomView, hasLostAPlayer, keepsakeOf } from "./view.js";

/** @import { Game, Room } from "../../api.js" */
/** @import { Go, ReviewedMove } from "../../shared/address.js" */
/** @import { Entry } from "./seats.js" */

const CLOCK_TICK_MS = 250;
const STOOD_UP = "That stranger went away. The search goes on.";
const TOO_LATE = "Your move did not reach the server before the game ended.";

export class OnlineMatch {
  /** @type {number | null} The cell of a move that is on its way. */
  #pending = null;
  #isReviewing = false;
  #hasLeft = false;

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
    this.feed = new RoomFeed(room, seat, signal, (next) => this.#arriveAt(next));
    this.actions = new Actions(this.feed, seat, signal);
    /** The wait for a stranger, or a review. Either ends when the room's status changes. */
    this.pastimes = new Latest(signal);
    this.offers = new Offers(room, seat?.mark, this.actions, signal);
  }

  /** Resolves when the room is gone or has been left. */
  async run() {
    openTable("online", this.room.game, [this.room.opening ? SWAP2_RULES : "", clockRules(this.room)]);
    fillInvite(this.room);
    onCellChosen((cell) => this.#move(cell), this.signal);
    onSideChosen((choice) => this.#choose(choice), this.signal);
    offerToShare(() => keepsakeOf(this.room), this.signal);
    const quit = async () => (await this.#quit()) && this.go(null);
    const rematch = () => this.#askForRematch();
    onClick(
      {
        "#resign": async () => (await ask("Resign this game?", "Resign")) && this.actions.resign(),
        "#rematch": rematch,
        "#accept": rematch,
        "#start-review": () => this.#review("key"),
        "#bot-instead": () => this.#leaveForBot(),
        "#seek-now": () => this.#seekAgain(),
        "#new-search": () => this.#seekAgain(),
        "#quit": quit,
        "#result-quit": quit,
      },
      this.signal,
    );
    this.#followStatus(Boolean(soughtIn(this.room.code)));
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
    else if (reviewedMove() && status === "finished" && game.moves.length > this.room.opening_moves)
      this.#review(reviewedMove());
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

  /** @param {string} choice */
  #choose(choice) {
    const { version } = this.room;
    const isDone = (/** @type {Room} */ room) => room.swap2?.actor !== this.seat?.mark || !room.swap2?.choices.length;
    this.actions.send("swap2", { version, choice }, isDone);
  }

  #askForRematch() {
    const { version } = this.room;
    const isDone = (/** @type {Room} */ room) =>
      room.status === "playing" ||
      room.players.some(({ mark, wants_rematch }) => wants_rematch && mark === this.seat?.mark);
    this.actions.send("rematch", { version }, isDone);
  }

  /** Whether the visitor has left. */
  async #quit() {
    const isPlaying = this.seat && this.room.status === "playing" && !this.#hasLeft;
    if (isPlaying && !(await ask("Quit, and lose this game?", "Quit"))) return false;
    this.#leave();
    return true;
  }

  #leave() {
    const { code } = this.room;
    this.pastimes.next();
    this.#setPending(null);
    if (!this.seat || this.#hasLeft) return;
    this.#hasLeft = true;
    forgetOpenRoom(code);
    stopSeeking(code);
    if (isWithStranger(code)) leaveQuickMatch(this.seat.token);
    else leaveRoom(code, this.seat.token);
  }

  /** @param {string} [news] */
  async #seekAgain(news = "") {
    const { room, signal } = this;
    this.#leave();
    write("#seeking-text", news);
    reveal({ "#bot-instead": false });
    showPanel("seeking");
    await attempt(signal, async () => {
      this.go({ room: await findStranger(wishOf(room), signal) }, "replaceState");
      tip(news);
    });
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
      const opening = from ? { given: room.opening_moves } : { swap2: Boolean(room.opening), stones: FIRST_STONES };
      this.#leave();
      this.go(
        { game: game.id, bot: { strength, human: seat?.mark ?? game.turn ?? "X" }, ...opening },
        from ? "pushState" : "replaceState",
      );
    });
  }

  /** @param {boolean} isNews Whether the visitor has yet to see the room at this status. */
  #followStatus(isNews) {
    const { room, seat } = this;
    if (!seat) return;
    if (room.status === "waiting" && soughtIn(room.code)) {
      const signal = this.pastimes.next();
      attempt(signal, async () => void this.go({ room: await keepSeeking(room, seat, signal) }, "replaceState"));
      return;
    }
    const wasCancelled = soughtIn(room.code) && room.players.some(({ mark, left }) => left && mark === seat.mark);
    stopSeeking(room.code);
    noteOpenRoom(room);
    if (wasCancelled) this.#seekAgain();
    else if (isNews && isWithStranger(room.code) && wasStoodUp(room, seat.mark)) this.#seekAgain(STOOD_UP);
  }

  /** @param {ReviewedMove} move */
  async #review(move) {
    if (this.#isReviewing) return;
    const [{ room, seat }, signal] = [this, this.pastimes.next()];
    this.#isReviewing = true;
    const playOn = (/** @type {Game} */ from) => this.#leaveForBot(from);
    const { game, opening_moves: given, winner } = room;
    const voice = voiceFor(undefined);
    await attempt(signal, () => review({ game, given, winner, you: seat?.mark, voice, move, playOn }, signal));
    this.#isReviewing = false;
    if (!this.signal.aborted) this.#render();
  }

  /** @param {Room} room */
  #arriveAt(room) {
    if (this.#hasLeft) return;
    const before = this.room;
    this.room = room;
    if (room.status !== before.status || room.game.id !== before.game.id) {
      const isTooLate = this.#pending && room.status === "finished" && room.game.id === before.game.id;
      notify(isTooLate ? TOO_LATE : "");
      this.#setPending(null);
      board.clearAim();
    }
    if (room.status !== before.status) {
      this.pastimes.next();
      writeReviewedMove(0);
      withdrawQuestion();
      this.#followStatus(true);
      if (!this.#hasLeft) play(room.status === "finished" ? moodOf(room.winner, this.seat?.mark) : "joined");
    } else if (before.swap2?.choices.length && !room.swap2) {
      const cast = new RoomView(room, this.seat?.mark, null);
      tip(newsOfChoice(before.swap2.actor, before.game, room.game, cast));
    } else if (room.game.id !== before.game.id) {
      markLastMove(room.game);
    }
    this.#render();
  }

  #render() {
    if (this.#hasLeft) return;
    const view = new RoomView(this.room, this.seat?.mark, this.#pending);
    view.showSurroundings();
    this.offers.show(this.room);
    if (!this.#isReviewing) view.showGame();
  }
}
