const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/** A websocket that reconnects by itself. */
export class Connection {
  #url;
  #handlers;
  #socket;
  #timer;
  #failures = 0;

  /** `onMessage(message, isFirst)` gets each message, and `onLost(failuresInARow)` each failure. */
  constructor(path, handlers) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#handlers = handlers;
    this.#open();
  }

  /** Send if connected. What must arrive is the caller's to send again after a first message. */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #open() {
    let received = 0;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#handlers.onMessage(JSON.parse(data), received++ === 0);
    };
    this.#socket.onclose = () => {
      // The jitter spreads out the crowd that comes back after a restart.
      const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
      this.#timer = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
      this.#handlers.onLost?.(this.#failures);
    };
  }
}
