// A match on this device, against the bot or a friend.

import { reviewedMove, writeAddress } from "../../shared/address.js";
import { server } from "../../shared/connection.js";
import { find, onClick, write } from "../../shared/dom.js";
import { attempt, notify, tip, troubles } from "../../shared/notice.js";
import { play } from "../../shared/sound.js";
import { Latest, pause } from "../../shared/time.js";
import { voiceFor } from "../../shared/voice.js";
import { opponentOf } from "../../shared/words.js";
import { Plans } from "../../table/plans.js";
import { review } from "../../table/review.js";
import { offerToShare } from "../../table/share.js";
import { SWAP2_RULES, newsOfChoice, onSideChosen } from "../../table/swap2.js";
import { MARKS, board, markLastMove, moodOf, onCellChosen, openTable } from "../../table/table.js";
import { UnsentMove } from "../../table/unsent.js";
import { Advice } from "./advice.js";
import { Coach } from "./coach.js";
import { offerOtherRules } from "../files.js";
import { ownName } from "../online/tokens.js";
import { Standing } from "./standing.js";
import { LocalView, castOf, nameOf } from "./view.js";

/** @import { Game } from "../../api.js" */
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
      players[opponentOf(this.you)] = nameOf(opponentOf(this.you), match);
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
    if (before.swap2 && !swap2) tip(newsOfChoice(before.swap2.actor, before.game, game, castOf(before.match)));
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
    new LocalView(this.standing, this.#task, this.advice, this.coach).show();
  }
}
