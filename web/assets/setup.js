// The selection box. Its boards and levels come from the server.

import { client } from "./api.js";
import { create, find, reveal, write } from "./dom.js";
import { attempt } from "./notice.js";
import { recall, remember } from "./storage.js";
import { capitalised } from "./words.js";

/** @import { Options } from "./api.js" */
/** @import { Match } from "./address.js" */

const form = find("#settings", HTMLFormElement);
const name = find("#name", HTMLInputElement);
/** @type {Options | undefined} */
let options;

/** @param {string} field */
const chosen = (field) => String(new FormData(form).get(field) ?? "");

/**
 * @param {AbortSignal} signal
 * @param {(place: {room: string} | Match) => void} go
 */
export async function showSetup(signal, go) {
  if (!options) {
    options = await client(signal).options();
    offer(options);
  }
  reveal({ "#table": false, "#setup": true });

  let starting = false;
  /** @param {SubmitEvent} event */
  const start = (event) => {
    event.preventDefault();
    attempt(signal, async () => {
      if (starting) return;
      starting = true;
      go(await begin(signal).finally(() => (starting = false)));
    });
  };
  /** @param {SubmitEvent} event */
  const join = (event) => {
    event.preventDefault();
    // A pasted invite link ends in its code.
    go({
      room: find("#code", HTMLInputElement)
        .value.trim()
        .replace(/^.*room=/, ""),
    });
  };
  form.addEventListener("submit", start, { signal });
  find("#join").addEventListener("submit", join, { signal });
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<{room: string} | Match>}
 */
async function begin(signal) {
  const size = Number(chosen("size"));
  const mark = chosen("mark") === "O" ? "O" : "X";
  if (chosen("mode") === "online") {
    const turn_seconds = Number(chosen("clock")) || undefined;
    const { room, seat } = await client(signal).newRoom({ size, mark, name: name.value, turn_seconds });
    remember(`seat:${room.code}`, seat.token);
    return { room: room.code };
  }
  const { id } = await client(signal).newGame({ size });
  const bot = chosen("mode") === "bot" ? { level: chosen("level"), human: /** @type {"X" | "O"} */ (mark) } : null;
  return { game: id, bot, earlier: { X: 0, O: 0, ties: 0 } };
}

/** @param {Options} offered */
function offer({ boards, levels, defaults, limits, rooms }) {
  for (const { size, default_win_length: length } of boards) {
    find("#sizes").append(
      choice("size", String(size), size === defaults.size, `${size}×${size}`, `${length} in a row`),
    );
  }
  for (const level of levels) {
    find("#levels").append(choice("level", level.name, level.name === defaults.level, capitalised(level.name)));
  }
  reveal({ "#online-choice": rooms });
  name.maxLength = limits.max_name_chars;
  name.value = recall("name") ?? "";
  name.addEventListener("input", () => remember("name", name.value));

  const update = () => {
    for (const part of document.querySelectorAll("[data-modes]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(chosen("mode")));
    }
    write("#level-description", levels.find((level) => level.name === chosen("level"))?.description ?? "");
  };
  form.addEventListener("change", update);
  update();
}

/**
 * @param {string} field
 * @param {string} value
 * @param {boolean} checked
 * @param {string} title
 * @param {string} [subtitle]
 */
function choice(field, value, checked, title, subtitle) {
  const label = create("label");
  label.append(create("input", { type: "radio", name: field, value, checked }), create("b", { textContent: title }));
  if (subtitle) label.append(" ", create("small", { textContent: subtitle }));
  return label;
}
