// Steps through a finished game, starting at the move that lost it.

import { client } from "./api.js";
import { drawBoard } from "./board.js";
import { enable, find, onClick, reveal, write } from "./dom.js";
import { placeName } from "./words.js";

/** @import { Game, ReviewedMove } from "./api.js" */
/** @import { Note } from "./board.js" */

/**
 * Resolves once the review has been closed, by the visitor or by `signal`.
 *
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function review(game, signal) {
  const { moves } = await client(signal).review(game.id);
  const losing = moves.findLastIndex(
    (move) => move.verdict === "blunder" && move.outcome_after === "loss" && game.winner && move.mark !== game.winner,
  );
  let step = Math.max(losing, 0);
  /** @param {number} by */
  const go = (by) => showStep(game, moves, (step += by));

  const done = new AbortController();
  const open = AbortSignal.any([signal, done.signal]);
  onClick({ "#review-back": () => go(-1), "#review-on": () => go(1), "#review-done": () => done.abort() }, open);
  reveal({ "#review": true, "#result": false });
  write("#status", "Looking back at the game.");
  write("#review-summary", summary(moves, losing));
  go(0);
  find("#review-title").focus();

  await new Promise((resolve) => open.addEventListener("abort", resolve));
  reveal({ "#review": false });
}

/**
 * @param {ReviewedMove[]} moves
 * @param {number} losing
 */
function summary(moves, losing) {
  if (losing >= 0) return `Move ${losing + 1} lost the game for ${moves[losing].mark}.`;
  const flawless = moves.every((move) => move.verdict === "best");
  return flawless ? "Every move was the best there was." : "No single move lost the game.";
}

/**
 * @param {Game} game
 * @param {ReviewedMove[]} moves
 * @param {number} step
 */
function showStep(game, moves, step) {
  const move = moves[step];
  const later = game.moves.slice(step + 1);
  /** @type {Map<number, Note>} */
  const notes = new Map();
  if (move.verdict !== "best") {
    for (const cell of move.best_moves) notes.set(cell, { text: "Best", frame: "suggested" });
    const text = move.verdict === "blunder" ? "Blunder" : "Inexact";
    notes.set(move.cell, { text, frame: "faulted" });
  }
  const board = game.board.map((mark, index) => (later.includes(index + 1) ? null : mark));
  const winning_cells = later.length === 0 ? game.winning_cells : [];
  drawBoard({ ...game, board, winning_cells, last_move: move }, { notes });

  const played = `Move ${step + 1} of ${moves.length}: ${move.mark} took ${placeName(move)}.`;
  write("#review-step", `${played} ${judgement(move)}`);
  enable(find("#review-back"), step > 0);
  enable(find("#review-on"), later.length > 0);
}

/** @param {ReviewedMove} move */
function judgement({ verdict, outcome_before: before, outcome_after: after }) {
  if (verdict === "blunder") return `A blunder: it turns a ${before} into a ${after}.`;
  if (verdict === "inaccuracy")
    return after === "win" ? "It wins, but a faster win was there." : "It loses sooner than it had to.";
  return {
    win: "A best move; it wins.",
    draw: "A best move; it holds the draw.",
    loss: "A best move in a lost position.",
  }[after];
}
