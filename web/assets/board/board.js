// A board on any element. It draws the game that it is given and reports the cell that is chosen. It
// knows nothing of the rules, or of the page around it.

import { create, createSvg, enable, isEnabled } from "../shared/dom.js";
import { capitalised, columnLetter, isNumbered, placeName } from "../shared/words.js";
import { Input } from "./input.js";
import { drawMark } from "./marks.js";
import { drawStrokes, drawSubBoards } from "./overlays.js";

/** @import { Game } from "../api.js" */

/**
 * @typedef {object} Note A remark on one cell.
 * @property {string} text What a free cell shows, and a screen reader says.
 * @property {string} [badge] A sign or two, which a taken cell shows in its corner, and a free one in place of the text.
 * @property {string} [tone] A class for the cell: win, draw or loss.
 * @property {"suggested" | "faulted"} [frame]
 *
 * @typedef {object} Config
 * @property {(cell: number) => void} onChoose A cell that can be played was chosen.
 * @property {(cell: number, game: Game) => void} [onBarred] One that cannot be played was.
 * @property {(isAiming: boolean) => void} [onAim] A finger has aimed at a cell, or no longer does.
 * @property {(cell: number, game: Game) => boolean} [needsNoAim] Whether a slip onto this cell would do no harm.
 *
 * @typedef {object} View
 * @property {boolean} [playable]
 * @property {number | null} [pending] A move that is on its way to the server.
 * @property {Map<number, Note>} [notes]
 * @property {number[]} [pointed] The cells that a reason is about.
 * @property {boolean} [named] Whether to show the names by which sentences call the cells.
 */

/** On a wider board, the keyboard starts in the middle. */
const NARROW_COLUMNS = 5;

export class Board {
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {Game | undefined} */
  #game;
  /** @type {View} */
  #view = {};
  /** @type {number[]} */
  #singledOut = [];
  #element;
  #input;
  #grid = create("div", { className: "cells" });
  #subBoards = create("div", { className: "sub-boards" });
  #strokes = createSvg("svg", { class: "strokes", "aria-hidden": "true" });

