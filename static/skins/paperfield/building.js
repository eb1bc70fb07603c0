/** After three build faces: a tool for each thing, the boxes where it may go, and why not elsewhere. */

import { html } from "../../js/board/dom.js";
import { sameSquare, squareName } from "../../js/board/grid.js";
import { unitArt } from "./pieces.js";

// The rarest chance is offered first.
const THINGS = ["unit", "base", "tent", "bridge"];
const USES = {
  unit: "It can move and fire this turn.",
  base: "Its land gives your units cover, and lost units can return there.",
  tent: "Three of your tents in a land make room for a base.",
  bridge: "Either side may cross it.",
};

/** @type {(kit: import("./skin.js").Kit, scene: import("../../js/board/contract.js").Scene) => object} */
export function building(kit, scene) {
  const { advice, tool: pressed } = scene;
  const choices = THINGS.flatMap((what) => choicesOf(kit, scene, what));
  const possible = choices.filter(({ actions }) => actions.length);
  const chosen = possible.find(({ id }) => id === pressed) ?? possible[0];
  const thing = chosen.label.toLowerCase();
  return {
    ready: [],
    prompt: `You may build one thing. Choose a box for the ${thing}.`,
    tools: choices.map(({ id, what, label, art, actions }) => ({
      id,
      label,
      pressed: id === chosen.id,
      icon: html("img", { class: "field-tool", src: kit.art(art), alt: "", width: 28, height: 28 }),
      refusal: actions.length ? undefined : (advice?.build[what] ?? "That cannot be built now."),
    })),
    targets: chosen.actions.map((action) => ({
      action,
      at: action.to,
      kind: "build",
      undoable: true,
      label: `Build the ${thing} on ${squareName(action.to)}`,
      details: [USES[chosen.what]],
    })),
    whyNot: (square) =>
      Object.entries(advice?.no_site?.[chosen.what] ?? {}).find(([, boxes]) =>
        boxes.some((box) => sameSquare(box, square)),
      )?.[0] ?? "",
  };
}

/** One choice for a structure, and one for each kind of unit in the deposit. */
function choicesOf(kit, { position, legal }, what) {
  const { scenery } = kit;
  const side = position.turn;
  const actions = legal.filter((action) => action.type === "build" && action.what === what);
  if (what !== "unit") {
    const label = scenery.structures.find(({ slug }) => slug === what).name;
    return [{ id: what, what, label, actions, art: what === "bridge" ? what : `${what}-${side}` }];
  }
  if (!actions.length) return [{ id: what, what, label: "Unit", actions, art: `units/tank-${side}` }];
  return scenery.units.flatMap(({ slug, name }) => {
    const piece = actions.find((action) => scenery.pieces[action.piece].kind === slug)?.piece;
    const own = actions.filter((action) => action.piece === piece);
    return piece ? [{ id: slug, what, label: name, actions: own, art: unitArt(kit, slug, side) }] : [];
  });
}
