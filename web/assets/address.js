// The page's address holds the game and its settings, so a reload or a shared link resumes it.

/** @import { Mark } from "./api.js" */

/**
 * @typedef {{X: number, O: number, ties: number}} Tally
 *
 * @typedef {object} Match A game on this device.
 * @property {string} game The game's id.
 * @property {{level: string, human: Mark} | null} bot
 * @property {Tally} earlier The results of the games before this one.
 */

/** @returns {{room: string} | Match | null} */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const [room, game, level] = ["room", "game", "level"].map((name) => query.get(name));
  if (room) return { room };
  if (!game) return null;
  const human = query.get("mark")?.toUpperCase() === "O" ? "O" : "X";
  const [, X, O, ties] = /^(\d{1,6})-(\d{1,6})-(\d{1,6})$/.exec(query.get("tally") ?? "") ?? [];
  const earlier = { X: Number(X ?? 0), O: Number(O ?? 0), ties: Number(ties ?? 0) };
  return { game, bot: level ? { level, human } : null, earlier };
}

/** @param {{room: string} | Match | null} place */
export function addressOf(place) {
  const url = new URL(location.pathname, location.origin);
  const query = url.searchParams;
  if (place && "room" in place) {
    query.set("room", place.room);
  } else if (place) {
    const { X, O, ties } = place.earlier;
    query.set("game", place.game);
    if (place.bot) {
      query.set("level", place.bot.level);
      query.set("mark", place.bot.human);
    }
    if (X + O + ties > 0) query.set("tally", `${X}-${O}-${ties}`);
  }
  return url.href;
}
