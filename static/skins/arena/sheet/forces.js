// @ts-check
/** Both teams, side by side: a card for each counter, under its side's score. */

import { html, svg } from "../../../js/board/dom.js";
import { counted } from "../../../js/board/words.js";
import { button, SIDES, unseen } from "../../../js/tabletop/parts.js";
import { drawCounter } from "../pieces.js";

/** @typedef {import("./sheet.js").Table} Table */
/** @typedef {import("../../../js/tabletop/contract.js").Side} Side */

/** @param {Table} table */
export function forces(table) {
  return html(
    "div",
    { class: "arena-teams" },
    SIDES.map((side) => team(table, side)),
  );
}

/** @type {(table: Table, weapon: any) => HTMLElement} */
export function weaponIcon({ art }, { slug, kind }) {
  return html("img", { src: art(`weapons/${slug}`, `weapons/${kind}`), alt: "", width: 28, height: 28 });
}

/** @type {(table: Table, id: string) => any[]} */
export const weaponsOf = ({ scenery }, id) =>
  scenery.pieces[id].gear.map((/** @type {string} */ slug) => scenery.weapons[slug]);

/** @type {(table: Table, side: Side) => HTMLElement} */
function team(table, side) {
  const ids = Object.keys(table.scenery.pieces).filter((id) => table.scenery.pieces[id].side === side);
  return html(
    "section",
    { class: `sheet-side sheet-side--${side}` },
    html("h2", {}, table.sheet.names[side]),
    html("p", { class: "sheet-side__score" }, score(table, side)),
    ids.map((id) => card(table, id)),
  );
}

/** @type {(table: Table, side: Side) => string} */
function score({ scenery, position }, side) {
  const { kills, ground, banked, points, took_flag: tookFlag } = position.scores[side];
  const orbs = scenery.orb_points
    ? `${points} of ${counted(scenery.orb_points, "point")}`
    : `${banked} of ${counted(scenery.orb_count, "orb")}`;
  const objectives = scenery.mode === "orbs" ? [orbs] : [ground > 0 && `ground ${ground}`, tookFlag && "took the flag"];
  return [counted(kills, "kill"), ...objectives].filter(Boolean).join(" · ");
}

/** @type {(table: Table, id: string) => HTMLElement} */
function card(table, id) {
  const { scenery, position, choice, playing, unsent } = table;
  const [fighter, piece] = [scenery.pieces[id], position.pieces[id]];
  const weapons = weaponsOf(table, id);
  const states = statesOf(table, id);
  const blows = unsent.filter(({ type, target }) => type === "hurt" && target === id);
  const unsentDamage = blows.reduce((sum, { damage }) => sum + Number(damage), 0);
  const load = { flag: "has the flag", orb: "has an orb" }[/** @type {"flag" | "orb"} */ (piece.carrying)];
  const carried = weapons.map(({ name }) => name).join(", ");
  const attributes = {
    class: `counter-card holds-name ${piece.place ? "" : "counter-card--away"}`,
    "data-piece": id,
    "aria-pressed": [choice.piece, choice.target, ...(choice.caught ?? [])].includes(id),
    // With no signal a counter may have come back since the sheet last heard.
    disabled: !playing || (!piece.place && !unsent.length) || position.blast?.target === id,
  };
  return button(
    id,
    attributes,
    () => table.choose(afterTapping(table, id)),
    svg("svg", { viewBox: "-54 -54 112 112", "aria-hidden": true }, drawCounter(table, position, id)),
    html("span", { class: "counter-card__name" }, fighter.name),
    unseen(`${piece.hp} of ${fighter.hp} HP`, load, ...states, carried),
    html(
      "span",
      { class: "counter-card__gear", "aria-hidden": true },
      piece.place && weapons.map((weapon) => weaponIcon(table, weapon)),
      html("small", {}, states[0] ?? (weapons.length === 1 && carried)),
    ),
    html(
      "span",
      { class: "counter-card__hp", "aria-hidden": true },
      html("b", {}, piece.hp),
      unsentDamage ? html("small", { class: "bad" }, `−${unsentDamage}`) : html("small", {}, `of ${fighter.hp}`),
    ),
  );
}

/** The most pressing comes first, since a card has room for one. @type {(table: Table, id: string) => string[]} */
function statesOf({ position }, id) {
  const { place, returns, shot, conditions = [] } = position.pieces[id];
  const states = [
    !place && `back in round ${returns}`,
    place === "home" && "home",
    ...conditions.map((/** @type {{name: string}} */ { name }) => name.toLowerCase()),
    place && shot && "fired",
    place === "enemy" && "across",
  ];
  return states.filter(Boolean);
}

/** It counts taps that are still waiting for a signal. @type {(table: Table, id: string) => boolean} */
export function mayHaveFlag({ position, unsent }, id) {
  const receivers = unsent.map(({ type, what, piece, target }) =>
    type === "give" ? target : what === "take_flag" && piece,
  );
  return position.pieces[id].carrying === "flag" || receivers.includes(id);
}

/** @type {(table: Table, id: string) => import("./sheet.js").Choice} */
function afterTapping(table, id) {
  const { scenery, position, choice } = table;
  const { piece, target, panel, caught = [] } = choice;
  if (position.blast) return { caught: caught.includes(id) ? caught.filter((it) => it !== id) : [...caught, id] };
  if (id === piece) return {};
  if (panel) return { piece: id, panel };
  if (!piece || id === target) return { piece: id };
  const isEnemy = scenery.pieces[id].side !== scenery.pieces[piece].side;
  return isEnemy || mayHaveFlag(table, piece) ? { piece, target: id } : { piece: id };
}
