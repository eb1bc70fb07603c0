/** The log: every event up to the step on show, with its dice. Clicking a step goes back to it. */

import { html } from "../board/dom.js";
import { part } from "./page.js";

const MOST_STEPS = 300;
const HEADINGS = ["phase", "turn"];

/** An opened record has no crests. */
function crestOf(side) {
  const crest = part(`crest-${side}`);
  return crest && html("span", { class: `crest-holder ${side} log__crest` }, crest.firstElementChild.cloneNode());
}

/**
 * @param {import("./playback.js").Playback} playback
 * @param {() => Promise<void>} fetchEarlier
 */
export function keepLog(playback, fetchEarlier) {
  const { frames, surface } = playback;
  const list = part("log");
  let items = new Map();

  function drawStep({ seq, side, events }) {
    const lines = events.map(({ type, text, rolls, side: about }) =>
      html(
        "p",
        { "data-event": type, "data-side": about },
        HEADINGS.includes(type) && crestOf(about),
        rolls?.length > 0 && html("span", { class: "dice" }, rolls.map(surface.skin.die)),
        text,
      ),
    );
    return html("li", { "data-seq": seq, "data-side": side }, lines);
  }

  function draw() {
    const shown = frames.list.slice(Math.max(0, playback.index + 1 - MOST_STEPS), playback.index + 1);
    if (shown.length === items.size && shown.every(({ seq }) => items.has(seq))) return;
    const known = items;
    items = new Map(shown.map((frame) => [frame.seq, known.get(frame.seq) ?? drawStep(frame)]));
    for (const [seq, item] of known) if (!items.has(seq)) item.remove();
    [...items.values()].forEach((item, index) => {
      if (list.children[index] !== item) list.insertBefore(item, list.children[index]);
    });
  }

  playback.addEventListener("change", draw);
  list.addEventListener("click", ({ target }) => {
    const seq = target.closest("[data-seq]")?.dataset.seq;
    if (!seq || !getSelection().isCollapsed) return;
    playback.jump(frames.indexAt(Number(seq)));
    // On a phone the log lies a screen below the board, the clocks and the way back to the game.
    scrollTo(0, 0);
    fetchEarlier();
  });
}
