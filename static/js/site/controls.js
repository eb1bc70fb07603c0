// What every page shares: data-copy, data-print and data-confirm, and care in sending forms.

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

// One double click sends one form. Its second click would abandon the first request, losing any cookie in the answer,
// or land on the page that the first had already fetched.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("button");
    if (event.detail > 1 && button?.type === "submit" && button.form?.getAttribute("method") === "post") {
      event.preventDefault();
    }
  },
  { capture: true },
);

// htmx passes over a failed request in silence. That suits a list that refreshes itself, but not something a player did.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb === "get") return;
    const note = Object.assign(document.createElement("p"), { className: "note error" });
    note.textContent = "The site did not confirm that. Reload the page to see where things stand.";
    document.getElementById("messages").replaceChildren(note);
  });
}
