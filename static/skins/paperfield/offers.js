/** Turns the server's legal actions into what a player can click. */

import { sameSquare, squareName } from "../../js/board/grid.js";
import { counted } from "../../js/board/words.js";
import { building } from "./building.js";
import { drawFace } from "./dice.js";
import { inspector } from "./panels.js";
import { inTown, moveTarget, shotTargets } from "./targets.js";

/** @typedef {import("./skin.js").Kit} Kit */
/** @typedef {import("../../js/board/contract.js").Scene} Scene */

/** @type {(kit: Kit, scene: Scene) => import("../../js/board/contract.js").Offers} */
export function offers(kit, scene) {
  const { position, legal, selected } = scene;
  const card = selected ? inspector(kit, scene) : undefined;
  if (!legal.length) return { prompt: "", inspector: card };
  const phase = position.phase === "deploy" ? deploying : legal.some(isA("build")) ? building : advancing;
  return {
    prompt: position.prompt,
    inspector: card,
    shades: shades(kit, scene),
    buttons: buttons(kit, scene),
    ...phase(kit, scene),
  };
}

const isA = (type) => (action) => action.type === type;
const actors = (legal) => [...new Set(legal.map((action) => action.piece).filter(Boolean))];
const holdsUnit = (position, square) =>
  Object.values(position.pieces).some(({ at, wrecked }) => !wrecked && sameSquare(at, square));

function deploying(kit, { position, legal, selected }) {
  const own = legal.filter(({ piece, to }) => piece === selected && !sameSquare(to, position.pieces[piece].at));
  return {
    ready: actors(legal),
    prompt: own.length ? "Choose where this unit starts." : position.prompt,
    targets: own.map((action) => ({
      action,
      at: action.to,
      kind: "move",
      undoable: true,
      label: `Start ${kit.name(selected)} on ${squareName(action.to)}`,
    })),
    whyNot: (square) =>
      own.length && !holdsUnit(position, square) ? "Units start on an empty box of one of your base lands." : "",
  };
}

function advancing(kit, scene) {
  const { position, legal, selected } = scene;
  const moves = legal.filter((action) => action.type === "move" && action.piece === selected);
  const steps = counted(position.steps, "step");
  const whyNot = (square) => {
    if (holdsUnit(position, square)) return "";
    if (position.must_shoot) return "You must fire first. Choose one of the ringed targets.";
    return moves.length ? `${kit.name(selected)} cannot stop on ${squareName(square)} with ${steps} to spend.` : "";
  };
  return {
    ready: actors(legal),
    suggested: nextUnit(kit, scene),
    movesOn: legal.some(isA("move")),
    prompt: position.must_shoot
      ? `${counted(position.shots, "shot")} to fire: choose a target.`
      : moves.length
        ? `Move ${kit.name(selected)}, or choose another: ${steps} left.`
        : position.prompt,
    targets: [...moves.map((action) => moveTarget(kit, scene, action)), ...shotTargets(kit, scene)],
    whyNot,
  };
}

/** The unit that moved last, until it is in the town. After that, the one that has least far to go. */
function nextUnit(kit, { position, legal, history }) {
  const outside = actors(legal.filter(isA("move"))).filter((id) => !inTown(kit, position.pieces[id].at));
  const last = history.findLast(({ type, piece }) => type === "move" && outside.includes(piece));
  const { lands, land_size: size } = kit.scenery;
  const row = lands.findIndex((each) => each.includes("town"));
  if (row < 0) return last?.piece ?? outside[0];
  const town = [lands[row].indexOf("town"), row].map((land) => (land + 0.5) * size);
  const distance = (id) => Math.hypot(...position.pieces[id].at.map((box, axis) => box - town[axis]));
  return last?.piece ?? outside.sort((a, b) => distance(a) - distance(b))[0];
}

/** Only the next die is offered: rolling a later one first would give this one up for nothing. */
function buttons(kit, { position, legal, advice, history }) {
  const roll = legal.find(isA("roll"));
  const end = legal.find(isA("end"));
  if (position.phase === "deploy") return [{ label: "Confirm deployment", action: end, primary: true, key: "e" }];
  const rolling = (label, primary) => ({ label, action: roll, primary, key: "r", icon: drawFace(kit, roll.die, null) });
  if (roll?.die === "construction") return [rolling("Roll to build", true)];
  if (roll?.die === "movement")
    return [legal.some(isA("build")) ? rolling("Build nothing") : rolling("Roll to move", true)];
  const enemyInReach = Object.values(advice?.targets ?? {}).some((list) => list.some(({ what }) => what !== "bridge"));
  const worthFiring = Boolean(roll) && enemyInReach;
  const anythingInReach = !advice || Object.values(advice.targets).some((list) => list.length);
  const moved = history.findLast(({ type }) => type === "turn" || type === "move")?.type === "move";
  const idle = legal.some(isA("move")) && !moved ? "None of your units has moved." : undefined;
  const omission = worthFiring ? "An enemy is in reach and you have not fired." : idle;
  const ending = {
    label: "End turn",
    action: end,
    primary: !worthFiring && !legal.some(isA("move")),
    key: "e",
    onlyChoice: legal.every((action) => action === end || (action === roll && !anythingInReach)),
    confirm: omission && `${omission} End your turn?`,
  };
  return [roll && rolling("Roll to fire", worthFiring), end && ending].filter(Boolean);
}

function shades(kit, { position, legal, advice, selected, threats }) {
  const covered = advice?.covers?.[selected];
  const theirs = covered && kit.scenery.pieces[selected].side !== position.turn;
  const own = covered && { squares: covered, label: `${kit.name(selected)} can shoot here` };
  if (theirs) return [{ ...own, kind: "threat" }];
  // A unit's reach under its moves would make both hard to read.
  const moving = legal.some(({ type, piece }) => piece === selected && type !== "shoot");
  return [
    own && !moving && { ...own, kind: "reach" },
    threats && advice && { kind: "threat", squares: advice.threatened, label: "The enemy can shoot here" },
  ].filter(Boolean);
}
