// Behaviour that any page asks for with an attribute: data-copy, data-print and data-confirm.

/** @param {HTMLElement} button */
async function copy(button) {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API on plain HTTP, which is how friends on one network reach the site.
    document.execCommand("copy");
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = button.dataset.label;
  }, 2000);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest?.("[data-copy], [data-print]");
  if (!button) return;
  if (button.dataset.copy) copy(button);
  else print();
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// The second click of a double click would abandon the first request, and with it any cookie in the answer.
const DOUBLE_CLICK_MS = 1500;
let lastSent = { by: null, at: 0 };
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  const by = event.submitter ?? event.target;
  if (by === lastSent.by && event.timeStamp - lastSent.at < DOUBLE_CLICK_MS) event.preventDefault();
  else lastSent = { by, at: event.timeStamp };
});
