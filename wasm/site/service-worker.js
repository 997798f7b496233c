// Keeps the static site for use with no network. A release's files have its name in their addresses,
// so releases can lie side by side in the cache, and the page that is stored last decides which one is shown.
//
// A new worker therefore need not take over, and it must not call `skipWaiting`: Chromium can lose
// the requests of a page that loads while its worker is replaced.

/* global RELEASE -- the build writes it above this line */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, and so the caches. */
const CACHE = `tictactoe ${scope}`;

/** @param {Response} [page] */
async function isOfThisRelease(page) {
  if (!page?.ok) return false;
  const html = await page.clone().text();
  return html.includes(RELEASE.name);
}

/** It stores nothing if the host has only a part of this release, and the browser tries again later. */
async function install() {
  const page = await fetch(scope, { cache: "reload" });
  if (!(await isOfThisRelease(page))) throw new Error("The host has another release's page.");
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await cache.put(scope, page);
}

/** The browser activates a worker once no tab uses an earlier one. */
async function activate() {
  await dropOtherReleases();
  // The tab of a first visit has no worker yet.
  await worker.clients.claim();
}

async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  // A later release may have begun to store its files. It clears up when its turn comes.
  if (worker.registration.installing) return;
  if (!(await isOfThisRelease(await cache.match(scope)))) return;
  const own = new Set([scope, ...RELEASE.files.map((file) => new URL(file, scope).href)]);
  const others = stored.filter((request) => !own.has(request.url));
  await Promise.all(others.map((request) => cache.delete(request)));
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const file = address === `${scope}index.html` ? scope : address;
  const stored = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
