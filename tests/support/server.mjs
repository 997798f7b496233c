// Starts the built binary on loopback, in a folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tictactoe");

export async function startServer(...flags) {
  const folder = mkdtempSync(join(tmpdir(), "tictactoe-"));
  let child;
  const server = {
    /** Starts it again, on the same port and with the same rooms. */
    async start() {
      const port = server.url ? new URL(server.url).port : "0";
      child = spawn(BINARY, ["--port", port, ...flags], { cwd: folder, env: {}, stdio: ["ignore", "pipe", "inherit"] });
      server.url = await new Promise((listening, failed) => {
        child.stdout.once("data", (greeting) => listening(/http:\S+/.exec(greeting)[0]));
        child.once("error", failed).once("exit", () => failed(new Error("The server exited.")));
      });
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
