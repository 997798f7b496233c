// Swap2 at the table: who does what, and the buttons of a choice.

import { find, onClick, reveal, write } from "../shared/dom.js";
import { capitalised, counted, opponentOf } from "../shared/words.js";
import { board } from "./table.js";

/** @import { Game, Mark, Rules, Swap2 } from "../api.js" */
/** @typedef {{you?: Mark, names: Record<Mark, string>}} Cast What a sentence calls the players. */

export const FIRST_STONES = 3;
export const ALL_STONES = 5;
export const SWAP2_RULES =
  "Swap2 makes the opening fair. One player places three stones, two for the side that opens and one for the other. The second player then takes either side, or places two more stones and leaves that choice to the first.";

/** @param {Rules} rules */
export const hasSwap2 = ({ win_length }) => win_length === 5;

/**
 * @param {Mark} mark
 * @param {Cast} cast
 */
function playerOf(mark, { you, names }) {
  const name = mark === you ? "you" : names[mark];
  // A person's own name stays as it was typed.
  const subject = ["you", "the bot"].includes(name) ? capitalised(name) : name;
  return { name, subject, s: mark === you ? "" : "s" };
}

/**
 * @param {Swap2} swap2
 * @param {Game} game
 * @param {Cast} cast
 */
export function whoDoesWhat({ actor, stones_left, choices }, game, cast) {
  const { subject, s } = playerOf(actor, cast);
  const other = playerOf(opponentOf(actor), cast);
  if (stones_left > 0) {
    const stones = counted(stones_left, game.moves.length > 0 ? "more stone" : "stone");
    const marks = [game.turn, game.turn && opponentOf(game.turn), game.turn].slice(0, stones_left).join(", ");
    return `Swap2: ${subject} place${s} ${stones} (${marks}). Then ${other.name} pick${other.s} a side.`;
  }
  const orElse = choices.includes("place_two") ? `, or place${s} two more stones and let${s} ${other.name} pick` : "";
  return `Swap2: ${subject} pick${s} a side${orElse}. Whoever gets the ${game.turn} stones moves next.`;
}

/**
 * What a choice did. Players keep their marks, so the stones may change theirs.
 *
 * @param {Mark} chooser
 * @param {Game} before
 * @param {Game} after
 * @param {Cast} cast
 */
export function newsOfChoice(chooser, before, after, cast) {
  const { subject } = playerOf(chooser, cast);
  if (after.first === before.first) return `${subject} took the ${chooser} stones.`;
  return `${subject} took the ${opponentOf(chooser)} stones, which now show ${chooser}.`;
}

/**
 * @param {string[]} choices Those that the visitor has now.
 * @param {Game} game
 */
export function offerSides(choices, { first }) {
  const hadFocus = find("#swap2-choices").contains(document.activeElement);
  write("#choose-first", `Take ${first}`);
  write("#choose-second", `Take ${opponentOf(first)}`);
  reveal({ "#swap2-choices": choices.length > 0, "#choose-more": choices.includes("place_two") });
  if (hadFocus && choices.length === 0) board.focus();
}

/**
 * @param {(choice: string) => unknown} choose
 * @param {AbortSignal} signal
 */
export function onSideChosen(choose, signal) {
  onClick(
    {
      "#choose-first": () => choose("first"),
      "#choose-second": () => choose("second"),
      "#choose-more": () => choose("place_two"),
    },
    signal,
  );
}
