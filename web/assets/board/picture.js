// A small picture of a game's board, with a few marks that show its idea.

import { createSvg } from "../shared/dom.js";
import { drawMark } from "./marks.js";

/** @import { Mark, Rules } from "../api.js" */

/** @param {Rules} rules */
export function pictureOf({ variant, width, height, win_length }) {
  // These differ from 15×15 only close up.
  if (["exact_five", "caro", "renju"].includes(variant)) width = height = 7;
  const picture = createSvg("svg", { class: "picture", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
  /** @type {(step: number, weight: string) => void} */
  const rule = (step, weight) => {
    let d = "";
    for (let x = step; x < width; x += step) d += `M${x} 0v${height}`;
    for (let y = step; y < height; y += step) d += `M0 ${y}h${width}`;
    picture.append(createSvg("path", { d, class: weight }));
  };
  /** @type {(mark: Mark, x: number, y: number, size?: number) => SVGElement} */
  const put = (mark, x, y, size = 1) => {
    const place = createSvg("svg", { x, y, width: size, height: size });
    place.append(drawMark(mark));
    return picture.appendChild(place);
  };

  rule(1, width > 6 ? "fine" : "thin");
  if (variant === "ultimate") {
    rule(3, "thick");
    put("X", 3, 3, 3);
    put("O", 6, 0, 3);
    for (const [nth, cell] of [1, 10, 20, 56, 61, 64, 70, 43].entries())
      put(nth % 2 ? "O" : "X", cell % 9, Math.floor(cell / 9));
    return picture;
  }
  const length = Math.min(win_length, width, height);
  const [left, top] = [width, height].map((side) => Math.floor((side - length) / 2));
  for (let nth = 0; nth < length; nth++) {
    put("X", left + nth, top + nth).classList.toggle("faded", variant === "vanishing" && nth === 0);
    if (nth > 0 && variant !== "caro") put("O", left + nth - (nth % 2), top + nth - 1 + (nth % 2));
  }
  if (variant === "caro") put("O", left - 1, top - 1);
  const d = `M${left + 0.5} ${top + 0.5}l${length - 1} ${length - 1}`;
  if (["misere", "exact_five"].includes(variant)) picture.append(createSvg("path", { d, class: "thick" }));
  return picture;
}
