// @ts-check
/** Gives each cell of effects a picker. The cell's text is what is sent, so typing in it works as well. */

import { html } from "../board/dom.js";

/**
 * @typedef {{label: string, least: number, most: number, usual: number}} EffectNumber
 * @typedef {{key: string, name: string, rule: string, fits: string[], numbers: EffectNumber[]}} Effect
 * @typedef {{node: HTMLElement, written: () => string}} Choice
 */

const CATALOGUE = "/api/v1/effects/";

/** @type {Promise<Effect[]> | undefined} */
let catalogue;

async function fetchCatalogue() {
  const answer = await fetch(CATALOGUE);
  if (!answer.ok) throw new Error(`The effects did not load: ${answer.status}`);
  return (await answer.json()).results;
}

/** @type {(word: string) => string} */
const letters = (word) => word.toLowerCase().replace(/[^\p{L}]/gu, "");

/** @type {(part: string, effect: Effect) => boolean} */
const names = (part, { key, name }) => [key, name].map(letters).includes(letters(part));

/** @type {(effect: Effect, part: string | undefined) => Choice} */
function choice({ key, name, rule, numbers }, part) {
  const given = part?.match(/-?\d+/g) ?? [];
  const inputs = numbers.map(({ least, most, usual }, index) => {
    const attributes = { type: "number", min: least, max: most, required: true, value: given[index] ?? usual };
    return /** @type {HTMLInputElement} */ (html("input", attributes));
  });
  const labels = numbers.map(({ label }, index) => html("label", {}, label, inputs[index]));
  const fields = html("div", { class: "effects-picker__numbers", role: "group", "aria-label": name }, labels);
  const tick = /** @type {HTMLInputElement} */ (
    html("input", {
      type: "checkbox",
      checked: part !== undefined,
      "aria-describedby": `effect-${key}`,
      onchange: show,
    })
  );
  function show() {
    fields.hidden = !tick.checked || !inputs.length;
    for (const input of inputs) input.disabled = !tick.checked;
  }
  show();
  return {
    node: html(
      "div",
      { class: "effects-picker__effect" },
      html("label", {}, tick, name),
      html("p", { id: `effect-${key}` }, rule),
      fields,
    ),
    written: () => (tick.checked ? [key, ...inputs.map(({ valueAsNumber }) => valueAsNumber)].join(" ") : ""),
  };
}

/** The value of another cell in the same row, if the page lets it be edited. @type {(cell: HTMLInputElement, column: string) => string} */
function beside(cell, column) {
  const input = cell.form?.elements.namedItem(cell.name.replace(/effects$/, column));
  return input instanceof HTMLInputElement || input instanceof HTMLSelectElement ? input.value : "";
}

/** @type {(cell: HTMLInputElement) => string} */
function kindOf(cell) {
  const shown = (cell.closest("tr")?.querySelector(".cell-kind") ?? cell.form?.querySelector(".field-kind .readonly"))
    ?.textContent;
  const chosen = cell.form?.elements.namedItem(cell.name.replace(/effects$/, "kind"));
  // A kind that is fixed is shown by its label, which begins with its key.
  return chosen ? beside(cell, "kind") : (shown ?? "").trim().split(" ")[0].toLowerCase();
}

/** @type {(cell: HTMLInputElement, effects: Effect[]) => void} */
function pick(cell, effects) {
  const parts = cell.value
    .split(/[,;]/)
    .map((part) => part.trim())
    .filter(Boolean);
  const kind = kindOf(cell);
  const partFor = (/** @type {Effect} */ effect) => parts.find((part) => names(part, effect));
  const offered = effects.filter((effect) => !kind || effect.fits.includes(kind) || partFor(effect));
  const choices = offered.map((effect) => choice(effect, partFor(effect)));
  // These stay in the cell, where saving says what is wrong with them.
  const unknown = parts.filter((part) => !effects.some((effect) => names(part, effect)));
  function keep() {
    cell.value = [...choices.map(({ written }) => written()), ...unknown].filter(Boolean).join(", ");
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const name = beside(cell, "name");
  const dialog = /** @type {HTMLDialogElement} */ (
    html(
      "dialog",
      { class: "effects-picker", "aria-labelledby": "effects-picker-heading", onclose: () => dialog.remove() },
      html(
        "form",
        { method: "dialog", onsubmit: keep },
        html("h2", { id: "effects-picker-heading" }, name ? `Effects of the ${name}` : "Effects"),
        choices.map(({ node }) => node),
        html(
          "div",
          { class: "effects-picker__actions" },
          html("button", { class: "button primary" }, "Use these"),
          html("button", { class: "button", type: "button", onclick: () => dialog.close() }, "Cancel"),
        ),
      ),
    )
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {(cell: HTMLInputElement) => Promise<void>} */
async function open(cell) {
  catalogue ??= fetchCatalogue();
  try {
    const effects = await catalogue;
    if (!document.querySelector(".effects-picker")) pick(cell, effects);
  } catch {
    catalogue = undefined;
    alert("The list of effects did not load. Try again, or type them in the cell.");
  }
}

for (const cell of document.querySelectorAll("input[data-effects]")) {
  if (!(cell instanceof HTMLInputElement)) continue;
  const label = `Choose ${cell.getAttribute("aria-label") ?? "effects"}`;
  const attributes = {
    type: "button",
    class: "button small effects-open",
    "aria-label": label,
    "aria-haspopup": "dialog",
  };
  cell.after(html("button", { ...attributes, onclick: () => open(cell) }, "Choose"));
}
