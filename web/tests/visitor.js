// A person at a real headless Chromium. A console error or an outside request fails the test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** Longer than the page's guard against double taps. */
const NEXT_TAP_MS = 520;

/** The first of these programs that is installed. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(path, `Install ${names[0]}.`);
  return path;
}

/** The shell comes first: it builds no window for each visitor, which saves two fifths of the time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath(...CHROMIUMS);
  const quiet = ["background-networking", "component-update", "sync", "quic"].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"] });
}

export class Visitor {
  /** Set by a test that makes requests fail on purpose, which Chromium logs. */
  expectsFailedRequests = false;

  static async arrive(test, browser, url, options = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const visitor = new Visitor(await context.newPage());
    const faults = [];
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => faults.push(error.error()));
    context.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    context.on("console", (message) => {
      const excused = visitor.expectsFailedRequests && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !excused) faults.push(message.text());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await visitor.page.goto(url);
    return visitor;
  }

  constructor(page) {
    this.page = page;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    await this.button(name).click();
    await this.rest();
  }

  rest() {
    return this.page.waitForTimeout(NEXT_TAP_MS);
  }

  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name: new RegExp(`^${name}`) }).check();
  }

  async start(...choices) {
    await this.choose(...choices);
    await this.press("Start Game");
    await this.page.locator("#table").waitFor();
    await this.page.locator("body:not(.settling)").waitFor();
  }

  /** Opens a room, and gives its link. */
  async host(...choices) {
    await this.start("Play online", ...choices);
    await this.sees("#invite");
    return this.page.getByLabel("Invite link").inputValue();
  }

  /** Accepts the invite that is on show. */
  async join(name = "") {
    await this.page.locator("#guest-name").fill(name);
    await this.press("Join Game");
    return this;
  }

  /** Presses a button that asks first, and agrees. */
  async insist(name) {
    await this.press(name);
    await this.page.locator("#yes").click();
    await this.rest();
  }

  /** Holds back the requests that match `pattern` until `release` is called. */
  async holdBack(pattern) {
    let release, arrive;
    const released = new Promise((resolve) => (release = resolve));
    const arrived = new Promise((resolve) => (arrive = resolve));
    await this.page.route(pattern, async (route) => {
      arrive();
      await released;
      await route.continue().catch(() => {});
    });
    return { arrived, release };
  }

  delayCalls(milliseconds) {
    return this.page.route("**/v1/**", (route) => setTimeout(() => route.continue().catch(() => {}), milliseconds));
  }

  box(selector) {
    return this.page.locator(selector).boundingBox();
  }

  tally() {
    return Promise.all(["#player-X .wins", "#ties", "#player-O .wins"].map((part) => this.text(part)));
  }

  cell(number) {
    return this.page.locator(".cell").nth(number - 1);
  }

  /** Waits for each cell to be playable, and then for its mark. */
  async play(...numbers) {
    for (const number of numbers) {
      await this.cell(number).click();
      await this.cell(number).and(this.page.locator(':not([data-mark=""])')).waitFor();
    }
  }

  /** Takes the first free cell until the game is over. */
  async playOut() {
    const playable = this.page.locator('.cell[aria-disabled="false"]');
    const result = this.page.locator("#result:visible");
    for (;;) {
      await playable.or(result).first().waitFor();
      if (await result.count()) return this.text("#result-text");
      await playable.first().click();
      await this.page.locator(".pending").waitFor({ state: "detached" });
    }
  }

  board() {
    return this.page.$$eval(".cell", (cells) => cells.map((cell) => cell.dataset.mark || "-").join(""));
  }

  /** The numbers of the cells that match `selector`. */
  cells(selector) {
    const numbers = (cells, selector) => cells.flatMap((cell, nth) => (cell.matches(selector) ? [nth + 1] : []));
    return this.page.$$eval(".cell", numbers, selector);
  }

  async seesBoard(expected) {
    const shown = (board) =>
      [...document.querySelectorAll(".cell")].map((c) => c.dataset.mark || "-").join("") === board;
    await this.page.waitForFunction(shown, expected).catch(async () => assert.equal(await this.board(), expected));
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** No serious axe finding, and nothing wider than the window. */
  async assertAccessible() {
    await this.page.evaluate(axe.source);
    const { violations, passes } = await this.page.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert(passes.length > 10);
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      [],
    );
    assert(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
}
