// The page before a match: makes this player's dice seed, and follows the match until it starts.

import { note, notesOn } from "../match/dice_notes.js";

const RETRY_MS = 2000;
const seats = () => document.getElementById("seats");
let leaving = false;

const { code, commitment } = seats().dataset;
note(code, { commitment });

/** Made once the server's commitment has arrived, so that the server cannot suit its secret to it. */
function makeSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

document.getElementById("ready")?.addEventListener("submit", ({ target }) => {
  target.elements.seed.value = notesOn(code).seed ?? makeSeed();
  note(code, { seed: target.elements.seed.value });
});

// A form that has been sent leads to the next page by itself, and a reload would cut it short.
addEventListener("submit", () => {
  leaving = true;
});

/** @param {{status: string, revision: number, you: string[], seats: object}} match */
async function show(match) {
  if (leaving) return;
  const { revision, seated } = seats().dataset;
  if (!["open", "preparing"].includes(match.status) || match.you.length !== Number(seated)) {
    if (match.revision === Number(revision)) return;
    leaving = true;
    location.replace(location.pathname);
  } else if (match.revision > Number(revision)) {
    // Only the seats are redrawn, so a loadout half arranged stays as it is.
    await htmx.ajax("GET", location.pathname, { target: "#seats", select: "#seats", swap: "outerHTML" });
    const taken = Object.values(match.seats).filter(Boolean);
    const news = taken.map((seat) => `${seat.team.name} is ${seat.ready ? "ready" : "here, and not ready yet"}.`);
    document.getElementById("news").textContent = news.join(" ");
  }
}

function listen() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws/matches/${code}/`);
  let shown = Promise.resolve();
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "state" && message.seats) shown = shown.then(() => show(message)).catch(() => socket.close());
  });
  socket.addEventListener("close", () => setTimeout(listen, RETRY_MS));
}

listen();
