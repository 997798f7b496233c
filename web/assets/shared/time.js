// Waiting, and calling off what was waited for.

/**
 * @param {number} milliseconds
 * @param {AbortSignal[]} signals Any of them ends the pause early.
 * @returns {Promise<void>}
 */
export function pause(milliseconds, ...signals) {
  return new Promise((resolve) => {
    const cut = AbortSignal.any(signals);
    const end = () => {
      clearTimeout(timer);
      cut.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, cut.aborted ? 0 : milliseconds);
    cut.addEventListener("abort", end);
  });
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
    this.#current = new AbortController();
    return AbortSignal.any([...this.ends, this.#current.signal]);
  }
}
