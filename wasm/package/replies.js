// What the engine's thread does with a message.

import { Engine, initSync } from "./generated/bindings.js";

/** @import { Request } from "./requests.js" */
/** @typedef {{module: WebAssembly.Module, request: Request}} Message */
/** @typedef {{body: string, isProblem: boolean}} Reply */

/** @type {Engine | undefined} */
let engine;

/**
 * @param {Message} message
 * @returns {Reply}
 */
export function replyTo({ module, request: { operation, id, query, body } }) {
  if (!engine) {
    initSync({ module });
    engine = new Engine();
  }
  try {
    return { body: engine.answer(operation, id, query, body), isProblem: false };
  } catch (thrown) {
    // Anything else leaves the module in an unknown state, so the thread must go.
    if (typeof thrown !== "string") throw thrown;
    return { body: thrown, isProblem: true };
  }
}
