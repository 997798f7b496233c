// The engine's thread in Node.

import { parentPort } from "node:worker_threads";
import { replyTo } from "./replies.js";

parentPort?.on("message", (message) => parentPort?.postMessage(replyTo(message)));
