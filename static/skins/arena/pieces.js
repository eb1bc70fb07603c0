/** Counters, flags and orbs: how each is drawn and described. */

import { drawNameplate, drawTeamCrest } from "../../js/board/badges.js";
import { svg } from "../../js/board/dom.js";
import { capital, counted, otherSide, SIDES } from "../../js/board/words.js";
import { conditionBadges, conditionWords } from "./effects.js";
import { sideShape } from "./ground.js";

/** @typedef {import("./skin.js").Cast} Cast */

/** @type {(cast: Cast, position: any) => import("../../js/board/contract.js").Piece[]} */
export function pieces(cast, position) {
  const standing = Object.keys(position.pieces).filter((id) => position.pieces[id].at);
  return [...flags(cast, position), ...orbs(cast, position), ...standing.map((id) => counter(cast, position, id))];
}

/** @type {(cast: Cast, position: any, id: string) => string} */
export function condition({ scenery }, position, id) {
  const [fighter, piece] = [scenery.pieces[id], position.pieces[id]];
  if (!piece.at) {
    const until = piece.returns > position.round + 1 ? `round ${piece.returns}` : "the next round";
    return `${capital(fighter.side)}, off the board until ${until}`;
  }
  const load = { flag: "carrying the flag", orb: "carrying an orb" }[piece.carrying];
  const words = [capital(fighter.side), `${piece.hp} of ${fighter.hp} HP`, load, piece.in_combat && "in combat"];
  return [...words.filter(Boolean), ...conditionWords(piece)].join(", ");
}

/** @type {(weapon: any) => string} */
export function weaponFigures({ kind, strength, range, defence, special_text: special }) {
  if (kind === "gear") return special;
  const figures = [`WS ${strength}`, kind === "gun" ? `range ${range}` : `DC ${defence}`, special];
  return figures.filter(Boolean).join(", ");
}

/**
 * A counter's face, with its health and what it carries. Its name lies under whatever matters to the game.
 * @type {(cast: Cast, position: any, id: string, nickname?: string) => Element}
 */
export function drawCounter(cast, position, id, nickname) {
  const [{ side, hp }, piece] = [cast.scenery.pieces[id], position.pieces[id]];
  const health = piece.hp / hp;
  const load = piece.carrying === "flag" ? `flag-${otherSide(side)}` : piece.carrying;
  const tone = health > 0.5 ? "well" : health > 0.25 ? "hurt" : "dying";
  return svg(
    "g",
    { class: `fighter fighter--${side}` },
    sideShape(side, 45, { class: "fighter__card", transform: "translate(0 6)" }),
    sideShape(side, 45, { class: "fighter__rim" }),
    svg("image", { class: "fighter__face", href: cast.portrait(id), x: -35, y: -35, width: 70, height: 70 }),
    drawTeamCrest(cast.scenery.crests?.[side], 38, [35, 17]),
    svg("rect", { class: "fighter__gauge", x: -36, y: 35, width: 72, height: 15, rx: 6 }),
    svg("rect", { class: `fighter__health--${tone}`, x: -33, y: 38, width: 66 * health, height: 9, rx: 3.5 }),
    drawNameplate(nickname),
    piece.in_combat && drawSwords(),
    conditionBadges(piece),
    load && picture(cast.art(load), 74, load === "orb" ? [30, -30] : [34, -34]),
  );
}

function counter(cast, position, id) {
  const { side, name, nickname, speed, accuracy, combat, gear } = cast.scenery.pieces[id];
  const weapons = [...new Set(gear)].map((slug) => cast.scenery.weapons[slug]);
  return {
    id,
    side,
    name,
    at: position.pieces[id].at,
    description: condition(cast, position, id),
    details: [
      `Speed ${speed}, Accuracy ${accuracy}, Combat ${combat}`,
      ...(weapons.length ? weapons.map((weapon) => `${weapon.name}: ${weaponFigures(weapon)}`) : ["Unarmed"]),
    ],
    draw: () => drawCounter(cast, position, id, nickname),
  };
}

function flags({ art, scenery }, position) {
  return SIDES.filter((side) => position.flags[side] && !position.flags[side].carrier).map((side) => ({
    id: `flag-${side}`,
    at: position.flags[side].at,
    name: `${capital(side)}'s flag`,
    description: `${capital(otherSide(side))} wins by carrying it home${scenery.hold_it ? " and holding it to the end of a round" : ""}`,
    fixture: true,
    draw: () => picture(art(`flag-${side}`), 118, [6, -14]),
  }));
}

function orbs({ art, scenery }, position) {
  const heap = (at, count, description) => ({
    id: `${description}-${at}-${count}`,
    at,
    name: count === 1 ? "Orb" : counted(count, "orb"),
    description,
    fixture: true,
    draw: () => svg("g", {}, picture(art("orb"), 96), count > 1 && svg("text", { class: "orb-count", y: 16 }, count)),
  });
  const loose = [...new Map(position.orbs.map((at) => [String(at), at])).values()];
  return [
    ...loose.map((at) => heap(at, position.orbs.filter((orb) => `${orb}` === `${at}`).length, "on the ground")),
    ...SIDES.filter((side) => position.banked[side]).map((side) =>
      heap(
        scenery.bases[side],
        position.banked[side],
        `banked by ${capital(side)}${scenery.orb_points ? ", and back in the centre next round" : ""}`,
      ),
    ),
  ];
}

function picture(href, size, [x, y] = [0, 0]) {
  return svg("image", { href, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function drawSwords() {
  return svg(
    "g",
    { class: "fighter__swords", transform: "translate(-34 -34)" },
    svg("circle", { r: 18 }),
    svg("path", { d: "M-9-9 9 9M9-9-9 9M2 9l7-7M-2 9l-7-7" }),
  );
}
