// One game here and one online, in the engines that are not Chromium's.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { eventually, freePort } from "../../tests/support/server.mjs";
import { server, visit } from "./suite.js";
import { onPath } from "./visitor.js";

/** Playwright drives only its own builds of Firefox and WebKit. */
async function openFirefox(t) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    click: (selector) => page.click(selector),
    run: (expression) => page.evaluate(expression),
  };
}

async function openWebKit(t) {
  const port = await freePort();
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const command = ["--auto-servernum", onPath("WebKitWebDriver"), `--port=${port}`];
  const driver = spawn(onPath("xvfb-run"), command, { env, detached: true, stdio: "ignore" });
  t.after(() => process.kill(-driver.pid));
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert(response.ok, value?.message);
    return value;
  };
  const { sessionId: id } = await eventually(() => send("", { capabilities: {} }));
  return {
    open: (url) => send(`/${id}/url`, { url }),
    async click(value) {
      const [element] = Object.values(await send(`/${id}/element`, { using: "css selector", value }));
      await send(`/${id}/element/${element}/click`, {});
    },
    run: (expression) => send(`/${id}/execute/sync`, { script: `return ${expression}`, args: [] }),
  };
}

for (const [name, launch] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`${name} plays the bot to the end, and then a game online`, async (t) => {
    const { open, click, run } = await launch(t);
    const shown = (selector) => `document.querySelector('${selector}')?.checkVisibility()`;
    const press = async (selector) => {
      await eventually(async () => assert(await run(shown(selector)), selector));
      await eventually(async () => assert(await run(shown("body:not(.settling)"))));
      await click(selector);
      await setTimeout(500);
    };
    const play = (cell) => press(`.cell[aria-disabled="false"]:nth-child(${cell})`);
    const readsResult = (text) =>
      eventually(async () => assert.equal(await run("document.querySelector('#result-text').textContent"), text));

    await open(server.url);
    await press("[value=classic]");
    await press("#start");
    for (const cell of [5, 9, 8]) await play(cell);
    await readsResult("Classic bot wins!");

    const host = await visit(t);
    await open(await host.host("O"));
    await press("#welcome .primary");
    for (const [own, reply] of [
      [1, 4],
      [2, 5],
    ]) {
      await play(own);
      await host.play(reply);
    }
    await play(3);
    await readsResult("You win!");
    await host.seesBoard("XXXOO----");
  });
}
