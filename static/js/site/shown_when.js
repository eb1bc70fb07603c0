// @ts-check
/** Shows a part of a form only when it matters. `data-when` holds a field's name, then the values that show the part. */

/**
 * A checkbox has the value "on" or "off".
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function fieldValue(form, name) {
  const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  if (field?.type === "checkbox") return field.checked ? "on" : "off";
  return field?.value ?? "";
}

export function showWhatMatters() {
  for (const form of document.forms) {
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-when]"))) {
      const [name, ...values] = String(part.dataset.when).split(" ");
      part.hidden = !values.includes(fieldValue(form, name)) && !part.querySelector(".errorlist");
    }
  }
}

addEventListener("input", showWhatMatters);
addEventListener("pageshow", showWhatMatters);
showWhatMatters();
