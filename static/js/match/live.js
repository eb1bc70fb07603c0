/**
 * A match as the server tells it. `match` is its latest word; the surface may be some steps behind, acting them out.
 * Actions are offered only once the surface has caught up, and carry the step they were chosen at.
 */

import { Alerts } from "./alerts.js";
import { Api } from "./api.js";
import { reportArrival } from "./arrival.js";
import { withChanges } from "./changes.js";
import { Chat } from "./chat.js";
import { Clocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { note, notesOn, notesToCheck } from "./dice_notes.js";
import { drawEndings, wireEndings } from "./endings.js";
import { Frames } from "./frames.js";
import { fingers } from "./framing.js";
import { showHints } from "./hints.js";
import { offerDiceCheck } from "./numbers.js";
import { announce, complain, part, publish } from "./page.js";
import { drawPresence, drawPrompt } from "./prompt.js";
import { linkedStep } from "./replay.js";
import { drawResult, presentResult } from "./result.js";
import { openRoom } from "./room.js";
import { shieldButtons } from "./shield.js";
import { applyReplacements, refreshSlots } from "./slots.js";
import { playSound } from "./sound.js";
import { drawStandingOrder, orderStands, wireStandingOrder } from "./standing_order.js";

/** Enough steps to cover a side's last turn as well as this one. */
const HISTORY_STEPS = 80;
/** Time to see why a turn is over, before the page ends it. */
const BEFORE_ENDING_MS = 700;
/** Shorter than it takes to see a new button and reach it. */
const NEW_BUTTONS_MS = 350;

const resultChanged = (before, after) => JSON.stringify(before.result) !== JSON.stringify(after.result);

export class LiveMatch {
  /** The step whose actions are on offer, or null. */
  #offered = null;
  /** What was sent and is not yet answered. */
  #pending = null;
  /** The socket's latest advice and its step. The next arrives as changes to it. */
  #advice = {};
  /** The piece that was chosen for each step sent from here, so that an undo can choose it again. */
  #movers = new Map();
  #endingTimer;
  #fetchingFrames = Promise.resolve();
  /** Someone who followed a link to a moment of a finished match is not met by the result. */
  #cameToAMoment;
  /** The result as it was last drawn, which an organiser's correction can outdate. */
  #shownResult = "";
  /** Resolves once the slots suit the latest result. */
  #slots = Promise.resolve();

  /**
   * @param {any} match
   * @param {import("../board/contract.js").Skin} skin
   * @param {{api: string, socket: string}} routes
   * @param {{ids: number[], awaited: boolean}} seating
   */
  constructor(match, skin, routes, seating) {
    const { seq, position, events, you } = match;
    this.match = match;
    this.routes = routes;
    this.seating = seating;
    this.#cameToAMoment = linkedStep() !== null && Boolean(match.result);
    this.api = new Api(routes.api);
    this.frames = new Frames([{ seq, position, events, side: null }]);
    const send = (action) => this.#send({ type: "action", action });
    const room = openRoom({
      skin,
      frames: this.frames,
      you,
      send,
      onCaughtUp: () => this.#offer(),
      fetchEarlier: () => this.#fetchEarlier(),
    });
    this.surface = room.surface;
    this.playback = room.playback;
    this.clocks = new Clocks();
    this.alerts = new Alerts();
    this.chat = part("chat") && new Chat(this.api, you);
  }

  async start() {
    const { match, surface, playback, frames } = this;
    const linked = linkedStep();
    if (!match.result) note(match.id, { commitment: match.commitment });
    if (match.you.length) {
      // A lesson has tips of its own.
      if (match.kind === "lesson") part("hints-again").remove();
      else showHints(surface, match.game);
      wireEndings(this.api, (state) => this.#receive(state));
      wireStandingOrder(this.api, (state) => this.#receive(state));
      part("fire-all")?.addEventListener("click", ({ detail }) => detail > 1 || this.#fireAll());
      part("undo").addEventListener("click", ({ detail }) => detail === 2 || this.#send({ type: "undo" }));
      part("recap").addEventListener("click", () => playback.recap(this.#yourLastMove));
    }
    surface.addEventListener("position", () => {
      this.#offered = null;
    });
    surface.addEventListener("draw", () => this.#draw());
    playback.addEventListener("change", () => this.#draw());
    this.clocks.set(match.clock);
    await frames.reach(match, this.api);
    if (linked !== null || match.result) await frames.reachTheStart(this.api);

    const unseen = Math.max(this.#yourLastMove, frames.indexAt(notesOn(match.id).seen ?? 0));
    if (linked !== null) playback.jump(frames.indexAt(linked));
    else if (match.you.length && !match.result) playback.recap(unseen);
    else playback.present();
    this.connection = new Connection(
      `${this.routes.socket}?advice=1`,
      (message) => this.#hear(message),
      (connected) => this.#connectionChanged(connected),
    );
    document.addEventListener("account-changed", () => this.connection.reopen());
    if (this.seating.awaited) reportArrival(() => this.#accept(this.api.post("arrive/")));
  }

  async #fetchEarlier() {
    await this.frames.reachTheStart(this.api);
    this.playback.recount();
  }

  /** Takes in the match that a request answers with, and resolves to whether it was answered. */
  async #accept(request) {
    const state = await request.catch(() => null);
    if (state) this.#receive(state);
    return Boolean(state);
  }

  /** Shots fired by a standing order do not count, since their player may not have seen them. */
  get #yourLastMove() {
    const { list } = this.frames;
    const byOrder = (index) =>
      index > 0 && orderStands(this.match) && this.surface.skin.shooting?.(list[index - 1].position);
    return list.findLastIndex(({ side }, index) => this.match.you.includes(side) && !byOrder(index));
  }

  #hear({ type, ...message }) {
    if (type === "state") this.#receive(message);
    if (type === "advice")
      this.#advise({ seq: message.seq, advice: withChanges(this.#advice.advice, message.changes) });
    if (type === "error") this.#refused(message);
    if (type === "chat") this.chat?.hear(message.message);
    if (type === "chat_changed") this.chat?.load();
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
    if (match.status !== before.status || match.you.length !== before.you.length) this.#offered = null;
    if (match.status !== before.status || resultChanged(before, match)) this.#slots = refreshSlots();
    if (match.seq !== before.seq) {
      this.#pending = null;
      if (match.events[0]?.type === "undo") this.#tookBack(match.events[0]);
      if (!match.legal_actions.length && before.legal_actions.length) this.surface.scene.selected = null;
    }
    this.clocks.set(match.clock);
    this.alerts.update(match.you.length === 1 && match.you[0] === match.turn);
    this.#draw();
    if (this.playback.reviewing) this.alerts.chime();
    const justEnded = before.status === "live" && match.status !== "live";
    this.#fetchingFrames = this.#fetchingFrames
      .then(() => this.frames.reach(match, this.api))
      // The end of the match cannot wait until its viewer has finished looking back.
      .then(() => (justEnded && this.playback.reviewing ? this.playback.present() : void this.playback.run()));
  }

  #tookBack({ text, undoes }) {
    announce(text);
    if (!this.#movers.get(undoes)) return;
    this.surface.scene.selected = this.#movers.get(undoes);
    this.surface.chosenByHand = true;
  }

  #offer() {
    const { match, surface } = this;
    if (this.frames.seq !== match.seq) return;
    if (this.#offered !== match.seq) {
      const recent = match.legal_actions.length ? this.frames.list.slice(-HISTORY_STEPS) : [];
      const history = recent.flatMap(({ events }) => events);
      surface.show(match.position, match.legal_actions, history);
      this.#offered = match.seq;
      const samePhase = match.can_undo || match.events[0]?.type === "undo";
      if (fingers.matches && match.legal_actions.length && !samePhase) shieldButtons(NEW_BUTTONS_MS);
      this.#advise(this.#advice);
      if (match.you.length) note(match.id, { seen: match.seq });
      publish("offer", { match });
    }
    this.alerts.chime();
    if (match.result) this.#finish();
  }

  #advise(message) {
    this.#advice = message;
    if (message.seq !== this.#offered || !this.surface.scene.legal.length) return;
    this.surface.change({ advice: message.advice });
    if (message.advice?.automatic) this.#send({ type: "action", action: message.advice.automatic }, true);
    else this.#endIfNothingIsLeft();
  }

  /** Never while there is a move to take back, or an offer of a draw that acting would decline. */
  #endIfNothingIsLeft() {
    const step = this.#offered;
    clearTimeout(this.#endingTimer);
    if (!this.#onlyChoice) return;
    this.#endingTimer = setTimeout(() => {
      if (this.#offered === step && this.#onlyChoice) this.#send({ type: "action", action: this.#onlyChoice }, true);
    }, BEFORE_ENDING_MS);
  }

  get #onlyChoice() {
    const { can_undo: canUndo, draw_offer: offer, turn } = this.match;
    if (canUndo || (offer && offer !== turn)) return undefined;
    return this.surface.offers.buttons?.find(({ onlyChoice }) => onlyChoice)?.action;
  }

  #send(message, unasked = false) {
    if (this.surface.acting) return this.surface.stage.hurry();
    if (this.#pending || this.#offered === null) return;
    if (message.action) this.#movers.set(this.#offered + 1, message.action.piece);
    this.surface.chosenByHand = false;
    if (this.connection?.send({ ...message, seq: this.#offered })) this.#pending = { unasked };
    else if (!unasked) complain("You are not connected, so that was not sent. Try again in a moment.");
    this.#draw();
  }

  async #fireAll() {
    if (this.surface.acting) return this.surface.stage.hurry();
    if (this.#pending || this.#offered === null) return;
    this.#pending = { unasked: false };
    this.#draw();
    try {
      this.#receive(await this.api.post("fire-all/", { seq: this.#offered }));
    } catch (refusal) {
      this.#refused({ code: refusal.code, detail: refusal.message });
    }
  }

  #refused({ code, detail }) {
    // The viewer may no longer watch, and the page at this address says why.
    if (code === "no_such_match") return location.reload();
    if (!this.#pending?.unasked) complain(detail);
    this.#pending = null;
    this.#draw();
    if (code === "stale") this.#accept(this.api.get(""));
  }

  async #finish() {
    const { match, frames } = this;
    const shown = this.#shownResult;
    this.#shownResult = JSON.stringify(match.result);
    if (shown === this.#shownResult) return;
    await this.#slots;
    const teams = { blue: match.seats.blue.team.name, red: match.seats.red.team.name };
    drawResult(this.surface.skin, match.result, teams, match.you);
    applyReplacements();
    publish("end", { match });
    if (shown || !this.#cameToAMoment) presentResult();
    if (shown) return;
    if (!this.#cameToAMoment) playSound(part("result").dataset.mood === "lost" ? "defeat" : "end");
    const evidence = await this.api.get(`frames/?since=${match.seq}`).catch(() => null);
    await this.#fetchEarlier();
    if (!evidence || !frames.whole || !frames.fromTheStart) return;
    offerDiceCheck(this.surface.skin, frames, evidence, notesToCheck(match.id, this.seating.ids));
  }

  #draw() {
    const { match, surface, playback } = this;
    const settled = this.#offered === match.seq && !this.#pending && !surface.acting && !this.#onlyChoice;
    const advised = !surface.scene.legal.length || surface.scene.advice !== null;
    Object.assign(part("match").dataset, { seq: match.seq, settled: settled && advised });
    drawPrompt(match, surface, playback);
    if (match.you.length && part("resign")) drawEndings(match, this.frames);
    drawStandingOrder(match);
    const { legal, position } = surface.scene;
    if (part("fire-all")) part("fire-all").hidden = !(legal.length && surface.skin.shooting?.(position));
  }
}
