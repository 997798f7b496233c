// Who was ahead after each move. A slider lies over it, which takes clicks, drags and keys.

import { createSvg, find } from "../shared/dom.js";

/** @import { Report } from "../api.js" */

const slider = find("#graph input", HTMLInputElement);

/**
 * @param {Report} report
 * @param {(step: number) => void} choose
 * @param {AbortSignal} signal
 */
export function drawGraph({ moves, deciding_move }, choose, signal) {
  const graph = find("#graph svg", SVGSVGElement);
  const end = Math.max(moves.length - 1, 1);
  const heights = moves.map(({ mark, score_after }) => (mark === "X" ? 1 - score_after : score_after));
  const edge = heights.map((y, x) => `${x} ${y}`).join("L");
  graph.setAttribute("viewBox", `0 0 ${end} 1`);
  graph.replaceChildren(
    createSvg("path", { class: "share", d: `M0 1L${edge}H${end}V1z` }),
    createSvg("path", { class: "middle", d: `M0 .5H${end}` }),
    createSvg("path", { class: "edge", d: `M${edge}` }),
    createSvg("path", { class: "deciding", d: deciding_move ? `M${deciding_move - 1} .5h0` : "" }),
  );
  slider.max = String(moves.length);
  slider.addEventListener("input", () => choose(slider.valueAsNumber - 1), { signal });
}

/** @param {number} step */
export function pointAt(step) {
  slider.valueAsNumber = step + 1;
}
