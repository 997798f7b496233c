// Remarks on each of a learner's moves against the bot, and offers to take a bad one back.

import { find, onClick, reveal } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { remarkOn } from "../../table/verdicts.js";

/** @import { Explanation, Game } from "../../api.js" */
/** @import { Client } from "../../shared/connection.js" */

const BAD_VERDICTS = ["mistake", "blunder"];

export class Coach {
  #isOn = recall("coach") === "on";
  /** @type {Explanation | null} */
  #explanation = null;
  /** Whether the bot waits for the learner to take the move back or to play on. */
  isWaiting = false;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(signal, changed) {
    this.changed = changed;
    onClick({ "#coach": () => this.#toggle() }, signal);
  }

  /** What it knows of the learner's last move. */
  get explanation() {
    return this.#isOn ? this.#explanation : null;
  }

  /** What it has to say of that. */
  get remark() {
    return this.explanation && remarkOn(this.explanation);
  }

  forget() {
    this.#explanation = null;
    this.isWaiting = false;
  }

  /**
   * Resolves once the bot may reply.
   *
   * @param {Game} game After the learner's move.
   * @param {Client} api
   * @param {AbortSignal} signal
   */
  async consider(game, api, signal) {
    if (!this.#isOn) return;
    const explanation = await api.explanation(game.id);
    this.#explanation = explanation;
    this.isWaiting = BAD_VERDICTS.includes(explanation.verdict);
    this.changed();
    if (!this.isWaiting) return;
    find("#take-back").focus({ preventScroll: true });
    await new Promise((resolve) => {
      onClick({ "#play-on": () => resolve(null) }, signal);
      signal.addEventListener("abort", resolve);
    });
    signal.throwIfAborted();
    this.isWaiting = false;
    this.changed();
  }

  /** @param {boolean} isOffered */
  showControls(isOffered) {
    reveal({ "#coach": isOffered, "#second-thought": this.isWaiting, "#lead": !this.isWaiting });
    find("#coach").setAttribute("aria-pressed", String(this.#isOn));
  }

  #toggle() {
    this.#isOn = !this.#isOn;
    remember("coach", this.#isOn ? "on" : "off");
    this.changed();
  }
}
