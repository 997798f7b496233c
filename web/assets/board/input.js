// Tells which cell of a grid was chosen, by mouse, touch or keyboard.

import { isEnabled } from "../shared/dom.js";

/**
 * @typedef {object} Listener
 * @property {() => number} columns
 * @property {(cell: number) => boolean} needsNoAim
 * @property {(cell: number) => void} onChoose
 * @property {(cell: number) => void} onBarred
 * @property {(isAiming: boolean) => void} onAim
 */

/** A finger misses smaller cells, so on those the first tap only aims. */
const FINGER_PIXELS = 42;

export class Input {
  #pointerType = "";
  /** @type {HTMLButtonElement | null} */
  #aimed = null;

  /**
   * @param {HTMLElement} grid Its children are the cells.
   * @param {Listener} listener
   */
  constructor(grid, listener) {
    this.grid = grid;
    this.listener = listener;
    grid.addEventListener("pointerdown", ({ pointerType }) => (this.#pointerType = pointerType));
    grid.addEventListener("click", (event) => this.#clicked(event));
    grid.addEventListener("keydown", (event) => this.#pressed(event));
  }

  /** @param {HTMLButtonElement | null} button */
  aimAt(button) {
    this.#aimed?.removeAttribute("data-aimed");
    this.#aimed = button;
    button?.setAttribute("data-aimed", "");
    this.listener.onAim(Boolean(button));
  }

  chooseAimed() {
    if (this.#aimed) this.#choose(this.#aimed);
  }

  get #cells() {
    return [...this.grid.querySelectorAll("button")];
  }

  /** @param {HTMLButtonElement} button */
  #choose(button) {
    this.aimAt(null);
    if (isEnabled(button)) this.listener.onChoose(this.#cells.indexOf(button) + 1);
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const path = event.composedPath();
    const button = this.#cells.find((cell) => path.includes(cell));
    if (!button) return;
    const mayHaveSlipped = event.detail > 0 && this.#pointerType === "touch" && button.offsetWidth < FINGER_PIXELS;
    const cell = this.#cells.indexOf(button) + 1;
    if (!isEnabled(button)) this.listener.onBarred(cell);
    else if (mayHaveSlipped && button !== this.#aimed && !this.listener.needsNoAim(cell)) this.aimAt(button);
    else this.#choose(button);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const cells = this.#cells;
    const columns = this.listener.columns();
    const index = cells.findIndex((button) => button === event.target);
    const col = index % columns;
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowLeft: col > 0 ? index - 1 : index,
      ArrowRight: col < columns - 1 ? index + 1 : index,
      ArrowUp: index - columns,
      ArrowDown: index + columns,
      Home: index - col,
      End: index - col + columns - 1,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    cells[target]?.focus();
  }
}
