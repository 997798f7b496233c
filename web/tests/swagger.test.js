import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./suite.js";

test("Try it out succeeds on every route's example, with no outside request", async (t) => {
  const visitor = await visit(t, "/docs");
  await visitor.sees(".opblock");
  const operations = await visitor.page.locator(".opblock").all();
  assert.equal(operations.length, 31);
  for (const operation of operations) {
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    await operation.getByRole("button", { name: "Execute" }).click();
    const answer = operation.locator(".live-responses-table tbody");
    assert.match(await answer.locator(".response-col_status").textContent(), /^20[01]$/, await answer.textContent());
    await operation.locator(".opblock-summary-control").click();
  }
});
