// The report in words.

import { counted, opponentOf, ownMoves, percent } from "../shared/words.js";

/** @import { Evaluation, Mark, Report, ReportedMove } from "../api.js" */
/** @import { Note } from "../board/board.js" */

/** @type {Record<string, {name: string, badge: string} | undefined>} */
const FAULTS = {
  inaccuracy: { name: "An inaccuracy", badge: "?!" },
  mistake: { name: "A mistake", badge: "?" },
  blunder: { name: "A blunder", badge: "??" },
};

/**
 * The story of a game, and the step that matters most in it.
 *
 * @param {Report} report
 * @param {Mark | null} winner By a line, a resignation or the clock.
 */
export function summarise({ moves, deciding_move: deciding }, winner) {
  const [last, loser] = [moves[moves.length - 1], winner && opponentOf(winner)];
  const wasLost = last.outcome_after === (last.mark === loser ? "loss" : "win");
  const losing = deciding && moves[deciding - 1].mark === loser ? deciding - 1 : -1;
  const missed = moves.findIndex(
    (move) => move.outcome_before === "win" && move.outcome_after !== "win" && move.verdict === "blunder",
  );
  const blunder = moves.findIndex((move) => move.verdict === "blunder");

  const story = [];
  if (losing >= 0) story.push(`Move ${losing + 1} lost the game for ${loser}.`);
  else if (loser)
    story.push(
      wasLost ? `${loser} was lost from the start, against best play.` : `${loser} was not lost on the board.`,
    );
  if (missed >= 0 && missed !== losing) story.push(`${moves[missed].mark} missed a win at move ${missed + 1}.`);
  const isFlawless = moves.every((move) => move.verdict === "best");
  return {
    text: story.join(" ") || (isFlawless ? "Every move was the best there was." : "No one move decided this game."),
    step: [losing, missed, blunder].find((step) => step >= 0) ?? 0,
  };
}

/**
 * @param {ReportedMove} move
 * @returns {{text: string, notes: Map<number, Note>}}
 */
export function remarkOn(move) {
  const { cell, verdict, outcome_after: after, best_move } = move;
  const fault = FAULTS[verdict];
  /** @type {Map<number, Note>} */
  const notes = new Map();
  if (!fault) {
    const merit = after
      ? { win: "; it keeps the win", draw: "; it holds the draw", loss: " in a lost position" }[after]
      : `, with chances of about ${percent(move.score_after)}`;
    return { text: `A ${verdict} move${merit}.`, notes };
  }
  notes.set(best_move, { text: "Best", frame: "suggested" });
  notes.set(cell, { text: verdict, badge: fault.badge, frame: "faulted" });
  return { text: `${fault.name}: ${cost(move)}.`, notes };
}

/** @param {ReportedMove} move */
function cost({ outcome_before: before, outcome_after: after, score_before, score_after }) {
  if (before && before === after) return after === "win" ? "a faster win was there" : "it loses sooner than it had to";
  const from = before ? `a ${before}` : `chances of about ${percent(score_before)}`;
  return `it turns ${from} into ${after ? `a ${after}` : `about ${percent(score_after)}`}`;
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
