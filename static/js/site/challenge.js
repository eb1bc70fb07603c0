// The form for a new match: shows only the choices that matter, and fills in presets.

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
  // data-when holds a field's name, then the values of it for which the part is shown.
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, ...values] = part.dataset.when.split(" ");
    part.hidden = !values.includes(form.elements[name].value) && !part.querySelector(".errorlist");
  }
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
