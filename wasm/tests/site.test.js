// The static site, on a plain host and with the network off.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { scratchFolder } from "../../tests/clients/tools.js";
import { ROOT, eventually } from "../../tests/support/server.mjs";
import { Visitor, launchBrowser } from "../../web/tests/visitor.js";
import { startHost } from "./host.js";
import { load } from "./packed.js";

const SITE = join(ROOT, "dist/site");
const [RELEASE] = readdirSync(join(SITE, "assets"));
const browser = await launchBrowser();
after(() => browser.close());

async function firstVisit(t) {
  const host = await startHost(t, SITE);
  const visitor = await Visitor.arrive(t, browser, host.url);
  await visitor.sees("#about", "also with no network");
  return { host, visitor };
}

async function goOffline(host, visitor) {
  host.close();
  await visitor.page.context().setOffline(true);
}

/** A visitor who comes back in a new tab, with no network and no host. */
async function visitOffline(t, query = "") {
  const { host, visitor } = await firstVisit(t);
  await goOffline(host, visitor);
  const returning = new Visitor(await visitor.page.context().newPage());
  await visitor.page.close();
  await returning.page.goto(host.url + query);
  return returning;
}

test("offline, the bot plays, hints and coaches, and the game is reviewed and shared", async (t) => {
  const visitor = await visitOffline(t);
  await visitor.sees("#setup");
  assert.equal(await visitor.page.getByRole("radio", { name: "Play online" }).count(), 0);
  await visitor.assertAccessible();
  await visitor.start("Hard", "O");
  await visitor.press("Hint");
  await visitor.sees("#status", "That holds the draw.");
  await visitor.press("Outcomes");
  await visitor.sees(".loss .note");
  await visitor.press("Coach");
  await visitor.play((await visitor.cells(".loss"))[0]);
  await visitor.press("Why?");
  await visitor.sees("#plan-step", "The bot plays");
  await visitor.press("Back");
  await visitor.press("Play on");
  await visitor.press("Coach");
  assert.equal(await visitor.playOut(), "Hard bot wins!");
  await visitor.press("Review");
  await visitor.sees("#review-summary", "Move 2 lost the game for you.");
  await visitor.press("Share");
  await visitor.page.goto(await visitor.page.locator("#share-link").inputValue());
  await visitor.sees("#review-step", "Move 2 of");
});

test("offline, friends play renju faster than the engine thinks, and the bot opens by swap2", async (t) => {
  const visitor = await visitOffline(t, "index.html");
  await visitor.start("Play vs friend", "Renju");
  await visitor.play(83, 1, 98, 3, 111, 5, 112, 7);
  await visitor.cell(113).click();
  await visitor.sees("#foul", "double three");
  await visitor.sees("#lead-text", /\w/);
  await visitor.press("Quit");
  await visitor.page.getByLabel("Open by swap2").check();
  await visitor.start("Play vs bot", "Hard", "O");
  await visitor.press("Take X");
  await visitor.sees("#status", /The bot took row .* Your turn\./);
});

test("offline, a puzzle is solved, and a file is read and saved with comments", async (t) => {
  const { solution } = await (await load()).getPuzzle({ size: 15, seed: 7 });
  const visitor = await visitOffline(t, "?puzzle=7&variant=standard&width=15&height=15&win_length=5&win_in=2");
  await visitor.play(solution[0], solution[2]);
  await visitor.sees("#result-detail", "Solved.");
  await visitor.press("Quit");
  const open = (text) =>
    visitor.page
      .locator("#game-file")
      .setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer: Buffer.from(text) });
  await open("hello");
  await visitor.sees("#file-problem", "This is neither SGF");
  await visitor.press("Cancel");
  await open("(;GM[4]PB[Host]RE[B+R];B[hh];W[hi];B[ih];W[ii];B[jh];W[aa];B[kh])");
  await visitor.sees("#review-step", "Move 6 of 7");
  await visitor.rest();
  await visitor.press("Save");
  await visitor.page.getByLabel("With the coach’s comments").check();
  const download = visitor.page.waitForEvent("download");
  await visitor.press("Save as SGF");
  assert.match(readFileSync(await (await download).path(), "utf8"), /PB\[Host\].*W\[aa\]BM\[/s);
});

test("a link to a room says that there is no online play", async (t) => {
  const visitor = await visitOffline(t, "?room=K7QF2M9X");
  await visitor.sees("#notice", "Online play is switched off here.");
});

