// With SCREENSHOTS set to a folder, this also saves a picture of each screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { server, visit, visitGame } from "./suite.js";

/** Text under 12 px, text that overflows its control, and tools that are off the screen. The board scales its own text. */
function flaws() {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility() || element.closest("#board, .unseen, option")) continue;
    if (parseFloat(getComputedStyle(element).fontSize) < 12) found.push(`too small: ${node.data}`);
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    const room = element.closest("button, label")?.getBoundingClientRect() ?? text;
    const fits = text.left >= room.left && text.right <= room.right && text.bottom <= room.bottom + 1;
    if (!fits) found.push(`overflows: ${node.data}`);
  }
  const hasUsualText = parseFloat(getComputedStyle(document.documentElement).fontSize) === 16;
  const isReview = document.querySelector("#table").dataset.panel === "review";
  if (hasUsualText && !isReview && document.querySelector("#tools").getBoundingClientRect().bottom > innerHeight + 1)
    found.push("the tools are off the screen");
  return found;
}

async function check(visitor, name, selector) {
  await visitor.sees(selector);
  await visitor.assertAccessible();
  assert.deepEqual(await visitor.page.evaluate(flaws), [], name);
  const folder = process.env.SCREENSHOTS;
  if (folder) await visitor.page.screenshot({ path: `${folder}/${name}.png` });
}

/** Whether the text of each element that `selector` finds lies within the element's parent. */
const fits = (visitor, selector) =>
  visitor.page.$$eval(selector, (elements) =>
    elements.every((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const [text, room] = [range, element.parentElement].map((part) => part.getBoundingClientRect());
      return text.left >= room.left && text.right <= room.right && text.top >= room.top && text.bottom <= room.bottom;
    }),
  );

for (const [width, height, colorScheme, textSize] of [
  [320, 568, "light", 100],
  [320, 568, "dark", 100],
  [390, 720, "light", 100],
  [1366, 650, "dark", 100],
  [360, 740, "light", 150],
  [390, 780, "dark", 100],
  [1366, 650, "light", 100],
]) {
  test(`every screen is accessible and fits ${width} px, ${colorScheme}, with text at ${textSize}%`, async (t) => {
    const visitor = await visit(t, "/", { viewport: { width, height }, colorScheme });
    const { page } = visitor;
    const screen = (name, selector) => check(visitor, `${width}-${colorScheme}-${name}`, selector);
    const place = () => page.$eval("#board", (board) => [board.offsetLeft, board.offsetTop, board.offsetWidth]);
    await page.evaluate((size) => (document.documentElement.style.fontSize = `${size}%`), textSize);
    await screen("setup", "#setup");
    await visitor.start("Play vs friend", "5×5");
    const first = await place();
    assert(width < 1000 || first[2] > 0.85 * height);
    await visitor.play(13, 1, 8);
    await visitor.press("Outcomes");
    await screen("outcomes", ".note");
    assert(await fits(visitor, ".note"));
    assert.deepEqual(await place(), first);
    await visitor.play(2, 18, 3, 23);
    await screen("result", "#result");
    assert.deepEqual(await place(), first);
    await visitor.press("Review");
    await screen("review", ".faulted");
    assert.deepEqual(await place(), first);
    await visitor.press("Done");
    await visitor.press("Quit");

    await visitor.choose("Solve a puzzle", "15×15");
    await screen("puzzle-setup", "#setup");
    await visitor.press("Start Puzzle");
    await screen("puzzle", "#progress");
    await page.locator("#goal").click();
    await screen("rules", "#rules");
    await visitor.rest();
    await visitor.press("Got it");
    await visitor.press("Quit");

    await visitor.choose("Play online");
    await page.getByLabel("Clock").selectOption("120");
    await screen("online-setup", "#code");
    const link = await visitor.host("3×3");
    await screen("invite", "#invite");
    await check(
      await visit(t, link, { viewport: { width, height }, colorScheme }),
      `${width}-${colorScheme}-welcome`,
      "#welcome",
    );
    const room = `/v1/rooms/${await visitor.text("#invite-code")}`;
    const { seat } = await server.post(`${room}/join`, { name: "A rather long name for a guest" });
    await visitor.play(5);
    await server.post(`${room}/draw`, {}, seat.token);
    await visitor.sees("#proposal");
    await screen("online", ".clock");
    await visitor.press("Resign");
    await screen("question", "#question");
    await page.locator("#yes").click();
    await screen("resigned", "#result");
  });
}

