/** A match's steps in order, without those that were taken back. The log, replays and the dice check all read it. */

/**
 * @typedef {object} Frame
 * @property {number} seq
 * @property {import("../board/contract.js").Side | null} side Who acted.
 * @property {any} position
 * @property {import("../board/contract.js").GameEvent[]} events
 */

export class Frames {
  /** The match's step that the frames reach. After an undo it is later than the last frame's. */
  seq = -1;
  /** False while steps are missing. */
  whole = false;

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.list = frames;
  }

  get last() {
    return this.list.at(-1);
  }

  get rolls() {
    return this.list.flatMap(({ events }) => events.flatMap(({ rolls }) => rolls ?? []));
  }

  /** The index of the frame that stood at this step. @param {number} seq */
  indexAt(seq) {
    const index = this.list.findLastIndex((frame) => frame.seq <= seq);
    return Math.max(0, index);
  }

  /**
   * Brings the frames up to a state of the match, asking the server only if steps were missed.
   * @param {{seq: number, position: any, events: any[]}} state
   * @param {import("./api.js").Api} api
   */
  async reach({ seq, position, events }, api) {
    if (seq === this.seq && this.whole) return;
    const frame = { seq, position, events, side: this.last.position.turn };
    if (seq === this.seq + 1 && this.whole) this.#append(frame);
    else await this.#fetch(frame, api);
    this.seq = seq;
  }

  #append(frame) {
    const undo = frame.events.find(({ type }) => type === "undo");
    this.list = undo ? this.list.filter(({ seq }) => seq !== undo.undoes) : [...this.list, frame];
  }

  async #fetch(latest, api) {
    const since = this.whole && latest.seq > this.seq ? this.seq : 0;
    const answer = await api.get(`frames/?since=${since}`).catch(() => null);
    // The game goes on without its history, which is asked for again at the next step.
    const fetched = answer?.frames.filter(({ seq }) => seq <= latest.seq) ?? [latest];
    this.list = [...this.list.filter(({ seq }) => seq < fetched[0].seq), ...fetched];
    // Frames fetched later than this state may leave out a step that it still had.
    this.whole = Boolean(answer) && (fetched.at(-1).seq === latest.seq || latest.events[0]?.type === "undo");
  }
}
