// A puzzle: the visitor finds the only way to win, and sees why any other move fails.

import { isSolvedDaily, noteSolved, todaysSeed } from "./daily.js";
import { server } from "../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { play } from "../shared/sound.js";
import { Plans } from "../table/plans.js";
import {
  board,
  onCellChosen,
  markLastMove,
  offerReasons,
  openTable,
  showPanel,
  showPlayers,
  showResult,
} from "../table/table.js";
import { Latest, pause } from "../shared/time.js";
import { voiceFor } from "../shared/voice.js";
import { counted, latestNews } from "../shared/words.js";

/** @import { Explanation, Game, Puzzle, PuzzleChoice } from "../api.js" */
/** @import { Go } from "../shared/address.js" */
/** @import { Note } from "../board/board.js" */
/** @import { Client } from "../shared/connection.js" */

const REPLY_PAUSE_MS = 600;

export const anySeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class PuzzleMatch {
  /** @type {{why: Explanation, game: Game} | null} A wrong try, and the game after its answer. */
  #failure = null;

  /**
   * @param {Puzzle} puzzle
   * @param {PuzzleChoice} choice
   * @param {AbortSignal} signal Aborts when the puzzle is left.
   * @param {Go} go
   */
  constructor({ game, solution, finishing_moves }, choice, signal, go) {
    this.game = game;
    /** What is left of it. */
    this.solution = solution;
    this.finishingMoves = finishing_moves;
    this.you = game.turn ?? "X";
    this.names = { X: "Defender", O: "Defender", [this.you]: "You" };
    this.choice = choice;
    this.signal = signal;
    this.go = go;
    this.tries = new Latest(signal);
    this.voice = voiceFor(this.you, "the defender");
    this.plans = new Plans(this.voice, signal, () => this.#showFailure());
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
        "#why": () => this.#failure && this.plans.showWhatFollows(this.#failure.why),
        "#better": () => this.#failure && this.plans.showBetter(this.#failure.why),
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
    this.plans.dismiss();
    this.#failure = null;
    board.draw(this.game, { playable: true, notes });
    if (document.activeElement?.id === "retry") board.focus();
    const daily = isSolvedDaily(this.choice) ? "Today’s puzzle, which you have solved." : "Today’s puzzle.";
    const title = this.choice.seed === todaysSeed() ? daily : "";
    const isFresh = this.solution.length >= 2 * this.choice.win_in - 1;
    this.#say(
      `${isFresh ? title : `Right! ${this.voice(latestNews(this.game))}`} Win in ${this.#movesLeft}, as ${this.you}.`,
    );
    showPlayers(this.names, this.you, { X: 0, O: 0, ties: 0 });
    showPanel("progress");
  }

  /** @param {string} text */
  #say(text) {
    const why = this.#failure?.why;
    write("#status", text);
    reveal({ "#retry": why });
    offerReasons({ why: why?.steps.length, better: why?.better });
    enable(find("#hint"), true);
  }

  /** @param {number} cell */
  #try(cell) {
    const signal = this.tries.next();
    const api = server(signal);
    notify("");
    board.draw(this.game, { pending: cell });
    // Until the reply is on the board, a hint would show the position before this move.
    enable(find("#hint"), false);
    showPlayers(this.names, null, { X: 0, O: 0, ties: 0 });
    attempt(signal, async () => {
      const game = await api.move(this.game.id, cell);
      board.draw(game);
      markLastMove(game);
      if (game.winner === this.you) return this.#solved(game);
      const [right, reply, ...rest] = this.solution;
      const isRight = rest.length > 0 ? cell === right : this.finishingMoves.includes(cell);
      if (!isRight) return this.#refute(game, api);
      await pause(REPLY_PAUSE_MS, signal);
      // In misère the defender moves last, and another finishing move may have taken its cell.
      this.game = await api.move(game.id, game.legal_moves.includes(reply) ? reply : game.legal_moves[0]);
      this.solution = rest;
      markLastMove(this.game);
      return this.game.turn ? this.#prompt() : this.#solved(this.game);
    });
  }

  /**
   * @param {Game} game The game after a move that is not the solution's.
   * @param {Client} api
   */
  async #refute(game, api) {
    const why = await api.explanation(game.id);
    const [answer] = why.steps;
    this.#failure = { why, game: answer ? await api.move(game.id, answer.cell) : game };
    this.#showFailure();
  }

  /** The move's own text and cells would give the solution away, so only the answer to it is told. */
  #showFailure() {
    if (!this.#failure) return;
    const { why, game } = this.#failure;
    const [answer] = why.steps;
    /** @type {Map<number, Note>} */
    const notes = new Map();
    if (answer) notes.set(answer.cell, { text: "the answer", badge: "!", frame: "faulted" });
    board.draw(game, { notes, pointed: answer?.cells, named: true });
    this.#say(`${this.#verdict(why)} ${this.voice(answer?.text ?? "")}`);
    showPanel("progress");
    find("#retry").focus({ preventScroll: true });
  }

  /** @param {Explanation} why */
  #verdict({ outcome_after: outcome }) {
    if (outcome === "win") return `That still wins, but not in ${this.#movesLeft}.`;
    // On a large board, only the quick win is known to be gone.
    return outcome ? "That lets the win slip away." : `That does not win in ${this.#movesLeft}.`;
  }

  /** @param {Game} game */
  #solved(game) {
    board.draw(game);
    play("win");
    noteSolved(this.choice);
    enable(find("#hint"), false);
    showPlayers(this.names, null, { X: 0, O: 0, ties: 0 });
    showResult(this.you, this.names, this.you, "Solved. The page’s address shares this puzzle.");
  }
}
