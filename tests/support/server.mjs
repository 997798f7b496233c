// Starts the built binary on loopback, in a folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tictactoe");

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Repeats `task` until it does not throw, for up to 20 seconds. */
export async function eventually(task) {
  for (const deadline = Date.now() + 20_000; ; await setTimeout(100)) {
    try {
      return await task();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const startServer = (...flags) => startBinary(BINARY, ...flags);

export async function startBinary(binary, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "tictactoe-"));
  let child;
  const server = {
    folder,
    binary,
    /** Starts it again, on the same port and with the same rooms. */
    async start(...more) {
      const port = server.url ? new URL(server.url).port : "0";
      child = spawn(server.binary, ["--port", port, ...flags, ...more], {
        cwd: folder,
        // Browsers beside it can starve a search, and no test is about its speed.
        env: { TICTACTOE_SOLVER_DEADLINE_MS: "30000" },
        stdio: ["ignore", "pipe", "inherit"],
      });
      server.url = await new Promise((listening, failed) => {
        child.stdout.once("data", (greeting) => listening(/http:\S+/.exec(greeting)[0]));
        child.once("error", failed).once("exit", () => failed(new Error("The server exited.")));
      });
    },
    freeze() {
      child.kill("SIGSTOP");
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    async close() {
      await server.kill();
      rmSync(folder, { recursive: true });
    },
    async post(path, body = {}, token = "") {
      const request = { method: "POST", body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } };
      const response = await fetch(server.url + path, request);
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
  };
  await server.start();
  return server;
}
