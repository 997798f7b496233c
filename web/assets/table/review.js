// Steps through a game, starting at the move that decided it.

import { controllerUnder } from "../api.js";
import { writeReviewedMove } from "../shared/address.js";
import { server } from "../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt } from "../shared/notice.js";
import { Latest } from "../shared/time.js";
import { cellName, namesCell, opponentOf } from "../shared/words.js";
import { drawGraph, pointAt } from "./graph.js";
import { onKeys } from "./keys.js";
import { Plans } from "./plans.js";
import { board, showPanel } from "./table.js";
import { isFault, remarkOn, summarise } from "./verdicts.js";

/** @import { Game, Mark, ReportedMove } from "../api.js" */
/** @import { ReviewedMove } from "../shared/address.js" */
/** @import { Client } from "../shared/connection.js" */
/** @import { Voice } from "../shared/voice.js" */

/**
 * @typedef {object} Subject
 * @property {Game} game
 * @property {number} given How many of its moves were given as an opening, and are not judged.
 * @property {Mark | null} winner
 * @property {Mark | undefined} you
 * @property {Voice} voice
 * @property {ReviewedMove} move The one to open on.
 * @property {(from: Game) => void} playOn
 */

/**
 * Resolves once the review is closed.
 *
 * @param {Subject} subject
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export async function review({ game, given, winner, you, voice, move, playOn }, signal) {
  write("#result-detail", "Looking through the game…");
  const report = await server(signal).report(game.id, given + 1);
  const { text, keyMove } = summarise(report, winner);
  const closed = controllerUnder(signal);
  const open = closed.signal;
  const walk = new Walk(report.moves, voice, open);

  write("#review-summary", voice(text));
  drawGraph(report, (number) => walk.show(number), open);
  walk.show(move === "key" ? keyMove : move);
  const back = () => walk.show(walk.move.number - 1);
  const on = () => walk.show(walk.move.number + 1);
  const close = () => {
    writeReviewedMove(0);
    closed.abort();
  };
  onClick(
    {
      "#review-back": back,
      "#review-on": on,
      "#review-why": () => walk.plans.showWhatFollows(walk.move),
      "#review-better": () => walk.plans.showBetter(walk.move),
      "#try-again": () => walk.retry(you ?? (winner && opponentOf(winner)), playOn),
      "#review-done": close,
    },
    open,
  );
  onKeys("#review", { ArrowLeft: back, ArrowRight: on, Escape: close }, open);
  return new Promise((resolve) => open.addEventListener("abort", resolve));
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
  /**
   * @param {ReportedMove[]} moves
   * @param {Voice} voice
   * @param {AbortSignal} signal
   */
  constructor(moves, voice, signal) {
    this.moves = moves;
    /** The one on show. */
    this.move = moves[0];
    this.voice = voice;
    this.tasks = new Latest(signal);
    this.plans = new Plans(voice, signal, () => this.show(this.move.number));
  }

  /** @param {number} wanted */
  show(wanted) {
    const first = this.moves[0].number;
    const last = first + this.moves.length - 1;
    const number = Math.min(Math.max(wanted, first), last);
    this.move = this.moves[number - first];
    this.plans.dismiss();
    showPanel("review");
    pointAt(number);
    writeReviewedMove(number);
    enable(find("#review-back"), number > first);
    enable(find("#review-on"), number < last);
    this.#run(async (api) => {
      const game = await api.game(this.move.id);
      this.move = await asTheHintSeesIt(this.move, game, api);
      if (!this.plans.isOpen) this.#draw(game, last);
    });
  }

  /**
   * @param {Game} game After the move on show.
   * @param {number} last
   */
  #draw(game, last) {
    const { number, mark, cell, better } = this.move;
    const { text, notes, pointed } = remarkOn(this.move);
    const news = namesCell(text, cell, game) ? "" : `${mark} played ${cellName(cell, game)}. `;
    board.draw(game, { notes, pointed, named: true });
    write("#review-step", `Move ${number} of ${last}: ${this.voice(news + text)}`);
    enable(find("#review-why"), game.turn);
    reveal({ "#review-better": better });
  }

  /**
   * From the nearest position in which it is the learner's turn, so that the loss is not just replayed.
   *
   * @param {Mark | null} learner
   * @param {(game: Game) => void} playOn
   */
  retry(learner, playOn) {
    const { id, mark, outcome_after } = this.move;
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

  /** @param {(api: Client) => Promise<void>} task Takes over from the one before. */
  #run(task) {
    const signal = this.tasks.next();
    attempt(signal, () => task(server(signal)));
  }
}
