// The page's address holds the game and its settings, so a reload or a shared link resumes it.

/** @import { Mark, PuzzleChoice, Strength } from "../api.js" */

/**
 * @typedef {{X: number, O: number, ties: number}} Tally
 * @typedef {number | "key"} ReviewedMove By its number, or the one that matters most.
 *
 * @typedef {object} Match A game on this device.
 * @property {string} game The game's id.
 * @property {{strength: Strength, human: Mark} | null} bot
 * @property {Record<Mark, string>} [names] Of two friends.
 * @property {Tally} [earlier] The results of the games before this one.
 * @property {number} [given] How many of the moves were an opening that is held against nobody.
 * @property {ReviewedMove} [review] The move at which to open a review.
 *
 * @typedef {{room: string} | {puzzle: PuzzleChoice} | Match | null} Place
 * @typedef {(place: Place, how?: "pushState" | "replaceState") => void} Go
 */

/** @returns {Place} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  // A link that is cut out of a sentence often ends in its punctuation.
  /** @param {string} name */
  const word = (name) => /^[\w-]+/.exec(query.get(name) ?? "")?.[0] ?? "";
  const [room, game, level, skill] = ["room", "game", "level", "skill"].map(word);
  if (query.get("room")) return { room: room || (query.get("room") ?? "") };
  if (word("puzzle")) {
    const [seed, win_in, width, height, win_length] = ["puzzle", "win_in", "width", "height", "win_length"].map(
      (name) => Number(word(name)),
    );
    return { puzzle: { variant: word("variant"), width, height, win_length, win_in, seed } };
  }
  if (!game) return null;
  const human = word("mark").toUpperCase() === "O" ? "O" : "X";
  const strength = skill ? { skill: Number(skill) } : level ? { level } : null;
  const [X = 0, O = 0, ties = 0] = /^(\d{1,6})-(\d{1,6})-(\d{1,6})$/.exec(word("tally"))?.slice(1).map(Number) ?? [];
  const given = Math.max(parseInt(word("given")) || 0, 0);
  const names = { X: query.get("x") ?? "", O: query.get("o") ?? "" };
  return { game, bot: strength && { strength, human }, names, earlier: { X, O, ties }, given };
}

/**
 * The code in what was typed or pasted: a code, a link, or a message that holds one.
 *
 * @param {string} typed
 */
export function codeIn(typed) {
  // Some keyboards type letters and digits at full width.
  const text = typed.normalize("NFKC");
  // In a sentence, a digit or capitals tell a code from a word of eight letters.
  const forms = [/(?<=\broom=)[\w-]+/i, /\b(?=[a-z]*\d)[a-z\d]{8}\b/i, /\b[A-Z]{8}\b/, /\b[A-Z\d]{4}[ -][A-Z\d]{4}\b/];
  return (forms.map((form) => form.exec(text)?.[0]).find(Boolean) ?? text).replace(/[\s\p{P}]/gu, "") || text.trim();
}

/** @returns {ReviewedMove} The move at which the address has a review open; else 0. */
export function reviewedMove() {
  const move = new URLSearchParams(location.search).get("review") ?? "";
  return move.startsWith("key") ? "key" : parseInt(move) || 0;
}

/** Safari throws after 100 writes in ten seconds, so a visitor must rest this long on a move. */
const REST_MS = 300;
/** @type {{number: number, timer: number} | null} */
let unwritten = null;

/** @param {number} number 0 closes the review. */
export function writeReviewedMove(number) {
  clearTimeout(unwritten?.timer);
  unwritten = { number, timer: setTimeout(flushReviewedMove, REST_MS) };
  if (!number) flushReviewedMove();
}

function flushReviewedMove() {
  if (!unwritten) return;
  const url = new URL(location.href);
  if (unwritten.number) url.searchParams.set("review", String(unwritten.number));
  else url.searchParams.delete("review");
  unwritten = null;
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

// The move belongs to the address that was left.
addEventListener("popstate", () => (unwritten = null));

/** @param {Place} place */
export function addressOf(place) {
  const url = new URL(location.pathname, location.origin);
  for (const [name, value] of Object.entries(place ? fieldsOf(place) : {})) {
    if (value) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * The names come first, where no stray punctuation can join them.
 *
 * @param {NonNullable<Place>} place
 */
function fieldsOf(place) {
  if ("room" in place) return place;
  if ("puzzle" in place) {
    const { seed, ...rest } = place.puzzle;
    return { puzzle: String(seed), ...rest };
  }
  const { game, bot, names, earlier, given, review } = place;
  const tally = earlier && earlier.X + earlier.O + earlier.ties > 0 && `${earlier.X}-${earlier.O}-${earlier.ties}`;
  const strength = Object.fromEntries(
    Object.entries(bot?.strength ?? {}).map(([name, value]) => [name, String(value)]),
  );
  return { x: names?.X, o: names?.O, game, ...strength, mark: bot?.human, tally, given, review };
}

/** @type {Go} */
export function writeAddress(place, how = "pushState") {
  flushReviewedMove();
  // The state may hold what the browser could not store.
  history[how](history.state, "", addressOf(place));
}
