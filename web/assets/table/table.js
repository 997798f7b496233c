// What stands around the board in every kind of game: the players, the panel and the result.

import { Board } from "../board/board.js";
import { drawMark } from "../board/marks.js";
import { find, onClick, reveal, showScreen, write } from "../shared/dom.js";
import { tip } from "../shared/notice.js";
import { FoulWarning, wouldFoul } from "./fouls.js";
import { offerRules, whyBarred, whyNoWin } from "./rules.js";
import { play } from "../shared/sound.js";

/** @import { Game, Mark } from "../api.js" */
/** @import { Tally } from "../shared/address.js" */
/** @typedef {(typeof PANELS)[number]} Panel */

/** @type {Mark[]} */
export const MARKS = ["X", "O"];

const PANELS = /** @type {const} */ (["progress", "invite", "seeking", "result", "review", "plan"]);
/** The parts that only some kinds of game have. */
const PARTS = {
  local: ["#share", "#save", "#hint", "#overlay", "#undo", "#first", "#replay", "#lead", "#end-tie", "#second-thought"],
  online: [
    "#share",
    "#save",
    "#resign",
    "#rematch",
    "#offer",
    "#proposal",
    "#absence",
    "#new-search",
    "#offer-draw",
    "#offer-takeback",
    "#clock-note",
    "#player-X .clock",
    "#player-O .clock",
  ],
  puzzle: ["#hint", "#retry", "#skip", "#next-puzzle"],
};

const SHORT_NAME = 12;

const table = find("#table");
/** Tells the match at the table which cell was chosen. */
const choices = new EventTarget();

export const board = new Board(find("#board"), {
  onChoose: (cell) => {
    if (board.game && wouldFoul(cell, board.game)) foulWarning.show(cell, board.game, () => choose(cell));
    else choose(cell);
  },
  needsNoAim: wouldFoul,
  // A warning is about one cell, as an aim is, and ends with it.
  onAim: (isAiming) => {
    reveal({ "#place": isAiming });
    foulWarning.hide();
  },
  onBarred: (cell, game) => {
    const reason = whyBarred(game, cell);
    if (reason) tip(reason);
  },
});

const foulWarning = new FoulWarning(board);

/** @param {number} cell */
function choose(cell) {
  const hadFocus = document.activeElement?.id === "insist";
  board.clearAim();
  if (hadFocus) board.focus();
  choices.dispatchEvent(new CustomEvent("cell", { detail: cell }));
}

/**
 * @param {(cell: number) => unknown} move
 * @param {AbortSignal} signal
 */
export function onCellChosen(move, signal) {
  board.clearAim();
  choices.addEventListener("cell", (event) => move(/** @type {CustomEvent<number>} */ (event).detail), { signal });
  onClick({ "#place": () => board.chooseAimed() }, signal);
}

/**
 * @param {keyof typeof PARTS} kind
 * @param {Game} game
 * @param {string[]} [houseRules] Those of the opening and the clock.
 */
export function openTable(kind, game, houseRules = []) {
  for (const selector of Object.values(PARTS).flat()) reveal({ [selector]: PARTS[kind].includes(selector) });
  offerRules(game, houseRules);
  reveal({ "#swap2-choices": false, "#file": false });
  offerReasons({});
  write("#hint span", "Hint");
  table.dataset.kind = kind;
  table.dataset.panel = "";
  showScreen("table");
}

/** @param {{why?: unknown, better?: unknown}} offered Which questions the status can answer. */
export function offerReasons({ why, better }) {
  reveal({ "#why": why, "#better": better });
}

/**
 * Shows one panel, and takes the keyboard there if it is new.
 *
 * @param {Panel} panel
 */
export function showPanel(panel) {
  if (table.dataset.panel === panel) return;
  table.dataset.panel = panel;
  for (const name of PANELS) reveal({ [`#${name}`]: name === panel });
  reveal({
    "#tools": panel !== "plan",
    "#quit": panel !== "result",
    "#start-review": panel === "result" && table.dataset.kind !== "puzzle",
  });
  if (panel !== "progress") board.clearAim();
  if (panel !== "result") table.dataset.mood = "";
  // One who is taking back move after move keeps the button.
  if (document.activeElement?.id === "undo" && panel === "progress") return;
  if (panel === "progress") board.focus();
  else find(`#${panel} h2`).focus({ preventScroll: true });
}

/**
 * @param {Record<Mark, string>} names
 * @param {Mark | null} turn
 * @param {Tally} tally
 */
export function showPlayers(names, turn, tally) {
  for (const mark of MARKS) {
    find(`#player-${mark}`).setAttribute("aria-current", String(mark === turn));
    write(`#player-${mark} .badge`, mark === turn ? "to move" : "");
    write(`#player-${mark} .name`, names[mark]);
    find(`#player-${mark} .name`).title = names[mark];
    write(`#player-${mark} .wins`, String(tally[mark]));
  }
  find("#players").classList.toggle(
    "long-names",
    MARKS.some((mark) => names[mark].length > SHORT_NAME),
  );
  write("#ties", String(tally.ties));
}

/**
 * @param {Mark | null} winner
 * @param {Record<Mark, string>} names
 * @param {Mark | undefined} you
 * @param {string} detail
 */
export function showResult(winner, names, you, detail) {
  table.dataset.mood = moodOf(winner, you);
  find("#result-sign").replaceChildren(...(winner ? [winner] : MARKS).map(drawMark));
  write("#result-text", !winner ? "Tie Game!" : winner === you ? "You win!" : `${names[winner]} wins!`);
  write("#result-detail", detail);
  showPanel("result");
}

/**
 * @param {Mark | null} winner
 * @param {Mark} [you]
 */
export function moodOf(winner, you) {
  if (!winner) return "tie";
  return you && winner !== you ? "loss" : "win";
}

/** @param {Game} game */
export function markLastMove(game) {
  if (game.last_move) play(game.last_move.mark);
  const reason = whyNoWin(game);
  if (reason) tip(reason);
}

for (const mark of MARKS) {
  const sign = find(`#player-${mark} .sign`);
  sign.append(drawMark(mark));
  sign.setAttribute("role", "img");
  sign.setAttribute("aria-label", mark);
}
