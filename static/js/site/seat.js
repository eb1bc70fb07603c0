// The page before a match: makes this player's dice seed, and keeps to what would be played until the match starts.

import { note, notesOn } from "../match/dice_notes.js";
import { arrangeLoadouts } from "./loadout.js";

const RETRY_MS = 2000;
// A purchase is no change to the match, so the socket does not tell of it.
const POLL_MS = 2000;

const seats = () => document.getElementById("seats");
const form = () => document.getElementById("ready");
let leaving = false;
let unsaved = 0;
let queue = Promise.resolve();

const { code, commitment } = seats().dataset;
note(code, { commitment });
forgetUnusedSeed();

/** Made once the server's commitment has arrived, so that the server cannot suit its secret to it. */
function makeSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A seed that went with a refused form, or that another device's came before, will be in no die. */
function forgetUnusedSeed() {
  if (notesOn(code).seed !== seats().dataset.seed) note(code, { seed: undefined });
}

// A form that has been sent leads to the next page by itself, and a reload would cut it short.
addEventListener("submit", (event) => {
  const { target } = event;
  if (target.closest("#loan")) {
    event.preventDefault();
    const body = new FormData(target);
    inTurn(() => borrow(body));
    return;
  }
  leaving = true;
  if (target !== form() || seats().dataset.seed) return;
  target.elements.seed.value ||= makeSeed();
  note(code, { seed: target.elements.seed.value, seat: Number(seats().dataset.seat) });
});

function reload() {
  leaving = true;
  location.replace(location.pathname);
}

/** Requests go one at a time, so that an older answer never replaces a newer. */
function inTurn(work) {
  queue = queue.then(() => leaving || work()).catch(() => {});
  return queue;
}

async function refresh() {
  await redraw(await fetch(location.pathname, { headers: { "X-Seen": seats().dataset.version } }));
}

/** A player who is ready may be in the match at any moment, so every change is sent as it is made. */
async function save() {
  const body = new FormData(form());
  // Moving a weapon back is a new request, though it looks like an earlier one.
  body.delete("idempotency_key");
  const response = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
  unsaved -= 1;
  if (response?.ok) await redraw(response);
  else reload();
}

/** Sent without leaving the page, so that a half-arranged loadout is not lost. @param {FormData} body */
async function borrow(body) {
  const response = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
  if (response?.ok) await redraw(response);
  else reload();
}

/** @param {HTMLElement | null} fresh */
function redrawLoan(fresh) {
  const shown = document.getElementById("loan");
  if (Boolean(fresh) !== Boolean(shown)) return reload();
  if (!fresh || (fresh.dataset.version === shown.dataset.version && !fresh.querySelector(".error"))) return;
  const focused = shown.contains(document.activeElement) && document.activeElement;
  shown.replaceWith(fresh);
  if (focused) (document.getElementById(focused.id) ?? fresh.querySelector("h2")).focus({ preventScroll: true });
}

/** An organiser may change the league's tables while this page is open. @param {Document} page */
function redrawTerms(page) {
  const differences = (root) => root.getElementById("table-differences")?.textContent;
  if (differences(page) === differences(document)) return;
  document.querySelector(".terms").replaceWith(page.querySelector(".terms"));
}

/** Which weapons a form has and, if `placed`, who carries each. */
function gearIn(root, placed) {
  const fields = [...root.querySelectorAll('[name^="item-"]')];
  return String(fields.map(({ name, value }) => (placed ? `${name}=${value}` : name)).sort());
}

/** @param {Response} response */
async function redraw(response) {
  if (response.status !== 200) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [fresh, freshForm] = [page.getElementById("seats"), page.getElementById("ready")];
  const { seated, ready } = seats().dataset;
  if (leaving || unsaved) return;
  if (!fresh || fresh.dataset.seated !== seated || Boolean(freshForm) !== Boolean(form())) return reload();
  const focused = seats().contains(document.activeElement) && document.activeElement.id;
  seats().replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  forgetUnusedSeed();
  redrawTerms(page);
  redrawLoan(page.getElementById("loan"));
  if (!freshForm) return;
  // A loadout that is half arranged stays as it is, unless the team's weapons have changed.
  if (fresh.dataset.ready !== ready || gearIn(freshForm, ready) !== gearIn(form(), ready)) {
    form().replaceWith(freshForm);
    arrangeLoadouts();
    freshForm.querySelector(".note.error")?.focus();
  } else if (ready) {
    form().querySelector(".note.error")?.remove();
  }
}

/** @param {{status: string, revision: number, seats: object}} match */
async function show(match) {
  if (match.revision <= Number(seats().dataset.revision)) return;
  if (!["open", "preparing"].includes(match.status)) return reload();
  await refresh();
  const taken = Object.values(match.seats).filter(Boolean);
  const news = taken.map((seat) => `${seat.team.name} is ${seat.ready ? "ready" : "here, and not ready yet"}.`);
  document.getElementById("news").textContent = news.join(" ");
}

function listen() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws/matches/${code}/`);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "state" && message.seats) inTurn(() => show(message));
  });
  socket.addEventListener("close", () => setTimeout(listen, RETRY_MS));
}

async function poll() {
  if (!document.hidden) await inTurn(refresh);
  setTimeout(poll, POLL_MS);
}

document.addEventListener("loadout-changed", () => {
  if (!seats().dataset.ready) return;
  unsaved += 1;
  inTurn(save);
});
listen();
setTimeout(poll, POLL_MS);
