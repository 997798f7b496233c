// Opens a game file for review.

import { server } from "../shared/connection.js";
import { find, onSubmit, reveal } from "../shared/dom.js";
import { attempt, notify } from "../shared/notice.js";

/** @import { Options } from "../api.js" */
/** @import { Go } from "../shared/address.js" */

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
    const { game } = await server(signal).readRecord(record, choice);
    go({ game: game.id, bot: null, review: 1 });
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
 * A file may hold several games, or leave its rules open.
 *
 * @param {string} reason
 * @param {{code: string, field?: string}} refusal
 */
function askForDetails(reason, { code, field }) {
  if (code !== "invalid_record") {
    dialog.close();
    return notify(reason);
  }
  // What follows the semicolon is advice for programs.
  find("#file-problem").textContent = reason.replace(/;.*/, ".");
  reveal({ "#file-number-field": field === "record_number" || number.value });
  if (!dialog.open) dialog.showModal();
}

find("#file-cancel").addEventListener("click", () => dialog.close());
