/** Moves and shots as squares to click, with the server's costs and odds. */

import { sameSquare, squareName } from "../../js/board/grid.js";
import { capital, counted, listed, percent } from "../../js/board/words.js";

/** @typedef {import("./skin.js").Kit} Kit */
/** @typedef {import("../../js/board/contract.js").Scene} Scene */
/** @typedef {import("../../js/board/contract.js").Target} Target */

/** @type {(kit: Kit, scene: Scene, action: any) => Target} */
export function moveTarget(kit, { position, advice }, action) {
  const { piece, to } = action;
  const target = { action, at: to, kind: "move", label: `Move to ${squareName(to)}`, undoable: false };
  const move = advice?.moves[piece]?.[to];
  if (!move) return target;
  const { cost, path, aims = [], town, cover, wins } = move;
  const exposed = advice.threatened.some((box) => sameSquare(box, to));
  const gainsAShot = aims.length && !advice.targets[piece]?.some(({ what }) => what === "unit");
  const enters = town && !inTown(kit, position.pieces[piece].at);
  return {
    ...target,
    kind: enters ? "goal" : gainsAShot ? "fight" : "move",
    undoable: !wins,
    path,
    exposed,
    caught: aims.map((id) => position.pieces[id].at),
    details: [
      wins && "This conquers the town and wins the game.",
      `${counted(cost, "step")}, leaving ${position.steps - cost}.`,
      cover && `${town ? "In the town" : "In your base land"}: +1 strength.`,
      aims.length && `From here it can fire at ${listed(aims.map(kit.name))}.`,
      exposed && "The enemy can shoot here.",
    ].filter(Boolean),
  };
}

/**
 * Every target can be clicked at once. The chosen unit fires if it can, and otherwise the first that can.
 * @type {(kit: Kit, scene: Scene) => Target[]}
 */
export function shotTargets(kit, { position, legal, advice, selected }) {
  const shots = new Map();
  for (const action of legal.filter(({ type }) => type === "shoot")) {
    if (!shots.has(String(action.to)) || action.piece === selected) shots.set(String(action.to), action);
  }
  return [...shots.values()].map((action) => {
    const aim = advice?.targets[action.piece]?.find(({ to }) => sameSquare(to, action.to));
    return {
      action,
      at: action.to,
      kind: "attack",
      label: `Fire ${kit.name(action.piece)} at ${aim?.name ?? squareName(action.to)}`,
      sightFrom: position.pieces[action.piece].at,
      badge: aim && percent(aim.chance),
      details: aim && [
        `Destroyed on ${aim.strength} or more${aim.cover ? ", with its cover" : ""}: ${aim.odds}, ${percent(aim.chance)}.`,
        ...(position.shots > 1
          ? [`${percent(aim.turn_chance)} with ${position.shots === 2 ? "both" : `all ${position.shots}`} shots.`]
          : []),
      ],
    };
  });
}

/** What a unit could fire at before the firing die is rolled. @type {(scene: Scene, id: string) => string[]} */
export const prospects = ({ advice }, id) =>
  (advice?.targets[id] ?? []).map(
    ({ name, to, chance }) => `${capital(name)} on ${squareName(to)}: ${percent(chance)} a shot`,
  );

export const inTown = ({ scenery: { lands, land_size: size } }, [x, y]) =>
  lands[Math.floor(y / size)][Math.floor(x / size)] === "town";
