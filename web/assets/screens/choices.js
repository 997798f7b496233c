// The fields of the selection box: what the server offers, and what the visitor chose last.

import { rulesOf } from "../api.js";
import { codeIn } from "../shared/address.js";
import { create, find, reveal, write } from "../shared/dom.js";
import { isSolvedDaily, todaysSeed } from "./daily.js";
import { pictureOf } from "../board/picture.js";
import { recall, remember } from "../shared/storage.js";
import { capitalised } from "../shared/words.js";
import { hasSwap2 } from "../table/swap2.js";

/** @import { Clocks, Mark, Options, Rules, Strength, Wish } from "../api.js" */

const form = find("#setup", HTMLFormElement);
const code = find("#code", HTMLInputElement);

/** @param {string} name */
const field = (name) => find(`#setup [name=${name}]`, HTMLInputElement);

/** @param {string} name */
export const chosen = (name) => String(new FormData(form).get(name) ?? "");

/** @returns {Mark} */
export const chosenMark = () => (chosen("mark") === "O" ? "O" : "X");

/** @returns {Strength} */
export const chosenStrength = () =>
  chosen("level") === "dial" ? { skill: Number(chosen("skill")) } : { level: chosen("level") };

export const chosenCode = () => codeIn(code.value);

/** @returns {Clocks} */
export function chosenClocks() {
  const [seconds, increment] = chosen("time").split("+").map(Number);
  if (!seconds) return {};
  return increment ? { game_seconds: seconds, increment_seconds: increment } : { turn_seconds: seconds };
}

/** One of bot, friend, puzzle, invite, stranger and join. */
export function chosenCompany() {
  if (chosen("mode") !== "online") return chosen("mode");
  return chosenCode() ? "join" : chosen("whom");
}

/**
 * @param {Options} options
 * @returns {Rules}
 */
function chosenRules({ presets }) {
  const preset = presets.find(({ name }) => name === chosen("preset"));
  const [width, height, win_length] = ["width", "height", "win_length"].map((name) => Number(chosen(name)));
  return preset ? rulesOf(preset) : { variant: "standard", width, height, win_length };
}

/** @param {Options} options */
const offersSwap2 = (options) => hasSwap2(chosenRules(options)) && chosenCompany() !== "puzzle";

/**
 * @param {Options} options
 * @returns {Wish}
 */
export function chosenWish(options) {
  return { ...chosenRules(options), opening: offersSwap2(options) ? chosen("opening") || null : null };
}

/**
 * Fills the box, the first time, and readies it for a new choice.
 *
 * @param {Options} options
 */
export function offerChoices(options) {
  if (!document.querySelector("#presets .picture")) {
    build(options);
    restore();
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "whom") code.value = "";
      adapt(options);
      if (target instanceof HTMLInputElement && target.value === "dial")
        find("#dial").scrollIntoView({ block: "nearest" });
      remember(
        "choices",
        new URLSearchParams([...new FormData(form).keys()].map((name) => [name, chosen(name)])).toString(),
      );
      if (target === field("name")) remember("name", chosen("name"));
    });
  }
  code.value = "";
  field("name").value = recall("name") ?? "";
  adapt(options);
}

/** @param {Options} options */
function build({ presets, levels, defaults, limits, rooms }) {
  for (const [nth, preset] of presets.entries()) {
    const label = choice("preset", preset.name, preset.title, nth === 0);
    label.append(" ", create("small", { textContent: preset.description }), pictureOf(preset));
    find("#custom-choice").before(label);
  }
  // Classic is no step between the others, so it has a place of its own.
  const ladder = levels.filter(({ name }) => name !== "classic");
  find("#levels").prepend(
    ...ladder.map(({ name }) => choice("level", name, capitalised(name), name === defaults.level)),
  );
  if (!rooms) find("#online-choice").remove();
  field("skill").max = String(limits.max_skill);
  for (const name of ["width", "height"]) field(name).max = String(limits.max_side);
  for (const name of ["name", "name-X", "name-O"]) field(name).maxLength = limits.max_name_chars;
}

function restore() {
  const kept = new URLSearchParams(recall("choices"));
  for (const input of [...form.querySelectorAll("input"), ...form.querySelectorAll("select")]) {
    const value = kept.get(input.name);
    if (value === null) continue;
    if (input instanceof HTMLSelectElement || !["radio", "checkbox"].includes(input.type)) input.value = value;
    else if (input.value === value) input.checked = true;
  }
}

/**
 * Shows the fields that go with what is chosen.
 *
 * @param {Options} options
 */
function adapt(options) {
  const { presets, levels } = options;
  adaptPuzzles(options);
  const [company, isCustom, isDial] = [chosenCompany(), chosen("preset") === "custom", chosen("level") === "dial"];
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(company));
  }
  reveal({ "#swap2-choice": offersSwap2(options) });
  reveal({ "#custom-size": isCustom, "#dial": isDial, "#level-description": !isDial });
  // A field that is out of sight must not hold up the form.
  form.noValidate = !isCustom || company === "join";
  field("win_length").max = String(Math.max(Number(chosen("width")), Number(chosen("height")), 3));
  write("#skill", chosen("skill"));
  write("#preset-description", presets.find(({ name }) => name === chosen("preset"))?.description ?? "");
  write("#level-description", levels.find(({ name }) => name === chosen("level"))?.description ?? "");
  write("#start", company === "join" ? "Join Game" : company === "puzzle" ? "Start Puzzle" : "Start Game");
}

/**
 * Offers only the lengths that the chosen game has.
 *
 * @param {Options} options
 */
function adaptPuzzles(options) {
  const longest = options.presets.find(({ name }) => name === chosen("preset"))?.max_win_in ?? Infinity;
  const isTooLong = Number(chosen("win_in")) > longest;
  for (const input of form.querySelectorAll("input")) {
    if (input.name !== "win_in") continue;
    input.closest("label")?.toggleAttribute("hidden", Number(input.value) > longest);
    if (isTooLong) input.checked = Number(input.value) === longest;
  }
  const daily = { ...chosenRules(options), win_in: Number(chosen("win_in")), seed: todaysSeed() };
  reveal({ "#daily-solved": isSolvedDaily(daily) });
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} title
 * @param {boolean} checked
 */
function choice(name, value, title, checked) {
  const label = create("label");
  label.append(create("input", { type: "radio", name, value, checked }), create("b", { textContent: title }));
  return label;
}
