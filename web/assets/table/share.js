// The link to a game, and its files.

import { fileOf, linkTo } from "../api.js";
import { copyLink } from "../shared/clipboard.js";
import { find, reveal, write } from "../shared/dom.js";

/** @import { Game } from "../api.js" */

const link = find("#share-link", HTMLInputElement);

/** @param {Game} game */
export function offerToShare(game) {
  link.value = linkTo(game.id);
  write("#share-note", "In a chat, it shows the board as it stands.");
  // The formats hold only five in a row from the empty board.
  reveal({ "#share-files": game.win_length === 5 && game.moves.length === game.board.filter(Boolean).length });
  find("#save-sgf", HTMLAnchorElement).href = fileOf(game.id, "sgf");
  find("#save-psq", HTMLAnchorElement).href = fileOf(game.id, "psq");
  find("#sharing", HTMLDialogElement).showModal();
}

find("#share-copy").addEventListener("click", async () => write("#share-note", await copyLink(link)));
