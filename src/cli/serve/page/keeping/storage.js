// The browser's storage, which may be full, forbidden or damaged.

/** @typedef {"localStorage" | "sessionStorage"} Store */

const PREFIX = "plywood ";

/**
 * Whatever is stored under a key, or null.
 * @param {string} key @param {Store} [store]
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Tells whether it was stored. `undefined` removes it.
 * @param {string} key @param {unknown} value @param {Store} [store]
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === undefined) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What follows `start` in each key that begins with it. @param {string} start */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}
