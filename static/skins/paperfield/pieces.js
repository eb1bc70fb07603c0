/** Units, wrecks, tents, bases and bridges. */

import { drawNameplate, drawTeamCrest } from "../../js/board/badges.js";
import { svg } from "../../js/board/dom.js";
import { CELL } from "../../js/board/grid.js";
import { capital } from "../../js/board/words.js";
import { picture } from "./ground.js";

/** @typedef {import("./skin.js").Kit} Kit */
/** @typedef {import("../../js/board/contract.js").Piece} Piece */

const SHIELD = "M14 14h36v22q0 12-18 17-18-5-18-17z";

/** @type {(kit: Kit, position: any) => Piece[]} */
export function pieces(kit, position) {
  const structures = Object.entries(position.structures).sort(([, a], [, b]) => (b === "base") - (a === "base"));
  const standing = Object.keys(position.pieces).filter((id) => position.pieces[id].at);
  return [
    ...structures.map(([box, kind]) => structure(kit, box, kind, position.owners[box])),
    ...standing.map((id) => (position.pieces[id].wrecked ? wreck : unit)(kit, position, id)),
  ];
}

/** A unit's state in words. @type {(kit: Kit, position: any, id: string) => string} */
export function condition({ scenery }, position, id) {
  const { side, reach, strength } = scenery.pieces[id];
  const { at, wrecked } = position.pieces[id];
  return [
    capital(side),
    `reach ${reach}`,
    `strength ${strength}${position.cover.includes(id) ? " +1 for cover" : ""}`,
    position.jammed.includes(id) && "jammed this turn",
    wrecked && "wrecked",
    !at && "in the deposit",
  ]
    .filter(Boolean)
    .join(", ");
}

/** A unit that nobody has drawn has a plain hull. @type {(kit: Kit, kind: string, side: string) => string} */
export function unitArt({ art }, kind, side) {
  const [own, plain] = [`units/${kind}-${side}`, `unit-${side}`];
  return art(own, plain) === art(plain) ? plain : own;
}

/** A unit's counter, with its reach on a disc and its strength on a shield, gold in cover. @type {(kit: Kit, position: any, id: string) => SVGElement} */
export function drawUnit(kit, position, id) {
  const { kind, name, side, reach, strength } = kit.scenery.pieces[id];
  const drawing = unitArt(kit, kind, side);
  const covered = position.cover.includes(id);
  const number = (value, x) => svg("text", { x, y: 45, "font-size": value > 9 ? 27 : 36 }, value);
  return svg(
    "g",
    { class: "unit" },
    picture(kit, drawing),
    drawing === `unit-${side}` && svg("text", { y: -2, "font-size": 38 }, [...name][0].toUpperCase()),
    drawTeamCrest(kit.scenery.crests?.[side], 36, [36, -14]),
    svg("g", { class: "unit__reach" }, svg("circle", { cx: -32, cy: 33, r: 19 }), number(reach, -32)),
    svg(
      "g",
      { class: `unit__strength ${covered ? "unit__strength--covered" : ""}` },
      svg("path", { d: SHIELD }),
      number(strength + Number(covered), 32),
    ),
    position.jammed.includes(id) &&
      svg("g", { transform: "translate(-30 -30)" }, picture(kit, "dice/damage", 48), picture(kit, "dice/gear", 48)),
  );
}

/** @type {(kit: Kit, position: any, id: string) => Element} */
export const token = (kit, position, id) =>
  svg("svg", { class: "field-token", viewBox: "-54 -54 108 108", "aria-hidden": true }, drawUnit(kit, position, id));

function unit(kit, position, id) {
  return {
    id,
    at: position.pieces[id].at,
    side: kit.scenery.pieces[id].side,
    name: kit.name(id),
    description: condition(kit, position, id),
    draw: () => svg("g", {}, drawUnit(kit, position, id), drawNameplate(kit.scenery.pieces[id].nickname)),
  };
}

function wreck(kit, position, id) {
  const { side } = kit.scenery.pieces[id];
  return {
    id: `wreck-${id}`,
    at: position.pieces[id].at,
    side,
    fixture: true,
    name: `Wreck of ${kit.name(id)}`,
    description: `blocks this box until ${capital(side)}'s turn`,
    draw: () => picture(kit, `wreck-${side}`),
  };
}

function structure(kit, box, kind, side) {
  const { name, strength } = kit.scenery.structures.find(({ slug }) => slug === kind);
  const span = kit.scenery.land_size * CELL - 14;
  // A base brings its land's colour with it, since any camp can become a base land or stop being one.
  const land = { x: -span / 2, y: -span / 2, width: span, height: span, rx: side === "blue" ? 70 : 0 };
  return {
    id: `${kind}-${box}`,
    at: box.split(",").map(Number),
    side,
    fixture: true,
    name,
    description: `${side ? `${capital(side)}, ` : ""}strength ${strength}`,
    draw: () =>
      svg(
        "g",
        { class: `field__${kind}` },
        kind === "base" && svg("rect", { class: `field__base-land field__base-land--${side}`, ...land }),
        picture(kit, side ? `${kind}-${side}` : kind),
        kind === "base" && drawTeamCrest(kit.scenery.crests?.[side], 44, [0, 2]),
      ),
  };
}
