// @ts-check
/** What the result screen says of the best counter. */

import { counted } from "../../js/board/words.js";

/**
 * @param {import("./skin.js").Cast} cast
 * @param {import("../../js/board/contract.js").Tally} tally
 */
export function honours(cast, { piece, captures, kills, damage }) {
  const flag = `brought the flag home${captures > 1 ? ` ${captures} times` : ""}`;
  const feats = [
    captures && (cast.scenery.mode === "flag" ? flag : `banked ${counted(captures, "orb")}`),
    kills && `made ${counted(kills, "kill")}`,
    damage && `dealt ${damage} damage`,
  ];
  return { portrait: cast.portrait(piece), feats: feats.filter((feat) => typeof feat === "string") };
}
