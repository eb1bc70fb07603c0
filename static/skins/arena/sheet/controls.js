// @ts-check
/** What can be done with the counters that are chosen. */

import { html } from "../../../js/board/dom.js";
import { capital, counted, otherSide } from "../../../js/board/words.js";
import { button } from "../../../js/tabletop/parts.js";
import { conditionWords } from "../effects.js";
import { weaponFigures } from "../pieces.js";
import { mayHaveFlag, weaponIcon, weaponsOf } from "./forces.js";
import { weaponsPanel } from "./weapons.js";

/** @typedef {import("./sheet.js").Table} Table */
/** @typedef {import("../../../js/tabletop/contract.js").Child} Child */

/** @type {Record<string, string>} */
const ERRANDS = {
  take_flag: "Takes the flag",
  capture: "Brings the flag home",
  hold: "Brings the flag home",
  take_orb: "Picks up an orb",
  steal_orb: "Steals an orb",
  bank: "Banks the orb",
};

/** @type {(...children: Child[]) => HTMLElement} */
const row = (...children) => html("div", { class: "sheet-row" }, children);

/** @type {(table: Table) => Child} */
export function controls(table) {
  const { piece, target, panel } = table.choice;
  if (table.position.blast) return blast(table);
  if (!piece) return idle(table);
  if (target) return pair(table, piece, target);
  if (panel === "weapons" && table.sheet.gear) return weaponsPanel(table, piece);
  return panel === "hp" ? hitPoints(table, piece) : single(table, piece);
}

/** @param {Table} table */
function idle({ position, sheet }) {
  const [mover, shooter] = [position.moves_first, position.shoots_first];
  const order = `${capital(mover)} moves, then ${capital(otherSide(mover))}. After combat, ${capital(shooter)} shoots first.`;
  const help = sheet.gear
    ? "Tap a counter, then its target. Until the first roll you can also change its weapons. "
    : "";
  return html("p", { class: "sheet-hint" }, help, order);
}

/** @type {(table: Table, id: string) => Child} */
function single(table, id) {
  const { scenery, position, sheet, act, choose } = table;
  const { name, speed, accuracy, combat, armour } = scenery.pieces[id];
  const weapons = [...new Set(weaponsOf(table, id))].map((weapon) => `${weapon.name} (${weaponFigures(weapon)})`);
  const errand = (/** @type {string} */ what) => {
    const press = () => act({ type: "errand", piece: id, what }, `${name}: ${ERRANDS[what].toLowerCase()}`);
    return button(what, { class: "primary" }, press, ERRANDS[what]);
  };
  /** @type {(half: string, words: string) => HTMLElement} */
  const stand = (half, words) =>
    button(half, {}, () => act({ type: "stand", piece: id, half }, `${name}: ${words}`), words);
  const { place } = position.pieces[id];
  const countsGround = scenery.mode === "flag" && scenery.round_limit;
  return [
    html(
      "p",
      { class: "sheet-subject" },
      html("strong", {}, name),
      ` Speed ${speed}, Accuracy ${accuracy}, Combat ${combat}${armour ? `, Armour ${armour}` : ""}. `,
      conditionWords(position.pieces[id]).map((words) =>
        html("span", { class: "arena-condition" }, `${capital(words)}. `),
      ),
      html("span", { class: "muted" }, `${weapons.join(", ") || "Unarmed"}. `),
      html("em", {}, mayHaveFlag(table, id) ? "Tap an enemy, or an ally." : "Tap an enemy to attack."),
    ),
    row(
      errandsOf(table, id).map(errand),
      place === "home" && stand("own", "Leaves the flag square"),
      place === "own" && countsGround && stand("enemy", "Crosses halfway"),
      place === "enemy" && countsGround && stand("own", "Crosses back"),
    ),
    row(
      button("break", {}, () => act({ type: "break_off", piece: id }, `${name} breaks off`), "Breaks off"),
      button("hp", {}, () => choose({ piece: id, panel: "hp" }), "Change HP"),
      sheet.gear && button("weapons", {}, () => choose({ piece: id, panel: "weapons" }), "Weapons"),
      !sheet.gear && position.orbs > 0 && droppedOrb(table, id),
    ),
  ];
}

/** With no signal the sheet cannot know what a counter carries by now, so it offers all. @type {(table: Table, id: string) => string[]} */
function errandsOf({ scenery, position, unsent }, id) {
  return unsent.length ? scenery.errands : position.pieces[id].errands;
}

/** @type {(table: Table, id: string) => HTMLElement} */
function droppedOrb({ scenery, act }, id) {
  const { side } = scenery.pieces[id];
  const words = `Orb fell in ${capital(side)}’s base`;
  return button("drop", {}, () => act({ type: "drop_in", side }, words), words);
}

