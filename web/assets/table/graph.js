// Who was ahead after each move. A slider lies over it, which takes clicks, drags and keys.

import { createSvg, find } from "../shared/dom.js";

/** @import { Report } from "../api.js" */

const slider = find("#graph input", HTMLInputElement);

/**
 * @param {Report} report
 * @param {(number: number) => void} choose
 * @param {AbortSignal} signal
 */
export function drawGraph({ moves, deciding_move }, choose, signal) {
  const graph = find("#graph svg", SVGSVGElement);
  const first = moves[0].number;
  const end = Math.max(moves.length - 1, 1);
  const heights = moves.map(({ mark, score_after }) => (mark === "X" ? 1 - score_after : score_after));
  const edge = heights.map((y, x) => `${x} ${y}`).join("L");
  graph.setAttribute("viewBox", `0 0 ${end} 1`);
  graph.replaceChildren(
    createSvg("path", { class: "share", d: `M0 1L${edge}H${end}V1z` }),
    createSvg("path", { class: "middle", d: `M0 .5H${end}` }),
    createSvg("path", { class: "edge", d: `M${edge}` }),
    createSvg("path", { class: "deciding", d: deciding_move ? `M${deciding_move - first} .5h0` : "" }),
  );
  slider.min = String(first);
  slider.max = String(first + moves.length - 1);
  slider.addEventListener("input", () => choose(slider.valueAsNumber), { signal });
}

/** @param {number} number */
export function pointAt(number) {
  slider.valueAsNumber = number;
}
