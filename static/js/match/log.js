/** The log: every event up to the step on show, with its dice. Clicking a step goes back to it. */

import { html } from "../board/dom.js";
import { part } from "./page.js";

const MOST_STEPS = 300;

/** @param {import("./projector.js").Projector} projector */
export function keepLog(projector) {
  const { film, table } = projector;
  const list = part("log");
  let items = new Map();

  function drawStep({ seq, side, events }) {
    const lines = events.map(({ type, text, rolls, side: about }) =>
      html(
        "p",
        { "data-event": type, "data-side": about },
        rolls?.length > 0 && html("span", { class: "dice" }, rolls.map(table.skin.die)),
        text,
      ),
    );
    return html("li", { "data-seq": seq, "data-side": side }, lines);
  }

  function draw() {
    const frames = film.frames.slice(Math.max(0, projector.index + 1 - MOST_STEPS), projector.index + 1);
    if (frames.length === items.size && frames.every(({ seq }) => items.has(seq))) return;
    const known = items;
    items = new Map(frames.map((frame) => [frame.seq, known.get(frame.seq) ?? drawStep(frame)]));
    for (const [seq, item] of known) if (!items.has(seq)) item.remove();
    [...items.values()].forEach((item, index) => {
      if (list.children[index] !== item) list.insertBefore(item, list.children[index]);
    });
  }

  projector.addEventListener("change", draw);
  list.addEventListener("click", ({ target }) => {
    const seq = target.closest("[data-seq]")?.dataset.seq;
    if (seq && getSelection().isCollapsed) projector.jump(film.indexAt(Number(seq)));
  });
}
