// Asks the browser to keep the static site for use with no network.

import { write } from "./shared/dom.js";

write("#about", "Everything here runs on this device.");
// Only a page on HTTPS or on localhost has service workers, and a browser may refuse them. It then needs the network to load.
const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
if (registration) {
  await navigator.serviceWorker.ready;
  write("#about", "Everything here runs on this device, also with no network.");
  // The browser would look for a new release only once the page is idle. With no network there is none.
  await registration.update().catch(() => {});
}
