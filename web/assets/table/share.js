// The link to a game, and its files.

import { addressOf, reviewedMove } from "../shared/address.js";
import { copyLink } from "../shared/clipboard.js";
import { server } from "../shared/connection.js";
import { create, find, onClick, reveal, write } from "../shared/dom.js";
import { attempt } from "../shared/notice.js";
import { ABOUT_LINKS, linkTo } from "../shared/source.js";
import { Latest, today } from "../shared/time.js";
import { shortened } from "../shared/words.js";

/** @import { Game, Mark } from "../api.js" */
/** @import { Match } from "../shared/address.js" */
/** @import { Client } from "../shared/connection.js" */

/**
 * @typedef {object} Keepsake
 * @property {Game} game
 * @property {Match} match What its link opens.
 * @property {Record<Mark, string>} players As a file names them; blank if unknown.
 * @property {string} [room] The code of a room, whose own file has the clock too.
 */

/** Safari may not have begun a download when its click returns. */
const DOWNLOAD_MS = 60_000;

const dialog = find("#sharing", HTMLDialogElement);
const link = find("#share-link", HTMLInputElement);
const comments = find("#save-comments", HTMLInputElement);

/** @param {Game} game The formats hold only five in a row from the empty board. */
export const fitsAFile = (game) => game.win_length === 5 && game.moves.length === game.board.filter(Boolean).length;

/**
 * @param {() => Keepsake} current
 * @param {AbortSignal} signal
 */
export function offerToShare(current, signal) {
  const visits = new Latest(signal);
  /** @param {"Share" | "Save"} purpose */
  const open = (purpose) => {
    const keepsake = current();
    const visit = visits.next();
    fill(purpose, keepsake);
    onClick(
      { "#save-sgf": () => save("sgf", keepsake, visit), "#save-psq": () => save("psq", keepsake, visit) },
      visit,
    );
    dialog.showModal();
  };
  onClick({ "#share": () => open("Share"), "#save": () => open("Save") }, signal);
}

/**
 * @param {"Share" | "Save"} purpose
 * @param {Keepsake} keepsake
 */
function fill(purpose, { game, match }) {
  link.value = linkTo(addressOf({ ...match, earlier: undefined, review: reviewedMove() }));
  write("#sharing-title", `${purpose} this game`);
  write("#share-note", ABOUT_LINKS);
  write("#save-note", "");
  reveal({ "#share-by-link": purpose === "Share", "#share-files": fitsAFile(game) });
}

/**
 * @param {"sgf" | "psq"} format
 * @param {Keepsake} keepsake
 * @param {AbortSignal} signal
 */
function save(format, keepsake, signal) {
  write("#save-note", "Writing the file…");
  const task = async () => {
    const text = await fileOf(format, keepsake, server(signal));
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    const download = `${titleOf(keepsake)}.${format}`;
    create("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    write("#save-note", `Saved as ${download}`);
  };
  attempt(signal, task, (reason) => write("#save-note", reason));
}

/** @param {Match} match A file that had no date gets none. */
const dateOf = ({ file }) => (file ? file.date : today());

/**
 * @param {"sgf" | "psq"} format
 * @param {Keepsake} keepsake
 * @param {Client} api
 */
function fileOf(format, { game, match, players, room }, api) {
  const names = { x_name: shortened(players.X), o_name: shortened(players.O) };
  if (format === "psq") return api.psq(game.id, names);
  if (room) return api.roomSgf(room, comments.checked);
  const from = (match.given ?? 0) + 1;
  return api.sgf(game.id, { ...names, ...match.result, date: dateOf(match), comments: comments.checked, from });
}

/** @param {Keepsake} keepsake Gives a name such as Host-vs-Guest-renju-15x15-2026-12-25. */
function titleOf({ game, match, players }) {
  const pairing = players.X || players.O ? `${shortened(players.X) || "X"} vs ${shortened(players.O) || "O"}` : "";
  const rules = game.variant === "standard" ? "gomoku" : game.variant;
  const title = `${pairing} ${rules} ${game.width}x${game.height} ${dateOf(match) ?? ""}`;
  return title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-");
}

find("#share-copy").addEventListener("click", async () => write("#share-note", await copyLink(link)));
