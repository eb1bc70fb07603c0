// @ts-check
// While the site works on a long import, the page says what it is doing and for how long.

const panel = /** @type {HTMLElement} */ (document.getElementById("import-progress"));
const doing = /** @type {HTMLElement} */ (document.getElementById("import-doing"));
const elapsed = /** @type {HTMLElement} */ (document.getElementById("import-seconds"));
let timer = 0;

/** @param {string} words */
function start(words) {
  stop();
  const began = Date.now();
  // The first tick is a second away, so a quick import shows nothing.
  timer = window.setInterval(() => {
    panel.hidden = false;
    if (doing.textContent !== words) doing.textContent = words;
    elapsed.textContent = `${Math.round((Date.now() - began) / 1000)} s`;
  }, 1000);
}

function stop() {
  clearInterval(timer);
  panel.hidden = true;
}

document.querySelector("main")?.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  start(event.submitter?.getAttribute("name") === "confirm" ? "Importing…" : "Reading the file…");
});

// The Back button may bring this page back just as it was left.
window.addEventListener("pageshow", stop);
