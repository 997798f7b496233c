// What a review says of a game and of each move.

import { standing } from "./advice.js";
import { counted, opponentOf, ownMoves } from "./words.js";

/** @import { Evaluation, Game, Mark, ReviewedMove } from "./api.js" */
/** @import { Note } from "./board.js" */
/** @typedef {{text: string, notes: Map<number, Note>}} Remark */

/** A move that costs this share of a point looks like a mistake. */
const COSTLY = 0.2;

/**
 * The story of a solved game, and the step that matters most in it.
 *
 * @param {ReviewedMove[]} moves
 * @param {Mark | null} winner By a line, a resignation or the clock.
 */
export function summarise(moves, winner) {
  const last = moves[moves.length - 1];
  const loser = winner && opponentOf(winner);
  const wasLost = loser && last.outcome_after === (last.mark === loser ? "loss" : "win");
  const losing = moves.findLastIndex((move) => wasLost && move.mark === loser && move.outcome_before !== "loss");
  const missed = moves.findIndex((move) => move.outcome_before === "win" && move.outcome_after !== "win");

  const story = [];
  if (losing >= 0) story.push(`Move ${losing + 1} lost the game for ${loser}.`);
  else if (loser)
    story.push(
      wasLost ? `${loser} was lost from the start, against best play.` : `${loser} was not lost on the board.`,
    );
  if (missed >= 0 && missed !== losing) story.push(`${moves[missed].mark} missed a win at move ${missed + 1}.`);
  const isFlawless = moves.every((move) => move.verdict === "best");
  return {
    text: story.join(" ") || (isFlawless ? "Every move was the best there was." : "Nobody had a win to miss."),
    step: losing >= 0 ? losing : Math.max(missed, 0),
  };
}

/**
 * @param {ReviewedMove} move
 * @returns {Remark}
 */
export function exactRemark({ cell, verdict, outcome_before: before, outcome_after: after, best_moves }) {
  if (verdict === "best") {
    const merit = { win: "; it keeps the win", draw: "; it holds the draw", loss: " in a lost position" }[after];
    return { text: `A best move${merit}.`, notes: new Map() };
  }
  if (verdict === "blunder") {
    return { text: `A blunder: it turns a ${before} into a ${after}.`, notes: faulting(cell, "??", best_moves) };
  }
  const text = after === "win" ? "It wins, but a faster win was there." : "It loses sooner than it had to.";
  return { text, notes: faulting(cell, "?", best_moves) };
}

/**
 * @param {Game} game The game after the move.
 * @param {Evaluation} before
 * @param {Evaluation | null} after Null if the move ended the game.
 * @returns {Remark}
 */
export function estimatedRemark(game, before, after) {
  const cell = game.moves[game.moves.length - 1];
  const score = after ? 1 - after.score : !game.winner ? 0.5 : Number(game.winner === before.turn);
  const text = after ? standing(after) : "It ends the game.";
  const isCostly = before.score - score >= COSTLY || (score === 0 && before.score > 0);
  if (cell === before.best_move || !isCostly) return { text, notes: new Map() };
  return { text: `It looks like a mistake. ${text}`, notes: faulting(cell, "?", [before.best_move]) };
}

/**
 * What the best play after a move leads to.
 *
 * @param {Evaluation} evaluation
 */
export function explanation({ turn, exact, outcome, plies }) {
  if (!outcome) return "The play that looks likeliest. It is an estimate.";
  if (plies === null) return `With best play it is a draw; ${turn} goes on like this.`;
  const [winner, moves] = outcome === "win" ? [turn, ownMoves(plies)] : [opponentOf(turn), ownMoves(plies - 1)];
  if (moves === 0) return `${turn} has to make a line.`;
  return `${winner} wins ${exact ? "in" : "within"} ${counted(moves, "move")}, whatever ${opponentOf(winner)} does.`;
}

/**
 * @param {number} cell
 * @param {string} badge
 * @param {number[]} better
 */
function faulting(cell, badge, better) {
  /** @type {Map<number, Note>} */
  const notes = new Map(better.map((best) => [best, { text: "Best", frame: "suggested" }]));
  return notes.set(cell, { text: "mistake", badge, frame: "faulted" });
}
