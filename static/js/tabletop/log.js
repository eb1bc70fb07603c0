// @ts-check
/** The last roll, the whole log and the notes. */

import { html } from "../board/dom.js";
import { button } from "./parts.js";

/** @typedef {import("./contract.js").Line} Line */
/** @typedef {import("./contract.js").SheetSkin} SheetSkin */

/** @type {(line: Line) => boolean} */
export const isTold = ({ kind }) => kind !== "note" && kind !== "erase";

/** @type {(skin: SheetSkin, line: Line) => HTMLElement[]} */
export function drawEvents(skin, { events }) {
  return events.map(({ type, text, rolls }) =>
    html(
      "p",
      { class: `sheet-event sheet-event--${type}` },
      rolls && html("span", { class: "sheet-event__dice" }, rolls.map(skin.die)),
      html("span", {}, rolls ? withVerdict(text) : text),
    ),
  );
}

/** The words after a roll's last colon are what it came to. @param {string} text */
function withVerdict(text) {
  const cut = text.lastIndexOf(": ") + 1;
  return cut ? [text.slice(0, cut), html("strong", {}, text.slice(cut))] : text;
}

/** Newest first. A step that was undone stays, struck out. @type {(skin: SheetSkin, log: Line[]) => HTMLElement[]} */
export function drawLog(skin, log) {
  const lines = log.filter((line) => isTold(line) && line.kind !== "undo").reverse();
  if (!lines.length) return [html("li", { class: "muted" }, "Nothing has happened yet.")];
  return lines.map((line) =>
    html(
      "li",
      { class: line.struck && "sheet-log__struck" },
      line.struck && html("span", { class: "badge red" }, "Undone"),
      drawEvents(skin, line),
    ),
  );
}

/** @type {(log: Line[]) => Line[]} */
export const notesIn = (log) => log.filter(({ kind, struck }) => kind === "note" && !struck);

/** @type {(outbox: import("./outbox.js").Outbox) => HTMLElement[]} */
export function drawNotes(outbox) {
  const saved = notesIn(outbox.sheet.log).map(({ key, events: [{ text }] }) => {
    const erase = () => outbox.tap({ type: "erase", key }, "Erase a note");
    const attributes = { class: "quiet", "aria-label": `Erase the note “${text}”` };
    return html("li", {}, html("span", {}, text), button(key, attributes, erase, "Erase"));
  });
  const unsent = outbox.waiting
    .filter(({ action }) => action.type === "note")
    .map(({ action }) => html("li", { class: "muted" }, `${action.text} (not sent yet)`));
  return [...saved, ...unsent];
}

/** @type {(log: Line[]) => number} */
export function rollsUndone(log) {
  return log.filter(({ struck, events }) => struck && events.some(({ rolls }) => rolls)).length;
}