test("it has what a phone needs to install it, under its own path", async (t) => {
  const { host, visitor } = await firstVisit(t);
  await goOffline(host, visitor);
  const session = await visitor.page.context().newCDPSession(visitor.page);
  const { errors, data, manifest } = await session.send("Page.getAppManifest");
  assert.deepEqual(
    [errors, manifest.startUrl, manifest.scope, JSON.parse(data).display],
    [[], host.url, host.url, "standalone"],
  );
  const widthOf = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
  assert.deepEqual(await Promise.all(manifest.icons.map(({ url }) => visitor.page.evaluate(widthOf, url))), [192, 512]);
});

/** The same site under the name of another release. */
function release(t, name) {
  const folder = scratchFolder(t);
  cpSync(SITE, folder, { recursive: true });
  renameSync(join(folder, "assets", RELEASE), join(folder, "assets", name));
  for (const file of ["index.html", "service-worker.js"].map((file) => join(folder, file)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(RELEASE, name));
  return folder;
}

function releasesIn(addresses) {
  const names = addresses.flatMap((address) => /assets\/([\w-]+)\//.exec(address)?.[1] ?? []);
  return [...new Set(names)].sort();
}

/** Reloads, and gives the releases that the page's files came from. */
async function releasesAfterAReload({ page }) {
  await page.reload();
  await page.locator("#setup").waitFor();
  return releasesIn(await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)));
}

const reloadUntil = (visitor, name) =>
  eventually(async () => assert.deepEqual(await releasesAfterAReload(visitor), [name]));

async function storedReleases(page) {
  const addresses = await page.evaluate(async () => {
    const [name] = await caches.keys();
    const cache = await caches.open(name);
    return (await cache.keys()).map(({ url }) => url);
  });
  return releasesIn(addresses);
}

/** Gives the state in which the host's service worker ends its installation, if the browser takes it as new. */
const install = ({ page }) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker?.state === "installing") await new Promise((next) => (worker.onstatechange = next));
    return worker?.state;
  });

test("a new release replaces the old one whole or not at all, and an open tab keeps its own", async (t) => {
  const { host, visitor } = await firstVisit(t);
  const old = new Visitor(await visitor.page.context().newPage());
  await old.page.goto(host.url);
  await old.sees("#setup");
  const firstWorker = await old.page.evaluateHandle(() => navigator.serviceWorker.controller);

  host.folder = release(t, "half-uploaded");
  host.lacks = /\.wasm$/;
  await eventually(async () => assert.equal(await install(visitor), "redundant"));
  assert.deepEqual(await releasesAfterAReload(visitor), [RELEASE]);
  assert.deepEqual(await storedReleases(visitor.page), [RELEASE]);

  host.folder = release(t, "second");
  host.lacks = null;
  await reloadUntil(visitor, "second");
  host.folder = release(t, "third");
  await reloadUntil(visitor, "third");

  await goOffline(host, visitor);
  assert.deepEqual(await releasesAfterAReload(visitor), ["third"]);
  await visitor.start();
  await visitor.play(5);
  const oldWorker = `assets/${RELEASE}/package/worker.js`;
  assert(await old.page.evaluate(async (file) => (await fetch(file)).ok, oldWorker));
  // A page that loads while its service worker is replaced can hang.
  assert.equal(await firstWorker.evaluate(({ state }) => state), "activated");
});

test("a release can be taken back, and the others are dropped once no tab is open", async (t) => {
  const { host, visitor } = await firstVisit(t);
  host.folder = release(t, "faulty");
  await reloadUntil(visitor, "faulty");
  host.folder = SITE;
  await reloadUntil(visitor, RELEASE);
  assert.deepEqual(await storedReleases(visitor.page), [RELEASE, "faulty"].sort());

  // It has the site's origin, and so its caches, but is no tab of the site.
  const neighbour = await visitor.page.context().newPage();
  await neighbour.route("**/elsewhere", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await neighbour.goto(new URL("/elsewhere", host.url).href);
  await visitor.page.close();
  await eventually(async () => assert.deepEqual(await storedReleases(neighbour), [RELEASE]));

  await goOffline(host, visitor);
  const returning = new Visitor(await neighbour.context().newPage());
  await returning.page.goto(host.url);
  await returning.start();
  await returning.play(5);
});
