/** The turn wheel with its four dice, the round, and how near each side is to holding the town. */

import { html } from "../../js/board/dom.js";
import { capital, counted, listed, SIDES } from "../../js/board/words.js";
import { drawFace, faceName } from "./dice.js";

/** @typedef {import("./skin.js").Kit} Kit */

const SPOKES = { construction: "Build", movement: "Move", firing: "Fire", damage: "Damage" };

/** @type {(kit: Kit, scene: import("../../js/board/contract.js").Scene) => Node} */
export function status(kit, { position }) {
  const { round_limit: limit } = kit.scenery;
  const now = currentDie(position);
  return html(
    "div",
    { class: `field-status field-status--${position.turn ?? "over"}` },
    html(
      "div",
      { class: "wheel" },
      html(
        "p",
        { class: "wheel__hub" },
        html("small", {}, "Round "),
        html("b", {}, position.round),
        limit && html("small", {}, ` of ${limit}`),
      ),
      html(
        "ol",
        { "aria-label": "Turn wheel" },
        Object.keys(SPOKES).map((die) => spoke(kit, position, die, die === now)),
      ),
    ),
    html(
      "div",
      { class: "town-race" },
      SIDES.map((side) => townCount(side, position.town[side])),
    ),
    html(
      "div",
      { class: "dice-faces" },
      Object.keys(SPOKES).map((die) => allFaces(kit, die)),
    ),
  );
}

function currentDie({ turn, phase, may_build, shots, steps, wheel }) {
  if (!turn || phase === "deploy") return null;
  if (phase === "start" || may_build) return "construction";
  if (shots) return "firing";
  if (steps || wheel.movement === "ready") return "movement";
  return wheel.firing === "ready" ? "firing" : null;
}

function note(position, die) {
  const faces = position.rolled[die];
  if (die === "damage") return faces ? "" : "per shot";
  if (!faces) return { ready: "to roll", skipped: "passed" }[position.wheel[die]] ?? waiting(position, die);
  if (die === "movement") return position.steps ? `${counted(position.steps, "step")} left` : "no steps";
  if (die === "firing") return position.shots ? `${counted(position.shots, "shot")} left` : "no shots";
  return position.may_build ? "build one" : "done";
}

const waiting = ({ turn, phase }, die) => (turn && phase !== "deploy" && die === "firing" ? "no target" : "");

function spoke(kit, position, die, current) {
  const faces = position.rolled[die];
  const unrolled = () => Array.from({ length: die === "construction" ? 3 : 1 }, () => drawFace(kit, die, null));
  return html(
    "li",
    { class: `spoke spoke--${die} ${faces ? "" : "spoke--unrolled"}`, "aria-current": current && "step" },
    html("strong", {}, SPOKES[die]),
    html(
      "span",
      { class: "spoke__dice" },
      faces?.map((face) => drawFace(kit, die, face, faceName(face))) ?? unrolled(),
    ),
    html("span", { class: "spoke__note" }, note(position, die)),
  );
}

function townCount(side, { held, needed }) {
  const marks = Array.from({ length: needed }, (_, n) => html("i", { class: n < held ? "held" : null }));
  return html(
    "p",
    { class: `town-race--${side}` },
    html("span", {}, html("b", {}, `${capital(side)} `), `${held} of ${needed}`, html("span", {}, " in the town")),
    html("span", { class: "town-race__marks", "aria-hidden": true }, marks),
  );
}

function allFaces(kit, die) {
  const faces = kit.scenery.dice[die];
  return html(
    "div",
    { role: "img", title: `The ${die} die has ${listed(faces.map(faceName))}` },
    faces.map((face) => drawFace(kit, die, face)),
  );
}
