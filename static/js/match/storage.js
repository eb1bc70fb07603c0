/** What this browser remembers. Where storage is blocked or full, it remembers until the page closes. */

const fallback = new Map();

/** @type {<T>(key: string, otherwise: T) => T} */
export function recall(key, otherwise) {
  try {
    return fallback.get(key) ?? JSON.parse(localStorage.getItem(`paperworlds:${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`paperworlds:${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}
