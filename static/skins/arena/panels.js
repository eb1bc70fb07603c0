/** What stands around the board: the order of play with the scores, each side's counters, and the chosen one's card. */

import { html, svg } from "../../js/board/dom.js";
import { capital, counted, otherSide, SIDES } from "../../js/board/words.js";
import { conditionWords } from "./effects.js";
import { suspense } from "./goals.js";
import { condition, drawCounter, weaponFigures } from "./pieces.js";

/** @typedef {import("./skin.js").Cast} Cast */
/** @typedef {import("../../js/board/contract.js").Scene} Scene */

const DEPLOYMENT = [
  ["blue", "deploy", "Blue deploys"],
  ["red", "deploy", "Red deploys"],
];
const SCORE_HELP = {
  took_flag: "Whether the side has ever taken the enemy's flag",
  ground: "A point for each counter that ends a round in the enemy's half",
  points: "A point for each orb brought home",
};

function orderOfPlay({ phase, moves_first: mover, shoots_first: shooter }) {
  if (phase === "deploy") return DEPLOYMENT;
  const inTurn = (first, step) => [first, otherSide(first)].map((side) => [side, step, `${capital(side)} ${step}s`]);
  return [...inTurn(mover, "move"), [null, "combat", "Combat"], ...inTurn(shooter, "shoot")];
}

/** @type {(cast: Cast, scene: Scene) => Node} */
export function status({ scenery }, { position }) {
  const phases = orderOfPlay(position).map(([side, phase, label]) => {
    const now = side === position.turn && phase === position.phase;
    return html("li", { class: `arena-phase--${side ?? "both"}`, "aria-current": now && "step" }, label);
  });
  const hanging = suspense(scenery, position);
  return html(
    "div",
    { class: "arena-status" },
    html(
      "p",
      { class: "arena-round" },
      `Round ${position.round}`,
      scenery.round_limit && html("small", {}, ` of ${scenery.round_limit}`),
    ),
    html("ol", { class: "arena-phases", "aria-label": "Order of play" }, phases),
    html(
      "dl",
      { class: "arena-scores" },
      scenery.tie_breaks.map(([key, label]) => score(scenery, position, key, label)),
    ),
    hanging && html("p", { class: "arena-suspense" }, hanging),
  );
}

function score(scenery, position, key, label) {
  const shown = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : value);
  const headings = {
    took_flag: "Flag taken",
    banked: `Orbs, of ${scenery.orb_count}`,
    points: `Points, to ${scenery.orb_points}`,
  };
  const heading = headings[key] ?? label;
  const use = scenery.round_limit ? " These scores, in this order, decide the game at the round limit." : "";
  return html(
    "div",
    { title: `${SCORE_HELP[key] ?? label}.${use}` },
    html("dt", {}, heading),
    SIDES.map((side) =>
      html(
        "dd",
        { class: `arena-score--${side}` },
        html("span", { class: "visually-hidden" }, `${capital(side)} `),
        shown(position.scores[side][key]),
      ),
    ),
  );
}

/** @type {(cast: Cast, side: string, scene: Scene) => Node} */
export function roster(cast, side, { position, selected, legal }) {
  const ids = Object.keys(position.pieces).filter((id) => cast.scenery.pieces[id].side === side);
  const button = (id) => {
    const { at, hp, returns } = position.pieces[id];
    const ready = legal.some((action) => action.piece === id);
    const title = `${cast.name(id)}: ${condition(cast, position, id)}`;
    return html(
      "button",
      {
        type: "button",
        class: `arena-member ${at ? "" : "arena-member--out"} ${ready ? "arena-member--ready" : ""}`,
        "data-piece": id,
        "data-key": id,
        "aria-pressed": id === selected,
        title,
      },
      token(cast, position, id),
      html("span", { class: "visually-hidden" }, `${cast.name(id)}, `),
      html("span", {}, at ? `${hp} HP` : absence(cast.scenery, returns)),
    );
  };
  return html("div", { class: "arena-roster" }, ids.map(button));
}

function absence({ slow_return: slowReturn }, returns) {
  if (!slowReturn) return "Out";
  return [html("span", { class: "visually-hidden" }, "out until "), `Round ${returns}`];
}

/** @type {(cast: Cast, position: any, id: string) => Node} */
export function inspector(cast, position, id) {
  const [fighter, piece] = [cast.scenery.pieces[id], position.pieces[id]];
  const moving = position.phase === "move" && position.turn === fighter.side && piece.at;
  const figure = (label, value) => html("span", {}, `${label} `, html("b", {}, value));
  return html(
    "div",
    { class: "arena-inspector" },
    token(cast, position, id),
    html(
      "p",
      {},
      html("strong", {}, fighter.name),
      html("span", {}, piece.at ? `${piece.hp}/${fighter.hp} HP` : `Back in round ${piece.returns}`),
      moving && html("span", {}, `${counted(piece.steps, "step")} left`),
      conditionWords(piece).map((words) => html("span", { class: "arena-condition" }, words)),
    ),
    html(
      "p",
      {},
      figure("Speed", fighter.speed),
      figure("Accuracy", fighter.accuracy),
      figure("Combat", fighter.combat),
      fighter.armour > 0 && figure("Armour", fighter.armour),
    ),
    html(
      "p",
      { class: "arena-gear" },
      fighter.gear.length ? fighter.gear.map((slug) => gearItem(cast, cast.scenery.weapons[slug])) : "Unarmed",
    ),
  );
}

/** @type {(cast: Cast, weapon: any) => Element} */
export function weaponIcon({ art }, { slug, kind }) {
  return html("img", { src: art(`weapons/${slug}`, `weapons/${kind}`), alt: "", width: 28, height: 28 });
}

function gearItem(cast, weapon) {
  return html("span", { title: `${weapon.name}: ${weaponFigures(weapon)}` }, weaponIcon(cast, weapon), weapon.name);
}

function token(cast, position, id) {
  return svg("svg", { viewBox: "-54 -52 108 108", "aria-hidden": true }, drawCounter(cast, position, id));
}
