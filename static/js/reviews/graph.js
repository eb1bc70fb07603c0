// @ts-check
/** The graph of the chances, with each swing's dice and decision below it. To a keyboard it is a slider. */

import { fill, html, svg } from "../board/dom.js";
import { capital, percent, SIDES } from "../board/words.js";
import { button, part } from "../match/page.js";
import { favoured, gainInWords } from "./totals.js";

/** The least share of the width between two rounds' numbers. */
const LABEL_GAP = 0.08;
/** A strip's bars are scaled to its match's widest swing, but never to less than this. */
const LEAST_SCALE = 0.15;

/** A drawing of 100 by 100 that is stretched over its holder. @param {...import("../board/dom.js").Child} shapes */
const plot = (...shapes) =>
  svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, shapes);

export class Graph {
  /** The place in `chances` that is being read. */
  #at = 0;
  #pinned = 0;

  /**
   * @param {import("./contract.js").Review} review
   * @param {string} replay The address of the match's page.
   */
  constructor(review, replay) {
    this.review = review;
    this.replay = replay;
    this.last = review.chances.length - 1;
    this.#drawCurve();
    this.#drawRounds();
    this.#drawStrip("dice", "Dice");
    this.#drawStrip("decision", "Decisions");
    this.#listen();
    this.read(0);
  }

  /** @param {number} place In `chances`. */
  read(place) {
    this.#at = Math.min(Math.max(place, 0), this.last);
    const words = this.#describe(this.#at);
    const seq = this.#at ? this.review.swings[this.#at - 1]?.seq : this.review.since;
    this.#put(part("cursor"), this.#at);
    part("reading").textContent = words;
    part("moment").setAttribute("href", this.replay + (seq === undefined ? "" : `#step-${seq}`));
    part("graph").setAttribute("aria-valuenow", String(this.#at));
    part("graph").setAttribute("aria-valuetext", words);
  }

  /**
   * Puts a numbered button above a place in `chances`, to the right of those before it.
   * @param {number} place
   * @param {number} number
   * @param {() => void} press
   */
  pin(place, number, press) {
    const pin = button({ class: "point-number", "aria-label": `Turning point ${number}` }, press, number);
    const holder = html("span", {}, pin);
    holder.style.setProperty("--gap", `${this.#x(place - this.#pinned)}%`);
    this.#pinned = place;
    part("pins").append(holder);
    part("curve").append(this.#put(html("span", { class: "graph__thread" }), place));
  }

  /** @param {number} place */
  #describe(place) {
    const chance = this.review.chances[place];
    const chances = `Blue ${percent(chance)}, Red ${percent(1 - chance)}.`;
    const swing = this.review.swings[place - 1];
    if (!swing) return `${place ? "The match ends early" : "At the start"}: ${chances}`;
    const parts = `Dice: ${gainInWords(swing.dice)}. Decision: ${gainInWords(swing.decision)}.`;
    return `Round ${swing.round}, after ${capital(swing.side)}’s move: ${chances} ${parts}`;
  }

  /** @param {number} place */
  #x(place) {
    return (100 * place) / Math.max(this.last, 1);
  }

  /** @param {HTMLElement} element @param {number} place */
  #put(element, place) {
    element.style.setProperty("--x", `${this.#x(place)}%`);
    return element;
  }

  #drawCurve() {
    const { chances, swings, teams } = this.review;
    const corners = chances.map((chance, place) => `${this.#x(place)} ${100 * (1 - chance)}`);
    const played = corners.slice(0, swings.length + 1).join("L");
    fill(
      part("curve"),
      plot(
        svg("path", { class: "graph__area", "data-side": "red", d: `M0 0L${corners.join("L")}V0z` }),
        svg("path", { class: "graph__area", "data-side": "blue", d: `M0 100L${corners.join("L")}V100z` }),
        svg("path", { class: "graph__level", d: "M0 50H100" }),
        svg("path", { class: "graph__line", d: `M${played}` }),
        svg("path", { class: "graph__line graph__line--ending", d: `M${corners.slice(swings.length).join("L")}` }),
      ),
      SIDES.map((side) =>
        html("span", { class: "graph__name", "data-side": side }, teams[side === "blue" ? "blue" : "red"]),
      ),
    );
  }

  #drawRounds() {
    const labels = [];
    let [shown, free] = [-1, 0];
    for (const [place, { round }] of this.review.swings.entries()) {
      const x = this.#x(place) / 100;
      if (round !== shown && x >= free && x <= 1 - LABEL_GAP / 2) {
        labels.push(this.#put(html("span", {}, labels.length ? round : `Round ${round}`), place));
        free = x + LABEL_GAP * (labels.length > 1 ? 1 : 2.2);
      }
      shown = round;
    }
    fill(part("rounds"), labels);
  }

  /** @param {"dice" | "decision"} cause @param {string} name */
  #drawStrip(cause, name) {
    const { swings } = this.review;
    const scale = Math.max(LEAST_SCALE, ...swings.flatMap(({ dice, decision }) => [dice, decision].map(Math.abs)));
    const width = this.#x(0.8);
    const bars = swings.map((swing, place) => {
      const side = favoured(swing[cause]);
      const d = `M${this.#x(place + 0.1)} 50v${(-50 * swing[cause]) / scale}h${width}V50z`;
      return side && svg("path", { class: "graph__bar", "data-side": side, d });
    });
    const level = svg("path", { class: "graph__level", d: "M0 50H100" });
    fill(part(`strip-${cause}`), plot(level, bars), html("span", { class: "eyebrow" }, name));
  }

  #listen() {
    const graph = part("graph");
    graph.setAttribute("aria-valuemax", String(this.last));
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const { left, width } = graph.getBoundingClientRect();
      // A swing's bar lies to the left of the chance that it led to.
      if (event.buttons) this.read(Math.ceil(((event.clientX - left) / width) * this.last));
    };
    graph.addEventListener("pointerdown", follow);
    graph.addEventListener("pointermove", follow);
    graph.addEventListener("keydown", (event) => {
      /** @type {Record<string, number>} */
      const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 10, PageDown: -10 };
      const step = { ...steps, Home: -this.last, End: this.last }[event.key];
      if (step === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.read(this.#at + step);
    });
  }
}
