// A match in an online room, as a player or as a watcher. The server is the referee.

import { aimAt, onCellChosen } from "./aim.js";
import { ApiError, rulesOf } from "./api.js";
import { drawBoard } from "./board.js";
import { chosenStrength, offerChoices } from "./choices.js";
import { showClock } from "./clock.js";
import { loadOptions, server } from "./connection.js";
import { enable, find, onClick, reveal, showTitle, write } from "./dom.js";
import { RoomFeed } from "./feed.js";
import { fillInvite, keepSeeking } from "./lobby.js";
import { attempt, notify } from "./notice.js";
import { ask, withdrawQuestion } from "./question.js";
import { review } from "./review.js";
import { isForStrangers } from "./seats.js";
import { play } from "./sound.js";
import { moodOf, openTable, showPanel, showPlayers, showResult, soundLastMove } from "./table.js";
import { Latest } from "./time.js";
import { contained, latestNews, opponentOf } from "./words.js";

/** @import { Game, Mark, Room } from "./api.js" */
/** @import { Go } from "./address.js" */
/** @import { Entry } from "./seats.js" */

const CLOCK_TICK_MS = 250;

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
  }

  /** Resolves when the room is gone or has been left. */
  async run() {
    openTable("online", this.room.game);
    fillInvite(this.room);
    onCellChosen((cell) => this.#move(cell), this.signal);
    const rematch = () => this.#act("rematch", { version: this.room.version });
    onClick(
      {
        // With no version, so that it counts even if it crosses the opponent's move.
        "#resign": async () => (await ask("Resign this game?", "Resign")) && this.#act("resign"),
        "#rematch": rematch,
        "#accept": rematch,
        "#start-review": () => this.#review(),
        "#bot-instead": () => this.#leaveForBot(),
        "#quit": () => this.#quit(),
        "#result-quit": () => this.#quit(),
      },
      this.signal,
    );
    this.#seekIfDue();
    this.#render();

    const ticking = setInterval(() => this.signal.aborted || showClock(this.room.turn_deadline), CLOCK_TICK_MS);
    await this.feed.run().finally(() => clearInterval(ticking));
  }

  /** @param {Mark} mark */
  #player(mark) {
    return this.room.players.find((seated) => seated.mark === mark);
  }

  /** @param {Mark} mark */
  #name(mark) {
    return contained(this.#player(mark)?.name ?? "Waiting…");
  }

  /**
   * @param {"moves" | "resign" | "rematch"} action
   * @param {{version?: number, cell?: number}} [fields] The version makes a repeat safe.
   */
  #act(action, fields) {
    const { room, seat, signal, feed } = this;
    notify("");
    return attempt(signal, async () => {
      try {
        if (seat) feed.offer(await server(signal).act(room.code, seat, action, fields));
      } catch (error) {
        // The room has moved on or is out of reach, and the feed tells which.
        if (!(error instanceof ApiError && [404, 409].includes(error.status))) throw error;
        feed.readSoon();
      }
    });
  }

  /** @param {number} cell */
  async #move(cell) {
    this.#pending = cell;
    this.#render();
    await this.#act("moves", { version: this.room.version, cell });
    if (this.signal.aborted || this.#pending !== cell) return;
    this.#pending = null;
    this.#render();
  }

  async #quit() {
    const isPlaying = this.seat && this.room.status === "playing";
    if (isPlaying && !(await ask("Quit, and lose this game?", "Quit"))) return;
    this.#leave();
    this.go(null);
  }

  /** Tells the room, however long that takes and wherever the page goes meanwhile. */
  #leave() {
    const [{ room, seat }, { signal: forever }] = [this, new AbortController()];
    this.pastimes.next();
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
      offerChoices(await loadOptions(signal));
      const game = from ?? (await server(signal).newGame(rulesOf(room.game)));
      const strength = from ? { level: "hard" } : chosenStrength();
      this.#leave();
      this.go({ game: game.id, bot: { strength, human: seat?.mark ?? game.turn ?? "X" } });
    });
  }

  #seekIfDue() {
    const { room, seat } = this;
    if (room.status !== "waiting" || !seat || !isForStrangers(room)) return;
    const signal = this.pastimes.next();
    attempt(signal, async () => void this.go({ room: await keepSeeking(room, seat, signal) }, "replaceState"));
  }

  async #review() {
    if (this.#isReviewing) return;
    const [{ room, seat }, signal] = [this, this.pastimes.next()];
    this.#isReviewing = true;
    await attempt(signal, async () => {
      const retry = await review(room.game, room.winner, seat?.mark, signal);
      if (retry) this.#leaveForBot(retry);
    });
    this.#isReviewing = false;
    if (!this.signal.aborted) this.#render();
  }

  /** @param {Room} room */
  #arriveAt(room) {
    const before = this.room;
    this.room = room;
    this.#pending = null;
    aimAt();
    if (room.status !== before.status) {
      this.pastimes.next();
      withdrawQuestion();
      play(room.status === "finished" ? moodOf(room.winner, this.seat?.mark) : "joined");
      this.#seekIfDue();
    } else if (room.game.id !== before.game.id) {
      soundLastMove(room.game);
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
    showTitle(isOwnTurn ? "Your turn" : isOffered ? "Rematch?" : undefined);
    showClock(room.turn_deadline);
    write("#status", this.#status(turn));
    write("#offer-text", this.#aftermath());
    reveal({ "#resign": seat, "#rematch": seat, "#offer": this.#aftermath(), "#accept": isOffered });
    enable(find("#resign"), turn);
    enable(find("#rematch"), seat && !this.#player(seat.mark)?.wants_rematch && !this.#hasLostAPlayer);
    enable(find("#start-review"), room.game.moves.length > 0);
    if (this.#isReviewing) return;

    drawBoard(room.game, { playable: isOwnTurn, pending: this.#pending });
    if (room.status === "finished") showResult(room.winner, names, seat?.mark, this.#aftermath() || this.#ending());
    else showPanel(turn ? "progress" : isForStrangers(room) ? "seeking" : "invite");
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
    const { winner, ended_by } = this.room;
    const deed = ended_by === "resignation" ? "resigned" : ended_by === "timeout" && "ran out of time";
    return winner && deed ? `${this.#name(opponentOf(winner))} ${deed}.` : "";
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
