// @ts-check
/**
 * Keeps this phone's taps until the server has them, and the sheet up to date.
 *
 * A tap is stored before it is sent, so it outlives a reload. It has a key of its own, so sending it twice does no
 * harm. One request is made at a time, so taps arrive in order and answers never overtake each other.
 */

import { Api } from "../match/api.js";
import { Connection } from "../match/connection.js";
import { recall, remember } from "../match/storage.js";

/** @typedef {import("./contract.js").Action} Action */
/** @typedef {import("./contract.js").Sheet} Sheet */
/** @typedef {{key: string, seq: number, action: Action, label: string}} Waiting */
/** @typedef {Waiting & {code: string, reason: string}} Refused */

const RETRY_MS = 2500;
// A request that takes longer than this is shown as waiting for a signal.
const SLOW_MS = 1500;
// These say nothing about the tap itself, so it is kept.
const PASSING = ["unreachable", "unavailable", "too_fast", "permission_denied", "not_your_game", "no_such_sheet"];
const NOT_PLAY = ["undo", "note", "erase", "equip", "unequip"];

/** Pages served over plain HTTP have no `crypto.randomUUID`. */
function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}

/** It sends `change` whenever there may be something new to draw, and `elsewhere` when another phone has acted. */
export class Outbox extends EventTarget {
  /** Why taps are not getting through, or "" while they are. */
  trouble = "";
  #busy = false;
  #stale = false;
  #pushed = false;
  #phone = recall("phone", "") || newKey();

  /**
   * @param {string} address The sheet's own route.
   * @param {Sheet} sheet
   */
  constructor(address, sheet) {
    super();
    this.api = new Api(address);
    this.sheet = sheet;
    remember("phone", this.#phone);
    new Connection(
      `/ws/changes/?topic=sheet:${sheet.id}`,
      (message) => message.type === "changed" && this.refresh(),
      (connected) => {
        this.#pushed = connected;
      },
    );
    setInterval(() => (this.trouble || !this.#pushed) && !document.hidden && this.refresh(), RETRY_MS);
    addEventListener("online", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    this.#work();
  }

  /** Read from storage every time, because another tab may share it. @returns {Waiting[]} */
  get waiting() {
    return recall(`sheet:${this.sheet.id}:waiting`, []);
  }

  set waiting(taps) {
    remember(`sheet:${this.sheet.id}:waiting`, taps);
  }

  /** @returns {Refused[]} */
  get refused() {
    return recall(`sheet:${this.sheet.id}:refused`, []);
  }

  set refused(taps) {
    remember(`sheet:${this.sheet.id}:refused`, taps);
  }

  /** The step that Undo would take back, counting those that are still waiting. */
  get lastStep() {
    const { waiting } = this;
    const saved = this.sheet.log.filter(({ kind, struck }) => kind === "play" && !struck);
    const steps = [
      ...saved.map(({ key, events }) => ({ key, label: events[0].text })),
      ...waiting.filter(({ action }) => !NOT_PLAY.includes(action.type)),
    ];
    return steps.findLast(({ key }) => !waiting.some(({ action }) => action.key === key));
  }

  /** @type {(action: Action, label: string) => void} */
  tap(action, label) {
    this.waiting = [...this.waiting, { key: newKey(), seq: this.sheet.seq, action, label }];
    this.#work();
    this.#changed();
  }

  /** @param {string} key */
  dismiss(key) {
    this.refused = this.refused.filter((tap) => tap.key !== key);
    this.#changed();
  }

  refresh() {
    this.#stale = true;
    this.#work();
  }

  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.waiting.length || this.#stale) {
      const slow = setTimeout(() => this.#setTrouble("No signal."), SLOW_MS);
      const trouble = await this.#request(this.waiting[0]);
      clearTimeout(slow);
      this.#setTrouble(trouble);
      if (trouble) break;
    }
    this.#busy = false;
  }

  /**
   * Sends a tap, or with none asks for news. It gives the trouble if the same must be tried again.
   * @param {Waiting | undefined} tap
   */
  async #request(tap) {
    try {
      this.#stale = false;
      const body = tap && { key: tap.key, seq: tap.seq, action: tap.action, phone: this.#phone };
      this.#take(await (body ? this.api.post("taps/", body) : this.api.get(`?since=${this.sheet.seq}`)));
    } catch (/** @type {any} */ refusal) {
      this.#stale = true;
      if (!tap || PASSING.includes(refusal.code))
        return refusal.code === "unreachable" ? "No signal." : refusal.message;
      this.refused = [...this.refused, { ...tap, code: refusal.code, reason: refusal.message }];
    }
    if (tap) this.waiting = this.waiting.filter(({ key }) => key !== tap.key);
    return "";
  }

  /** @param {Sheet} answer Its log may be only the newest lines. */
  #take(answer) {
    const from = answer.log[0]?.seq ?? answer.seq + 1;
    const own = new Set(this.waiting.map(({ key }) => key));
    const theirs = answer.log.filter(({ seq, key, kind }) => seq > this.sheet.seq && !own.has(key) && kind !== "note");
    if (theirs.length) this.dispatchEvent(new Event("elsewhere"));
    const log = [...this.sheet.log.filter(({ seq }) => seq < from), ...answer.log];
    const struck = new Set(log.map(({ strikes }) => strikes));
    for (const line of log) line.struck ||= struck.has(line.key);
    // Another tab may have made the tap, having seen more than this one.
    if (log.length < answer.seq) this.#stale = true;
    else this.sheet = { ...answer, log };
  }

  /** @param {string} trouble */
  #setTrouble(trouble) {
    this.trouble = trouble;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
