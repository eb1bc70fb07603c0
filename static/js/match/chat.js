/** The players' chat, on a tab beside the log. */

import { fill, html } from "../board/dom.js";
import { counted } from "../board/words.js";
import { announce, complain, part } from "./page.js";
import { playSound } from "./sound.js";

function watchSight(element, onChange) {
  const observer = new IntersectionObserver((entries) => onChange(entries.at(-1).intersectionRatio >= 0.5), {
    threshold: 0.5,
  });
  observer.observe(element);
}

export class Chat {
  #messages = new Map();
  #unread = 0;
  #inSight = false;
  #tabInSight = true;

  /**
   * @param {import("./api.js").Api} api
   * @param {string[]} you
   */
  constructor(api, you) {
    this.api = api;
    this.you = you;
    part("tab-log").addEventListener("click", () => this.#reveal(false));
    part("tab-chat").addEventListener("click", () => this.#reveal(true));
    part("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say(part("chat-text"));
    });
    part("mute").addEventListener("change", ({ target }) => this.#mute(target));
    part("unread-above").addEventListener("click", () => {
      this.#reveal(true);
      part("chat").scrollIntoView({ block: "end" });
    });
    watchSight(part("chat"), (inSight) => {
      this.#inSight = inSight;
      if (inSight) this.#unread = 0;
      this.#drawUnread();
    });
    watchSight(part("tab-chat"), (inSight) => {
      this.#tabInSight = inSight;
      this.#drawUnread();
    });
  }

  /** Fetches all of it: at the start, and after any time in which messages could have been missed. */
  async load() {
    const known = [...this.#messages.keys()];
    const messages = [];
    for (let query = ""; query !== null; ) {
      const page = await this.api.get(`chat/${query}`).catch(() => null);
      if (!page) return;
      messages.push(...page.results);
      part("mute").checked = page.muted;
      query = page.next ? new URL(page.next).search : null;
    }
    // The site's owner may have taken some away. Any that were heard during the fetch stay.
    for (const id of known) this.#messages.delete(id);
    for (const message of messages) this.#messages.set(message.id, message);
    this.#draw();
  }

  hear(message) {
    if (this.#messages.has(message.id)) return;
    this.#messages.set(message.id, message);
    if (!this.you.includes(message.side)) {
      this.#unread += Number(!this.#inSight);
      playSound("chat");
      announce(`${message.author} says: ${message.text}`);
    }
    this.#draw();
  }

  async #say(field) {
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    try {
      this.hear(await this.api.post("chat/", { text }));
    } catch (refusal) {
      field.value ||= text;
      complain(refusal.message);
    }
  }

  async #mute(box) {
    try {
      await this.api.post("mute/", { muted: box.checked });
      this.#messages.clear();
      await this.load();
    } catch (refusal) {
      box.checked = !box.checked;
      complain(refusal.message);
    }
  }

  #reveal(chat) {
    part("chat").hidden = !chat;
    part("log-panel").hidden = chat;
    part("tab-chat").setAttribute("aria-pressed", chat);
    part("tab-log").setAttribute("aria-pressed", !chat);
    if (chat) this.#unread = 0;
    this.#draw();
  }

  #draw() {
    const messages = [...this.#messages.values()].sort((a, b) => a.id - b.id);
    const line = ({ side, author, text }) => html("li", { "data-side": side }, html("b", {}, author), " ", text);
    fill(part("messages"), messages.length ? messages.map(line) : html("li", { class: "muted" }, "Say hello."));
    this.#drawUnread();
  }

  /** On a phone the tab lies below the fold, so the count is also shown over the board. */
  #drawUnread() {
    part("unread-above").textContent = counted(this.#unread, "new message");
    part("unread-above").hidden = !this.#unread || this.#tabInSight;
    part("unread").textContent = `${this.#unread} new`;
    part("unread").hidden = !this.#unread;
  }
}
