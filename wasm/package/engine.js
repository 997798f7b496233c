// The engine's methods, one for each operation.

import { OPERATIONS } from "./generated/operations.js";
import { Queue } from "./queue.js";
import { requestOf } from "./requests.js";

/** @import { CallOptions, Engine } from "./generated/methods.js" */
/** @import { Problem } from "./generated/schema.js" */
/** @import { StartThread } from "./queue.js" */
/** @import { Operation } from "./requests.js" */

export class ProblemError extends Error {
  name = "ProblemError";

  /** @param {Problem} problem */
  constructor({ code, status, detail, field }) {
    super(detail);
    this.code = code;
    this.status = status;
    this.detail = detail;
    this.field = field;
  }
}

/**
 * @param {Promise<WebAssembly.Module>} compiling
 * @param {StartThread} startThread
 */
export async function startEngine(compiling, startThread) {
  const queue = new Queue(startThread);
  const module = await compiling;
  const methods = Object.entries(OPERATIONS).map(([name, operation]) => [name, methodFor(operation, module, queue)]);
  const engine = /** @type {Engine} */ (Object.fromEntries(methods));
  // A thread that cannot start fails here, and not in the first move.
  await engine.getHealth();
  return engine;
}

/**
 * @param {Operation} operation
 * @param {WebAssembly.Module} module
 * @param {Queue} queue
 * @returns {(fields?: object, options?: CallOptions) => Promise<unknown>}
 */
function methodFor(operation, module, queue) {
  return async (fields, options) => {
    const request = await requestOf(operation, fields ?? {});
    const { body, isProblem } = await queue.ask({ module, request }, options?.signal);
    if (isProblem) throw new ProblemError(JSON.parse(body));
    return operation.givesJson ? JSON.parse(body) : body;
  };
}
