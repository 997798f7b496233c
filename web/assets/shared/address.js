// The page's address holds the game and its settings, so a reload or a shared link resumes it.

/** @import { Mark, PuzzleChoice, Strength } from "../api.js" */

/**
 * @typedef {{X: number, O: number, ties: number}} Tally
 * @typedef {{winner: Mark | null, ended_by: string | null}} Result
 * @typedef {number | "key"} ReviewedMove By its number, or the one that matters most.
 *
 * @typedef {object} Match A game on this device.
 * @property {string} game The game's id.
 * @property {{strength: Strength, human: Mark} | null} bot
 * @property {Record<Mark, string>} [names] Of two people.
 * @property {Tally} [earlier] The results of the games before this one.
 * @property {number} [given] How many of the moves were an opening that is held against nobody.
 * @property {boolean} [swap2] Whether its games open by swap2.
 * @property {number} [stones] Until sides are chosen in swap2, the stones after which the next choice is due.
 * @property {Result} [result] How the game ended, if its moves do not end it.
 * @property {{date?: string}} [file] Present while the game is as a file had it.
 * @property {ReviewedMove} [review] The move at which to open a review.
 *
 * @typedef {{room: string} | {puzzle: PuzzleChoice} | Match | null} Place
 * @typedef {(place: Place, how?: "pushState" | "replaceState") => void} Go
 */

/**
 * A link that is cut out of a sentence often ends in its punctuation.
 *
 * @param {string} name
 */
const word = (name) => /^[\w-]+/.exec(new URLSearchParams(location.search).get(name) ?? "")?.[0] ?? "";

/** @returns {Place} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  if (query.get("room")) return { room: word("room") || (query.get("room") ?? "") };
  if (word("puzzle")) {
    const [seed, win_in, width, height, win_length] = ["puzzle", "win_in", "width", "height", "win_length"].map(
      (name) => Number(word(name)),
    );
    return { puzzle: { variant: word("variant"), width, height, win_length, win_in, seed } };
  }
  const [game, level, skill] = ["game", "level", "skill"].map(word);
  if (!game) return null;
  const human = word("mark").toUpperCase() === "O" ? "O" : "X";
  const strength = skill ? { skill: Number(skill) } : level ? { level } : null;
  const [X = 0, O = 0, ties = 0] = /^(\d{1,6})-(\d{1,6})-(\d{1,6})$/.exec(word("tally"))?.slice(1).map(Number) ?? [];
  return {
    game,
    bot: strength && { strength, human },
    names: { X: query.get("x") ?? "", O: query.get("o") ?? "" },
    earlier: { X, O, ties },
    given: Math.max(parseInt(word("given")) || 0, 0),
    swap2: word("opening") === "swap2",
    stones: [3, 5].find((stones) => stones === Number(word("stones"))),
    result: resultOf(word("winner"), word("ended")),
    file: word("file") ? { date: dateIn(word("date")) } : undefined,
  };
}

/**
 * Only the endings that a board does not show.
 *
 * @param {string | null} winner
 * @param {string | null} ending
 * @returns {Result | undefined}
 */
export function resultOf(winner, ending) {
  if (winner !== "X" && winner !== "O") return ending === "agreement" ? { winner: null, ended_by: ending } : undefined;
  if (!ending) return { winner, ended_by: null };
  return ["resignation", "timeout", "forfeit"].includes(ending) ? { winner, ended_by: ending } : undefined;
}

/**
 * The day, month or year with which a file's date begins.
 *
 * @param {string | null} text
 */
export function dateIn(text) {
  const date = /^[1-9]\d{3}(-\d\d){0,2}/.exec(text ?? "")?.[0];
  return date && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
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
  if (unwritten) return unwritten.number;
  return word("review") === "key" ? "key" : parseInt(word("review")) || 0;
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
  const { game, bot, names, earlier, given, swap2, stones, result, file, review } = place;
  const tally = earlier && earlier.X + earlier.O + earlier.ties > 0 && `${earlier.X}-${earlier.O}-${earlier.ties}`;
  const strength = Object.fromEntries(
    Object.entries(bot?.strength ?? {}).map(([name, value]) => [name, String(value)]),
  );
  return {
    x: names?.X,
    o: names?.O,
    game,
    ...strength,
    mark: bot?.human,
    tally,
    opening: swap2 && "swap2",
    stones,
    given,
    winner: result?.winner,
    ended: result?.ended_by,
    file: file && "yes",
    date: file?.date,
    review,
  };
}

/** @type {Go} */
export function writeAddress(place, how = "pushState") {
  flushReviewedMove();
  // The state may hold what the browser could not store.
  history[how](history.state, "", addressOf(place));
}
