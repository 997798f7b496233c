// The package as a user gets it: installed from the packed file, into a folder outside the checkout.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../../tests/clients/tools.js";
import { ROOT } from "../../tests/support/server.mjs";

const packed = readdirSync(join(ROOT, "dist")).filter((name) => name.endsWith(".tgz"));
assert.equal(packed.length, 1, "Run `make npm`.");

export const TARBALL = join(ROOT, "dist", packed[0]);
export const PROJECT = mkdtempSync(join(tmpdir(), "tictactoe-user-"));
process.on("exit", () => rmSync(PROJECT, { recursive: true }));

/** Writes files into the user's project. */
export function write(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(PROJECT, name), text);
}

write({ "package.json": '{"type": "module"}', "entry.js": 'export * from "tictactoe-wasm";' });
await run("npm", ["install", "--offline", "--no-audit", TARBALL], { cwd: PROJECT });

export const { load, ProblemError } = await import(pathToFileURL(join(PROJECT, "entry.js")));

/** A report on it takes a second or more. */
export const LONG_GAME = {
  size: 15,
  labels: "h8 i9 j8 g9 i7 h9 f9 j9 k9 h6 k7 i8 k8 k6 h10 g7 j10 f6 e5 g6 i6 g8 g10 g5",
};
