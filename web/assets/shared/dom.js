// Small helpers for the page's elements. Text only ever goes in as text.

import { settle } from "./taps.js";

/**
 * @template {typeof Element} [T=typeof HTMLElement]
 * @param {string} selector
 * @param {T} [type]
 * @returns {InstanceType<T>}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}.`);
  return /** @type {InstanceType<T>} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * Writes only a change, because a screen reader reads out every write to a live region.
 *
 * @param {string} selector
 * @param {string} text
 */
export function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Record<string, unknown>} visible Whether to show what each selector finds. */
export function reveal(visible) {
  for (const [selector, shown] of Object.entries(visible)) find(selector).hidden = !shown;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 *
 * @param {HTMLElement} button
 * @param {unknown} enabled
 */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {HTMLElement} button */
export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

/**
 * @param {Record<string, () => unknown>} actions What a click does, by selector.
 * @param {AbortSignal} signal Ends the listening.
 */
export function onClick(actions, signal) {
  for (const [selector, action] of Object.entries(actions)) {
    const button = find(selector);
    button.addEventListener("click", () => isEnabled(button) && action(), { signal });
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function createSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {"loading" | "setup" | "welcome" | "table"} name */
export function showScreen(name) {
  for (const screen of ["loading", "setup", "welcome", "table"]) reveal({ [`#${screen}`]: screen === name });
  reveal({ "#goal": name === "table", footer: name === "setup" });
  scrollTo(0, 0);
  settle();
}

/** @param {string} [news] */
export function showTitle(news) {
  document.title = news ? `${news} – Tic-tac-toe` : "Tic-tac-toe";
}

/**
 * @param {string} selector A form.
 * @param {() => unknown} action
 * @param {AbortSignal} signal
 */
export function onSubmit(selector, action, signal) {
  /** @param {Event} event */
  const submitted = (event) => {
    event.preventDefault();
    action();
  };
  find(selector).addEventListener("submit", submitted, { signal });
}
