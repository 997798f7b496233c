// A match on this device, against the bot or a friend.

import { reviewedMove, writeAddress } from "../../shared/address.js";
import { server } from "../../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../../shared/dom.js";
import { attempt, isTroubled, notify, tip, troubles } from "../../shared/notice.js";
import { play } from "../../shared/sound.js";
import { Latest, pause } from "../../shared/time.js";
import { voiceFor } from "../../shared/voice.js";
import { capitalised, contained, latestNews, opponentOf } from "../../shared/words.js";
import { Plans } from "../../table/plans.js";
import { review } from "../../table/review.js";
import { whyEnded, whyStopped } from "../../table/rules.js";
import { fitsAFile, offerToShare } from "../../table/share.js";
import { SWAP2_RULES, newsOfChoice, offerSides, onSideChosen, whoDoesWhat } from "../../table/swap2.js";
import {
  MARKS,
  board,
  markLastMove,
  moodOf,
  offerReasons,
  onCellChosen,
  openTable,
  showPanel,
  showPlayers,
  showResult,
} from "../../table/table.js";
import { UnsentMove } from "../../table/unsent.js";
import { Advice } from "./advice.js";
import { Coach } from "./coach.js";
import { offerOtherRules, showFile } from "../files.js";
import { ownName } from "../online/tokens.js";
import { Standing } from "./standing.js";

/** @import { Game, Mark } from "../../api.js" */
/** @import { Go, Match, ReviewedMove } from "../../shared/address.js" */
/** @import { Client } from "../../shared/connection.js" */

