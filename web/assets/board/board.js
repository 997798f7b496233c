// Draws the board. It knows nothing of the rules.

import { drawStrokes, drawSubBoards } from "./overlays.js";
import { create, drawMark, enable, find, isEnabled } from "../shared/dom.js";
import { capitalised, placeName } from "../shared/words.js";

/** @import { Game } from "../api.js" */

/**
 * @typedef {object} Note A remark on one cell.
 * @property {string} text What a free cell shows, and a screen reader says.
 * @property {string} [badge] A sign or two, which a taken cell shows in its corner, and a free one in place of the text.
 * @property {string} [tone] A class for the cell: win, draw or loss.
 * @property {"suggested" | "faulted"} [frame]
 */

const board = find("#board");
/** @type {HTMLButtonElement[]} */
export let cells = [];
export let columns = 0;
/** @type {Game | undefined} */
export let gameOnShow;

/**
 * @param {Game} game
 * @param {{playable?: boolean, pending?: number | null, notes?: Map<number, Note>}} [options]
 *   `pending` is a move that is on its way to the server.
 */
export function drawBoard(game, { playable = false, pending, notes } = {}) {
  if (game.width !== columns || game.board.length !== cells.length) layOut(game);
  gameOnShow = game;
  board.dataset.turn = game.turn ?? "";
  board.dataset.variant = game.variant;
  for (const [index, button] of cells.entries()) {
    const [cell, mark, note] = [index + 1, game.board[index], notes?.get(index + 1)];
    const states = Object.entries({
      winning: game.winning_cells.includes(cell) && (game.variant === "misere" ? "losing line" : "winning line"),
      last: game.last_move?.cell === cell && "last move",
      vanishing: game.vanishing_cell === cell && "about to vanish",
      pending: pending === cell && "your move, being sent",
      barred: game.turn && !mark && !game.legal_moves.includes(cell) && "out of play",
    }).filter(([, words]) => words);

    // A mark that is already there is left alone, or it would be animated again.
    const shown = pending === cell ? game.turn : mark;
    if (button.dataset.shown !== (shown ?? "")) button.replaceChildren(shown ? drawMark(shown) : "");
    Object.assign(button.dataset, { mark: mark ?? "", shown: shown ?? "" });
    button.querySelector(".note")?.remove();
    if (note)
      button.append(
        create("span", {
          className: note.badge ? "note sign" : "note",
          textContent: note.badge ?? (shown ? "" : note.text),
        }),
      );

    button.className = ["cell", ...states.map(([name]) => name), note?.tone, note?.frame].filter(Boolean).join(" ");
    const facts = [mark ?? "empty", ...states.map(([, words]) => words), note?.text.replace("\n", " ")];
    button.setAttribute("aria-label", `${capitalised(placeName(cell, game))}: ${facts.filter(Boolean).join(", ")}`);
    enable(button, playable && game.legal_moves.includes(cell));
  }
  drawSubBoards(game);
  drawStrokes(game);
  if (playable && game.sub_boards) followPlay(game);
}

/** The board is one tab stop, which remembers its cell. */
const tabStop = () => cells.find((button) => button.tabIndex === 0);

/** @param {EventTarget | null} target */
function moveTabStop(target) {
  for (const button of cells) button.tabIndex = button === target ? 0 : -1;
}

export function focusBoard() {
  tabStop()?.focus({ preventScroll: true });
}

/**
 * Takes the keyboard to the sub-board where the next move goes.
 *
 * @param {Game} game
 */
function followPlay({ legal_moves: legal }) {
  const [stop, hasFocus] = [tabStop(), board.contains(document.activeElement)];
  if (stop && isEnabled(stop)) return;
  moveTabStop(cells[legal[Math.floor(legal.length / 2)] - 1]);
  if (hasFocus) focusBoard();
}

/** @param {Game} game */
function layOut({ width, height }) {
  columns = width;
  cells = Array.from({ length: width * height }, () => create("button", { type: "button" }));
  moveTabStop(cells[width > 5 ? Math.floor(height / 2) * width + Math.floor(width / 2) : 0]);
  board.style.setProperty("--columns", String(width));
  board.style.setProperty("--rows", String(height));
  find("#cells").replaceChildren(...cells);
}

board.addEventListener("focusin", ({ target }) => moveTabStop(target));
