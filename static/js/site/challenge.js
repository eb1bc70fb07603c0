// The form for a new match: suggests a colour for the team, until the player has chosen one.

import "./shown_when.js";

const form = document.getElementById("challenge");
const teamSides = JSON.parse(document.getElementById("team-sides").textContent);
let colourChosen = false;

form.addEventListener("input", ({ target }) => {
  if (target.name === "side") colourChosen = true;
  if (target.name === "team" && !colourChosen) form.elements.side.value = teamSides[target.value] ?? "blue";
});