  /**
   * @param {HTMLElement} element
   * @param {Config} config
   */
  constructor(element, { onChoose, onBarred, onAim, needsNoAim }) {
    this.#element = element;
    this.#grid.setAttribute("role", "group");
    this.#grid.setAttribute("aria-label", "Board; the arrow keys move between cells");
    this.#subBoards.setAttribute("aria-hidden", "true");
    element.classList.add("board");
    element.replaceChildren(this.#grid, this.#subBoards, this.#strokes);
    element.addEventListener("focusin", ({ target }) => this.#moveTabStop(target));
    this.#input = new Input(this.#grid, {
      columns: () => this.#game?.width ?? 0,
      needsNoAim: (cell) => Boolean(this.#game && needsNoAim?.(cell, this.#game)),
      onChoose,
      onBarred: (cell) => this.#game && onBarred?.(cell, this.#game),
      onAim: (isAiming) => onAim?.(isAiming),
    });
  }

  /**
   * @param {Game} game
   * @param {View} [view]
   */
  draw(game, view = {}) {
    if (game.width !== this.#game?.width || game.height !== this.#game.height) this.#layOut(game);
    if (game.id !== this.#game?.id) this.#singledOut = [];
    this.#game = game;
    this.#view = view;
    const pointed = this.#singledOut.length > 0 ? this.#singledOut : view.pointed;
    this.#element.dataset.turn = game.turn ?? "";
    this.#element.dataset.variant = game.variant;
    this.#element.classList.toggle("named", Boolean(view.named));
    for (const [index, button] of this.#cells.entries()) drawCell(button, index + 1, game, { ...view, pointed });
    drawSubBoards(this.#subBoards, game);
    drawStrokes(this.#strokes, game);
    if (view.playable && game.sub_boards) this.#followPlay(game);
  }

  /** @param {number[]} cells They are pointed at for as long as this game is on show, whatever the view says. */
  singleOut(cells) {
    this.#singledOut = cells;
    if (this.#game) this.draw(this.#game, this.#view);
  }

  /** The game on show. */
  get game() {
    return this.#game;
  }

  focus() {
    this.#tabStop()?.focus({ preventScroll: true });
  }

  clearAim() {
    this.#input.aimAt(null);
  }

  chooseAimed() {
    this.#input.chooseAimed();
  }

  /** The board is one tab stop, which remembers its cell. */
  #tabStop() {
    return this.#cells.find((button) => button.tabIndex === 0);
  }

  /** @param {EventTarget | null} target */
  #moveTabStop(target) {
    for (const button of this.#cells) button.tabIndex = button === target ? 0 : -1;
  }

  /**
   * Takes the keyboard to the sub-board where the next move goes.
   *
   * @param {Game} game
   */
  #followPlay({ legal_moves: legal }) {
    const stop = this.#tabStop();
    if (stop && isEnabled(stop)) return;
    const hasFocus = this.#element.contains(document.activeElement);
    this.#moveTabStop(this.#cells[legal[Math.floor(legal.length / 2)] - 1]);
    if (hasFocus) this.focus();
  }

  /** @param {Game} game */
  #layOut(game) {
    const { width, height } = game;
    const middle = Math.floor(height / 2) * width + Math.floor(width / 2);
    this.#cells = Array.from({ length: width * height }, () => create("button", { type: "button" }));
    for (const [index, button] of this.#cells.entries()) button.dataset.name = printedName(index, game);
    this.#moveTabStop(this.#cells[width > NARROW_COLUMNS ? middle : 0]);
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#grid.replaceChildren(...this.#cells);
  }
}

/**
 * A large board has its letters along the top, and its numbers down the left.
 *
 * @param {number} index
 * @param {Game} game
 */
function printedName(index, game) {
  if (isNumbered(game)) return String(index + 1);
  const row = Math.floor(index / game.width);
  const column = index % game.width;
  return (row === 0 ? columnLetter(column) : "") + (column === 0 ? row + 1 : "");
}

/**
 * @param {HTMLButtonElement} button
 * @param {number} cell
 * @param {Game} game
 * @param {View} view
 */
function drawCell(button, cell, game, { playable, pending, notes, pointed }) {
  const mark = game.board[cell - 1];
  const note = notes?.get(cell);
  const states = statesOf(cell, game, pending, pointed);

  // A mark that is already there is left alone, or it would be animated again.
  const shown = pending === cell ? game.turn : mark;
  if (button.dataset.shown !== (shown ?? "")) button.replaceChildren(shown ? drawMark(shown) : "");
  button.dataset.mark = mark ?? "";
  button.dataset.shown = shown ?? "";
  button.querySelector(".note")?.remove();
  if (note) {
    const textContent = note.badge ?? (shown ? "" : note.text);
    button.append(create("span", { className: note.badge ? "note sign" : "note", textContent }));
  }

  const classes = ["cell", ...states.map(([name]) => name), note?.tone, note?.frame];
  const facts = [mark ?? "empty", ...states.map(([, words]) => words), note?.text.replace("\n", " ")];
  button.className = classes.filter(Boolean).join(" ");
  button.setAttribute("aria-label", `${capitalised(placeName(cell, game))}: ${facts.filter(Boolean).join(", ")}`);
  enable(button, playable && game.legal_moves.includes(cell));
}

/**
 * Each state of a cell, as a class and in words.
 *
 * @param {number} cell
 * @param {Game} game
 * @param {number | null | undefined} pending
 * @param {number[]} [pointed]
 */
function statesOf(cell, game, pending, pointed = []) {
  const states = {
    winning:
      game.winning_cells.includes(cell) && (game.variant === "misere" || game.foul ? "losing line" : "winning line"),
    last: game.last_move?.cell === cell && "last move",
    vanishing: game.vanishing_cell === cell && "about to vanish",
    pending: pending === cell && "your move, being sent",
    pointed: pointed.includes(cell) && "part of the reason",
    forbidden: game.forbidden_cells.includes(cell) && `a foul for ${game.first}`,
    barred: game.turn && !game.board[cell - 1] && !game.legal_moves.includes(cell) && "out of play",
  };
  return Object.entries(states).filter(([, words]) => words);
}
