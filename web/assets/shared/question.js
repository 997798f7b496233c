// Asks before a step that cannot be taken back.

import { find, write } from "./dom.js";

const dialog = find("#question", HTMLDialogElement);

/**
 * @param {string} question
 * @param {string} yes The button that agrees.
 * @param {string} [no]
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, no = "Keep playing") {
  write("#no", no);
  write("#question-text", question);
  write("#yes", yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

/** Counts as a no. */
export function withdrawQuestion() {
  dialog.close();
}
