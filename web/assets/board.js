// Draws the board, and reports which cell was chosen. It knows nothing of the rules.

import { create, drawMark, enable, find } from "./dom.js";
import { capitalised, placeName } from "./words.js";

/** @import { Game } from "./api.js" */

/**
 * @typedef {object} Note A remark on one cell.
 * @property {string} text
 * @property {string} [tone] A class for the text: win, draw or loss.
 * @property {"suggested" | "faulted"} [frame]
 *
 * @typedef {Pick<Game, "size" | "board" | "winning_cells" | "legal_moves">
 *   & {last_move: {cell: number} | null}} Picture
 */

const board = find("#board");
/** @type {HTMLButtonElement[]} */
let cells = [];
let size = 0;

/**
 * @param {Picture} picture
 * @param {{playable?: boolean, notes?: Map<number, Note>}} [options]
 */
export function drawBoard(picture, { playable = false, notes } = {}) {
  if (picture.size !== size) layOut(picture.size);
  for (const [index, button] of cells.entries()) {
    const cell = index + 1;
    const mark = picture.board[index];
    const note = notes?.get(cell);
    const winning = picture.winning_cells.includes(cell);
    const last = picture.last_move?.cell === cell;

    // A mark that is already there is left alone, or it would be animated again.
    if (button.dataset.mark !== (mark ?? "")) button.replaceChildren(mark ? drawMark(mark) : "");
    button.dataset.mark = mark ?? "";
    button.querySelector(".note")?.remove();
    if (note) button.append(create("span", { className: `note ${note.tone ?? ""}`, textContent: note.text }));

    button.className = ["cell", winning && "winning", last && "last", note?.frame].filter(Boolean).join(" ");
    const place = placeName({ cell, row: Math.floor(index / size) + 1, col: (index % size) + 1 });
    const facts = [mark ?? "empty", winning && "winning line", last && "last move", note?.text.replace("\n", " ")];
    button.setAttribute("aria-label", `${capitalised(place)}: ${facts.filter(Boolean).join(", ")}`);
    enable(button, playable && picture.legal_moves.includes(cell));
  }
}

/**
 * @param {(cell: number) => unknown} choose
 * @param {AbortSignal} signal
 */
export function onCellChosen(choose, signal) {
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    const index = cells.findIndex((button) => event.composedPath().includes(button));
    if (cells[index]?.getAttribute("aria-disabled") === "false") choose(index + 1);
  };
  board.addEventListener("click", clicked, { signal });
}

export function focusBoard() {
  cells.find((button) => button.tabIndex === 0)?.focus();
}

/** @param {number} newSize */
function layOut(newSize) {
  size = newSize;
  cells = Array.from({ length: size * size }, (_, index) =>
    create("button", { type: "button", tabIndex: index === 0 ? 0 : -1 }),
  );
  board.style.setProperty("--size", String(size));
  board.replaceChildren(...cells);
}

// The board is one tab stop, which remembers its cell.
board.addEventListener("focusin", ({ target }) => {
  for (const button of cells) button.tabIndex = button === target ? 0 : -1;
});

board.addEventListener("keydown", (event) => {
  const index = cells.findIndex((button) => button === event.target);
  const col = index % size;
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: col > 0 ? index - 1 : index,
    ArrowRight: col < size - 1 ? index + 1 : index,
    ArrowUp: index - size,
    ArrowDown: index + size,
    Home: index - col,
    End: index - col + size - 1,
  };
  const target = targets[event.key];
  if (target === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  cells[target]?.focus();
});
