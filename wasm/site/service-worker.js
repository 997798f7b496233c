// Keeps one release of the static site whole. Its files have the release's name in their addresses,
// so a page never gets those of another.

/* global RELEASE -- the build writes it above this line */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, and so the caches. */
const PREFIX = `tictactoe ${scope} `;
const CACHE = PREFIX + RELEASE.name;

/** It fails if the host has only a part of this release. The browser then keeps the old one, and tries again later. */
async function install() {
  const page = await fetch(scope, { cache: "reload" });
  const isOwn = page.ok && (await page.clone().text()).includes(RELEASE.name);
  if (!isOwn) throw new Error("The host has another release's page.");
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "no-cache" })));
  await cache.put(scope, page);
  await worker.skipWaiting();
}

/** The release before stays, for the tabs that still show it. */
async function activate() {
  const others = [];
  for (const name of await caches.keys()) {
    if (!name.startsWith(PREFIX) || name === CACHE) continue;
    const isWhole = await caches.match(scope, { cacheName: name });
    if (isWhole) others.push(name);
    else await caches.delete(name);
  }
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const file = address === `${scope}index.html` ? scope : address;
  const options = { ignoreVary: true };
  const own = await caches.match(file, { ...options, cacheName: CACHE });
  return own ?? (await caches.match(file, options)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
