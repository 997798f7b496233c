// The hint, the outcome of each cell and the bar that says who is ahead.

import { server } from "../shared/connection.js";
import { enable, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt } from "../shared/notice.js";
import { recall, remember } from "../shared/storage.js";
import { Latest } from "../shared/time.js";
import { capitalised, cellName, counted, opponentOf, ownMoves, percent, placeName } from "../shared/words.js";

/** @import { AnalysedMove, Candidate, Evaluation, Explanation, Game } from "../api.js" */
/** @import { Note } from "../board/board.js" */

const ABOUT_EVEN = 0.07;

export class Advice {
  #wants = { hint: false, ranking: false, outcomes: false, lead: recall("lead") !== "off" };
  /** @type {{game: Game, evaluation?: Evaluation, why?: Explanation, ranking?: Candidate[], analysis?: AnalysedMove[]} | null} */
  #subject = null;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(signal, changed) {
    this.changed = changed;
    this.questions = new Latest(signal);
    const toggles = { "#hint": "hint", "#overlay": "outcomes", "#show-lead": "lead" };
    for (const [selector, wish] of Object.entries(
      /** @type {Record<string, "hint" | "outcomes" | "lead">} */ (toggles),
    )) {
      onClick({ [selector]: () => this.#toggle(wish) }, signal);
    }
    showLead();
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
    showLead();
  }

  /** The hint in words, or the key to the outcomes. */
  get text() {
    const { game, evaluation, why, ranking, analysis } = this.#subject ?? {};
    if (game && ranking)
      return `Best moves: ${ranking.map((move) => `${cellName(move.cell, game)} ${prospect(move)}`).join(", ")}.`;
    if (this.#wants.hint)
      return game && evaluation && why
        ? `${hintText(evaluation, game)} ${hintReason(why, game)}`.trim()
        : "Looking for a hint…";
    return this.#wants.outcomes && analysis ? "Each cell’s result with best play, counting your own moves." : "";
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
    write("#hint", this.#wants.hint ? "Top 3" : "Hint");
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
      if (wants.hint || wants.lead) showLead((subject.evaluation ??= await server(signal).evaluation(subject.game.id)));
      if (wants.hint && subject.evaluation && !subject.why) {
        const hinted = await server(signal).move(subject.game.id, subject.evaluation.best_move);
        subject.why = await server(signal).explanation(hinted.id);
      }
      if (wants.ranking) subject.ranking ??= (await server(signal).evaluation(subject.game.id, 3)).candidates;
      this.changed();
    });
  }
}

/** @param {Evaluation} [evaluation] */
function showLead(evaluation) {
  const shareOfX = !evaluation ? 0.5 : evaluation.turn === "X" ? evaluation.score : 1 - evaluation.score;
  find("#lead-bar").style.setProperty("--share", String(shareOfX));
  find("#lead-bar").classList.toggle("stale", !evaluation);
  write("#lead-text", evaluation ? standing(evaluation) : "");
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
 * @param {Game} game
 */
function hintText({ best_move, exact, outcome, plies }, game) {
  const [place, moves] = [placeName(best_move, game), counted(ownMoves(plies ?? 0), "move")];
  if (outcome === "win") return `Hint: ${place} wins ${exact ? "in" : "within"} ${moves}.`;
  if (outcome === "loss") return `Every move loses to best play. ${capitalised(place)} is the best try.`;
  return outcome === "draw" ? `Hint: ${place} holds the draw.` : `Hint: ${place} looks best. It is an estimate.`;
}

/**
 * What the hinted move would do.
 *
 * @param {Explanation} explanation
 * @param {Game} game
 */
function hintReason({ reason, cells }, game) {
  const places = cells.map((cell) => cellName(cell, game)).join(" and ");
  /** @type {Record<string, string | undefined>} */
  const reasons = {
    wins: "It completes a line.",
    fork: `It makes two threats at once, at ${places}.`,
    blocks: "It blocks a win.",
    threatens: `It threatens to win at ${places}.`,
    open_three: "It makes an open three.",
    blocks_three: "It blocks an open three.",
    keeps_win: "No defence can stop it.",
    wins_board: "It wins a small board.",
    forces_line: "Every reply completes a line.",
    aims_at_vanishing: `It aims at ${places}, whose mark vanishes next.`,
    open_two: "It makes an open two.",
    blocks_two: "It spoils an open two.",
    joins_lines: `It lines up ${places}.`,
    blocks_lines: "It spoils a line of the other side's.",
    takes_room: "It has room to grow.",
    blocks_board: "It blocks two in a row on a small board.",
    threatens_board: "It makes two in a row on a small board.",
  };
  return reasons[reason] ?? "";
}

/** @param {Candidate} move */
function prospect({ outcome, score }) {
  if (outcome) return { win: "wins", draw: "draws", loss: "loses" }[outcome];
  return `gives about ${percent(score)}`;
}
