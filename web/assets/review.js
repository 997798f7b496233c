// Steps through a finished game, starting at the move that decided it.

import { drawBoard } from "./board.js";
import { server } from "./connection.js";
import { enable, find, onClick, write } from "./dom.js";
import { attempt } from "./notice.js";
import { showPanel } from "./table.js";
import { Latest, pause } from "./time.js";
import { estimatedRemark, exactRemark, explanation, summarise } from "./verdicts.js";
import { latestNews } from "./words.js";

/** @import { Game, Mark, ReviewedMove } from "./api.js" */
/** @import { Note } from "./board.js" */
/** @import { Client } from "./connection.js" */

const LINE_PAUSE_MS = 450;

/**
 * Resolves once the review is closed: with a game if the visitor wants to play on from there.
 *
 * @param {Game} game
 * @param {Mark | null} winner
 * @param {Mark | undefined} you
 * @param {AbortSignal} signal
 * @returns {Promise<Game | undefined>}
 */
export async function review(game, winner, you, signal) {
  const moves = game.solved ? (await server(signal).review(game.id)).moves : null;
  const { text, step } = moves
    ? summarise(moves, winner)
    : { text: "This game is not solved, so most remarks are estimates.", step: game.moves.length - 1 };
  const closed = new AbortController();
  const open = AbortSignal.any([signal, closed.signal]);
  const walk = new Walk(game, moves, open);

  write("#review-summary", text);
  showPanel("review");
  walk.show(step);
  return new Promise((resolve) => {
    const [back, on, close] = [() => walk.show(walk.step - 1), () => walk.show(walk.step + 1), () => closed.abort()];
    /** @param {Game} from */
    const playOn = (from) => {
      resolve(from);
      close();
    };
    const retry = () => walk.retry(you, playOn);
    onClick(
      { "#review-back": back, "#review-on": on, "#why": () => walk.why(), "#try-again": retry, "#review-done": close },
      open,
    );
    onKeys({ ArrowLeft: back, ArrowRight: on, Escape: close }, open);
    open.addEventListener("abort", () => resolve(undefined));
  });
}

/**
 * Ahead of the board, which has its own use for the arrows.
 *
 * @param {Record<string, (() => void) | undefined>} actions
 * @param {AbortSignal} signal
 */
function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", pressed, { signal, capture: true });
}

class Walk {
  /** The move on show, from 0. */
  step = 0;

  /**
   * @param {Game} game
   * @param {ReviewedMove[] | null} moves Null if the game is not solved.
   * @param {AbortSignal} signal
   */
  constructor(game, moves, signal) {
    this.moves = moves;
    this.tasks = new Latest(signal);
    /** The game after each move, as far as it is known. */
    this.ids = game.moves.map((_, step) => (step === game.moves.length - 1 ? game.id : moves?.[step].id));
  }

  /** @param {number} wanted */
  show(wanted) {
    const count = this.ids.length;
    const step = (this.step = Math.min(Math.max(wanted, 0), count - 1));
    enable(find("#review-back"), step > 0);
    enable(find("#review-on"), step < count - 1);
    this.#withGame(async (game, api) => {
      const played = `Move ${step + 1} of ${count}: ${latestNews(game)}`;
      enable(find("#why"), game.turn);
      if (!this.moves) {
        drawBoard(game);
        write("#review-step", played);
      }
      const evaluations = () =>
        Promise.all([api.evaluation(game.previous ?? game.id), game.turn && api.evaluation(game.id)]);
      const { text, notes } = this.moves
        ? exactRemark(this.moves[step])
        : estimatedRemark(game, ...(await evaluations()));
      drawBoard(game, { notes });
      write("#review-step", `${played} ${text}`);
    });
  }

  /** Plays out what follows the move on show, with the moves numbered. */
  why() {
    this.#withGame(async (game, api, signal) => {
      const evaluation = await api.evaluation(game.id);
      write("#review-step", `After move ${this.step + 1}: ${explanation(evaluation)}`);
      /** @type {Map<number, Note>} */
      const notes = new Map();
      for (const [nth, cell] of evaluation.line.entries()) {
        [game] = await Promise.all([api.move(game.id, cell), pause(nth && LINE_PAUSE_MS)]);
        signal.throwIfAborted();
        notes.set(cell, { text: `move ${nth + 1} of the line`, badge: String(nth + 1) });
        for (const noted of notes.keys()) if (!game.board[noted - 1]) notes.delete(noted);
        drawBoard(game, { notes });
      }
    });
  }

  /**
   * From before the move on show, unless that was the opponent's and can be answered.
   *
   * @param {Mark | undefined} you
   * @param {(game: Game) => void} playOn
   */
  retry(you, playOn) {
    this.#withGame(async (game, api) => playOn(game.turn === you ? game : await api.game(game.previous ?? game.id)));
  }

  /** @param {(game: Game, api: Client, signal: AbortSignal) => Promise<void>} task Takes over from the one before. */
  #withGame(task) {
    const [{ step, ids }, signal] = [this, this.tasks.next()];
    const api = server(signal);
    attempt(signal, async () => {
      for (let at = ids.findIndex((id, nth) => id && nth >= step); ; at--) {
        const game = await api.game(ids[at] ?? "");
        if (at > 0) ids[at - 1] = game.previous ?? undefined;
        if (at === step) return task(game, api, signal);
      }
    });
  }
}
