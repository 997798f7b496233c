// A move that is on its way outlives a reload, and Back and Forward.

import { recallInTab, rememberInTab } from "../shared/storage.js";

/** @import { Game } from "../api.js" */

/** The move in one room, or on this device. Many games have the same id, so that alone will not do. */
export class UnsentMove {
  #key;

  /** @param {string} [room] Its code. */
  constructor(room = "local") {
    this.#key = `unsent:${room}`;
  }

  /**
   * @param {Game} game
   * @param {number} cell
   * @param {number} [gameNumber] In the room.
   */
  keep(game, cell, gameNumber = 0) {
    rememberInTab(this.#key, `${gameNumber}:${game.id} ${cell}`);
  }

  forget() {
    if (recallInTab(this.#key)) rememberInTab(this.#key, "");
  }

  /**
   * @param {Game} game
   * @param {number} [gameNumber]
   */
  cellIn(game, gameNumber = 0) {
    const [place, cell] = (recallInTab(this.#key) ?? "").split(" ");
    return place === `${gameNumber}:${game.id}` ? Number(cell) : null;
  }
}