for (const [colorScheme, viewport] of [
  ["light", { width: 360, height: 700 }],
  ["dark", { width: 1366, height: 650 }],
]) {
  test(`every preset is accessible in play and at its end, ${colorScheme}`, async (t) => {
    const { presets } = await (await fetch(`${server.url}/v1/options`)).json();
    const visitor = await visit(t, "/", { viewport, colorScheme });
    for (const { name, variant, width, height, win_length } of presets) {
      const games = [await server.post("/v1/games", { variant, width, height, win_length })];
      while (games[0].turn) {
        games.unshift(
          await server.post(`/v1/games/${games[0].id}/bot-move`, { skill: games[0].turn === "X" ? 6 : 3, seed: 4 }),
        );
      }
      for (const [stage, { id }, selector] of [
        ["play", games[Math.floor(games.length / 4)], "#lead-text:not(:empty)"],
        ["end", games[0], "#result"],
      ]) {
        await visitor.page.goto(`${server.url}/?game=${id}`);
        await check(visitor, `${colorScheme}-${name}-${stage}`, selector);
      }
    }
  });
}

for (const [width, height] of [
  [320, 568],
  [844, 390],
  [1366, 650],
]) {
  test(`the coach, the club rules, a file and a crowded table fit ${width} px`, async (t) => {
    const visitor = await visit(t, "/", { viewport: { width, height } });
    const { page } = visitor;
    const screen = (name, selector) => check(visitor, `${width}-${name}`, selector);
    const open = async (request, rest = "") =>
      page.goto(`${server.url}/?game=${(await server.post("/v1/games", request)).id}&${rest}`);
    await visitor.choose("Renju");
    await page.getByLabel("Open by swap2").check();
    await screen("club-setup", "#swap2-choice");
    await visitor.start("O");
    await screen("swap2", "#swap2-choices");

    await open({ variant: "renju", labels: "h6 a1 h7 c1 f8 e1 g8 g1" });
    await visitor.cell(113).click();
    await screen("foul", "#foul");
    await open({ moves: [1, 2, 3, 5, 4, 6, 8, 7] }, `x=${"Long name ".repeat(4)}&o=${"W".repeat(40)}`);
    await screen("dead-draw", "#end-tie");

    await open({ size: 15, labels: "h8 h9 i8 i9 j8" }, "level=hard&mark=O");
    await visitor.press("Coach");
    await visitor.play(1);
    await screen("coach", "#second-thought");
    await visitor.press("Why?");
    await visitor.press("Next step");
    await screen("plan", ".pointed");

    await open({ size: 15, labels: "h8 h9 i8 i9 j8 a1 k8" }, "x=Host&o=Guest&winner=X&file=yes&review=key");
    await screen("file", ".faulted");
    await visitor.press("Save");
    await screen("save", "#sharing");
  });
}

test("on a phone, every way to play, the code field and Start are in sight", async (t) => {
  const visitor = await visit(t, "/", { viewport: { width: 390, height: 720 } });
  await visitor.choose("Play online");
  const [modes, start] = [await visitor.box("#modes"), await visitor.box("#start")];
  assert(modes.y > 0 && modes.y + modes.height < start.y && start.y + start.height <= 720);
});

test("a free cell shows a ghost of the mark under the pointer", async (t) => {
  const visitor = await visitGame(t, {});
  const ghost = () => visitor.cell(5).evaluate((cell) => Number(getComputedStyle(cell, "::after").opacity));
  assert.equal(await ghost(), 0);
  await visitor.cell(5).hover();
  assert((await ghost()) > 0.1);
});

test("marks are animated unless the visitor prefers reduced motion", async (t) => {
  const visitor = await visit(t, "/", { reducedMotion: "no-preference" });
  const animation = () => visitor.page.$eval(".cell path", (path) => getComputedStyle(path).animationName);
  await visitor.start("Play vs friend");
  await visitor.play(5);
  assert.equal(await animation(), "draw");
  await visitor.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});
