// The report in words.

import { counted, opponentOf, ownMoves, percent } from "../shared/words.js";

/** @import { Explanation, Mark, Report, ReportedMove } from "../api.js" */
/** @import { Note } from "../board/board.js" */

/** @type {Record<string, {name: string, badge: string} | undefined>} */
const FAULTS = {
  inaccuracy: { name: "An inaccuracy", badge: "?!" },
  mistake: { name: "A mistake", badge: "?" },
  blunder: { name: "A blunder", badge: "??" },
};

const LOST_ANYWAY = ["already_lost", "block_vanishes", "completes_line"];

/**
 * The story of a game, and the number of the move that matters most in it.
 *
 * @param {Report} report
 * @param {Mark | null} winner By a line, a resignation or the clock.
 */
export function summarise({ moves, deciding_move, gradual }, winner) {
  const last = moves[moves.length - 1];
  const deciding = moves.find(({ number }) => number === deciding_move);
  // A game from a file may stop before its end.
  const loser = winner ? opponentOf(winner) : deciding?.mark;
  const wasLost = last.outcome_after === (last.mark === loser ? "loss" : "win");
  const losing = deciding?.mark === loser ? deciding : undefined;
  const blunders = moves.filter(({ verdict }) => verdict === "blunder");
  const missed = blunders.find((move) => move.outcome_before === "win" && move.outcome_after !== "win");
  const start = moves[0].number > 1 ? "the opening" : "the start";

  const story = [];
  if (losing && gradual)
    story.push(`No one move lost it: the game slipped from ${loser} around move ${losing.number}.`);
  else if (losing) story.push(`Move ${losing.number} lost the game for ${loser}.`);
  else if (loser && wasLost) story.push(`${loser} was lost from ${start}, against best play.`);
  else if (loser) story.push(`${loser} was not lost on the board.`);
  if (missed && missed !== losing) story.push(`${missed.mark} missed a win at move ${missed.number}.`);
  const isFlawless = moves.every((move) => move.verdict === "best");
  return {
    text: story.join(" ") || (isFlawless ? "Every move was the best there was." : "No one move decided this game."),
    keyMove: (losing ?? missed ?? blunders[0] ?? moves[0]).number,
  };
}

/** @param {ReportedMove} move */
export const isFault = ({ verdict }) => Boolean(FAULTS[verdict]);

/**
 * The verdict and its reason, with what to show on the board.
 *
 * @param {ReportedMove} move
 * @returns {{text: string, notes: Map<number, Note>, pointed: number[]}}
 */
export function remarkOn({ cell, verdict, best_move, reason, cells: pointed, text }) {
  const fault = FAULTS[verdict];
  /** @type {Map<number, Note>} */
  const notes = new Map();
  // Where every move loses, none deserves praise.
  if (!fault && LOST_ANYWAY.includes(reason)) return { text, notes, pointed };
  if (!fault) return { text: `${verdict === "best" ? "The best" : "A good"} move. ${text}`, notes, pointed };
  notes.set(best_move, { text: "Best", frame: "suggested" });
  notes.set(cell, { text: verdict, badge: fault.badge, frame: "faulted" });
  return { text: `${fault.name}. ${text}`, notes, pointed };
}

/**
 * What the line after a move leads to.
 *
 * @param {Explanation} explanation
 */
export function upshot({ mark, outcome_after: outcome, score_after, line }) {
  if (!outcome) return `This is the likeliest play, and it leaves ${mark} chances of about ${percent(score_after)}.`;
  if (outcome === "draw") return "With best play it is a draw.";
  const winner = outcome === "win" ? mark : opponentOf(mark);
  const moves = ownMoves(outcome === "win" ? line.length - 1 : line.length);
  if (moves === 0) return `${opponentOf(winner)} cannot escape.`;
  return `${winner} wins by force; the whole line takes ${counted(moves, "move")}.`;
}
