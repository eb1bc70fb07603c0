// @ts-check
/** The wheel, or else what can be done with the units that are chosen. */

import { html } from "../../../js/board/dom.js";
import { capital } from "../../../js/board/words.js";
import { button, SIDES } from "../../../js/tabletop/parts.js";
import { drawFace } from "../dice.js";
import { wheel } from "./wheel.js";

/** @typedef {import("./sheet.js").Table} Table */
/** @typedef {import("../../../js/tabletop/contract.js").Child} Child */

/** @type {(...children: Child[]) => HTMLElement} */
const row = (...children) => html("div", { class: "sheet-row" }, children);

/** @type {(name: string, ...words: Child[]) => HTMLElement} */
const subject = (name, ...words) => html("p", { class: "sheet-subject" }, html("strong", {}, name), " ", words);

/** @type {(table: Table) => Child} */
export function controls(table) {
  const { piece, target } = table.choice;
  if (!table.position.begun) return opening(table);
  if (!piece) return wheel(table);
  return target ? pair(table, piece, target) : single(table, piece);
}

/** @param {Table} table */
function opening({ act }) {
  /** @param {string} first */
  const starts = (first) => {
    const words = `${capital(first)} starts`;
    return button(first, {}, () => act({ type: "begin", first }, words), words);
  };
  return [
    html(
      "p",
      { class: "sheet-hint" },
      "Whoever starts places their units first. If you rolled a real die, say who won.",
    ),
    row(SIDES.map(starts)),
  ];
}

/** @type {(table: Table, id: string) => Child} */
function single(table, id) {
  const { scenery, position, unsent, act } = table;
  const { name, side, reach, strength } = scenery.pieces[id];
  const { place } = position.pieces[id];
  /** @type {(words: string, action: import("../../../js/tabletop/contract.js").Action) => HTMLElement} */
  const does = (words, action) =>
    button(words, { class: "primary" }, () => act({ ...action, piece: id }, `${name}: ${words.toLowerCase()}`), words);
  const enters = does("Enters the town", { type: "town", inside: true });
  const leaves = does("Leaves the town", { type: "town", inside: false });
  const rebuild = does("Rebuild", { type: "rebuild" });
  // With no signal the sheet cannot know where a unit is by now, so it offers all.
  if (unsent.length) return [subject(name, "Tap an enemy to fire at it."), row(enters, leaves, rebuild)];
  const figures = `Reach ${reach}, strength ${strength}. `;
  if (side !== position.turn) return subject(name, figures, html("em", {}, `It is ${capital(position.turn)}’s turn.`));
  if (place === "deposit")
    return [subject(name, position.rebuild_fault ?? figures), !position.rebuild_fault && row(rebuild)];
  const mayFire = position.shots > 0 && !position.jammed.includes(id);
  /** @param {any} structure */
  const demolish = ({ slug, name: kind }) => {
    const words = `Fire at a ${kind.toLowerCase()}`;
    return button(slug, {}, () => act({ type: "demolish", piece: id, what: slug }, words), words);
  };
  return [
    subject(name, figures, html("em", {}, "Tap an enemy to fire at it.")),
    row(place === "town" ? leaves : enters),
    mayFire && row(scenery.structures.map(demolish)),
  ];
}

/** @type {(table: Table, id: string, target: string) => Child} */
function pair(table, id, target) {
  const { scenery, position, name, act } = table;
  const label = `${name(id)} fires at ${name(target)}`;
  const { strength } = scenery.pieces[target];
  const jammed = position.jammed.includes(id);
  /** @type {(words: string, cover: boolean) => HTMLElement} */
  const roll = (words, cover) =>
    button(
      words,
      { class: "primary sheet-roll" },
      () => act({ type: "shoot", piece: id, target, cover }, label),
      drawFace(table, "damage", null),
      html("span", {}, words, html("small", {}, `needs ${strength + (cover ? scenery.cover : 0)} or more`)),
    );
  const rolls =
    position.pieces[target].place === "town"
      ? roll("Roll damage", true)
      : [roll("Roll damage", false), roll("In its base land", true)];
  const why = jammed
    ? `${name(id)} has jammed for this turn.`
    : "To roll it here, get a shot from the firing die first.";
  const destroy = () => act({ type: "destroy", piece: id, target }, `${name(id)} destroys ${name(target)}`);
  return [
    subject(name(id), "fires at ", html("strong", {}, name(target))),
    position.shots > 0 && !jammed ? row(rolls) : html("p", { class: "sheet-hint" }, why),
    row(button("destroy", {}, destroy, "Destroyed with real dice")),
  ];
}
