// A match in an online room, as a player or as a watcher. The server is the referee.

import { reviewedMove, writeReviewedMove } from "../../shared/address.js";
import { aimAt, onCellChosen } from "../../board/input.js";
import { ApiError, rulesOf } from "../../api.js";
import { drawBoard } from "../../board/board.js";
import { chosenStrength, offerChoices } from "../choices.js";
import { showClocks } from "./clock.js";
import { isRefusal, loadOptions, server } from "../../shared/connection.js";
import { enable, find, onClick, reveal, showTitle, write } from "../../shared/dom.js";
import { RoomFeed } from "./feed.js";
import { fillInvite, keepSeeking } from "./lobby.js";
import { attempt, notify } from "../../shared/notice.js";
import { Offers } from "./offers.js";
import { ask, withdrawQuestion } from "../../shared/question.js";
import { review } from "../../table/review.js";
import { whyTied } from "../../table/rules.js";
import { soughtIn, stopSeeking } from "./seats.js";
import { play } from "../../shared/sound.js";
import { remember } from "../../shared/storage.js";
import { markLastMove, moodOf, openTable, showPanel, showPlayers, showResult } from "../../table/table.js";
import { Latest } from "../../shared/time.js";
import { keepUnsent, unsentIn } from "../../table/unsent.js";
import { clockRules, contained, latestNews, opponentOf } from "../../shared/words.js";

