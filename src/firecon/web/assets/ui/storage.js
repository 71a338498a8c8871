// What this browser remembers. It may refuse to, and the game must go on regardless.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`firecon ${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`firecon ${name}`, value);
  } catch {
    // Storage is full or forbidden.
  }
}
