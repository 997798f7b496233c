// The rules in words: in full, and at the moments when they surprise.

import { subBoardOf } from "../board/overlays.js";
import { create, find, write } from "../shared/dom.js";
import { goalOf, opponentOf } from "../shared/words.js";

/** @import { Game, Mark } from "../api.js" */
/** @import { Result } from "../shared/address.js" */

const TAKE_TURNS = "Take turns to mark a free cell.";

/**
 * @param {Game} game
 * @returns {string[]}
 */
function rulesInFull({ variant, win_length: length }) {
  const line = `${length} in a row, across, down or diagonally`;
  const exactly = [TAKE_TURNS, `Exactly ${line}, win. Six or more are allowed, and win nothing.`];
  const special = {
    misere: [TAKE_TURNS, `Whoever makes ${line}, loses.`],
    vanishing: [
      `${TAKE_TURNS} The first to get ${line}, wins.`,
      "You keep three marks: your fourth removes your oldest. The one that goes next is faded, and its cell cannot be taken until it has gone.",
      "With no line after 60 moves, it is a tie.",
    ],
    ultimate: [
      "Three in a row win a small board. Three small boards in a row win the game.",
      "Each move picks the next board: mark the top left cell of any small board, and your opponent must play in the top left board.",
      "If that board is won or full, they may play in any open one. With no board left and no line, it is a tie.",
    ],
    exact_five: exactly,
    caro: [...exactly, "Five with an opposing mark right at both ends win nothing either. The edge does not block."],
    renju: [
      `${TAKE_TURNS} The first to get ${line}, wins.`,
      "Moving first is a great advantage, so the opener loses at once by a foul: a move that makes six or more in a row, two fours, or two open threes. Exactly five win all the same.",
      "Red signs mark the cells where the opener would foul. The other player has no fouls, and wins with six or more too.",
    ],
  };
  const standard = [TAKE_TURNS, `The first to get ${line}, wins. A longer run counts too, and a full board is a tie.`];
  return new Map(Object.entries(special)).get(variant) ?? standard;
}

/**
 * @param {Game} game
 * @param {string[]} houseRules
 */
export function offerRules(game, houseRules) {
  write("#goal span", goalOf(game));
  const texts = [...rulesInFull(game), ...houseRules].filter(Boolean);
  find("#rules-text").replaceChildren(...texts.map((textContent) => create("p", { textContent })));
}

/**
 * Why a tap on `cell` does nothing, unless that is plain to see.
 *
 * @param {Game} game
 * @param {number} cell
 */
export function whyBarred({ vanishing_cell, sub_boards, board, legal_moves, turn }, cell) {
  if (cell === vanishing_cell) return "Still taken: that mark vanishes after this move.";
  if (!turn || !sub_boards || legal_moves.includes(cell)) return "";
  if (sub_boards[subBoardOf(cell)]) return "That board is decided. Play in a framed one.";
  return board[cell - 1] ? "" : "Each move picks the next board. Play in the framed one.";
}

/** @param {Game} game A game that ended on the board. */
export function whyEnded({ variant, winner, win_length: length, dead_draw, foul }) {
  if (winner && foul) return `${opponentOf(winner)}'s ${foul.replace("_", " ")} is a foul, which loses in renju.`;
  if (winner && variant === "misere") return `${opponentOf(winner)} made ${length} in a row, which loses this game.`;
  if (winner) return `${winner} got ${length}${variant === "ultimate" ? " small boards" : ""} in a row.`;
  if (dead_draw) return "Nobody could make a line any more.";
  if (variant === "vanishing") return "Nobody made a line in 60 moves.";
  return variant === "ultimate"
    ? "Every board is decided, and no three are in a row."
    : "The board is full, with no line.";
}

/**
 * Why a game ended that its moves do not end.
 *
 * @param {Result} result
 * @param {Record<Mark, string>} names
 */
export function whyStopped({ winner, ended_by }, names) {
  if (!winner) return "The players agreed to a draw.";
  const loser = names[opponentOf(winner)];
  if (ended_by === "resignation") return `${loser} resigned.`;
  if (ended_by === "timeout") return `${loser} ran out of time.`;
  return ended_by === "forfeit" ? `${loser} forfeited the game.` : "";
}

/**
 * Why the run through the last move did not win, if it is long enough to look like a win.
 *
 * @param {Game} game
 */
export function whyNoWin({ last_move: last, board, width, win_length, winner, variant }) {
  if (!last || winner || !["exact_five", "caro"].includes(variant)) return "";
  const [x, y] = [(last.cell - 1) % width, Math.floor((last.cell - 1) / width)];
  /** @type {(dx: number, dy: number, far?: number) => number} */
  const reach = (dx, dy, far = 1) => {
    const isOwn =
      x + far * dx >= 0 && x + far * dx < width && board[(y + far * dy) * width + x + far * dx] === last.mark;
    return isOwn ? reach(dx, dy, far + 1) : far - 1;
  };
  const runs = [-1, 0, 1].map((dx) => reach(dx, 1) + reach(-dx, -1));
  const longest = 1 + Math.max(...runs, reach(1, 0) + reach(-1, 0));
  if (longest > win_length) return "More than five in a row do not win in this game.";
  return longest === win_length ? "Five blocked at both ends do not win in caro." : "";
}

find("#goal").addEventListener("click", () => find("#rules", HTMLDialogElement).showModal());
