/** Turns the server's legal actions into what a player can click, phase by phase. */

import { sameSquare, squareName } from "../../js/board/grid.js";
import { percent } from "../../js/board/words.js";
import { moveTarget } from "./moves.js";
import { nextCounter, nobodyHasMoved } from "./next_counter.js";
import { inspector } from "./panels.js";
import { shooting } from "./shots.js";

const PHASES = { deploy: deploying, move: moving, shoot: shooting };

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").Scene} scene
 * @returns {import("../../js/board/contract.js").Offers}
 */
export function offers(cast, scene) {
  const { position, legal, selected, advice } = scene;
  const card = selected ? inspector(cast, position, selected) : undefined;
  if (!legal.length) return { prompt: "", inspector: card };
  const ready = [...new Set(legal.map((action) => action.piece).filter(Boolean))];
  const own = legal.filter((action) => action.piece === selected);
  const end = legal.find((action) => action.type === "end");
  const phase = PHASES[position.phase](cast, scene, { ready, own, end });
  const reason = own.length ? null : advice?.pieces[selected]?.reason;
  return {
    ...phase,
    ready,
    inspector: card,
    prompt: reason ?? phase.prompt,
    shades: [...threats(cast, scene), ...(phase.shades ?? [])],
  };
}

function deploying(cast, { position, selected }, { own, end }) {
  const elsewhere = own.filter(({ to }) => !sameSquare(to, position.pieces[selected].at));
  return {
    prompt: own.length
      ? "Choose where this counter starts."
      : "Your counters are in place. Rearrange them, or confirm.",
    targets: elsewhere.map((action) => ({
      action,
      at: action.to,
      kind: "move",
      undoable: true,
      label: `Start ${cast.name(selected)} on ${squareName(action.to)}`,
    })),
    buttons: [{ label: "Confirm deployment", action: end, primary: true, key: "e" }],
    whyNot: () => (own.length ? "Counters start on the squares around their respawn point." : ""),
  };
}

function moving(cast, scene, { ready, own, end }) {
  const { position, selected, advice } = scene;
  const ofType = (type) => own.filter((action) => action.type === type);
  const gifts = ofType("give").map((action) => ({
    action,
    at: position.pieces[action.target].at,
    kind: "give",
    badge: "Give",
    // The flag's arrival at home can end the game.
    undoable: !sameSquare(position.pieces[action.target].at, cast.scenery.bases[action.side]),
    label: `Give the flag to ${cast.name(action.target)}`,
    details: ["It costs no step."],
  }));
  const prize = cast.scenery.mode === "flag" ? "the flag" : "an orb";
  const next = nextCounter(scene);
  const confirm = next && nobodyHasMoved(scene) ? "None of your counters has moved. End your movement?" : undefined;
  return {
    prompt: movePrompt(ready, own, advice?.pieces[selected]?.break_off, next, own.length && cast.name(selected)),
    suggested: next,
    movesOn: true,
    targets: [...ofType("move").map((action) => moveTarget(cast, scene, action)), ...gifts],
    buttons: [
      ...ofType("take").map((action) => ({ label: `Take ${prize}`, action, primary: true })),
      { label: "End movement", action: end, primary: !next, key: "e", confirm, onlyChoice: !ready.length },
    ],
  };
}

function movePrompt(ready, own, breakOff, next, name) {
  if (!ready.length) return "No counter can move any further.";
  if (!own.length && !next) return "End your movement, or choose a ringed counter to go on with.";
  if (!own.length) return `Choose a counter: ${ready.length} can still move.`;
  if (own.every(({ type }) => type === "give")) return "It has no steps left, but can hand the flag to a neighbour.";
  if (own.every(({ type }) => type === "take")) return "It has no steps left, but can pick up what lies here.";
  if (!breakOff) return `Move ${name}, or choose another.`;
  const fatal = breakOff.kill ? `, with a ${percent(breakOff.kill)} chance of dying` : "";
  return `In combat: breaking off costs ${breakOff.least}–${breakOff.most} HP${fatal}.`;
}

/** Everything the enemy can shoot if that was asked for, or else what the chosen enemy can. */
function threats(cast, { advice, selected, threats: asked }) {
  const theirs = advice?.threatened.filter(({ by }) => by.includes(selected)) ?? [];
  const shown = theirs.length || !asked ? theirs : (advice?.threatened ?? []);
  const who = theirs.length ? cast.name(selected) : "The enemy";
  return [{ kind: "threat", squares: shown.map(({ at }) => at), label: `${who} can shoot here` }];
}
