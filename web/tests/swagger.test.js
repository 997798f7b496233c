import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./suite.js";

test("Try it out succeeds on every route's example, with no outside request", async (t) => {
  const visitor = await visit(t, "/docs");
  await visitor.sees(".opblock");
  const operations = await visitor.page.locator(".opblock").all();
  assert.equal(operations.length, 36);
  for (const operation of operations) {
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    if ((await operation.locator(".opblock-summary-path").textContent()).endsWith("/records")) {
      const file = { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from("(;GM[4];B[hh])") };
      await operation.locator("input[type=file]").setInputFiles(file);
    }
    await operation.getByRole("button", { name: "Execute" }).click();
    const answer = operation.locator(".live-responses-table tbody");
    assert.match(await answer.locator(".response-col_status").textContent(), /^20[01]$/, await answer.textContent());
    await operation.locator(".opblock-summary-control").click();
  }
});
