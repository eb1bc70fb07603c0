/** Puts the server's advice about one move into words. */

import { sameSquare, squareName } from "../../js/board/grid.js";
import { counted, listed, percent } from "../../js/board/words.js";

const ERRANDS = {
  take_flag: "Takes the flag.",
  capture: "Brings the flag home, and wins.",
  hold: "Brings the flag home. To win, it must still be alive here when the round ends.",
  take_orb: "Picks up the orb.",
  steal_orb: "Steals an orb from their base.",
  bank: "Banks the orb.",
};

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").Scene} scene
 * @param {import("../../js/board/contract.js").Action} action
 * @returns {import("../../js/board/contract.js").Target}
 */
export function moveTarget(cast, { advice, position }, action) {
  const plain = { action, at: action.to, kind: "move", label: `Move to ${squareName(action.to)}`, undoable: false };
  const counsel = advice?.pieces[action.piece];
  const move = counsel?.moves.find(({ to }) => sameSquare(to, action.to));
  if (!move) return plain;
  const shooters = advice.threatened.find(({ at }) => sameSquare(at, action.to))?.by ?? [];
  const vacant = !Object.values(position.pieces).some(({ at }) => sameSquare(at, action.to));
  const outdrawn =
    cast.scenery.return_fire && position.shoots_first !== action.side ? ", and the enemy shoots first" : "";
  const details = [
    `${counted(move.steps, "step")}${move.combats.length ? ", then it must stop" : ""}.`,
    move.errand === "bank" && cast.scenery.orb_points ? "Banks the orb, for a point." : ERRANDS[move.errand],
    move.breaks_off && breakingOff(counsel.break_off),
    counsel.break_off && !move.breaks_off && "Stays in contact, so it costs no HP.",
    ...move.combats.map((enemy) => fight(cast.name(enemy), counsel.combats[enemy])),
    shooters.length && `In the sights of ${listed(shooters.map(cast.name))}${outdrawn}.`,
  ];
  return {
    ...plain,
    kind: move.errand ? "goal" : move.combats.length ? "fight" : "move",
    undoable: !move.breaks_off && !mayEndTheGame(cast.scenery, move.errand),
    path: move.path,
    badge: move.breaks_off && vacant ? "−HP" : undefined,
    exposed: shooters.length > 0,
    details: details.filter(Boolean),
  };
}

const mayEndTheGame = (scenery, errand) => errand === "capture" || (errand === "bank" && !scenery.orb_points);

function breakingOff({ least, most, kill }) {
  return `Breaking off costs ${least}–${most} HP${kill ? `: ${percent(kill)} to die` : ""}.`;
}

/** A weapon with several blows may need more than one of them to land. */
function deadly(death, wound, verb) {
  if (!death) return "";
  return death < wound ? ` a blow (${percent(death)} to ${verb})` : ` and ${verb}`;
}

function fight(enemy, { hit, damage, kill, hurt, harm, die, notes = [] }) {
  const ours = `${percent(hit)} to deal ${damage}${deadly(kill, hit, "kill")}`;
  const theirs = `${percent(hurt)} to take ${harm}${deadly(die, hurt, "die")}`;
  return [`Combat with ${enemy}: ${ours}, ${theirs}.`, ...notes].join(" ");
}
