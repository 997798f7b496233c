// Waiting, and calling off what was waited for.

import { controllerUnder } from "../api.js";

/**
 * @param {number} milliseconds
 * @param {AbortSignal[]} signals Any of them ends the pause early.
 * @returns {Promise<void>}
 */
export function pause(milliseconds, ...signals) {
  return new Promise((resolve) => {
    const wait = controllerUnder(...signals);
    const timer = setTimeout(() => wait.abort(), milliseconds);
    const end = () => {
      clearTimeout(timer);
      resolve();
    };
    if (wait.signal.aborted) end();
    else wait.signal.addEventListener("abort", end);
  });
}

/** The visitor's date, such as 2026-12-25. */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** Tasks of which only the latest counts. */
export class Latest {
  #current = new AbortController();

  /** @param {AbortSignal[]} ends Each ends every task. */
  constructor(...ends) {
    this.ends = ends;
  }

  /** Calls off the task under way, and gives the signal for the next. */
  next() {
    this.#current.abort();
    this.#current = controllerUnder(...this.ends);
    return this.#current.signal;
  }
}
