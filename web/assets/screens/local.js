// A match on this device, against the bot or a friend.

import { reviewedMove, writeAddress } from "../shared/address.js";
import { Advice } from "./advice.js";
import { Coach } from "./coach.js";
import { rulesOf } from "../api.js";
import { server } from "../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt, isTroubled, notify, troubles } from "../shared/notice.js";
import { Plans } from "../table/plans.js";
import { review } from "../table/review.js";
import { whyEnded } from "../table/rules.js";
import { play } from "../shared/sound.js";
import {
  board,
  onCellChosen,
  MARKS,
  markLastMove,
  moodOf,
  offerReasons,
  openTable,
  showPanel,
  showPlayers,
  showResult,
} from "../table/table.js";
import { Latest, pause } from "../shared/time.js";
import { UnsentMove } from "../table/unsent.js";
import { voiceFor } from "../shared/voice.js";
import { capitalised, contained, latestNews } from "../shared/words.js";

/** @import { Game, Mark } from "../api.js" */
/** @import { Go, Match, ReviewedMove } from "../shared/address.js" */
/** @import { Client } from "../shared/connection.js" */

/**
 * @typedef {{kind: "move", cell: number} | {kind: "undo", turns: number} | {kind: "bot" | "replay" | "review" | "tie"}} Task
 */

const BOT_PAUSE_MS = 600;
const firstTurn = find("#first", HTMLSelectElement);

export class LocalMatch {
  /** @type {Task | null} What is under way. */
  #task = null;
  #unsent = new UnsentMove();

  /**
   * @param {Match} match
   * @param {Game} game
   * @param {AbortSignal} signal Aborts when the match is left.
   * @param {Go} go
   */
  constructor(match, game, signal, go) {
    this.match = match;
    this.game = game;
    this.signal = signal;
    this.go = go;
    this.names = { X: nameOf("X", match), O: nameOf("O", match) };
    this.tasks = new Latest(signal);
    this.voice = voiceFor(match.bot?.human);
    this.plans = new Plans(this.voice, signal, () => this.#render());
    this.advice = new Advice(this.voice, signal, () => this.#render());
    this.coach = new Coach(signal, () => this.#render());
  }

  start() {
    const { bot } = this.match;
    openTable("local", this.game);
    for (const mark of MARKS)
      write(`#first [value=${mark}]`, `${!bot ? mark : mark === bot.human ? "You" : "Bot"} first`);
    firstTurn.value = this.game.first;
    troubles.addEventListener("change", () => this.signal.aborted || this.#render(), { signal: this.signal });
    onCellChosen((cell) => this.#move(cell), this.signal);
    onClick(
      {
        "#undo": () => this.#undo(),
        "#take-back": () => this.#undo(),
        "#why": () => this.#showWhy(),
        "#better": () => this.coach.explanation && this.plans.showBetter(this.coach.explanation),
        "#end-tie": () => this.#endAsTie(),
        "#replay": () => this.#replay(),
        "#start-review": () => this.#review("key"),
        "#quit": () => this.#quit(),
        "#result-quit": () => this.#quit(),
      },
      this.signal,
    );
    const [unsent, reviewed] = [this.#unsent.cellIn(this.game), reviewedMove()];
    this.#arriveAt(this.game);
    if (unsent) this.#move(unsent);
    else if (reviewed && this.game.moves.length > 0) this.#review(reviewed);
  }

  #showWhy() {
    const { advice, coach, plans } = this;
    if (advice.hint) plans.showHint(this.game, advice.hint);
    else if (coach.explanation) plans.showWhatFollows(coach.explanation);
  }

  #quit() {
    this.#unsent.forget();
    this.go(null);
  }

  /** @param {number} cell */
  #move(cell) {
    this.#change({ kind: "move", cell }, (api) => api.move(this.game.id, cell));
  }

  #endAsTie() {
    this.#change({ kind: "tie" }, async () => ({ ...this.game, turn: null, legal_moves: [] }));
  }

  /** The game on the board counts as soon as it is over, and no longer once it is taken back. */
  get #tally() {
    const tally = { X: 0, O: 0, ties: 0, ...this.match.earlier };
    if (!this.game.turn) tally[this.game.winner ?? "ties"] += 1;
    return tally;
  }

  /** @param {Game} game */
  #isBotsTurn({ turn }) {
    return Boolean(this.match.bot && turn && turn !== this.match.bot.human);
  }

  /**
   * Replaces the game by the one that `next` gives, and drops any answer still on its way.
   *
   * @param {Task} task
   * @param {(api: Client, signal: AbortSignal) => Promise<Game>} next
   */
  async #change(task, next) {
    const signal = this.tasks.next();
    this.#task = task;
    this.advice.consider(null);
    board.clearAim();
    if (task.kind === "move") this.#unsent.keep(this.game, task.cell);
    else this.#unsent.forget();
    if (task.kind !== "bot") {
      notify("");
      this.coach.forget();
      this.plans.dismiss();
    }
    this.#render();
    await attempt(signal, async () => {
      const game = await next(server(signal), signal);
      signal.throwIfAborted();
      if (task.kind === "move" || task.kind === "bot") {
        if (game.turn) markLastMove(game);
        else play(moodOf(game.winner, this.match.bot?.human));
      }
      this.#arriveAt(game);
    });
    if (signal.aborted || this.#task !== task) return;
    this.#task = null;
    this.#render();
  }

