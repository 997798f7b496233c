// A move that is on its way outlives a reload.

import { recallInTab, rememberInTab } from "../shared/storage.js";

/** @import { Game } from "../api.js" */

/**
 * @param {Game} game
 * @param {number | null} cell Null once the move is settled.
 */
export const keepUnsent = (game, cell) => rememberInTab("unsent", cell ? `${game.id} ${cell}` : "");

/** @param {Game} game */
export function unsentIn(game) {
  const [id, cell] = (recallInTab("unsent") ?? "").split(" ");
  return id === game.id ? Number(cell) : null;
}
