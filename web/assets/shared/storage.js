// What this browser remembers. Where storage is blocked, the tab's history holds it, which
// survives a reload.

/**
 * @param {string} key
 * @returns {string | undefined}
 */
export function recall(key) {
  try {
    return history.state?.[key] ?? localStorage.getItem(`tictactoe:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`tictactoe:${key}`, value);
  } catch {
    keepInHistory(key, value);
  }
}

/**
 * What this tab alone remembers, across a reload.
 *
 * @param {string} key
 * @returns {string | undefined}
 */
export function recallInTab(key) {
  try {
    return sessionStorage.getItem(`tictactoe:${key}`) ?? undefined;
  } catch {
    return history.state?.[key];
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function rememberInTab(key, value) {
  try {
    sessionStorage.setItem(`tictactoe:${key}`, value);
  } catch {
    keepInHistory(key, value);
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function keepInHistory(key, value) {
  if (history.state?.[key] !== value) history.replaceState({ ...history.state, [key]: value }, "");
}
