// Shows a match on this device at the table.

import { enable, find, reveal, write } from "../../shared/dom.js";
import { isTroubled } from "../../shared/notice.js";
import { voiceFor } from "../../shared/voice.js";
import { capitalised, contained, latestNews } from "../../shared/words.js";
import { whyEnded, whyStopped } from "../../table/rules.js";
import { fitsAFile } from "../../table/share.js";
import { offerSides, whoDoesWhat } from "../../table/swap2.js";
import { board, offerReasons, showPanel, showPlayers, showResult } from "../../table/table.js";
import { showFile } from "../files.js";

/** @import { Mark } from "../../api.js" */
/** @import { Match } from "../../shared/address.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Task } from "./match.js" */
/** @import { Standing } from "./standing.js" */

/**
 * @param {Mark} mark
 * @param {Match} match
 */
export function nameOf(mark, { bot, names }) {
  if (!bot) return contained(names?.[mark] ?? "", mark);
  if (mark === bot.human) return "You";
  return "level" in bot.strength ? `${capitalised(bot.strength.level)} bot` : `Skill ${bot.strength.skill} bot`;
}

/** @param {Match} match */
const namesOf = (match) => ({ X: nameOf("X", match), O: nameOf("O", match) });

/** @param {Match} match Gives what a sentence calls its players. */
export function castOf(match) {
  return { you: match.bot?.human, names: match.bot ? { X: "the bot", O: "the bot" } : namesOf(match) };
}

export class LocalView {
  /**
   * @param {Standing} standing
   * @param {Task | null} task What is under way.
   * @param {Advice} advice
   * @param {Coach} coach
   */
  constructor(standing, task, advice, coach) {
    this.standing = standing;
    this.task = task;
    this.advice = advice;
    this.coach = coach;
    this.you = standing.match.bot?.human;
    this.names = namesOf(standing.match);
    this.voice = voiceFor(this.you);
  }

  show() {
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
    const pending = this.task?.kind === "move" ? this.task.cell : null;
    const playable = this.#awaitsAPerson && !standing.swap2?.choices.length;
    const named = advice.namesCells || Boolean(coach.remark);
    const marks = coach.isWaiting && coach.remark ? coach.remark : { notes: advice.notes };
    board.draw(standing.game, { ...marks, playable, pending, named });
  }

  get #awaitsAPerson() {
    return !this.task && Boolean(this.standing.actor) && !this.standing.isBotsTurn;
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
    enable(find("#undo"), this.task?.kind === "move" || standing.canUndo);
    enable(find("#replay"), !this.task);
    enable(find("#start-review"), standing.playedMoves > 0);
  }

  #ending() {
    const { game, match } = this.standing;
    const isDeadTie = game.dead_draw && !match.result?.winner;
    return match.result && !isDeadTie ? whyStopped(match.result, this.names) : this.voice(whyEnded(game));
  }

  #status() {
    const { game, actor, swap2, playedMoves } = this.standing;
    if (this.task?.kind === "move" && !swap2) return "Sending your move…";
    if (this.task?.kind === "bot" && isTroubled()) return "Waiting for the server…";
    if (this.task?.kind === "undo") return "Taking back…";
    if (!actor) return "";
    if (swap2) return whoDoesWhat(swap2, game, castOf(this.standing.match));
    const news = playedMoves > 0 ? this.voice(latestNews(game)) : "";
    if (game.dead_draw && !this.task) return `${news} Nobody can win any more.`;
    const { remark, isWaiting } = this.coach;
    if (remark) return `Coach: ${this.voice(remark.text)} ${isWaiting || this.task ? "" : "Your turn."}`;
    return `${news} ${this.#prompt(actor)}`;
  }

  /** @param {Mark} actor */
  #prompt(actor) {
    if (!this.you) return `${this.names[actor]} to move.`;
    if (actor === this.you) return "Your turn.";
    return this.task ? "The bot is thinking…" : "The bot could not move. Undo, and play again.";
  }
}