/**
 * @typedef {{kind: "move", cell: number} | {kind: "undo", turns: number}
 *   | {kind: "bot" | "choice" | "replay" | "review" | "tie"}} Task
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
    this.standing = new Standing(match, game);
    this.signal = signal;
    this.go = go;
    this.you = match.bot?.human;
    this.names = { X: nameOf("X", match), O: nameOf("O", match) };
    this.cast = { you: this.you, names: match.bot ? { X: "the bot", O: "the bot" } : this.names };
    this.voice = voiceFor(this.you);
    this.tasks = new Latest(signal);
    this.plans = new Plans(this.voice, signal, () => this.#render());
    this.advice = new Advice(this.voice, signal, () => this.#render());
    this.coach = new Coach(signal, () => this.#render());
  }

  start() {
    const { standing, signal, you, coach } = this;
    const { game, match } = standing;
    openTable("local", game, match.swap2 ? [SWAP2_RULES] : []);
    for (const mark of MARKS) write(`#first [value=${mark}]`, `${!you ? mark : mark === you ? "You" : "Bot"} first`);
    firstTurn.value = game.first;
    troubles.addEventListener("change", () => signal.aborted || this.#render(), { signal });
    onCellChosen((cell) => this.#move(cell), signal);
    onSideChosen((choice) => this.#change({ kind: "choice" }, (api) => this.standing.afterChoice(choice, api)), signal);
    offerToShare(() => this.#keepsake(), signal);
    if (match.file) offerOtherRules(standing, signal, this.go);
    onClick(
      {
        "#undo": () => this.#undo(),
        "#take-back": () => this.#undo(),
        "#why": () => this.#showWhy(),
        "#better": () => coach.explanation && this.plans.showBetter(coach.explanation),
        "#end-tie": () => this.#change({ kind: "tie" }, async () => this.standing.afterTie()),
        "#replay": () => this.#replay(),
        "#start-review": () => this.#review("key"),
        "#quit": () => this.#quit(),
        "#result-quit": () => this.#quit(),
      },
      signal,
    );
    const [unsent, reviewed] = [this.#unsent.cellIn(game), reviewedMove()];
    this.#arriveAt(standing);
    if (unsent) this.#move(unsent);
    else if (reviewed && standing.playedMoves > 0) this.#review(reviewed);
  }

  #keepsake() {
    const { game, match } = this.standing;
    const players = { X: "", O: "", ...match.names };
    if (this.you) {
      players[this.you] = ownName() || "Player";
      players[opponentOf(this.you)] = this.names[opponentOf(this.you)];
    }
    return { game, match, players };
  }

  #showWhy() {
    const { advice, coach, plans } = this;
    if (advice.hint) plans.showHint(this.standing.game, advice.hint);
    else if (coach.explanation) plans.showWhatFollows(coach.explanation);
  }

  #quit() {
    this.#unsent.forget();
    this.go(null);
  }

  /** @param {number} cell */
  #move(cell) {
    this.#change({ kind: "move", cell }, (api) => this.standing.afterMove(cell, api));
  }

  /**
   * Goes on to the standing that `next` gives, and drops any answer still on its way.
   *
   * @param {Task} task
   * @param {(api: Client, signal: AbortSignal) => Promise<Standing>} next
   */
  async #change(task, next) {
    const signal = this.tasks.next();
    this.#task = task;
    this.advice.consider(null);
    board.clearAim();
    if (task.kind === "move") this.#unsent.keep(this.standing.game, task.cell);
    else this.#unsent.forget();
    if (task.kind !== "bot") {
      notify("");
      this.coach.forget();
      this.plans.dismiss();
    }
    this.#render();
    await attempt(signal, async () => {
      const standing = await next(server(signal), signal);
      signal.throwIfAborted();
      if (["move", "bot", "choice"].includes(task.kind)) this.#announce(standing);
      this.#arriveAt(standing);
    });
    if (signal.aborted || this.#task !== task) return;
    this.#task = null;
    this.#render();
  }

  /** @param {Standing} next */
  #announce({ game, swap2, winner }) {
    const before = this.standing;
    const hasPlacedTwo = game.moves.length === before.game.moves.length + 2;
    if (before.swap2 && !swap2) tip(newsOfChoice(before.swap2.actor, before.game, game, this.cast));
    else if (hasPlacedTwo) tip("The bot placed two more stones.");
    else if (game.turn) markLastMove(game);
    else play(moodOf(winner, this.you));
  }

  /** @param {Standing} standing */
  #arriveAt(standing) {
    const { game, match } = standing;
    const strength = match.bot?.strength;
    this.standing = standing;
    this.#task = null;
    this.#unsent.forget();
    writeAddress(match, "replaceState");
    if (strength && standing.isBotsTurn) {
      this.#change({ kind: "bot" }, async (api, signal) => {
        if (standing.playedMoves > 0) await this.coach.consider(game, api, signal);
        const [reply] = await Promise.all([standing.afterBot(strength, api), pause(BOT_PAUSE_MS)]);
        return reply;
      });
    } else {
      this.advice.consider(standing.actor && !standing.swap2 ? game : null);
      this.#render();
    }
  }

  /** Presses add up while an answer is on its way, and the first calls off a move that is. */
  #undo() {
    const task = this.#task;
    const turns = task?.kind === "undo" ? task.turns + 1 : task?.kind === "move" ? 0 : 1;
    this.#change({ kind: "undo", turns }, async (api) => {
      let { standing } = this;
      for (let left = turns; left > 0; left--) standing = await standing.afterUndo(api);
      return standing;
    });
  }

  #replay() {
    this.#change({ kind: "replay" }, async (api) => {
      const standing = await this.standing.nextGame(firstTurn.value, api);
      this.advice.forget();
      return standing;
    });
  }

  /** @param {ReviewedMove} move */
  #review(move) {
    const { standing, you, voice } = this;
    const { game, match, winner } = standing;
    const playOn = (/** @type {Game} */ from) =>
      this.go({ ...match, game: from.id, result: undefined, file: undefined });
    this.#change({ kind: "review" }, async (_, signal) => {
      await review({ game, given: match.given ?? 0, winner, you, voice, move, playOn }, signal);
      return standing;
    });
  }

  #render() {
    if (this.#task?.kind === "review" || this.plans.isOpen) return;
    const { standing, names, you } = this;
    this.#drawBoard();
    showPlayers(names, standing.actor, standing.tally);
    write("#status", this.advice.text || this.#status());
    if (standing.actor) showPanel("progress");
    else showResult(standing.winner, names, you, this.#ending());
    showFile(standing, names);
    this.#showControls();
  }

  #drawBoard() {
    const { standing, advice, coach } = this;
    const pending = this.#task?.kind === "move" ? this.#task.cell : null;
    const playable = this.#awaitsAPerson && !standing.swap2?.choices.length;
    const named = advice.namesCells || Boolean(coach.remark);
    const marks = coach.isWaiting && coach.remark ? coach.remark : { notes: advice.notes };
    board.draw(standing.game, { ...marks, playable, pending, named });
  }

  get #awaitsAPerson() {
    return !this.#task && Boolean(this.standing.actor) && !this.standing.isBotsTurn;
  }

  #showControls() {
    const { standing, advice, coach } = this;
    const { game, match, swap2 } = standing;
    const hadFocus = find("#second-thought").contains(document.activeElement);
    const remarkedOn = advice.text ? null : coach.explanation;
    offerReasons({ why: advice.hint ?? remarkedOn?.steps.length, better: remarkedOn?.better });
    offerSides(this.#awaitsAPerson && swap2 ? swap2.choices : [], game);
    advice.showControls(game);
    coach.showControls(Boolean(this.you));
    if (hadFocus && !coach.isWaiting) board.focus();
    reveal({
      "#end-tie": game.dead_draw && this.#awaitsAPerson,
      "#save": fitsAFile(game),
      "#start-review": !standing.actor || match.file,
    });
    enable(find("#undo"), this.#task?.kind === "move" || standing.canUndo);
    enable(find("#replay"), !this.#task);
    enable(find("#start-review"), standing.playedMoves > 0);
  }

  #ending() {
    const { game, match } = this.standing;
    const isDeadTie = game.dead_draw && !match.result?.winner;
    return match.result && !isDeadTie ? whyStopped(match.result, this.names) : this.voice(whyEnded(game));
  }

  #status() {
    const { game, actor, swap2, playedMoves } = this.standing;
    if (this.#task?.kind === "move" && !swap2) return "Sending your move…";
    if (this.#task?.kind === "bot" && isTroubled()) return "Waiting for the server…";
    if (this.#task?.kind === "undo") return "Taking back…";
    if (!actor) return "";
    if (swap2) return whoDoesWhat(swap2, game, this.cast);
    const news = playedMoves > 0 ? this.voice(latestNews(game)) : "";
    if (game.dead_draw && !this.#task) return `${news} Nobody can win any more.`;
    const { remark, isWaiting } = this.coach;
    if (remark) return `Coach: ${this.voice(remark.text)} ${isWaiting || this.#task ? "" : "Your turn."}`;
    return `${news} ${this.#prompt(actor)}`;
  }

  /** @param {Mark} actor */
  #prompt(actor) {
    if (!this.you) return `${this.names[actor]} to move.`;
    if (actor === this.you) return "Your turn.";
    return this.#task ? "The bot is thinking…" : "The bot could not move. Undo, and play again.";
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
