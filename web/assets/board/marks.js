// The two marks, as pictures.

import { createSvg } from "../shared/dom.js";

/** @import { Mark } from "../api.js" */

const STROKES = {
  X: ["M26 26 74 74", "M74 26 26 74"],
  O: ["M50 23a27 27 0 0 0 0 54 27 27 0 0 0 0-54"],
};

/** @param {Mark} mark */
export function drawMark(mark) {
  const picture = createSvg("svg", { class: `mark ink-${mark}`, viewBox: "0 0 100 100", "aria-hidden": "true" });
  picture.append(...STROKES[mark].map((d) => createSvg("path", { d, pathLength: 1 })));
  return picture;
}
