// The box that a host sees until the guest arrives.

import { addressOf } from "./address.js";
import { focusBoard } from "./board.js";
import { find, reveal, write } from "./dom.js";

const link = find("#invite-link", HTMLInputElement);

/** @param {string | null} code The room that waits, or null to show the board instead. */
export function showInvite(code) {
  if (find("#invite").hidden === !code) return;
  reveal({ "#invite": code, "#board": !code });
  if (!code) return focusBoard();
  write("#invite-code", code);
  write("#copied", "To take both seats yourself, open the link in a private window.");
  link.value = addressOf({ room: code });
  find("#invite-title").focus();
}

find("#copy").addEventListener("click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    write("#copied", "Link copied.");
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    write("#copied", document.execCommand("copy") ? "Link copied." : "The link is selected; copy it from there.");
  }
});
