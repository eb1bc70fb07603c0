/** The match's REST routes. */

export class Refusal extends Error {
  /** @param {{code: string, detail: string, csrf?: string}} answer */
  constructor({ code, detail, csrf }) {
    super(code === "not_authenticated" ? "You have been signed out. Sign in again to carry on." : detail);
    this.code = code;
    this.staleToken = Boolean(csrf);
  }
}

const UNREACHABLE = { code: "unreachable", detail: "The server cannot be reached. Try again in a moment." };
const PATIENCE_MS = 30_000;

const tokenField = (page) => page.querySelector("[name=csrfmiddlewaretoken]");

/** Signing in or up in another tab changes the token, and a new copy of this page has the new one. */
async function renewToken() {
  const text = await fetch(location.pathname).then(
    (response) => response.text(),
    () => "",
  );
  const fresh = tokenField(new DOMParser().parseFromString(text, "text/html"));
  if (fresh) tokenField(document).value = fresh.value;
}

export class Api {
  /** @param {string} base The match's own address, ending in a slash. */
  constructor(base) {
    this.base = base;
  }

  /** @param {string} route */
  get(route) {
    return this.#call(route, {});
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async post(route, body = {}) {
    try {
      return await this.#post(route, body);
    } catch (refusal) {
      if (!refusal.staleToken) throw refusal;
      await renewToken();
      return this.#post(route, body);
    }
  }

  #post(route, body) {
    const token = tokenField(document).value;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
    return this.#call(route, { method: "POST", headers, body: JSON.stringify(body) });
  }

  async #call(route, options) {
    const response = await fetch(this.base + route, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
      () => null,
    );
    const answer = await response?.json().catch(() => null);
    if (!response?.ok || (!answer && response.status !== 204)) throw new Refusal(answer?.detail ? answer : UNREACHABLE);
    return answer;
  }
}
