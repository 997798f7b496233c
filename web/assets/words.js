// Phrases that several parts of the page share.

/** @import { Game, Mark, Rules } from "./api.js" */

const LONGEST_NAME = 40;

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export const opponentOf = (mark) => (mark === "X" ? "O" : "X");

/**
 * @param {number} cell
 * @param {Rules} rules
 */
export const placeName = (cell, { width }) => `row ${Math.ceil(cell / width)}, column ${((cell - 1) % width) + 1}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * How many of `plies` are made by the side that makes the first.
 *
 * @param {number} plies
 */
export const ownMoves = (plies) => Math.ceil(plies / 2);

/**
 * A name that cannot change the direction of the text around it.
 *
 * @param {string} name
 */
export function contained(name) {
  const letters = [...name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "").trim()].slice(0, LONGEST_NAME).join("");
  return /^[ -~]*$/.test(letters) ? letters : `\u2068${letters}\u2069`;
}

/** @param {Rules} rules */
export function goalOf({ variant, win_length: length }) {
  const special = {
    misere: `${length} in a row loses`,
    vanishing: `${length} in a row, 3 marks each`,
    ultimate: `${length} boards in a row`,
  };
  return new Map(Object.entries(special)).get(variant) ?? `${length} in a row`;
}

/** @param {Game} game */
export function latestNews(game) {
  return game.last_move ? `${game.last_move.mark} took ${placeName(game.last_move.cell, game)}.` : "";
}
