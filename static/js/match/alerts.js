/** Tells a player that it is their turn: in the tab's title, with a sound, and with a notification if they asked. */

/* eslint-disable compat/compat, no-restricted-globals -- `canNotify` guards each use of Notification */

import { announce, complain, part } from "./page.js";
import { playSound } from "./sound.js";
import { recall, remember } from "./storage.js";

// Browsers offer notifications only to HTTPS addresses and to this computer's own.
const canNotify = () => "Notification" in window && isSecureContext;
const notifying = () => canNotify() && Notification.permission === "granted" && recall("notify", false);

export class Alerts {
  #title = document.title;
  #yourTurn = false;
  #owed = false;
  #notification = null;

  constructor() {
    const toggle = part("notify");
    if (!toggle) return;
    toggle.hidden = !canNotify();
    toggle.setAttribute("aria-pressed", notifying());
    toggle.addEventListener("click", async () => {
      const wanted = !notifying();
      if (wanted && (await Notification.requestPermission()) !== "granted") {
        complain("Your browser blocks notifications from this site. You can allow them in its site settings.");
      }
      remember("notify", wanted);
      toggle.setAttribute("aria-pressed", notifying());
    });
  }

  /** @param {boolean} yourTurn */
  update(yourTurn) {
    if (yourTurn === this.#yourTurn) return;
    this.#yourTurn = this.#owed = yourTurn;
    document.title = yourTurn ? `Your turn · ${this.#title}` : this.#title;
    this.#notification?.close();
    if (yourTurn && !document.hasFocus()) this.#notify();
    if (document.hidden) this.chime();
  }

  /** In a tab that is on show, this waits until the opponent's moves have been acted out. */
  chime() {
    if (!this.#owed) return;
    this.#owed = false;
    playSound("turn");
    announce("Your turn.");
  }

  #notify() {
    if (!notifying()) return;
    try {
      this.#notification = new Notification("Your turn", { body: this.#title, tag: location.pathname });
      this.#notification.onclick = () => window.focus();
    } catch {
      // Phones allow notifications only from a service worker. The title and the sound still tell.
    }
  }
}
