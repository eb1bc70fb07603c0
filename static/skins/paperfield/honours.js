// @ts-check
/** What the result screen says of the best unit. */

import { counted } from "../../js/board/words.js";
import { unitArt } from "./pieces.js";

/**
 * @param {import("./skin.js").Kit} kit
 * @param {import("../../js/board/contract.js").Tally} tally
 */
export function honours(kit, { piece, side, captures, kills, damage }) {
  // Damage with no kill can only have been done to something built.
  const destroyed = kills ? `destroyed ${counted(kills, "unit")}` : damage && "knocked down what was built";
  const feats = [captures && "took the town", destroyed];
  return {
    portrait: kit.art(unitArt(kit, kit.scenery.pieces[piece].kind, side)),
    feats: feats.filter((feat) => typeof feat === "string"),
  };
}