  /** @param {Game} game */
  #arriveAt(game) {
    const { bot } = this.match;
    this.game = game;
    this.#task = null;
    this.#unsent.forget();
    writeAddress({ ...this.match, game: game.id }, "replaceState");
    if (bot && this.#isBotsTurn(game)) {
      this.#change({ kind: "bot" }, async (api, signal) => {
        if (game.last_move) await this.coach.consider(game, api, signal);
        const [reply] = await Promise.all([api.botMove(game.id, bot.strength), pause(BOT_PAUSE_MS)]);
        return reply;
      });
    } else {
      this.advice.consider(game.turn && game);
      this.#render();
    }
  }

  /** Presses add up while an answer is on its way, and the first calls off a move that is. */
  #undo() {
    const task = this.#task;
    const turns = task?.kind === "undo" ? task.turns + 1 : task?.kind === "move" ? 0 : 1;
    this.#change({ kind: "undo", turns }, async (api) => {
      let game = this.game;
      for (let left = turns; left > 0 && this.#hasHumanMove(game); left--) {
        do game = await api.game(game.previous ?? game.id);
        while (this.#isBotsTurn(game) && game.previous);
      }
      return game;
    });
  }

  /** @param {Game} game */
  #hasHumanMove({ moves, last_move }) {
    return moves.length > (this.match.bot && last_move?.mark !== this.match.bot.human ? 1 : 0);
  }

  #replay() {
    this.#change({ kind: "replay" }, async (api) => {
      const game = await api.newGame({ ...rulesOf(this.game), first: firstTurn.value });
      this.match = { ...this.match, earlier: this.#tally };
      this.advice.forget();
      return game;
    });
  }

  /** @param {ReviewedMove} move */
  #review(move) {
    const { game, match } = this;
    const playOn = (/** @type {Game} */ from) => this.go({ ...match, game: from.id });
    this.#change({ kind: "review" }, async (_, signal) => {
      await review(
        { game, given: match.given ?? 0, winner: game.winner, you: match.bot?.human, voice: this.voice, move, playOn },
        signal,
      );
      return game;
    });
  }

  #render() {
    const { game, names, advice, coach } = this;
    const task = this.#task;
    if (task?.kind === "review" || this.plans.isOpen) return;
    const pending = task?.kind === "move" ? task.cell : null;
    const playable = !task && !this.#isBotsTurn(game);
    const named = advice.namesCells || Boolean(coach.remark);
    const marks = coach.isWaiting && coach.remark ? coach.remark : { notes: advice.notes };
    const hadFocus = find("#second-thought").contains(document.activeElement);
    board.draw(game, { ...marks, playable, pending, named });
    showPlayers(names, game.turn, this.#tally);
    write("#status", advice.text || this.#status());
    const remarkedOn = advice.text ? null : coach.explanation;
    offerReasons({ why: advice.hint ?? remarkedOn?.steps.length, better: remarkedOn?.better });
    advice.showControls(game);
    coach.showControls(Boolean(this.match.bot));
    if (hadFocus && !coach.isWaiting) board.focus();
    reveal({ "#end-tie": game.dead_draw && playable });
    enable(find("#undo"), pending || this.#hasHumanMove(game));
    enable(find("#replay"), !task);
    enable(find("#start-review"), game.moves.length > 0);
    if (game.turn) showPanel("progress");
    else showResult(game.winner, names, this.match.bot?.human, this.voice(whyEnded(game)));
  }

  #status() {
    const { game } = this;
    if (this.#task?.kind === "move") return "Sending your move…";
    if (this.#task?.kind === "bot" && isTroubled()) return "Waiting for the server…";
    if (this.#task?.kind === "undo") return "Taking back…";
    if (!game.turn) return "";
    const news = this.voice(latestNews(game));
    if (game.dead_draw && !this.#task) return `${news} Nobody can win any more.`;
    const { remark, isWaiting } = this.coach;
    if (remark) return `Coach: ${this.voice(remark.text)} ${isWaiting || this.#task ? "" : "Your turn."}`;
    const prompt = !this.match.bot
      ? `${this.names[game.turn]} to move.`
      : this.#isBotsTurn(game)
        ? this.#task
          ? "The bot is thinking…"
          : "The bot could not move. Undo, and play again."
        : "Your turn.";
    return `${news} ${prompt}`;
  }
}

/**
 * @param {Mark} mark
 * @param {Match} match
 */
function nameOf(mark, { bot, names }) {
  if (!bot) return contained(names?.[mark] ?? "", mark);
  if (mark === bot.human) return "You";
  return "level" in bot.strength ? `${capitalised(bot.strength.level)} bot` : `Skill ${bot.strength.skill} bot`;
}
