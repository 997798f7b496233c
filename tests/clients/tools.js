// Runs the outside tools. `make test-contract` installs them and puts them on the PATH.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../support/server.mjs";

export function attempt(command, args, { cwd = join(ROOT, "openapi"), env = {} } = {}) {
  const options = { cwd, env: { ...process.env, no_proxy: "*", ...env }, maxBuffer: 2 ** 26 };
  return new Promise((ended) => {
    execFile(command, args, options, (error, stdout, stderr) => {
      ended({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

/** Returns what the command printed, and fails the test unless it succeeded. */
export async function run(command, args, options) {
  const { status, stdout, stderr } = await attempt(command, args, options);
  assert.equal(status, 0, `${command} ended with ${status}\n${stdout}\n${stderr}`);
  return stdout;
}

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "tictactoe-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
