/** The match's REST routes. */

export class Refusal extends Error {
  /** @param {{code: string, detail: string}} answer */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

const UNREACHABLE = { code: "unreachable", detail: "The server cannot be reached. Try again in a moment." };
const PATIENCE_MS = 30_000;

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
  post(route, body = {}) {
    const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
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
