// Marks the cells that have been changed, and takes the user to the first fault.

import "./effects.js";

const grid = document.getElementById("grid");

/** @param {HTMLInputElement | HTMLSelectElement} input */
function untouched(input) {
  if (input instanceof HTMLSelectElement) return input.selectedOptions[0].defaultSelected;
  return input.type === "checkbox" ? input.checked === input.defaultChecked : input.value === input.defaultValue;
}

grid.addEventListener("input", ({ target }) => target.closest("td")?.classList.toggle("typed", !untouched(target)));

const fault = grid.querySelector('[aria-invalid="true"]');
fault?.focus();
fault?.scrollIntoView({ block: "center" });
