// With SCREENSHOTS set to a folder, this also saves a picture of each screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit } from "./suite.js";

for (const [width, height, colorScheme] of [
  [320, 568, "light"],
  [390, 844, "dark"],
  [1280, 800, "light"],
]) {
  test(`every screen is accessible and fits ${width} px, ${colorScheme}`, async (t) => {
    const visitor = await visit(t, "/", { viewport: { width, height }, colorScheme });
    const check = async (screen, selector) => {
      await visitor.sees(selector);
      await visitor.assertAccessible();
      const folder = process.env.SCREENSHOTS;
      if (folder) await visitor.page.screenshot({ path: `${folder}/${width}-${screen}.png`, fullPage: true });
    };
    await check("setup", "#setup");
    await visitor.start("Play vs friend", "5×5");
    await visitor.play(13, 1, 8);
    await visitor.press("Outcomes");
    await check("outcomes", ".note");
    const badge = await visitor.page.locator(".to-move:visible").boundingBox();
    assert(badge.height < 24, "The badge wraps, and covers the player's name.");
    await visitor.play(2, 18, 3, 23);
    await check("result", "#result");
    await visitor.press("Review");
    await check("review", "#review");
    await visitor.press("Done");
    await visitor.press("Quit");

    await visitor.page.getByRole("radio", { name: "Play online" }).check();
    await visitor.page.getByLabel("Clock").selectOption("120");
    await check("online-setup", "#join");
    await visitor.start("3×3");
    await check("invite", "#invite");
    await server.post(`/v1/rooms/${await visitor.text("#invite-code")}/join`, { name: "W".repeat(40) });
    await visitor.play(5);
    await check("online", "#clock");
    await visitor.press("Resign");
    await check("resigned", "#result");
  });
}

test("marks are animated unless the visitor prefers reduced motion", async (t) => {
  const visitor = await visit(t, "/", { reducedMotion: "no-preference" });
  const animation = () => visitor.page.$eval(".cell path", (path) => getComputedStyle(path).animationName);
  await visitor.start("Play vs friend");
  await visitor.play(5);
  assert.equal(await animation(), "draw");
  await visitor.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});
