// Phrases that several parts of the page share.

/** @import { Game, Place } from "./api.js" */

/** @param {Place} place */
export const placeName = ({ row, col }) => `row ${row}, column ${col}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * The last move, or the goal if there is none yet.
 *
 * @param {Game} game
 */
export function latestNews({ last_move: move, win_length }) {
  return move ? `${move.mark} took ${placeName(move)}.` : `${win_length} in a row wins.`;
}
