// The package in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { startEngine } from "./engine.js";

export { ProblemError } from "./engine.js";

/** @import { StartThread } from "./queue.js" */

export const load = () => startEngine(compile(), startThread);

async function compile() {
  const bytes = await readFile(new URL("./generated/bindings_bg.wasm", import.meta.url));
  return WebAssembly.compile(bytes);
}

/** @type {StartThread} */
function startThread(onReply, onFailure) {
  // It would inherit flags such as --input-type, which a file cannot run under.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", onReply).on("error", onFailure);
  return {
    send(message) {
      worker.ref();
      worker.postMessage(message);
    },
    rest: () => worker.unref(),
    stop: () => worker.terminate(),
  };
}
