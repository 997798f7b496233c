// Runs inside the page, before any file is loaded. During an upgrade, a replica of another build
// lacks the page's files. Those that do arrive stay in the cache, so each load gets further.

let isReloading = false;

/** @param {string} address */
async function fetchIntoCache(address) {
  try {
    await (await fetch(address)).blob();
  } catch {
    // The next load tries again.
  }
}

/** @param {Event} event */
async function reloadIfAFileFailed({ target }) {
  const isFile = target instanceof HTMLScriptElement || target instanceof HTMLLinkElement;
  if (!isFile || isReloading) return;
  isReloading = true;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  // Asked twice in a row, a balancer mostly names two replicas.
  for (const { name } of performance.getEntriesByType("resource")) {
    if (!name.includes("/assets/")) continue;
    await fetchIntoCache(name);
    await fetchIntoCache(name);
  }
  location.reload();
}

addEventListener("error", reloadIfAFileFailed, { capture: true });