/** @type {(table: Table, id: string, target: string) => Child} */
function pair(table, id, target) {
  const { scenery, position, unsent, name, act } = table;
  if (scenery.pieces[id].side === scenery.pieces[target].side) {
    const words = `Hand the flag to ${name(target)}`;
    const give = () => act({ type: "give", piece: id, target }, words);
    return row(button("give", { class: "primary holds-name" }, give, words));
  }
  const { armour } = scenery.pieces[target];
  const known = !unsent.length;
  const spent = known && position.pieces[id].shot;
  const fought =
    known && position.fought.some((/** @type {string[]} */ two) => two.includes(id) && two.includes(target));
  const guns = [...new Set(weaponsOf(table, id))].filter(({ kind }) => kind === "gun");
  /** @param {any} gun */
  const shoot = (gun) =>
    button(
      gun.slug,
      { class: "primary sheet-roll", disabled: spent },
      () => act({ type: "shoot", piece: id, target, gun: gun.slug }, `${name(id)} shoots at ${name(target)}`),
      weaponIcon(table, gun),
      html("span", {}, `Fire the ${gun.name}`, html("small", {}, spent ? "has fired" : rangeOf(gun))),
    );
  const fight = () => act({ type: "fight", piece: id, target }, `${name(id)} fights ${name(target)}`);
  return [
    html(
      "p",
      { class: "sheet-subject" },
      html("strong", {}, name(id)),
      " attacks ",
      html("strong", {}, name(target)),
      armour ? `, who has Armour ${armour}` : "",
    ),
    row(
      guns.map(shoot),
      button(
        "fight",
        { class: "primary sheet-roll", disabled: fought },
        fight,
        html("span", {}, "Fight", html("small", {}, fought ? "they have fought" : "hand to hand")),
      ),
    ),
    realHits(table, id, target),
    keypad(table, `Real dice: ${name(target)} loses`, "−", (damage) =>
      act({ type: "hurt", piece: id, target, damage }, `${name(target)} loses ${damage} HP`),
    ),
  ];
}

/** @type {(gun: any) => string} */
const rangeOf = ({ nearest, range }) => (nearest ? `range ${nearest} to ${range}` : `range ${range}`);

/** A plain number of HP would leave out effects and armour. @type {(table: Table, id: string, target: string) => Child} */
function realHits(table, id, target) {
  const { scenery, name, act } = table;
  const { armour } = scenery.pieces[target];
  const weapons = [...new Set(weaponsOf(table, id))].filter((each) => each.kind !== "gear" && (each.effects || armour));
  /** @type {(weapon: any, hits: number) => HTMLElement} */
  const key = ({ slug, name: weapon, tries }, hits) =>
    button(
      `hit-${slug}-${hits}`,
      { class: "holds-name" },
      () => act({ type: "hit", piece: id, target, weapon: slug, hits }, `${name(id)} hits ${name(target)}`),
      tries > 1 ? `${weapon} ×${hits}` : weapon,
    );
  const keys = weapons.map((weapon) => Array.from({ length: weapon.tries ?? 1 }, (_, index) => key(weapon, index + 1)));
  return (
    keys.length > 0 &&
    html("fieldset", { class: "sheet-keys sheet-hits" }, html("legend", {}, "Real dice: a hit with the"), row(keys))
  );
}

/** @type {(table: Table, target: string) => Child} */
function hitPoints(table, target) {
  const { name, act, scenery, position, unsent } = table;
  const lost = unsent.length ? Number.POSITIVE_INFINITY : scenery.pieces[target].hp - position.pieces[target].hp;
  const hurt = (/** @type {number} */ damage) =>
    act({ type: "hurt", target, damage }, `${name(target)} loses ${damage} HP`);
  const heal = (/** @type {number} */ hp) => act({ type: "heal", target, hp }, `${name(target)} gets back ${hp} HP`);
  return [
    keypad(table, `${name(target)} loses`, "−", hurt),
    keypad(table, `To put a slip right, ${name(target)} gets back`, "+", heal, lost),
  ];
}

/** @type {(table: Table, label: string, sign: string, press: (amount: number) => void, most?: number) => HTMLElement} */
function keypad({ scenery }, label, sign, press, most = Number.POSITIVE_INFINITY) {
  /** @param {number} amount */
  const key = (amount) => button(sign + amount, { disabled: amount > most }, () => press(amount), sign + amount);
  return html("fieldset", { class: "sheet-keys" }, html("legend", {}, label), row(scenery.damages.map(key)));
}

/** @param {Table} table */
function blast({ scenery, position, choice, name, act }) {
  const radius = scenery.blast_radii[position.blast.gun];
  const pieces = choice.caught ?? [];
  const words = pieces.length
    ? `Roll the splash for ${counted(pieces.length, "counter")}`
    : "Nobody else is in the blast";
  const who = `Tap each counter within ${counted(radius, "square")} of ${name(position.blast.target)} and in sight of it.`;
  return [
    html("p", { class: "sheet-subject" }, html("strong", {}, "Splash. "), who),
    row(button("splash", { class: "primary" }, () => act({ type: "splash", pieces }, words), words)),
  ];
}
