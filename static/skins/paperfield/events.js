/** How each of Paperfield's events is acted out. */

import { capital } from "../../js/board/words.js";

const ACTS = {
  first: ({ side }, stage) => stage.banner(side ? `${capital(side)} starts` : "A tie: roll again"),
  deposit: ({ pieces }, stage) => Promise.all(pieces.map((id) => stage.vanish(`wreck-${id}`))),
  place: ({ piece, to }, stage) => stage.walk(piece, [to]),
  async move({ piece, side, from, to, path }, stage, kit) {
    await stage.walk(piece, path);
    if (!inTown(kit, to) || inTown(kit, from)) return;
    stage.celebrate(to, side);
    stage.float(to, "In the town!", "good");
  },
  build: ({ what, to }, stage) => stage.float(to, what === "unit" ? "Rebuilt!" : `${capital(what)}!`, "good"),
  async shoot({ piece, side, from, to, result, what, target }, stage) {
    if (result === "jammed") return stage.float(from, "Jammed");
    const struck = target ?? `${what}-${to}`;
    stage.recoil(piece, to);
    await stage.shoot(from, to, true);
    if (result === "survived") {
      stage.sound("hit");
      if (target) stage.recoil(target, from);
      return stage.float(to, "It holds");
    }
    if (what === "base") stage.celebrate(to, side, true);
    await Promise.all([stage.burst(to, 0.5), stage.float(to, "Destroyed!", "harm"), stage.destroy(struck)]);
  },
  async game_over({ winner, reason }, stage, { scenery }) {
    if (reason !== "conquest") return;
    const row = scenery.lands.findIndex((lands) => lands.includes("town"));
    const town = [scenery.lands[row].indexOf("town"), row];
    stage.celebrate(
      town.map((land) => Math.floor((land + 0.5) * scenery.land_size)),
      winner,
      true,
    );
    // The result would cover the moment that won the game.
    await stage.pause(900);
  },
};

/**
 * @param {import("./skin.js").Kit} kit
 * @param {import("../../js/board/contract.js").GameEvent} event
 * @param {import("../../js/board/contract.js").Stage} stage
 */
export async function animate(kit, event, stage) {
  await ACTS[event.type]?.(event, stage, kit);
}

function inTown({ scenery }, [x, y]) {
  return scenery.lands[Math.floor(y / scenery.land_size)][Math.floor(x / scenery.land_size)] === "town";
}
