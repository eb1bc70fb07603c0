// @ts-check
/** The count in the header of what waits for the player. Their own socket keeps it up to date. */

const link = document.getElementById("todo-count");
const topic = link?.dataset.topic ?? "";

/** The query that asks the socket for it. */
export const todoQuery = topic && `?topic=${topic}`;

/** @param {number} count */
export function showCount(count) {
  if (!link) return;
  link.hidden = !count;
  link.textContent = count > 99 ? "99+" : String(count);
  link.title = `${count} waiting for you`;
  link.setAttribute("aria-label", link.title);
}

/** @param {string} version It begins with the count. */
export function hearTodo(version) {
  const count = Number.parseInt(version, 10);
  showCount(count);
  try {
    sessionStorage.setItem(topic, String(count));
  } catch {
    // The count then only comes a moment later on the next page.
  }
}

// Until the socket answers, the last page's count keeps the header from flickering.
try {
  showCount(Number(sessionStorage.getItem(topic)));
} catch {
  // As above.
}
