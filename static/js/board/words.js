/** Small turns of phrase that the page and the skins share. */

export const SIDES = ["blue", "red"];

/** @type {(side: string) => "blue" | "red"} */
export const otherSide = (side) => (side === "blue" ? "red" : "blue");

/** @type {(word: string) => string} */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Rounding never makes a chance look certain or impossible. @param {number} chance From 0 to 1. */
export function percent(chance) {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? "0%" : "100%";
  return `${Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
}

/** @type {(words: string[]) => string} */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
