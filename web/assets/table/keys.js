// The keys of a panel that is stepped through.

import { find } from "../shared/dom.js";

/**
 * They work while `panel` is on show, and ahead of the board, which has its own use for the arrows.
 *
 * @param {string} panel A selector.
 * @param {Record<string, (() => void) | undefined>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(panel, actions, signal) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const action = actions[event.key];
    const isForOthers = event.target instanceof HTMLSelectElement || document.querySelector("dialog[open]");
    if (!action || event.altKey || event.metaKey || isForOthers || find(panel).hidden) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  };
  addEventListener("keydown", pressed, { signal, capture: true });
}
