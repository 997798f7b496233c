// A match on this device, against the bot or a friend.

import { addressOf } from "./address.js";
import { client } from "./api.js";
import { drawBoard, focusBoard, onCellChosen } from "./board.js";
import { enable, find, onClick, pause, reveal, write } from "./dom.js";
import { attempt, clearNotice } from "./notice.js";
import { review } from "./review.js";
import { MARKS, openTable, resultText, showPlayers, showResult, soundEnding, soundLastMove } from "./table.js";
import { capitalised, counted, latestNews, placeName } from "./words.js";

/** @import { AnalysedMove, Game, Mark } from "./api.js" */
/** @import { Match } from "./address.js" */
/** @import { Note } from "./board.js" */
/** @typedef {ReturnType<typeof client>} Client */

const BOT_PAUSE_MS = 600;
const firstTurn = find("#first", HTMLSelectElement);

export class LocalMatch {
  /** Ends whatever is under way for the game as it stood. */
  #step = new AbortController();
  #moving = false;
  #overlay = false;
  #hinting = false;
  /** @type {AnalysedMove[] | null} */
  #analysis = null;

  /**
   * @param {Match} match
   * @param {Game} game
   * @param {AbortSignal} signal Aborts when the match is left.
   */
  constructor({ bot, earlier }, game, signal) {
    this.bot = bot;
    this.earlier = earlier;
    this.game = game;
    this.signal = signal;
    /** @param {Mark} mark */
    const name = (mark) => (!bot ? `Player ${mark}` : mark === bot.human ? "You" : `${capitalised(bot.level)} bot`);
    this.names = { X: name("X"), O: name("O") };
  }

  start() {
    openTable("local");
    for (const mark of MARKS)
      write(`#first [value=${mark}]`, this.bot ? `${this.names[mark]} (${mark})` : this.names[mark]);
    firstTurn.value = this.game.first;
    onCellChosen((cell) => this.#change((api) => api.move(this.game.id, cell), true), this.signal);
    onClick(
      {
        "#hint": () => this.#hint(),
        "#overlay": () => this.#toggleOverlay(),
        "#undo": () => this.#undo(),
        "#take-back": () => this.#undo(),
        "#replay": () => this.#replay(),
        "#start-review": () => this.#review(),
      },
      this.signal,
    );
    this.#arriveAt(this.game);
    if (this.game.turn) focusBoard();
  }

  get #botIsToMove() {
    return Boolean(this.bot && this.game.turn && this.game.turn !== this.bot.human);
  }

  /** The game on the board counts as soon as it is over, and no longer once it is taken back. */
  get #tally() {
    const tally = { ...this.earlier };
    if (!this.game.turn) tally[this.game.winner ?? "ties"] += 1;
    return tally;
  }

  get #stepSignal() {
    return AbortSignal.any([this.signal, this.#step.signal]);
  }

  #nextStep() {
    this.#step.abort();
    this.#step = new AbortController();
    return this.#stepSignal;
  }

  /**
   * Replaces the game by the one that `next` fetches, and drops any answer still on its way.
   *
   * @param {(api: Client) => Promise<Game>} next
   * @param {boolean} [isMove]
   */
  #change(next, isMove = false) {
    const signal = this.#nextStep();
    attempt(signal, async () => {
      clearNotice();
      this.#moving = true;
      this.#render();
      try {
        const game = await next(client(signal));
        signal.throwIfAborted();
        if (isMove && game.turn) soundLastMove(game);
        else if (isMove) soundEnding(game.winner, this.bot?.human);
        this.#arriveAt(game);
      } catch (error) {
        if (!signal.aborted) {
          this.#moving = false;
          this.#render();
        }
        throw error;
      }
    });
  }

  /** @param {Game} game */
  #arriveAt(game) {
    this.game = game;
    this.#moving = this.#hinting = false;
    this.#analysis = null;
    history.replaceState(null, "", addressOf({ game: game.id, bot: this.bot, earlier: this.earlier }));
    this.#render();
    const level = this.bot?.level;
    if (level && this.#botIsToMove) {
      this.#change(async (api) => (await Promise.all([api.botMove(game.id, level), pause(BOT_PAUSE_MS)]))[0], true);
    } else {
      this.#analyse();
    }
  }

  #undo() {
    this.#change(async (api) => {
      let game = this.game;
      do game = await api.game(game.previous ?? game.id);
      while (this.bot && game.turn !== this.bot.human && game.previous);
      return game;
    });
  }

  #replay() {
    const { size, win_length } = this.game;
    this.#change(async (api) => {
      const game = await api.newGame({ size, win_length, first: firstTurn.value });
      this.earlier = this.#tally;
      return game;
    });
  }

  #review() {
    const signal = this.#nextStep();
    attempt(signal, async () => {
      await review(this.game, signal);
      if (!signal.aborted) this.#render();
    });
  }

  #hint() {
    this.#hinting = true;
    this.#analyse();
  }

  #toggleOverlay() {
    this.#overlay = !this.#overlay;
    this.#render();
    this.#analyse();
  }

  #analyse() {
    const { game } = this;
    if (!(this.#overlay || this.#hinting) || !game.turn || this.#botIsToMove) return;
    const signal = this.#stepSignal;
    attempt(signal, async () => {
      const { moves } = await client(signal).analysis(game.id);
      if (game !== this.game) return;
      this.#analysis = moves;
      this.#render();
    });
  }

  #render() {
    const { game, bot, names } = this;
    const playable = Boolean(game.turn) && !this.#botIsToMove && !this.#moving;
    const hint = this.#hinting ? this.#analysis?.[0] : undefined;
    const notes = new Map((this.#overlay ? (this.#analysis ?? []) : []).map((move) => [move.cell, outcomeNote(move)]));
    if (hint) notes.set(hint.cell, { text: "Hint", ...notes.get(hint.cell), frame: "suggested" });
    drawBoard(game, { playable, notes });
    showPlayers(names, game.turn, this.#tally);
    write("#status", hint ? hintText(hint) : `${latestNews(game)} ${this.#prompt()}`);

    const humanHasMoved = game.moves.length > (bot && game.last_move?.mark !== bot.human ? 1 : 0);
    enable(find("#hint"), playable);
    enable(find("#undo"), humanHasMoved);
    enable(find("#take-back"), humanHasMoved);
    enable(find("#start-review"), game.moves.length > 0);
    find("#overlay").setAttribute("aria-pressed", String(this.#overlay));
    reveal({ "#legend": this.#overlay && game.turn });
    showResult(game.turn ? null : { winner: game.winner, text: resultText(game.winner, names, bot?.human) });
  }

  #prompt() {
    if (!this.game.turn) return "";
    if (!this.bot) return `${this.game.turn} to move.`;
    return this.#botIsToMove ? "The bot is thinking…" : "Your turn.";
  }
}

/**
 * @param {AnalysedMove} move
 * @returns {Note}
 */
function outcomeNote({ outcome, plies }) {
  return { text: plies === null ? "Draw" : `${capitalised(outcome)}\nin ${plies}`, tone: outcome };
}

/** @param {AnalysedMove} move */
function hintText(move) {
  const verb = move.outcome === "win" ? "wins" : "loses";
  const result = move.plies === null ? "leads to a draw" : `${verb} in ${counted(move.plies, "move")}`;
  return `Hint: ${placeName(move)} ${result}.`;
}
