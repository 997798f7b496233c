// The OpenAPI document itself, as Redocly sees it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/server.mjs";
import { attempt, run, scratchFolder } from "./tools.js";

const CURRENT = join(ROOT, "openapi/openapi.json");
const RELEASED = join(ROOT, "openapi/released.json");

const diffAgainstRelease = (document) => ["diff", RELEASED, document, "--fail-on", "major"];

test("the document lints clean", () => run("redocly", ["lint", CURRENT]));

test("the document breaks nothing in the last release", () => run("redocly", diffAgainstRelease(CURRENT)));

const BREAKS = {
  "a route that is gone": ({ paths }) => delete paths["/v1/options"],
  "an answer's field that is gone": ({ components }) => delete components.schemas.Game.properties.winner,
  "a request's field that is newly required": ({ components }) => (components.schemas.MoveRequest.required = ["cell"]),
};

for (const [name, damage] of Object.entries(BREAKS)) {
  test(`the comparison fails on ${name}`, async (t) => {
    const document = JSON.parse(readFileSync(CURRENT));
    const broken = join(scratchFolder(t), "openapi.json");
    damage(document);
    writeFileSync(broken, JSON.stringify(document));

    const { status, stdout } = await attempt("redocly", diffAgainstRelease(broken));

    assert.equal(status, 1);
    assert.match(stdout, /major/);
  });
}
