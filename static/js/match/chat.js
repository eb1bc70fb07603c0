/** The players' chat, on a tab beside the log. */

import { fill, html } from "../board/dom.js";
import { announce, complain, part } from "./page.js";
import { playSound } from "./sound.js";

export class Chat {
  #messages = new Map();
  #unread = 0;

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
  }

  /** Fetches all of it: at the start, and after any time in which messages could have been missed. */
  async load() {
    const messages = [];
    for (let query = ""; query !== null; ) {
      const page = await this.api.get(`chat/${query}`).catch(() => null);
      if (!page) return;
      messages.push(...page.results);
      part("mute").checked = page.muted;
      query = page.next ? new URL(page.next).search : null;
    }
    for (const message of messages) this.#messages.set(message.id, message);
    this.#draw();
  }

  hear(message) {
    if (this.#messages.has(message.id)) return;
    this.#messages.set(message.id, message);
    if (!this.you.includes(message.side)) {
      this.#unread += Number(part("chat").hidden);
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
    part("unread").textContent = `${this.#unread} new`;
    part("unread").hidden = !this.#unread;
  }
}
