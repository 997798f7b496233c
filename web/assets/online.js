// A match in an online room, as a player or as a watcher. The server is the referee.

import { ApiError, client } from "./api.js";
import { drawBoard, focusBoard, onCellChosen } from "./board.js";
import { enable, find, onClick, reveal, write } from "./dom.js";
import { showInvite } from "./invite.js";
import { attempt, clearNotice } from "./notice.js";
import { review } from "./review.js";
import { play } from "./sound.js";
import { recall, remember } from "./storage.js";
import { keepFollowing } from "./stream.js";
import { openTable, resultText, showPlayers, showResult, soundEnding, soundLastMove } from "./table.js";
import { latestNews } from "./words.js";

/** @import { Mark, Room, Seat } from "./api.js" */

const CLOCK_TICK_MS = 250;
/** The server's Date header is good to a second or two, so a smaller offset means nothing. */
const CLOCK_TOLERANCE_MS = 3000;

/**
 * Takes back this browser's seat, or takes the free one, or else watches.
 *
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<{room: Room, seat?: Seat}>}
 */
export async function enterRoom(code, signal) {
  const api = client(signal);
  const room = await api.room(code);
  const kept = recall(`seat:${room.code}`);
  if (!kept && room.status !== "waiting") return { room };
  // The token is kept before it is sent, so the seat is safe even if the answer gets lost.
  const token = kept ?? crypto.getRandomValues(new BigUint64Array(4)).join("-");
  remember(`seat:${room.code}`, token);
  try {
    return await api.join(room.code, { token, name: recall("name") });
  } catch (error) {
    if (error instanceof ApiError && error.code === "room_full") return { room };
    throw error;
  }
}

export class OnlineMatch {
  #acting = false;
  #clockOffsetMs = 0;
  /** @type {AbortController | null} */
  #reviewing = null;

  /**
   * @param {{room: Room, seat?: Seat}} entry
   * @param {AbortSignal} signal Aborts when the room is left.
   */
  constructor({ room, seat }, signal) {
    this.room = room;
    this.seat = seat;
    this.signal = signal;
  }

  /** Resolves when the room is gone or has been left. */
  async run() {
    openTable("online");
    onCellChosen((cell) => this.#act("moves", cell), this.signal);
    onClick(
      {
        "#resign": () => this.#act("resign"),
        "#rematch": () => this.#act("rematch"),
        "#start-review": () => this.#review(),
      },
      this.signal,
    );
    this.#render();
    if (this.room.status === "playing") focusBoard();

    const ticking = setInterval(() => this.signal.aborted || this.#showClock(), CLOCK_TICK_MS);
    await keepFollowing(this.room.code, this.signal, ({ room, clockOffsetMs, afterBreak }) => {
      this.#clockOffsetMs = Math.abs(clockOffsetMs) > CLOCK_TOLERANCE_MS ? clockOffsetMs : 0;
      // After a failover of the store, the true version can be lower than one already seen.
      if (afterBreak || room.version > this.room.version) this.#arriveAt(room);
    });
    clearInterval(ticking);
  }

  /**
   * @param {"moves" | "resign" | "rematch"} action
   * @param {number} [cell]
   */
  #act(action, cell) {
    const { room: seen, seat, signal } = this;
    if (!seat || this.#acting) return;
    const api = client(signal);
    attempt(signal, async () => {
      clearNotice();
      this.#acting = true;
      try {
        // The version makes a retry safe. A conflict only means that the room has moved on.
        const room = await api.act(seen, seat, action, cell).catch((error) => {
          if (error instanceof ApiError && error.status === 409) return api.room(seen.code);
          throw error;
        });
        if (room.version > this.room.version) this.#arriveAt(room);
      } finally {
        this.#acting = false;
      }
    });
  }

  #review() {
    if (this.#reviewing) return;
    attempt(this.signal, async () => {
      const reviewing = (this.#reviewing = new AbortController());
      try {
        await review(this.room.game, AbortSignal.any([this.signal, reviewing.signal]));
      } catch (error) {
        if (!reviewing.signal.aborted) throw error;
      } finally {
        this.#reviewing = null;
        if (!this.signal.aborted) this.#render();
      }
    });
  }

  /** @param {Room} room */
  #arriveAt(room) {
    const before = this.room;
    this.room = room;
    if (room.status !== before.status) {
      if (room.status === "finished") soundEnding(room.winner, this.seat?.mark);
      else play("joined");
    } else if (room.game.id !== before.game.id) {
      soundLastMove(room.game);
    }
    if (room.status !== "finished") this.#reviewing?.abort();
    if (!this.#reviewing) this.#render();
  }

  #render() {
    const { room, seat } = this;
    /** @param {Mark} mark */
    const player = (mark) => room.players.find((seated) => seated.mark === mark);
    const names = { X: player("X")?.name ?? "Waiting…", O: player("O")?.name ?? "Waiting…" };
    const turn = room.status === "playing" ? room.game.turn : null;

    drawBoard(room.game, { playable: turn === seat?.mark });
    showPlayers(names, turn, { X: player("X")?.wins ?? 0, O: player("O")?.wins ?? 0, ties: room.draws });
    showInvite(room.status === "waiting" ? room.code : null);
    write("#status", this.#status(turn));
    reveal({ "#resign": seat && turn, "#rematch": seat });
    enable(find("#rematch"), seat && !player(seat.mark)?.wants_rematch);
    enable(find("#start-review"), room.game.moves.length > 0);
    this.#showClock();

    const loser = names[room.winner === "X" ? "O" : "X"];
    const detail = { resignation: `${loser} resigned.`, timeout: `${loser} ran out of time.` }[room.ended_by ?? ""];
    const text = resultText(room.winner, names, seat?.mark);
    showResult(room.status === "finished" ? { winner: room.winner, text, detail } : null);
  }

  /** @param {Mark | null} turn */
  #status(turn) {
    const { room, seat } = this;
    if (room.status === "waiting") return "Waiting for your opponent to join…";
    const asker = room.players.find((player) => player.wants_rematch)?.mark;
    if (asker) return asker === seat?.mark ? "Waiting for your opponent to accept…" : `${asker} wants a rematch.`;
    const role = seat ? `You are ${seat.mark}.` : "You are watching.";
    if (!turn) return role;
    return `${latestNews(room.game)} ${turn === seat?.mark ? `Your turn, as ${turn}.` : `${turn} to move. ${role}`}`;
  }

  #showClock() {
    const { turn_deadline: deadline, turn_seconds: allowed } = this.room;
    reveal({ "#clock": deadline });
    if (!deadline || !allowed) return;
    const left = Math.ceil((Date.parse(deadline) - Date.now() - this.#clockOffsetMs) / 1000);
    const seconds = Math.min(Math.max(left, 0), allowed);
    const minutes = Math.floor(seconds / 60);
    write(
      "#clock",
      minutes < 100 ? `${minutes}:${String(seconds % 60).padStart(2, "0")}` : `${Math.round(minutes / 60)} h`,
    );
  }
}
