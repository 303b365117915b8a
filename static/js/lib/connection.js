// The websocket connection that every live page uses.

const FORBIDDEN = 4403;
const MIN_RECONNECT_MS = 250;
const MAX_RECONNECT_MS = 5000;
const PING_AFTER_MS = 4000;
const REPLY_TIMEOUT_MS = 7000; // This is longer than the server waits for its database.

/** Return the key of `text.connectionErrors` that explains a close code. */
export const connectionErrorFor = (code) =>
  ({ [FORBIDDEN]: "gone", 4429: "too-many-sockets", 4503: "storage" })[code] ?? "connection";

/** A websocket that reconnects by itself when it closes or stops answering pings. */
export class Connection {
  #url;
  #handlers;
  #socket = null;
  #timer;
  #failures = 0;
  #onOnline = () => this.#socket ?? this.#open();

  /**
   * `onMessage(message, isFirst)` is called for each message, and `isFirst` is true for the first
   * one after each connect. `onLost(failuresInARow, closeCode)` is called for each failure.
   *
   * The close code 4403 is the last failure. A refused handshake has no code, so after a few
   * failures the optional `isGone()` is asked whether to treat it as one.
   */
  constructor(path, handlers) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#handlers = handlers;
    addEventListener("online", this.#onOnline);
    this.#open();
  }

  /** Send a message, or drop it if disconnected. The caller resends what matters on `isFirst`. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    removeEventListener("online", this.#onOnline);
    this.#closeSocket();
  }

  #open() {
    let received = 0;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#setTimer(PING_AFTER_MS, () => {
        this.send({ type: "ping" });
        this.#setTimer(REPLY_TIMEOUT_MS, () => this.#reconnectLater());
      });
      this.#handlers.onMessage(JSON.parse(data), received++ === 0);
    };
    this.#socket.onclose = ({ code }) => this.#reconnectLater(code);
    this.#setTimer(PING_AFTER_MS + REPLY_TIMEOUT_MS, () => this.#reconnectLater());
  }

  async #reconnectLater(code) {
    if (code === FORBIDDEN) return this.#giveUp();
    this.#closeSocket();
    // The jitter keeps all clients from reconnecting at once after a server restart.
    const wait = Math.min(MIN_RECONNECT_MS * 2 ** this.#failures++, MAX_RECONNECT_MS);
    this.#setTimer(wait * (0.5 + Math.random() / 2), () => this.#open());
    this.#handlers.onLost?.(this.#failures, code);
    if (this.#failures >= 3 && (await this.#handlers.isGone?.())) this.#giveUp();
  }

  #giveUp() {
    this.close();
    this.#handlers.onLost?.(0, FORBIDDEN);
  }

  #closeSocket() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #setTimer(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}
