/** A match's steps in order, without those that were taken back. The log, replays and the dice check all read it. */

/**
 * @typedef {object} Frame
 * @property {number} seq
 * @property {import("../board/contract.js").Side | null} side Who acted.
 * @property {any} position
 * @property {import("../board/contract.js").GameEvent[]} events
 */

// A page opens with this many steps, and asks for the rest only if its viewer looks back.
const RECENT_STEPS = 100;

/** The frames from step `since` to step `until`, over as many pages as that takes. Null if the server did not answer. */
async function fetchFrames(api, since, until) {
  let frames = [];
  for (let from = since; from <= until; ) {
    const page = await api.get(`frames/?since=${from}`).catch(() => null);
    if (!page) return null;
    frames = [...frames.filter(({ seq }) => seq < page.frames[0].seq), ...page.frames];
    from = page.next ?? Number.POSITIVE_INFINITY;
  }
  return frames.filter(({ seq }) => seq <= until);
}

export class Frames {
  /** The match's step that the frames reach. After an undo it is later than the last frame's. */
  seq = -1;
  /** False while steps are missing between the first frame and the last. */
  whole = false;
  #fetchingEarlier = null;

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.list = frames;
  }

  get last() {
    return this.list.at(-1);
  }

  get fromTheStart() {
    return this.list[0].seq === 0;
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
    const undoesTheFirst = events.some(({ undoes }) => undoes <= this.list[0].seq);
    if (seq === this.seq + 1 && this.whole && !undoesTheFirst) this.#append(frame);
    else await this.#fetch(frame, api);
    this.seq = seq;
  }

  /** Adds the steps before the first frame. @param {import("./api.js").Api} api */
  async reachTheStart(api) {
    if (this.fromTheStart) return;
    this.#fetchingEarlier ??= fetchFrames(api, 0, this.list[0].seq - 1);
    const earlier = (await this.#fetchingEarlier) ?? [];
    this.#fetchingEarlier = null;
    this.list = [...earlier.filter(({ seq }) => seq < this.list[0].seq), ...this.list];
  }

  #append(frame) {
    const undo = frame.events.find(({ type }) => type === "undo");
    this.list = undo ? this.list.filter(({ seq }) => seq !== undo.undoes) : [...this.list, frame];
  }

  async #fetch(latest, api) {
    const since = this.whole && latest.seq > this.seq ? this.seq : Math.max(0, latest.seq - RECENT_STEPS);
    const answer = await fetchFrames(api, since, latest.seq);
    // The game goes on without its history, which is asked for again at the next step.
    const fetched = answer ?? [latest];
    const kept = answer && this.whole ? this.list.filter(({ seq }) => seq < fetched[0].seq) : [];
    this.list = [...kept, ...fetched];
    // Frames fetched later than this state may leave out a step that it still had.
    this.whole = Boolean(answer) && (fetched.at(-1).seq === latest.seq || latest.events[0]?.type === "undo");
  }
}
