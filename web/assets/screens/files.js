// Game files: opening one for review, and what it says of its game.

import { dateIn, resultOf } from "../shared/address.js";
import { server } from "../shared/connection.js";
import { find, onSubmit, reveal, write } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";
import { shortened } from "../shared/words.js";
import { whyEnded, whyStopped } from "../table/rules.js";

/** @import { GameRecord, Mark, Options } from "../api.js" */
/** @import { Go, Match } from "../shared/address.js" */
/** @import { Standing } from "./local/standing.js" */

/** How a refusal goes on to tell a program which field to send. */
const ADVICE_FOR_PROGRAMS = /; (to [^;]*, give the variant|send it as ).*/;

const rules = find("#file-rules", HTMLSelectElement);
const picker = find("#game-file", HTMLInputElement);
const dialog = find("#file-details", HTMLDialogElement);
const variant = find("#file-variant", HTMLSelectElement);
const number = find("#file-number", HTMLInputElement);

/**
 * @param {Options} options
 * @param {AbortSignal} signal
 * @param {Go} go
 */
export function offerFileOpening({ limits }, signal, go) {
  let record = new Blob();
  const open = async () => {
    const choice = { variant: variant.value || undefined, record_number: Number(number.value) || undefined };
    go(matchOf(await server(signal).readRecord(record, choice)));
  };
  const tryToOpen = () => attempt(signal, open, askForDetails);
  const picked = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const isTooLarge = file.size > limits.max_record_bytes;
    // A copy, because a file that is changed on the disk can no longer be sent.
    record = new Blob(isTooLarge ? [] : [await file.arrayBuffer()]);
    // So that the same file can be picked again.
    picker.value = variant.value = number.value = "";
    if (isTooLarge) notify("That file is too large to be a game.");
    else tryToOpen();
  };
  picker.addEventListener("change", picked, { signal });
  onSubmit("#file-details form", tryToOpen, signal);
}

/**
 * @param {GameRecord} record
 * @returns {Match}
 */
function matchOf({ game, x_name, o_name, winner, ended_by, date, opening_moves }) {
  return {
    game: game.id,
    bot: null,
    names: { X: shortened(x_name ?? ""), O: shortened(o_name ?? "") },
    given: opening_moves,
    result: resultOf(winner, ended_by),
    file: { date: dateIn(date) },
    review: "key",
  };
}

/**
 * A file may hold several games, or leave its rules open.
 *
 * @param {string} reason
 * @param {{field?: string}} refusal
 */
function askForDetails(reason, { field }) {
  // The rules that have just failed are of no use, so the chooser starts on some that fit.
  if (field === "variant") variant.value = /give the variant:? (\w+)/.exec(reason)?.[1] ?? "standard";
  const asksForNumber = field === "record_number" || number.value;
  write("#file-problem", reason.replace(ADVICE_FOR_PROGRAMS, "."));
  reveal({
    "#file-variant-field": variant.value,
    "#file-number-field": asksForNumber,
    "#file-open": variant.value || asksForNumber,
  });
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Standing} standing
 * @param {Record<Mark, string>} names
 */
export function showFile({ game, match, actor, winner }, names) {
  reveal({ "#file": match.file });
  if (!match.file) return;
  const date = match.file.date ? `, ${match.file.date}` : "";
  const ending = match.result ? whyStopped(match.result, names) : whyEnded(game);
  const outcome = winner ? `${names[winner]} won.` : "A tie.";
  write("#file-story", `${names.X} against ${names.O}${date}. ${actor ? "It has no result." : `${outcome} ${ending}`}`);
}

/**
 * @param {Standing} standing
 * @param {AbortSignal} signal
 * @param {Go} go
 */
export function offerOtherRules(standing, signal, go) {
  const change = async () => {
    const { match } = await standing.playedAs(rules.value, server(signal));
    go({ ...match, review: "key" }, "replaceState");
  };
  /** @type {(reason: string, refusal: {code: string}) => void} */
  const stay = (reason, { code }) => {
    rules.value = standing.game.variant;
    notify(code === "game_over" ? "By those rules the game would have ended before its last move." : reason);
  };
  rules.value = standing.game.variant;
  rules.addEventListener("change", () => attempt(signal, change, stay), { signal });
}

rules.append(...[...variant.options].map((option) => option.cloneNode(true)));
find("#file-cancel").addEventListener("click", () => dialog.close());
