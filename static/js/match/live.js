/**
 * A match as the server tells it. `match` is its latest word; the table may be some steps behind, acting them out.
 * Actions are offered only once the table has caught up, and carry the step they were chosen at.
 */

import { Alerts } from "./alerts.js";
import { Api } from "./api.js";
import { Chat } from "./chat.js";
import { Clocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { drawDealings, wireDealings } from "./dealings.js";
import { Film } from "./film.js";
import { showHints } from "./hints.js";
import { announce, complain, part } from "./page.js";
import { drawPresence, drawPrompt } from "./prompt.js";
import { linkedStep } from "./replay.js";
import { drawResult, offerDiceCheck } from "./result.js";
import { openRoom } from "./room.js";
import { playSound } from "./sound.js";
import { note, notesOn } from "./witness.js";

export class LiveMatch {
  /** The step whose actions are on offer, or null. */
  #offered = null;
  /** What was sent and is not yet answered. */
  #pending = null;
  #advice = {};
  #filming = Promise.resolve();
  /** Someone who followed a link to a moment is not met by the result. */
  #cameToAMoment = linkedStep() !== null;

  /**
   * @param {any} match
   * @param {import("../board/contract.js").Skin} skin
   * @param {{api: string, socket: string}} routes
   */
  constructor(match, skin, routes) {
    const { seq, position, events, you } = match;
    this.match = match;
    this.routes = routes;
    this.api = new Api(routes.api);
    this.film = new Film([{ seq, position, events, side: null }]);
    const send = (action) => this.#send({ type: "action", action });
    const room = openRoom({ skin, film: this.film, you, send, onCaughtUp: () => this.#offer() });
    this.table = room.table;
    this.projector = room.projector;
    this.clocks = new Clocks();
    this.alerts = new Alerts();
    this.chat = part("chat") && new Chat(this.api, you);
  }

  async start() {
    const { match, table, projector, film } = this;
    const linked = linkedStep();
    if (!match.result) note(match.id, { commitment: match.commitment });
    if (match.you.length) {
      showHints(table, match.game);
      wireDealings(this.api, (state) => this.#receive(state));
      part("undo").addEventListener("click", ({ detail }) => detail === 2 || this.#send({ type: "undo" }));
      part("recap").addEventListener("click", () => projector.recap(this.#yourLastMove));
    }
    table.addEventListener("position", () => {
      this.#offered = null;
    });
    table.addEventListener("draw", () => this.#draw());
    projector.addEventListener("change", () => this.#draw());
    this.clocks.set(match.clock);
    await film.reach(match, this.api);

    const unseen = Math.max(this.#yourLastMove, film.indexAt(notesOn(match.id).seen ?? 0));
    if (linked !== null) projector.jump(film.indexAt(linked));
    else if (match.you.length && !match.result) projector.recap(unseen);
    else projector.present();
    this.connection = new Connection(
      this.routes.socket,
      (message) => this.#hear(message),
      (connected) => this.#connectionChanged(connected),
    );
  }

  get #yourLastMove() {
    return this.film.frames.findLastIndex(({ side }) => this.match.you.includes(side));
  }

  #hear({ type, ...message }) {
    if (type === "state") this.#receive(message);
    if (type === "advice") this.#advise(message);
    if (type === "error") this.#refused(message);
    if (type === "chat") this.chat?.hear(message.message);
    if (type === "presence") drawPresence(message);
  }

  #connectionChanged(connected) {
    part("offline").hidden = connected;
    this.#pending = null;
    this.#advice = {};
    if (connected) this.chat?.load();
    this.#draw();
  }

  #receive(state) {
    if (state.revision < this.match.revision) return;
    const before = this.match;
    const match = { ...before, ...state };
    this.match = match;
    if (match.status !== before.status) this.#offered = null;
    if (match.seq !== before.seq) {
      this.#pending = null;
      if (match.events[0]?.type === "undo") announce(match.events[0].text);
      if (!match.legal_actions.length && before.legal_actions.length) this.table.scene.selected = null;
    }
    if (match.legal_actions.length && this.#advice.seq !== match.seq) this.connection.send({ type: "advice" });
    this.clocks.set(match.clock);
    this.alerts.update(match.you.length === 1 && match.you[0] === match.turn);
    this.#draw();
    this.#filming = this.#filming.then(() => this.film.reach(match, this.api)).then(() => void this.projector.run());
  }

  #offer() {
    const { match, table } = this;
    if (this.film.seq !== match.seq) return;
    if (this.#offered !== match.seq) {
      table.show(match.position, match.legal_actions);
      this.#offered = match.seq;
      this.#advise(this.#advice);
      if (match.you.length) note(match.id, { seen: match.seq });
    }
    this.alerts.chime();
    if (match.result) this.#finish();
  }

  #advise(message) {
    this.#advice = message;
    if (message.seq !== this.#offered || !this.table.scene.legal.length) return;
    this.table.change({ advice: message.advice });
    if (message.advice?.automatic) this.#send({ type: "action", action: message.advice.automatic }, true);
  }

  #send(message, unasked = false) {
    if (this.table.acting) return this.table.stage.hurry();
    if (this.#pending || this.#offered === null) return;
    if (this.connection?.send({ ...message, seq: this.#offered })) this.#pending = { unasked };
    else if (!unasked) complain("You are not connected, so that was not sent. Try again in a moment.");
    this.#draw();
  }

  #refused({ code, detail }) {
    if (!this.#pending?.unasked) complain(detail);
    this.#pending = null;
    this.#draw();
    if (code === "stale")
      this.api.get("").then(
        (state) => this.#receive(state),
        () => {},
      );
  }

  async #finish() {
    const { match, film } = this;
    if (!part("show-result").hidden) return;
    drawResult(match.result, { blue: match.seats.blue.team.name, red: match.seats.red.team.name }, match.you);
    if (!this.#cameToAMoment) {
      for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
      part("result").showModal();
      playSound("end");
    }
    const evidence = await this.api.get(`frames/?since=${match.seq}`).catch(() => null);
    if (evidence && film.whole) offerDiceCheck(this.table.skin, film, evidence, notesOn(match.id));
  }

  #draw() {
    const { match, table, projector } = this;
    const settled = this.#offered === match.seq && !this.#pending && !table.acting;
    const advised = !table.scene.legal.length || table.scene.advice !== null;
    Object.assign(part("match").dataset, { seq: match.seq, settled: settled && advised });
    drawPrompt(match, table, projector);
    if (match.you.length) drawDealings(match);
  }
}
