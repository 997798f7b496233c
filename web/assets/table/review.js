// Steps through a game, starting at the move that decided it.

import { controllerUnder } from "../api.js";
import { subBoardOf } from "../board/overlays.js";
import { writeReviewedMove } from "../shared/address.js";
import { server } from "../shared/connection.js";
import { enable, find, onClick, write } from "../shared/dom.js";
import { drawGraph, pointAt } from "./graph.js";
import { attempt } from "../shared/notice.js";
import { board, showPanel } from "./table.js";
import { Latest, pause } from "../shared/time.js";
import { isFault, remarkOn, summarise, upshot } from "./verdicts.js";
import { latestNews, opponentOf } from "../shared/words.js";

/** @import { Game, Mark, ReportedMove } from "../api.js" */
/** @import { Note } from "../board/board.js" */
/** @import { Client } from "../shared/connection.js" */

/**
 * @typedef {object} Subject
 * @property {Game} game
 * @property {Mark | null} winner
 * @property {Mark | undefined} you
 * @property {number} move The one to open on, from 1; 0 for the one that matters most.
 * @property {(from: Game) => void} playOn
 *
 * @typedef {{cells: number[], games: Game[], length: number}} Line The best play, as far as it is on show.
 */

const LINE_PAUSE_MS = 450;

/**
 * Resolves once the review is closed.
 *
 * @param {Subject} subject
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export async function review({ game, winner, you, move, playOn }, signal) {
  write("#result-detail", "Looking through the game…");
  const report = await server(signal).report(game.id);
  const { text, step } = summarise(report, winner);
  const closed = controllerUnder(signal);
  const open = closed.signal;
  const walk = new Walk(report.moves, open);

  write("#review-summary", text);
  drawGraph(report, (step) => walk.show(step), open);
  showPanel("review");
  walk.show(move ? move - 1 : step);
  const [back, on] = [() => walk.go(-1), () => walk.go(1)];
  const retry = () => walk.retry(you ?? (winner && opponentOf(winner)), playOn);
  const close = () => {
    writeReviewedMove(0);
    closed.abort();
  };
  onClick(
    {
      "#review-back": back,
      "#review-on": on,
      "#why": () => walk.toggleWhy(),
      "#try-again": retry,
      "#review-done": close,
    },
    open,
  );
  onKeys({ ArrowLeft: back, ArrowRight: on, Escape: close }, open);
  return new Promise((resolve) => open.addEventListener("abort", resolve));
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
    if (!action || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", pressed, { signal, capture: true });
}

/**
 * A report has little time for each move, and may name another best move than the hint did.
 *
 * @param {ReportedMove} move
 * @param {Game} game After it.
 * @param {Client} api
 */
async function asTheHintSeesIt(move, game, api) {
  if (!isFault(move) || game.solved) return move;
  const closer = await api.explanation(game.id);
  return isFault(closer) ? { ...closer, verdict: move.verdict } : move;
}

class Walk {
  /** The move on show, from 0. */
  #step = 0;
  /** @type {Line | null} */
  #line = null;

  /**
   * @param {ReportedMove[]} moves
   * @param {AbortSignal} signal
   */
  constructor(moves, signal) {
    this.moves = moves;
    this.tasks = new Latest(signal);
  }

  /** @param {number} by Along the best play if that is on show, and else along the game. */
  go(by) {
    const line = this.#line;
    if (!line || line.length + by < 0) return this.show(this.#step + (line ? 0 : by));
    line.length = Math.min(line.length + by, line.cells.length);
    this.#run((api) => this.#showLine(line, api));
  }

  /** @param {number} wanted */
  show(wanted) {
    const count = this.moves.length;
    const step = (this.#step = Math.min(Math.max(wanted, 0), count - 1));
    this.#line = null;
    pointAt(step);
    writeReviewedMove(step + 1);
    this.#showControls(step > 0, step < count - 1);
    this.#run(async (api) => {
      const game = await api.game(this.moves[step].id);
      const { text, notes, pointed } = remarkOn(await asTheHintSeesIt(this.moves[step], game, api));
      enable(find("#why"), game.turn);
      board.draw(game, { notes, pointed, named: true });
      write("#review-step", `Move ${step + 1} of ${count}: ${latestNews(game)} ${text}`);
    });
  }

  /** Plays out what follows the move on show, until the visitor takes over. */
  toggleWhy() {
    if (this.#line) return this.show(this.#step);
    this.#run(async (api, signal) => {
      const { id } = this.moves[this.#step];
      const [game, explanation] = await Promise.all([api.game(id), api.explanation(id)]);
      const line = (this.#line = { cells: explanation.line, games: [game], length: 0 });
      write("#review-step", `After move ${this.#step + 1}: ${explanation.text} ${upshot(explanation)}`);
      while (line.length < line.cells.length && !signal.aborted) {
        line.length++;
        await this.#showLine(line, api);
        await pause(LINE_PAUSE_MS, signal);
      }
    });
  }

  /**
   * From the nearest position in which it is the learner's turn, so that the loss is not just replayed.
   *
   * @param {Mark | null} learner
   * @param {(game: Game) => void} playOn
   */
  retry(learner, playOn) {
    const { id, mark, outcome_after } = this.moves[this.#step];
    const side = learner ?? mark;
    this.#run(async (api) => {
      let game = await api.game(id);
      // There is nothing to learn from answering a move that wins by force.
      if (game.turn === side && outcome_after === "win" && game.moves.length > 1)
        game = await api.game(game.previous ?? id);
      while (game.turn !== side && game.previous) game = await api.game(game.previous);
      playOn(game);
    });
  }

  /**
   * @param {Line} line
   * @param {Client} api
   */
  async #showLine({ cells, games, length }, api) {
    this.#showControls(true, length < cells.length);
    for (let at = games.length - 1; at < length; at++) games[at + 1] = await api.move(games[at].id, cells[at]);
    /** @type {Map<number, Note>} */
    const notes = new Map();
    for (const [nth, cell] of cells.slice(0, length).entries()) {
      // The large mark of a won sub-board lies over its cells.
      const isInSight = games[length].board[cell - 1] && !games[length].sub_boards?.[subBoardOf(cell)];
      if (isInSight) notes.set(cell, { text: `move ${nth + 1} of the line`, badge: String(nth + 1) });
    }
    board.draw(games[length], { notes, named: true });
  }

  /**
   * @param {boolean} hasEarlier
   * @param {boolean} hasLater
   */
  #showControls(hasEarlier, hasLater) {
    enable(find("#review-back"), hasEarlier);
    enable(find("#review-on"), hasLater);
    find("#why").setAttribute("aria-pressed", String(Boolean(this.#line)));
  }

  /** @param {(api: Client, signal: AbortSignal) => Promise<void>} task Takes over from the one before. */
  #run(task) {
    const signal = this.tasks.next();
    attempt(signal, () => task(server(signal), signal));
  }
}
