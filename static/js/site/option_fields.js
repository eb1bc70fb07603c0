// @ts-check
/** Keeps the plain choice of rules and the single house rules in step, and shows the cautions that apply. */

import "./shown_when.js";

const part = /** @type {HTMLElement} */ (document.querySelector("[data-rule-sets]"));
const form = /** @type {HTMLFormElement} */ (part.closest("form"));
/** @type {Record<string, Record<string, unknown>>} */
const ruleSets = JSON.parse(String(part.dataset.ruleSets));

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const rules = control(String(part.dataset.rulesField));

/**
 * @param {string} name
 * @param {unknown} value
 */
function holds(name, value) {
  const field = control(name);
  return field.type === "checkbox" ? field.checked === value : field.value === String(value ?? "");
}

function fillInHouseRules() {
  for (const [name, value] of Object.entries(ruleSets[rules.value] ?? {})) {
    const field = control(name);
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = String(value ?? "");
  }
}

function nameTheHouseRules() {
  const fits = Object.keys(ruleSets).find((slug) =>
    Object.entries(ruleSets[slug]).every(([name, value]) => holds(name, value)),
  );
  rules.value = fits ?? "own";
}

function showCautions() {
  for (const caution of /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("[data-caution]"))) {
    /** @type {[string, unknown[]][]} */
    const conditions = Object.entries(JSON.parse(String(caution.dataset.caution)));
    caution.hidden = !conditions.every(([name, values]) => values.some((value) => holds(name, value)));
  }
}

part.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.name === part.dataset.rulesField) fillInHouseRules();
  else if (field.closest(".house-rules")) nameTheHouseRules();
  showCautions();
});
addEventListener("pageshow", showCautions);
showCautions();
