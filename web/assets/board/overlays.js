// What is drawn over the cells: the sub-boards of the ultimate game, and the stroke through a line.

import { create, createSvg } from "../shared/dom.js";
import { drawMark } from "./marks.js";

/** @import { Game } from "../api.js" */

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
];
/** How far a stroke runs past the middle of its last cell, in cells. */
const OVERSHOOT = 0.3;

/** @param {number} cell */
export const subBoardOf = (cell) => Math.floor((cell - 1) / 27) * 3 + Math.floor(((cell - 1) % 9) / 3);

/**
 * @param {HTMLElement} layer
 * @param {Game} game
 */
export function drawSubBoards(layer, { sub_boards: owners, legal_moves: legal }) {
  if (layer.children.length !== (owners?.length ?? 0))
    layer.replaceChildren(...(owners ?? []).map(() => create("div")));
  const inPlay = legal.map(subBoardOf);
  for (const [nth, sub] of [...layer.querySelectorAll("div")].entries()) {
    const owner = owners?.[nth] ?? "";
    if (sub.dataset.owner !== owner) sub.replaceChildren(owner === "X" || owner === "O" ? drawMark(owner) : "");
    sub.dataset.owner = owner;
    sub.classList.toggle("in-play", inPlay.includes(nth));
  }
}

/**
 * @param {SVGElement} layer
 * @param {Game} game
 */
export function drawStrokes(layer, game) {
  if (layer.dataset.game === game.id) return;
  layer.dataset.game = game.id;
  // A line of sub-boards is a line on a board a third as wide.
  const scale = game.sub_boards ? 3 : 1;
  /** @type {(x: number, y: number) => boolean} */
  const isInLine = (x, y) =>
    x >= 0 && x * scale < game.width && game.winning_cells.includes((y * game.width + x) * scale + 1);

  const strokes = game.winning_cells.flatMap((cell) => {
    const [x, y] = [((cell - 1) % game.width) / scale, Math.floor((cell - 1) / game.width) / scale];
    if (!Number.isInteger(x) || !Number.isInteger(y)) return [];
    return DIRECTIONS.flatMap(([dx, dy]) => {
      let length = 0;
      while (isInLine(x + length * dx, y + length * dy)) length++;
      if (length < game.win_length || isInLine(x - dx, y - dy)) return [];
      const span = length - 1 + 2 * OVERSHOOT;
      const d = `M${x + 0.5 - OVERSHOOT * dx} ${y + 0.5 - OVERSHOOT * dy}l${span * dx} ${span * dy}`;
      return createSvg("path", { d, pathLength: 1 });
    });
  });
  layer.setAttribute("viewBox", `0 0 ${game.width / scale} ${game.height / scale}`);
  layer.replaceChildren(...strokes);
}
