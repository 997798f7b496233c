// Phrases that several parts of the page share.

/** @import { Clocks, Game, Mark, Rules } from "../api.js" */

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

/** A board of up to so many cells numbers them, and a larger one labels its columns and rows. */
const MOST_NUMBERED = 36;

/** @param {Rules} rules */
export const isNumbered = ({ width, height }) => width * height <= MOST_NUMBERED;

/** @param {number} column From 0. */
export const columnLetter = (column) => String.fromCharCode("a".charCodeAt(0) + column);

/**
 * As the server's sentences name it.
 *
 * @param {number} cell
 * @param {Rules} rules
 */
export const cellName = (cell, rules) =>
  isNumbered(rules) ? `cell ${cell}` : `${columnLetter((cell - 1) % rules.width)}${Math.ceil(cell / rules.width)}`;

/**
 * @param {string} text A sentence of the server's.
 * @param {number} cell
 * @param {Rules} rules
 */
export const namesCell = (text, cell, rules) => new RegExp(`(^| )${cellName(cell, rules)}\\b`, "i").test(text);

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

/** @param {string} name As much of it as the server takes. */
export const shortened = (name) => [...name.trim()].slice(0, LONGEST_NAME).join("");

/**
 * A name that can be seen, and cannot change the direction of the text around it.
 *
 * @param {string} name
 * @param {Mark} mark
 */
export function contained(name, mark) {
  if (!/[^\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Z}\u2800]/u.test(name)) return `Player ${mark}`;
  const letters = shortened(name.replace(/[\u202a-\u202e\u2066-\u2069]/g, ""));
  return /^[ -~]*$/.test(letters) ? letters : `\u2068${letters}\u2069`;
}

/** @param {Rules} rules */
export function goalOf({ variant, win_length: length }) {
  const special = {
    misere: `${length} in a row loses`,
    vanishing: `${length} in a row, 3 marks each`,
    ultimate: `${length} boards in a row`,
    exact_five: "Exactly 5 in a row",
    caro: "Exactly 5, not boxed in",
    renju: "5 in a row, with fouls",
  };
  return new Map(Object.entries(special)).get(variant) ?? `${length} in a row`;
}

/** @param {Game} game */
export function latestNews(game) {
  return game.last_move ? `${game.last_move.mark} took ${placeName(game.last_move.cell, game)}.` : "";
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return counted(seconds / length, unit);
}

/** @param {Clocks} clocks */
export function clockRules({ turn_seconds: turn, game_seconds: game, increment_seconds: increment }) {
  const bonus = increment ? `, and ${duration(increment)} more with each move` : "";
  const rules = [game && `You each have ${duration(game)}${bonus}.`, turn && `A move may take ${duration(turn)}.`];
  return rules.filter(Boolean).join(" ");
}

/** @param {number} estimate It never reads as a certainty. */
export const percent = (estimate) => `${Math.min(Math.max(Math.round(100 * estimate), 1), 99)}%`;
