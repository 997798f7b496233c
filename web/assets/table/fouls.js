// In renju, a tap on a forbidden cell says which foul it would be, and plays it only if the player insists.

import { server } from "../shared/connection.js";
import { onClick, reveal, write } from "../shared/dom.js";
import { attempt } from "../shared/notice.js";
import { Latest } from "../shared/time.js";

/** @import { Game } from "../api.js" */
/** @import { Board } from "../board/board.js" */

/** @type {Record<string, string | undefined>} */
const FOULS = {
  overline: "an overline: six or more in a row",
  double_four: "a double four: two fours at once",
  double_three: "a double three: two open threes at once",
};

/**
 * @param {number} cell
 * @param {Game} game
 */
export const wouldFoul = (cell, game) => game.turn === game.first && game.forbidden_cells.includes(cell);

export class FoulWarning {
  #warnings = new Latest();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * @param {number} cell
   * @param {Game} game
   * @param {() => void} insist
   */
  show(cell, game, insist) {
    const signal = this.#warnings.next();
    attempt(signal, async () => {
      const { foul, winning_cells } = await server(signal).move(game.id, cell);
      write("#foul p", `That would be ${FOULS[foul ?? ""] ?? "a foul"}. It loses the game.`);
      reveal({ "#foul": true });
      this.board.singleOut(winning_cells);
      onClick({ "#insist": insist }, signal);
    });
  }

  hide() {
    this.#warnings.next();
    reveal({ "#foul": false });
    this.board.singleOut([]);
  }
}
