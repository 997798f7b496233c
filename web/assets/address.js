// The page's address holds the game and its settings, so a reload or a shared link resumes it.

/** @import { Mark, Strength } from "./api.js" */

/**
 * @typedef {{X: number, O: number, ties: number}} Tally
 *
 * @typedef {object} Match A game on this device.
 * @property {string} game The game's id.
 * @property {{strength: Strength, human: Mark} | null} bot
 * @property {Record<Mark, string>} [names] Of two friends.
 * @property {Tally} [earlier] The results of the games before this one.
 *
 * @typedef {{room: string} | Match | null} Place
 * @typedef {(place: Place, how?: "pushState" | "replaceState") => void} Go
 */

/** @returns {Place} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  // A link that is cut out of a sentence often ends in its punctuation.
  /** @param {string} name */
  const word = (name) => /^[\w-]+/.exec(query.get(name) ?? "")?.[0] ?? "";
  const [room, game, level, skill] = ["room", "game", "level", "skill"].map(word);
  if (room) return { room };
  if (!game) return null;
  const human = word("mark").toUpperCase() === "O" ? "O" : "X";
  const strength = skill ? { skill: Number(skill) } : level ? { level } : null;
  const [X = 0, O = 0, ties = 0] = /^(\d{1,6})-(\d{1,6})-(\d{1,6})$/.exec(word("tally"))?.slice(1).map(Number) ?? [];
  const names = { X: query.get("x") ?? "", O: query.get("o") ?? "" };
  return { game, bot: strength && { strength, human }, names, earlier: { X, O, ties } };
}

/**
 * The code in what was typed or pasted: a code, a link, or a message that holds one.
 *
 * @param {string} text
 */
export const codeIn = (text) => /\broom=([\w-]+)/i.exec(text)?.[1] ?? text.replace(/\W/g, "");

/** @param {Place} place */
export function addressOf(place) {
  const url = new URL(location.pathname, location.origin);
  for (const [name, value] of Object.entries(!place ? {} : "room" in place ? place : fieldsOf(place))) {
    if (value) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * The names come first, where no stray punctuation can join them.
 *
 * @param {Match} match
 */
function fieldsOf({ game, bot, names, earlier }) {
  const tally = earlier && earlier.X + earlier.O + earlier.ties > 0 && `${earlier.X}-${earlier.O}-${earlier.ties}`;
  const strength = Object.fromEntries(
    Object.entries(bot?.strength ?? {}).map(([name, value]) => [name, String(value)]),
  );
  return { x: names?.X, o: names?.O, game, ...strength, mark: bot?.human, tally };
}

/** @type {Go} */
export function writeAddress(place, how = "pushState") {
  // The state may hold what the browser could not store.
  history[how](history.state, "", addressOf(place));
}
