// Which puzzle is today's, and whether this browser has solved it.

import { recall, remember } from "../shared/storage.js";
import { today } from "../shared/time.js";

/** @import { PuzzleChoice } from "../api.js" */

/** The visitor's date, such as 20261225. */
export const todaysSeed = () => Number(today().replaceAll("-", ""));

/** @param {PuzzleChoice} choice */
const keyOf = ({ variant, width, height, win_length, win_in }) =>
  `solved:${variant}:${width}x${height}:${win_length}:${win_in}`;

/** @param {PuzzleChoice} choice */
export const isSolvedDaily = (choice) => recall(keyOf(choice)) === String(choice.seed);

/** @param {PuzzleChoice} choice */
export function noteSolved(choice) {
  if (choice.seed === todaysSeed()) remember(keyOf(choice), String(choice.seed));
}
