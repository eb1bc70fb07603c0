/** Rolls a finished match's dice again from its proof, here in the browser, so that the server need not be trusted. */

import { bytesToHex, hexToBytes, hmac, sha256 } from "../../vendor/noble-hashes/hashes.js";
import { counted } from "../board/words.js";

/**
 * @param {{commitment: string, secret: string, seeds: string[]}} proof
 * @param {import("../board/contract.js").Roll[]} rolls As they were shown, in order.
 * @param {{name: string, faces: (number | string)[]}[]} dice
 * @param {import("./dice_notes.js").Notes} notes What this browser saw before the secret was out.
 * @returns {{fair: boolean, text: string}}
 */
export function verifyDice({ commitment, secret, seeds }, rolls, dice, notes) {
  const key = hexToBytes(secret);
  const unfair = (reason) => ({ fair: false, text: `The check fails: ${reason}.` });
  if (bytesToHex(sha256(key)) !== (notes.commitment ?? commitment).toLowerCase()) {
    return unfair(`the secret does not match the commitment${notes.commitment ? " that this browser saw" : ""}`);
  }
  if (notes.seed && !seeds.includes(notes.seed)) return unfair("the seed that this browser sent was not used");
  for (const [number, roll] of rolls.entries()) {
    const { faces } = dice.find(({ name }) => name === roll.die);
    const digest = hmac(sha256, key, new TextEncoder().encode(`${seeds[0]}:${seeds[1]}:${number}`));
    const face = faces[Number(BigInt(`0x${bytesToHex(digest)}`) % BigInt(faces.length))];
    if (face !== roll.face) return unfair(`roll ${number + 1} showed ${roll.face}, but the secret gives ${face}`);
  }
  const promise = notes.commitment
    ? "the commitment that this browser saw before the secret was out"
    : "the commitment in the record, which this browser did not see at the time";
  const checked = `${counted(rolls.length, "roll")} checked against the secret and both seeds${notes.seed ? ", one of them this browser's" : ""}`;
  return { fair: true, text: `The dice check out: ${checked}. The secret matches ${promise}.` };
}
