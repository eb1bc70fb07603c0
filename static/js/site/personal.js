// @ts-check
/**
 * The socket that every page of a signed-in player keeps open. It announces a match that has started, and a login
 * that has ended. Other scripts hear each of its messages as a "personal:<type>" event on the document.
 */

import { html } from "../board/dom.js";
import { Connection } from "../match/connection.js";
import { playSound } from "../match/sound.js";
import { renewPush } from "../push/renew.js";
import { reportLooking } from "./looking.js";
import { hearTodo, showCount, todoQuery } from "./todo_count.js";

/** @typedef {{id: string, url: string, opponent: string, clock: string}} Started */

const STARTED = "Your match has started · ";

const board = /** @type {HTMLElement} */ (document.getElementById("bulletins"));
const { user = "", guest, signIn } = board.dataset;
/** What is on show, and what was put away. @type {Map<string, Element>} */
const bulletins = new Map();
/** Who the browser is signed in as now, which another tab can change. */
let current = user;

/**
 * @param {string} key
 * @param {string} text
 * @param {string} label
 * @param {string} href
 */
function post(key, text, label, href) {
  if (bulletins.has(key)) return;
  const onclick = () => bulletins.get(key)?.remove();
  const bulletin = html(
    "div",
    { class: "bulletin" },
    html("p", {}, text),
    html("a", { class: "button primary small", href }, label),
    html("button", { type: "button", class: "quiet small", "aria-label": "Put this away", onclick }, "×"),
  );
  bulletins.set(key, bulletin);
  board.append(bulletin);
}

/** @param {(key: string) => boolean} outdated */
function takeDown(outdated) {
  for (const [key, bulletin] of bulletins) {
    if (!outdated(key)) continue;
    bulletin.remove();
    bulletins.delete(key);
  }
}

/** @param {Started[]} matches */
function announceMatches(matches) {
  const elsewhere = matches.filter(({ id }) => !location.pathname.includes(`/${id}/`));
  if (elsewhere.some(({ url }) => !bulletins.has(url))) playSound("turn");
  takeDown((key) => key !== "account" && !elsewhere.some(({ url }) => url === key));
  for (const { url, opponent, clock } of elsewhere) {
    const hurry = clock === "live" ? " It has a live clock." : "";
    post(url, `Your match against ${opponent} has started.${hurry}`, "Go to the match", url);
  }
  const title = document.title.replace(STARTED, "");
  document.title = elsewhere.length ? STARTED + title : title;
}

/** @param {string} now The user's id, or nothing once they are signed out. */
function showAccount(now) {
  if (now === current) return;
  current = now;
  takeDown((key) => key === "account");
  showCount(0);
  const here = location.pathname + location.search;
  if (!now) {
    announceMatches([]);
    post("account", "You have been signed out.", "Sign in", `${signIn}?next=${encodeURIComponent(here)}`);
  } else if (now !== user && !guest) {
    // A guest's things go with them into their account, so their page is still theirs.
    post("account", "This browser is now signed in to another account.", "Reload", here);
  }
  document.dispatchEvent(new Event("account-changed"));
}

function listen() {
  let trusted = false;
  const connection = new Connection(`/ws/me/${todoQuery}`, hear, () => {});

  /** @param {any} message */
  function hear(message) {
    if (message.type === "started") announceMatches(message.matches);
    if (message.type === "changed") hearTodo(message.version);
    if (message.type === "signed_in") {
      trusted = true;
      showAccount(String(message.user));
    }
    // When a login ends, the browser may already hold a newer one. Only a fresh socket can tell.
    if (message.type === "signed_out" && trusted) {
      trusted = false;
      connection.reopen();
    } else if (message.type === "signed_out") {
      connection.rest();
      showAccount("");
    }
    document.dispatchEvent(new CustomEvent(`personal:${message.type}`, { detail: message }));
  }

  return connection;
}

const connection = user ? listen() : null;
if (connection) reportLooking(connection);
// A browser that withholds storage has no push either.
if (user) renewPush(user).catch(() => {});

// Each page that loads says who it belongs to, so that the other tabs learn of a sign-in or sign-out at once.
const tabs = new BroadcastChannel("paperworlds:account");
tabs.onmessage = ({ data }) => data === current || connection?.reopen();
tabs.postMessage(user);
