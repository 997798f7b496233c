// A puzzle: the visitor finds the only way to win, and sees why any other move fails.

import { server } from "../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { play } from "../shared/sound.js";
import { board, onCellChosen, markLastMove, openTable, showPanel, showPlayers, showResult } from "../table/table.js";
import { Latest, pause } from "../shared/time.js";
import { counted, latestNews, opponentOf, placeName } from "../shared/words.js";

/** @import { Evaluation, Game, Puzzle, PuzzleChoice } from "../api.js" */
/** @import { Go } from "../shared/address.js" */
/** @import { Note } from "../board/board.js" */
/** @import { Client } from "../shared/connection.js" */

const REPLY_PAUSE_MS = 600;

export const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** The visitor's date, such as 20261225. */
export function todaysSeed() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}

export class PuzzleMatch {
  /**
   * @param {Puzzle} puzzle
   * @param {PuzzleChoice} choice
   * @param {AbortSignal} signal Aborts when the puzzle is left.
   * @param {Go} go
   */
  constructor({ game, solution }, choice, signal, go) {
    this.game = game;
    /** What is left of it. */
    this.solution = solution;
    this.you = game.turn ?? "X";
    this.names = { X: "Defender", O: "Defender", [this.you]: "You" };
    this.choice = choice;
    this.signal = signal;
    this.go = go;
    this.tries = new Latest(signal);
  }

  start() {
    openTable("puzzle", this.game);
    onCellChosen((cell) => this.#try(cell), this.signal);
    const [next, quit] = [() => this.go({ puzzle: { ...this.choice, seed: anySeed() } }), () => this.go(null)];
    const hint = () => this.#prompt(new Map([[this.solution[0], { text: "Hint", frame: "suggested" }]]));
    onClick(
      {
        "#hint": hint,
        "#retry": () => this.#prompt(),
        "#skip": next,
        "#next-puzzle": next,
        "#quit": quit,
        "#result-quit": quit,
      },
      this.signal,
    );
    this.#prompt();
  }

  get #movesLeft() {
    return counted(Math.ceil(this.solution.length / 2), "move");
  }

  /** @param {Map<number, Note>} [notes] */
  #prompt(notes) {
    this.tries.next();
    board.draw(this.game, { playable: true, notes });
    const title = this.choice.seed === todaysSeed() ? "Today’s puzzle." : "";
    const isFresh = this.solution.length >= 2 * this.choice.win_in - 1;
    this.#say(`${isFresh ? title : `Right! ${latestNews(this.game)}`} Win in ${this.#movesLeft}, as ${this.you}.`);
    showPlayers(this.names, this.you, { X: 0, O: 0, ties: 0 });
    showPanel("progress");
  }

  /**
   * @param {string} text
   * @param {boolean} [hasFailed]
   */
  #say(text, hasFailed) {
    write("#status", text);
    reveal({ "#retry": hasFailed });
    enable(find("#hint"), true);
  }

  /** @param {number} cell */
  #try(cell) {
    const signal = this.tries.next();
    const api = server(signal);
    notify("");
    board.draw(this.game, { pending: cell });
    attempt(signal, async () => {
      const game = await api.move(this.game.id, cell);
      board.draw(game);
      markLastMove(game);
      if (game.winner === this.you) return this.#solved(game);
      const [right, reply, ...rest] = this.solution;
      if (cell !== right) return this.#refute(game, api);
      await pause(REPLY_PAUSE_MS, signal);
      [this.game, this.solution] = [await api.move(game.id, reply), rest];
      markLastMove(this.game);
      return this.game.turn ? this.#prompt() : this.#solved(this.game);
    });
  }

  /**
   * @param {Game} game The game after a move that is not the solution's.
   * @param {Client} api
   */
  async #refute(game, api) {
    if (!game.turn) return this.#say(`That ends the game ${game.winner ? "with a loss" : "in a tie"}.`, true);
    const evaluation = await api.evaluation(game.id);
    const answered = await api.move(game.id, evaluation.best_move);
    // In misère the defender has the last move, and more than one move may force it.
    if (answered.winner === this.you) return this.#solved(answered);
    /** @type {Map<number, Note>} */
    const notes = new Map([[evaluation.best_move, { text: "the answer", badge: "!", frame: "faulted" }]]);
    board.draw(answered, { notes });
    this.#say(
      `${opponentOf(this.you)} answers at ${placeName(evaluation.best_move, game)}, ${this.#upshot(evaluation)}.`,
      true,
    );
  }

  /** @param {Evaluation} evaluation For the defender. */
  #upshot({ outcome }) {
    if (outcome === "loss") return `and your win takes more than ${this.#movesLeft}`;
    return outcome ? { win: "and wins", draw: "and holds the draw" }[outcome] : "and gets away";
  }

  /** @param {Game} game */
  #solved(game) {
    board.draw(game);
    play("win");
    enable(find("#hint"), false);
    showPlayers(this.names, null, { X: 0, O: 0, ties: 0 });
    showResult(this.you, this.names, this.you, "Solved. The page’s address shares this puzzle.");
  }
}
