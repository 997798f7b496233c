// Reports which cell was chosen, by mouse, touch or keyboard.

import { cells, columns, gameOnShow } from "./board.js";
import { find, isEnabled, onClick, reveal } from "../shared/dom.js";
import { tip } from "../shared/notice.js";
import { whyBarred } from "../table/rules.js";

/** A finger misses smaller cells, so on those the first tap only aims. */
const FINGER_PIXELS = 42;

const board = find("#board");
let pointer = "";
/** @type {HTMLButtonElement | undefined} */
let aimed;

/** @param {HTMLButtonElement} [button] None takes the aim back. */
export function aimAt(button) {
  aimed?.removeAttribute("data-aimed");
  aimed = button;
  aimed?.setAttribute("data-aimed", "");
  reveal({ "#place": aimed });
}

/**
 * @param {(cell: number) => unknown} choose
 * @param {AbortSignal} signal
 */
export function onCellChosen(choose, signal) {
  /** @param {HTMLButtonElement} button */
  const place = (button) => {
    aimAt();
    if (isEnabled(button)) choose(cells.indexOf(button) + 1);
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    const button = cells.find((cell) => event.composedPath().includes(cell));
    if (!button) return;
    if (!isEnabled(button)) {
      const reason = gameOnShow && whyBarred(gameOnShow, cells.indexOf(button) + 1);
      return reason && tip(reason);
    }
    const mayHaveSlipped = event.detail > 0 && pointer === "touch" && button.offsetWidth < FINGER_PIXELS;
    if (mayHaveSlipped && button !== aimed) aimAt(button);
    else place(button);
  };
  aimAt();
  board.addEventListener("click", clicked, { signal });
  onClick({ "#place": () => aimed && place(aimed) }, signal);
}

board.addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType));

board.addEventListener("keydown", (event) => {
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
});
