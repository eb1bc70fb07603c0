/** A socket that mends itself. The server sends the whole match on every connection, so nothing is lost meanwhile. */

const HEARTBEAT_MS = 8000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heard = true;
  #retry;
  #heartbeat;

  /**
   * @param {string} path
   * @param {(message: any) => void} onMessage
   * @param {(connected: boolean) => void} onChange
   */
  constructor(path, onMessage, onChange) {
    this.address = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.onMessage = onMessage;
    this.onChange = onChange;
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    this.#open();
  }

  /** Whether it could be sent. Nothing is queued: by the time the socket is back, the board may have changed. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Starts again at once, with whatever login the browser now has. */
  reopen() {
    this.#drop();
    this.#open();
  }

  /** Stops trying until it is reopened, or the tab is shown again. */
  rest() {
    this.#drop();
    clearTimeout(this.#retry);
  }

  #open() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    this.#heard = true;
    this.#heartbeat = setInterval(() => this.#checkPulse(), HEARTBEAT_MS);
    socket.onopen = () => this.onChange(true);
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      this.#heard = true;
      this.#failures = 0;
      this.onMessage(JSON.parse(data));
    };
  }

  /** Counts beats, not seconds, because a hidden tab's timers run late. */
  #checkPulse() {
    if (!this.#heard) return this.#drop();
    this.#heard = false;
    this.send({ type: "ping" });
  }

  #drop() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
    clearInterval(this.#heartbeat);
    this.onChange(false);
    // The random part keeps every browser from returning to a restarted server at the same instant.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
  }
}
