// The form for a new match: fills in presets, and suggests a colour for the team.

import "./shown_when.js";

const form = document.getElementById("challenge");
const presets = JSON.parse(document.getElementById("presets").textContent);
const teamSides = JSON.parse(document.getElementById("team-sides").textContent);
const presetButtons = form.querySelectorAll("[data-preset]");
let colourChosen = false;

/** The property of a control that holds its option, and what a preset's value looks like there. */
const setting = (control, value) => (control.type === "checkbox" ? ["checked", value] : ["value", String(value ?? "")]);

/** @param {HTMLElement} button */
const settingsOf = (button) =>
  Object.entries(presets[button.dataset.preset]).map(([name, value]) => {
    const control = form.elements[name];
    return [control, ...setting(control, value)];
  });

function update() {
  for (const button of presetButtons) {
    button.ariaPressed = String(settingsOf(button).every(([control, key, value]) => control[key] === value));
  }
}

for (const button of presetButtons) {
  button.addEventListener("click", () => {
    for (const [control, key, value] of settingsOf(button)) control[key] = value;
    update();
  });
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "side") colourChosen = true;
  if (target.name === "team" && !colourChosen) form.elements.side.value = teamSides[target.value] ?? "blue";
  update();
});
addEventListener("pageshow", update);
update();
