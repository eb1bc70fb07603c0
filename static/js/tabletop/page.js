// @ts-check
/** The status sheet's page. It joins a game's skin to the outbox, and draws whatever is the same in every game. */

import { fill, html } from "../board/dom.js";
import { runCountdown } from "../events/countdown.js";
import { recall, remember } from "../match/storage.js";
import { Awake } from "./awake.js";
import { ignoreDoubleTaps } from "./double_tap.js";
import { drawFinish, Ending } from "./ending.js";
import { drawEvents, drawLog, drawNotes, isTold, notesIn, rollsUndone } from "./log.js";
import { Outbox } from "./outbox.js";
import { button, fillOnChange, part, unseen } from "./parts.js";
import { drawRefused, drawSignal } from "./signal.js";

// After the other phone has acted, a thumb already on its way down must not end a second round or undo their step.
const PAUSE_MS = 1200;

const page = JSON.parse(document.getElementById("page")?.textContent ?? "");
/** @type {import("./contract.js").CreateSheetSkin} */
const createSkin = (await import(`${page.skin}sheet/sheet.js`)).default;

const outbox = new Outbox(page.api, page.sheet);
const ending = new Ending(outbox);
const awake = new Awake();
const stayAwake = /** @type {HTMLInputElement} */ (part("awake"));
const tap = outbox.tap.bind(outbox);
const skin = createSkin({ art, tap, redraw: draw });
let announced = outbox.sheet.seq;
let pause = 0;

/** @type {import("./contract.js").Desk["art"]} */
function art(name, otherwise = name) {
  return page.uploads[name] ?? `${page.skin}art/${page.art.includes(name) ? name : otherwise}.svg`;
}

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

function draw() {
  const { sheet, trouble, waiting, refused } = outbox;
  const playing = !sheet.outcome && !sheet.closed;
  if (!playing) skin.cancel();
  const standing = waiting.filter(({ key }) => !waiting.some(({ action }) => action.key === key));
  const scene = { sheet, playing, unsent: trouble ? standing.map(({ action }) => action) : [] };
  const hadFocus = part("sheet").contains(document.activeElement);
  fill(part("forces"), skin.forces(scene));
  fill(part("controls"), playing ? skin.controls(scene) : ending.draw());
  fill(part("foot"), !sheet.closed && undoButton(), playing ? skin.next(scene) : ending.buttons());
  for (const each of part("foot").children) each.setAttribute("aria-disabled", String(pause > 0 && playing));
  fillOnChange("signal", trouble && [trouble, waiting], () => drawSignal(outbox));
  fillOnChange("refused", refused[0], () => drawRefused(outbox));
  drawLatest();
  drawRound();
  drawDialogs();
  if (hadFocus && document.activeElement === document.body) part("forces").focus({ preventScroll: true });
  part("sheet").ariaBusy = String(waiting.length > 0 && !trouble);
  awake.want(stayAwake.checked && !sheet.closed);
}

function undoButton() {
  const step = outbox.lastStep;
  const undo = () => {
    skin.cancel();
    if (step) tap({ type: "undo", key: step.key }, "Undo");
  };
  return button("undo", { class: "sheet__undo", disabled: !step, title: step?.label }, undo, "Undo");
}

function drawLatest() {
  const { log, seq, gear } = outbox.sheet;
  const line = log.findLast(isTold);
  part("latest").hidden = skin.choosing() || !line || (line.kind === "gear" && !gear);
  fillOnChange("latest", line?.seq, () => line && drawEvents(skin, line));
  const news = log.filter((each) => each.seq > announced).flatMap(({ events }) => events);
  if (news.length) fill(part("voice"), html("p", {}, news.map(({ text }) => text).join(" ")));
  announced = seq;
}

function drawRound() {
  const { round, scenery } = outbox.sheet;
  const limit = scenery.round_limit && html("span", {}, ` of ${scenery.round_limit}`);
  fill(part("round"), html("b", {}, `Round ${round}`), limit);
}

function drawDialogs() {
  const { sheet, waiting } = outbox;
  drawCount("note-count", notesIn(sheet.log).length);
  drawCount("undone-count", rollsUndone(sheet.log), unseen("undone rolls"));
  part("call-off").hidden = !sheet.league?.may_call_off;
  fillOnChange("notes", [sheet.seq, waiting], () => drawNotes(outbox));
  fillOnChange("terms", sheet.terms, () => sheet.terms.map((term) => html("span", { class: "badge" }, term)));
  fillOnChange("finish", [sheet.on_scores, sheet.closed, sheet.names], () => drawFinish(sheet, finish));
  if (dialog("log-dialog").open) fillOnChange("log", sheet.seq, () => drawLog(skin, sheet.log));
}

/** @type {(name: string, count: number, meaning?: HTMLElement) => void} */
function drawCount(name, count, meaning) {
  part(name).hidden = !count;
  fill(part(name), String(count), meaning);
}

/** @param {string} winner */
function finish(winner) {
  dialog("more-dialog").close();
  tap({ type: "finish", winner }, "Finish the game");
}

for (const opener of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-opens]"))) {
  opener.addEventListener("click", () => {
    dialog(opener.dataset.opens ?? "").showModal();
    drawDialogs();
  });
}

part("note-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const text = String(new FormData(form).get("text"));
  form.reset();
  tap({ type: "note", text }, `The note “${text}”`);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  skin.cancel();
  draw();
});

// With no signal the page itself could not be fetched again, although its taps are safe.
addEventListener("beforeunload", (event) => outbox.trouble && outbox.waiting.length && event.preventDefault());

stayAwake.checked = recall("awake", true);
stayAwake.addEventListener("change", () => {
  remember("awake", stayAwake.checked);
  draw();
});

// Drawing a button afresh under a finger would lose its tap, so news that changes nothing draws nothing.
let shown = "";
outbox.addEventListener("change", () => {
  const { sheet, trouble, waiting, refused } = outbox;
  const now = JSON.stringify([{ ...sheet, log: null }, trouble, waiting, refused, ending.complaint]);
  if (now !== shown) draw();
  shown = now;
});
outbox.addEventListener("elsewhere", () => {
  clearTimeout(pause);
  pause = setTimeout(() => {
    pause = 0;
    for (const each of part("foot").children) each.removeAttribute("aria-disabled");
  }, PAUSE_MS);
});
ignoreDoubleTaps();
runCountdown();
draw();
