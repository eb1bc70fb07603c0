/** Each side's force and deposit, and the chosen unit's card. */

import { html } from "../../js/board/dom.js";
import { condition, token } from "./pieces.js";
import { prospects } from "./targets.js";

/** @typedef {import("./skin.js").Kit} Kit */
/** @typedef {import("../../js/board/contract.js").Scene} Scene */

/** @type {(kit: Kit, side: string, scene: Scene) => Node} */
export function roster(kit, side, { position, selected }) {
  const deposit = position.deposit[side];
  const fielded = Object.keys(position.pieces).filter(
    (id) => kit.scenery.pieces[id].side === side && !deposit.includes(id),
  );
  const words = (id) => `${kit.name(id)}: ${condition(kit, position, id)}`;
  const lost = (id) => html("span", { class: "force__lost", role: "img", title: words(id) }, token(kit, position, id));
  const live = (id) =>
    html(
      "button",
      { type: "button", "data-piece": id, "data-key": id, "aria-pressed": id === selected, title: words(id) },
      token(kit, position, id),
      html("span", { class: "visually-hidden" }, words(id)),
    );
  const member = (id) => (position.pieces[id].wrecked ? lost(id) : live(id));
  return html(
    "div",
    { class: "force" },
    html("div", { class: "force__field" }, fielded.map(member)),
    html("div", { class: "force__deposit" }, "Deposit ", deposit.length ? deposit.map(lost) : "0"),
  );
}

/** @type {(kit: Kit, scene: Scene) => Node} */
export function inspector(kit, scene) {
  const { position, selected } = scene;
  const aims = prospects(scene, selected);
  return html(
    "div",
    { class: "unit-card" },
    token(kit, position, selected),
    html("p", {}, html("strong", {}, kit.name(selected)), " ", condition(kit, position, selected)),
    aims.length > 0 && html("p", { class: "unit-card__aims" }, aims.join(". ")),
  );
}
