// The package in a browser.

import { startEngine } from "./engine.js";

export { ProblemError } from "./engine.js";

/** @import { StartThread } from "./queue.js" */

export const load = () => startEngine(compile(), startThread);

async function compile() {
  const response = await fetch(new URL("./generated/bindings_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`The engine could not be loaded: ${response.url} gave status ${response.status}.`);
  // Compiling it as it arrives would need a host that knows its content type.
  return WebAssembly.compile(await response.arrayBuffer());
}

function startWorker() {
  const here = import.meta.url;
  // Bundlers find the worker by this very expression.
  if (new URL(here).origin === location.origin)
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  // A worker must come from the page's own origin, but it may import from a CDN.
  const script = new Blob([`import ${JSON.stringify(new URL("worker.js", here))};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}

/** @type {StartThread} */
function startThread(onReply, onFailure) {
  const worker = startWorker();
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(new Error(event.message || "The engine's worker could not be loaded."));
  };
  return { send: (message) => worker.postMessage(message), rest: () => {}, stop: () => worker.terminate() };
}
