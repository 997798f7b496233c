// The hint, the outcome of each cell and the bar that says who is ahead.

import { server } from "../../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../../shared/dom.js";
import { attempt } from "../../shared/notice.js";
import { recall, remember } from "../../shared/storage.js";
import { Latest } from "../../shared/time.js";
import { capitalised, cellName, counted, namesCell, opponentOf, ownMoves, percent } from "../../shared/words.js";
import { isFault } from "../../table/verdicts.js";

/** @import { AnalysedMove, Candidate, Evaluation, Explanation, Game } from "../../api.js" */
/** @import { Note } from "../../board/board.js" */
/** @import { Voice } from "../../shared/voice.js" */

const ABOUT_EVEN = 0.07;

export class Advice {
  #wants = { hint: false, ranking: false, outcomes: false, lead: recall("lead") !== "off" };
  /** @type {{game: Game, evaluation?: Evaluation, why?: Explanation, ranking?: Candidate[], analysis?: AnalysedMove[]} | null} */
  #subject = null;

  /**
   * @param {Voice} voice
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(voice, signal, changed) {
    this.voice = voice;
    this.changed = changed;
    this.questions = new Latest(signal);
    const toggles = { "#hint": "hint", "#overlay": "outcomes", "#show-lead": "lead" };
    for (const [selector, wish] of Object.entries(
      /** @type {Record<string, "hint" | "outcomes" | "lead">} */ (toggles),
    )) {
      onClick({ [selector]: () => this.#toggle(wish) }, signal);
    }
    this.#showLead();
  }

  /** @param {Game | null} game The game that a person is to move in, if any. */
  consider(game) {
    this.#subject = game && { game };
    this.#wants.hint = this.#wants.ranking = false;
    // The bar keeps its place, but the old verdict must not pass for the new one.
    write("#lead-text", "");
    find("#lead-bar").classList.add("stale");
    this.#ask();
  }

  /** For a new game, of which nothing is known yet. */
  forget() {
    this.#showLead();
  }

  /** The hint in words, or the key to the outcomes. */
  get text() {
    const { game, evaluation, why, ranking, analysis } = this.#subject ?? {};
    if (game && ranking)
      return `Best moves: ${ranking.map((move) => `${cellName(move.cell, game)} ${prospect(move)}`).join(", ")}.`;
    if (this.#wants.hint)
      return game && evaluation && why ? hintText(evaluation, why, game, this.voice) : "Looking for a hint…";
    return this.#wants.outcomes && analysis ? "Each cell’s result with best play, counting your own moves." : "";
  }

  /** The explanation of the move that is hinted at, once it is known. */
  get hint() {
    return this.#wants.hint ? this.#subject?.why : undefined;
  }

  /** Whether its text names cells. */
  get namesCells() {
    return this.#wants.hint;
  }

  get notes() {
    const { evaluation, ranking = [], analysis = [] } = this.#subject ?? {};
    const notes = new Map((this.#wants.outcomes ? analysis : []).map((move) => [move.cell, outcomeNote(move)]));
    const cell = this.#wants.hint && ranking.length === 0 && evaluation?.best_move;
    if (cell) notes.set(cell, { text: "Hint", ...notes.get(cell), frame: "suggested" });
    for (const [nth, { cell, outcome }] of ranking.entries()) {
      const note = { text: `hint ${nth + 1}`, badge: String(nth + 1) };
      notes.set(cell, outcome === "loss" ? { ...note, tone: "loss" } : { ...note, frame: "suggested" });
    }
    return notes;
  }

  /** @param {Game} game */
  showControls(game) {
    enable(find("#hint"), this.#subject);
    write("#hint span", this.#wants.hint ? "Top 3" : "Hint");
    enable(find("#overlay"), game.turn);
    reveal({ "#overlay": game.solved, "#lead-bar": this.#wants.lead, "#lead-text": this.#wants.lead });
    find("#overlay").setAttribute("aria-pressed", String(this.#wants.outcomes));
    find("#show-lead").setAttribute("aria-pressed", String(this.#wants.lead));
  }

  /** @param {"hint" | "outcomes" | "lead"} wish */
  #toggle(wish) {
    this.#wants.ranking ||= wish === "hint" && this.#wants.hint;
    // A hint stays until the next move, so that a double tap does not take it away.
    this.#wants[wish] = wish === "hint" || !this.#wants[wish];
    if (wish === "lead") remember("lead", this.#wants.lead ? "on" : "off");
    this.#ask();
    this.changed();
  }

  #ask() {
    const [subject, wants, signal] = [this.#subject, this.#wants, this.questions.next()];
    if (!subject) return;
    attempt(signal, async () => {
      if (wants.outcomes) subject.analysis ??= (await server(signal).analysis(subject.game.id)).moves;
      if (wants.hint || wants.lead)
        this.#showLead((subject.evaluation ??= await server(signal).evaluation(subject.game.id)));
      if (wants.hint && subject.evaluation && !subject.why) {
        const hinted = await server(signal).move(subject.game.id, subject.evaluation.best_move);
        subject.why = await server(signal).explanation(hinted.id);
      }
      if (wants.ranking) subject.ranking ??= (await server(signal).evaluation(subject.game.id, 3)).candidates;
      this.changed();
    });
  }

  /** @param {Evaluation} [evaluation] */
  #showLead(evaluation) {
    const shareOfX = !evaluation ? 0.5 : evaluation.turn === "X" ? evaluation.score : 1 - evaluation.score;
    find("#lead-bar").style.setProperty("--share", String(shareOfX));
    find("#lead-bar").classList.toggle("stale", !evaluation);
    write("#lead-text", evaluation ? this.voice(standing(evaluation)) : "");
  }
}

/** @param {Evaluation} evaluation */
function standing({ turn, outcome, score }) {
  const leader = score > 0.5 ? turn : opponentOf(turn);
  if (outcome) return outcome === "draw" ? "A draw with best play." : `${leader} can force a win.`;
  if (Math.abs(score - 0.5) < ABOUT_EVEN) return "Estimate: about even.";
  return `Estimate: ${leader} leads, ${percent(Math.max(score, 1 - score))}.`;
}

/**
 * @param {AnalysedMove} move
 * @returns {Note}
 */
function outcomeNote({ outcome, plies }) {
  return { text: plies === null ? "Draw" : `${capitalised(outcome)}\nin ${ownMoves(plies)}`, tone: outcome };
}

/**
 * @param {Evaluation} evaluation
 * @param {Explanation} why Of its best move.
 * @param {Game} game
 * @param {Voice} voice
 */
function hintText({ best_move, exact, outcome, plies }, why, game, voice) {
  const place = cellName(best_move, game);
  if (outcome === "loss") return `Every move loses to best play. ${capitalised(place)} is the best try.`;
  const isTelling = !isFault(why) && namesCell(why.text, best_move, game);
  const hint = `Hint: ${isTelling ? voice(why.text) : `${capitalised(place)}.`}`;
  if (outcome === "draw") return `${hint} That holds the draw.`;
  if (!outcome) return `${hint} That looks best, by an estimate.`;
  // The explanation of a win tells its length.
  if (isTelling && why.outcome_after === "win") return hint;
  return `${hint} That wins ${exact ? "in" : "within"} ${counted(ownMoves(plies ?? 0), "move")}.`;
}

/** @param {Candidate} move */
function prospect({ outcome, score }) {
  if (outcome) return { win: "wins", draw: "draws", loss: "loses" }[outcome];
  return `gives about ${percent(score)}`;
}
