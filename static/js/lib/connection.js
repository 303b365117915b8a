const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const PING_AFTER_MS = 4000;
const PATIENCE_MS = 7000; // Longer than the server waits for its database.

/** What a close code says is wrong, as `text.trouble` names it. */
export const troubleOf = (code) => ({ 4429: "crowded", 4503: "storage" })[code] ?? "connection";

/** A websocket that reconnects by itself, also when the line only falls silent. */
export class Connection {
  #url;
  #handlers;
  #socket = null;
  #timer;
  #failures = 0;
  #onOnline = () => this.#socket ?? this.#open();

  /** `onMessage(message, isFirst)` gets each message, and `onLost(failuresInARow, closeCode)` each failure. */
  constructor(path, handlers) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#handlers = handlers;
    addEventListener("online", this.#onOnline);
    this.#open();
  }

  /** Send if connected. What must arrive is the caller's to send again after a first message. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    removeEventListener("online", this.#onOnline);
    this.#drop();
  }

  #open() {
    let received = 0;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#after(PING_AFTER_MS, () => {
        this.send({ type: "ping" });
        this.#after(PATIENCE_MS, () => this.#lose());
      });
      this.#handlers.onMessage(JSON.parse(data), received++ === 0);
    };
    this.#socket.onclose = ({ code }) => this.#lose(code);
    this.#after(PING_AFTER_MS + PATIENCE_MS, () => this.#lose());
  }

  #lose(code) {
    this.#drop();
    // The jitter spreads out the crowd that comes back after a restart.
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
    this.#handlers.onLost?.(this.#failures, code);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(ms, task) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, ms);
  }
}
