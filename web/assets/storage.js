// What this browser remembers. Where storage is blocked, it lasts until the page is left.

/** @type {Map<string, string>} */
const thisVisit = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`tictactoe:${key}`) ?? thisVisit.get(key);
  } catch {
    return thisVisit.get(key);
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
    thisVisit.set(key, value);
  }
}