/** @import { Action, ActionFields, Game, Mark, Room } from "../../api.js" */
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
    this.feed = new RoomFeed(room, signal, (next) => this.#arriveAt(next));
    /** The wait for a stranger, or a review. Either ends when the room's status changes. */
    this.pastimes = new Latest(signal);
    this.offers = new Offers(room, seat?.mark, (action, fields) => this.#act(action, fields), signal);
  }

  /** Resolves when the room is gone or has been left. */
  async run() {
    openTable("online", this.room.game, clockRules(this.room));

    fillInvite(this.room);
    onCellChosen((cell) => this.#move(cell), this.signal);
    const quit = async () => (await this.#quit()) && this.go(null);
    const rematch = () => this.#act("rematch", { version: this.room.version });
    onClick(
      {
        "#resign": async () => (await ask("Resign this game?", "Resign")) && this.#resign(),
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
    const unsent = this.seat && unsentIn(game);
    if (unsent && status === "playing") return this.#move(unsent);
    keepUnsent(game, null);
    if (unsent) notify(TOO_LATE);
    else if (reviewedMove() && status === "finished" && game.moves.length > 0) this.#review(reviewedMove());
  }

  /** @param {Mark} mark */
  #player(mark) {
    return this.room.players.find((seated) => seated.mark === mark);
  }

  /** @param {Mark} mark */
  #name(mark) {
    return contained(this.#player(mark)?.name ?? "Waiting…", mark);
  }

  /**
   * @param {Action} action
   * @param {ActionFields} fields The version makes a repeat safe.
   */
  #act(action, fields) {
    const { room, seat, signal, feed } = this;
    notify("");
    return attempt(signal, async () => {
      try {
        if (seat) feed.offer(await server(signal).act(room.code, seat, action, fields));
      } catch (error) {
        // The room has moved on or is out of reach, and the feed tells which.
        const isOutdated = error instanceof ApiError && [404, 409].includes(error.status);
        if (!isOutdated || ["offer_declined", "nothing_to_take_back"].includes(error.code)) throw error;
        feed.readSoon();
      }
    });
  }

  /** @param {number} cell */
  async #move(cell) {
    this.#setPending(cell);
    this.#render();
    await this.#act("moves", { version: this.room.version, cell });
    if (this.signal.aborted || this.#pending !== cell) return;
    // It was refused, and the room tells why.
    await attempt(this.signal, async () => this.feed.offer(await server(this.signal).room(this.room.code)));
    if (this.signal.aborted || this.#pending !== cell) return;
    this.#setPending(null);
    this.#render();
  }

  /** @param {number | null} cell */
  #setPending(cell) {
    this.#pending = cell;
    keepUnsent(this.room.game, cell);
  }

  /** It counts even if it crosses the opponent's move, but never in the next game. */
  #resign() {
    const { seat, feed, signal } = this;
    const [api, number] = [server(signal), this.room.game_number];
    attempt(signal, async () => {
      let { room } = this;
      while (seat && room.status === "playing" && room.game_number === number) {
        room = await api.act(room.code, seat, "resign", { version: room.version }).catch((error) => {
          if (isRefusal(error, "stale_version")) return api.room(room.code);
          throw error;
        });
      }
      feed.offer(room);
    });
  }

  /** Whether the visitor has left. */
  async #quit() {
    const isPlaying = this.seat && this.room.status === "playing";
    if (isPlaying && !(await ask("Quit, and lose this game?", "Quit"))) return false;
    this.#leave();
    return true;
  }

  /** Tells the room, however long that takes and wherever the page goes meanwhile. */
  #leave() {
    const [{ room, seat }, { signal: forever }] = [this, new AbortController()];
    this.pastimes.next();
    this.#setPending(null);
    remember("open-room", "");
    // A refusal means that there is no room left to tell.
    if (seat)
      attempt(
        forever,
        () => server(forever).act(room.code, seat, "leave"),
        () => {},
      );
  }

  /** @param {Game} [from] By default a new game. */
  #leaveForBot(from) {
    const { room, seat, signal } = this;
    attempt(signal, async () => {
      const hasCompany = seat && room.status === "finished" && !this.#hasLostAPlayer;
      if (hasCompany && !(await ask("Leave this room, and play on against the bot?", "Leave", "Stay"))) return;
      offerChoices(await loadOptions(signal));
      const game = from ?? (await server(signal).newGame(rulesOf(room.game)));
      const strength = from ? { level: "hard" } : chosenStrength();
      this.#leave();
      this.go({ game: game.id, bot: { strength, human: seat?.mark ?? game.turn ?? "X" } });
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
      aimAt();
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
    const { room, seat } = this;
    const names = { X: this.#name("X"), O: this.#name("O") };
    const turn = room.status === "playing" ? room.game.turn : null;
    const isOwnTurn = turn === seat?.mark && !this.#pending;
    const isOffered = Boolean(seat && this.#player(opponentOf(seat.mark))?.wants_rematch && !this.#hasLostAPlayer);

    showPlayers(names, turn, { X: this.#player("X")?.wins ?? 0, O: this.#player("O")?.wins ?? 0, ties: room.draws });
    this.offers.show(room);
    showTitle(this.offers.awaitsYou ? "An offer" : isOwnTurn ? "Your turn" : isOffered ? "Rematch?" : undefined);
    showClocks(room);
    write("#status", this.#status(turn));
    write("#offer-text", this.#aftermath());
    reveal({ "#resign": seat, "#rematch": seat, "#offer": this.#aftermath(), "#accept": isOffered });
    enable(find("#resign"), turn);
    enable(find("#rematch"), seat && !this.#player(seat.mark)?.wants_rematch && !this.#hasLostAPlayer);
    enable(find("#start-review"), room.game.moves.length > 0);
    if (this.#isReviewing) return;

    drawBoard(room.game, { playable: isOwnTurn, pending: this.#pending });
    if (room.status === "finished")
      showResult(
        room.winner,
        names,
        seat?.mark,
        `${this.#aftermath() || this.#ending()}${seat ? "" : " Both seats are taken, so you are watching."}`,
      );
    else showPanel(turn ? "progress" : soughtIn(room.code) ? "seeking" : "invite");
  }

  get #hasLostAPlayer() {
    return this.room.players.some(({ left }) => left);
  }

  /** @param {Mark | null} turn */
  #status(turn) {
    const { room, seat } = this;
    if (!turn) return "";
    if (!seat) return "Both seats are taken, so you are watching. Quit to start a game of your own.";
    if (this.#pending) return "Sending your move…";
    return `${latestNews(room.game)} ${turn === seat.mark ? `Your turn, as ${turn}.` : `${this.#name(turn)} to move.`}`;
  }

  #ending() {
    const { winner, ended_by, game } = this.room;
    if (!winner) return ended_by === "agreement" ? "The players agreed to a draw." : whyTied(game);
    const deed = ended_by === "resignation" ? "resigned" : ended_by === "timeout" && "ran out of time";
    return deed ? `${this.#name(opponentOf(winner))} ${deed}.` : "";
  }

  /** What the players have done since the game ended. */
  #aftermath() {
    const { players } = this.room;
    const [leaver, asker] = [players.find(({ left }) => left), players.find(({ wants_rematch }) => wants_rematch)];
    if (leaver) return `${this.#name(leaver.mark)} left the room.`;
    if (!asker) return "";
    return asker.mark === this.seat?.mark
      ? "Waiting for your opponent to accept…"
      : `${this.#name(asker.mark)} wants a rematch.`;
  }
}
