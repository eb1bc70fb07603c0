/** The shooting phase: a tool for each gun, and a target with its odds for each shot. */

import { sameSquare } from "../../js/board/grid.js";
import { counted, listed, percent } from "../../js/board/words.js";
import { afterHitLines, hitLine } from "./effects.js";
import { holders } from "./goals.js";
import { weaponIcon } from "./panels.js";

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").Scene} scene
 * @param {{ready: string[], own: any[], end: any}} actions Who can shoot, and the chosen counter's shots.
 */
export function shooting(cast, scene, { ready, own, end }) {
  const confirm = `${counted(ready.length, "counter")} can still shoot. Give up ${ready.length > 1 ? "their shots" : "its shot"}?`;
  const always = { suggested: ready[0], buttons: [{ label: "End shooting", action: end, key: "e", confirm }] };
  if (!own.length) return { ...always, prompt: "Choose a counter to shoot with." };

  const { weapons, pieces } = cast.scenery;
  const guns = [...new Set(pieces[scene.selected].gear)].map((slug) => weapons[slug]).filter((it) => it.kind === "gun");
  const usable = guns.filter(({ slug }) => own.some(({ gun }) => gun === slug)).sort((a, b) => b.strength - a.strength);
  const chosen = usable.find(({ slug }) => slug === scene.tool) ?? usable[0];
  const enemyOn = (square) =>
    Object.keys(pieces).find((id) => pieces[id].side !== end.side && sameSquare(scene.position.pieces[id].at, square));
  return {
    ...always,
    prompt: "Choose a target.",
    tools: (guns.length > 1 ? guns : []).map((gun) => ({
      id: gun.slug,
      label: gun.name,
      note: `WS ${gun.strength}, range ${gun.nearest ? `${gun.nearest}–` : ""}${gun.range}`,
      icon: weaponIcon(cast, gun),
      pressed: gun === chosen,
      refusal: usable.includes(gun) ? undefined : `The ${gun.name} has no enemy in range and in sight.`,
    })),
    targets: own.filter(({ gun }) => gun === chosen.slug).map((action) => shotTarget(cast, scene, action)),
    whyNot: (square) => {
      const enemy = enemyOn(square);
      const range = chosen.nearest ? `range, which is ${chosen.nearest} to ${chosen.range},` : "range";
      return enemy ? `${cast.name(enemy)} is out of the ${chosen.name}'s ${range} or sight.` : "";
    },
  };
}

function shotTarget(cast, { position, advice }, action) {
  const target = position.pieces[action.target];
  const plain = {
    action,
    at: target.at,
    kind: "attack",
    label: `Shoot ${cast.name(action.target)}`,
    sightFrom: position.pieces[action.piece].at,
  };
  const shot = advice?.pieces[action.piece].shots.find((it) => it.target === action.target && it.gun === action.gun);
  if (!shot) return plain;
  return {
    ...plain,
    badge: percent(shot.hit),
    caught: shot.splash.map(({ piece }) => position.pieces[piece].at),
    details: [
      hitLine(shot, cast.scenery.weapons[action.gun].name),
      shot.kill ? `${percent(shot.kill)} to kill.` : `No kill: it has ${target.hp} HP.`,
      ...afterHitLines(shot),
      ...(holders(cast.scenery, position).includes(action.target)
        ? ["It holds your flag at home. A kill sends the flag back."]
        : []),
      ...splashLines(cast, action.side, shot.splash),
    ],
  };
}

/** One line for all who run the same risk, with the shooter's own side apart. */
function splashLines(cast, side, victims) {
  const groups = new Map();
  for (const { piece, hit, damage, kill } of victims) {
    const whom = cast.scenery.pieces[piece].side === side ? "Splash on your own side" : "Splash on the enemy";
    const risk = `${whom}, ${percent(hit)} for ${damage}${kill ? " and a kill" : ""}`;
    groups.set(risk, [...(groups.get(risk) ?? []), cast.name(piece)]);
  }
  return [...groups].map(([risk, names]) => `${risk}: ${listed(names)}.`);
}
