// What stands around the board in every kind of game: the players, the status and the result.

import { focusBoard } from "./board.js";
import { drawMark, find, reveal, write } from "./dom.js";
import { play } from "./sound.js";
import { counted } from "./words.js";

/** @import { Game, Mark } from "./api.js" */
/** @import { Tally } from "./address.js" */

/** @type {Mark[]} */
export const MARKS = ["X", "O"];

const LOCAL_ONLY = ["#hint", "#overlay", "#undo", "#first-turn", "#replay", "#take-back"];
const SHOWN_ON_DEMAND = ["#invite", "#result", "#review", "#legend", "#clock", "#reconnecting", "#resign", "#rematch"];

/** @param {"local" | "online"} kind */
export function openTable(kind) {
  for (const selector of LOCAL_ONLY) reveal({ [selector]: kind === "local" });
  for (const selector of SHOWN_ON_DEMAND) reveal({ [selector]: false });
  reveal({ "#setup": false, "#table": true, "#board": true, "#tools": true });
}

/**
 * @param {Record<Mark, string>} names
 * @param {Mark | null} turn
 * @param {Tally} tally
 */
export function showPlayers(names, turn, tally) {
  for (const mark of MARKS) {
    find(`#player-${mark}`).setAttribute("aria-current", String(mark === turn));
    find(`#player-${mark} .name`).title = names[mark];
    write(`#player-${mark} .name`, names[mark]);
    write(`#player-${mark} .wins`, counted(tally[mark], "win"));
  }
  write("#ties", counted(tally.ties, "tie"));
}

/**
 * Shows the result box in place of the tools, or the other way round.
 *
 * @param {{winner: Mark | null, text: string, detail?: string} | null} result
 */
export function showResult(result) {
  const wasShown = !find("#result").hidden;
  reveal({ "#result": result, "#tools": !result });
  if (result) {
    find("#result-sign").replaceChildren(...(result.winner ? [result.winner] : MARKS).map(drawMark));
    write("#result-text", result.text);
    write("#result-detail", result.detail ?? "");
    if (!wasShown) {
      find("#result-text").focus({ preventScroll: true });
      find("#result").scrollIntoView({ block: "nearest" });
    }
  } else if (wasShown) {
    focusBoard();
  }
}

/**
 * @param {Mark | null} winner
 * @param {Record<Mark, string>} names
 * @param {Mark} [you]
 */
export function resultText(winner, names, you) {
  if (!winner) return "Tie Game!";
  return winner === you ? "You win!" : `${names[winner]} wins!`;
}

/**
 * @param {Mark | null} winner
 * @param {Mark} [you]
 */
export function soundEnding(winner, you) {
  if (!winner) play("tie");
  else play(you && winner !== you ? "loss" : "win");
}

/** @param {Game} game */
export function soundLastMove({ last_move: move }) {
  if (move) play(move.mark);
}

for (const mark of MARKS) {
  const sign = find(`#player-${mark} .sign`);
  sign.append(drawMark(mark));
  sign.setAttribute("role", "img");
  sign.setAttribute("aria-label", mark);
}
