// The client's side of the play socket. This module does not touch the page.

import { api } from "../lib/api.js";
import { Connection, connectionErrorFor } from "../lib/connection.js";
import { Position } from "../rules/position.js";
import { PositionTracker } from "./position-tracker.js";

const RETRY_MS = 1000;
/** The rejection codes after which an action is sent again, and the error to show meanwhile. */
const RETRYABLE = { unavailable: "storage", rate_limited: "rate-limited" };

/**
 * One attempt as its player sees it: the state that the server has confirmed, and the actions that
 * have been sent but not yet confirmed.
 */
export class Game {
  /** A key of `text.connectionErrors`, or null while all is well. */
  connectionError = null;
  watchers = 0;
  #tracker;
  #listener;
  #connection;
  #pending = [];
  #syncing = false;
  #wasSignedOut = false;

  /**
   * `listener` has `onChange()`, `onState(state)` and `onRejected(rejection)`. Given an earlier
   * `snapshot`, the game goes on from there. An attempt with no id yet waits for `connect()`.
   */
  constructor(attempt, rules, listener, { state = attempt.state, position, unconfirmed = [] } = {}) {
    this.attempt = attempt;
    this.confirmed = state;
    this.#pending = [...unconfirmed];
    this.#tracker = new PositionTracker(rules, attempt, () => listener.onChange());
    if (position) this.#tracker.position = new Position(rules, position);
    this.#tracker.update(state);
    this.#listener = listener;
    if (attempt.id) this.connect();
  }

  connect() {
    const { attempt } = this;
    this.#connection = new Connection(`/ws/play/${attempt.id}`, {
      onMessage: (message, isFirst) => this.#receive(message, isFirst),
      onLost: (failures, code) => this.#onLost(attempt, failures, code),
    });
  }

  get isPlaying() {
    return this.confirmed.status === "playing";
  }

  /**
   * The confirmed position with the unconfirmed actions applied, as far as they can be predicted.
   */
  get position() {
    return this.#predict().position;
  }

  /** False while only the server knows the next board, as after a redeal from a secret seed. */
  get isPredicted() {
    return !this.#syncing && this.#predict().isComplete;
  }

  /** The game as data that JSON can hold. */
  get snapshot() {
    return { state: this.confirmed, position: { ...this.#tracker.position, rules: null }, unconfirmed: this.#unconfirmed };
  }

  get hasUnsaved() {
    return this.#unconfirmed.length > 0;
  }

  get canUndo() {
    const { trail, log, seq } = this.position;
    const isHistoryMissing = log.length < seq && !log.some(({ type }) => type === "redeal");
    return this.isPredicted && (trail.length > 0 || (isHistoryMissing && this.confirmed.can_undo));
  }

  act(action) {
    if (this.#syncing) return;
    const message = { ...action, seq: this.confirmed.seq + this.#unconfirmed.length + 1 };
    this.#pending.push(message);
    if (!this.connectionError) this.#connection?.send(message);
    this.#listener.onChange();
  }

  /** Resolves once the server has confirmed every action, or cannot be reached. */
  async whenSaved() {
    while (this.hasUnsaved && !this.connectionError) await new Promise((done) => setTimeout(done, 20));
  }

  close() {
    this.#connection?.close();
  }

  get #unconfirmed() {
    return this.#pending.filter(({ seq }) => seq > this.confirmed.seq);
  }

  #predict() {
    let { position } = this.#tracker;
    for (const action of this.#unconfirmed) {
      const next = position.after(action);
      if (!next || action.type === "resign") return { position, isComplete: false };
      position = next;
    }
    return { position, isComplete: true };
  }

  #receive(message, isFirst) {
    switch (message.type) {
      case "state":
        this.#syncing = false;
        this.#confirm(message);
        if (isFirst) {
          this.watchers = 0;
          this.#wasSignedOut = false;
          this.#resend();
        }
        if (isFirst || !this.#pending.length) this.connectionError = null;
        break;
      case "accepted": {
        const action = this.#pending.find(({ seq }) => seq === message.seq);
        this.#pending = this.#pending.filter(({ seq }) => seq > message.seq);
        if (message.seq > this.confirmed.seq) this.#confirm(message, action);
        if (this.connectionError) this.#resend();
        this.connectionError = null;
        break;
      }
      case "rejected":
        // Only the first rejection matters, since the actions sent after it all come back stale.
        if (message.seq === this.#pending[0]?.seq) this.#onRejected(message);
        else if (this.#syncing && message.retry_ms) setTimeout(() => this.#sync(), RETRY_MS);
        break;
      case "watchers":
        this.watchers = message.count;
        break;
      default:
        return;
    }
    this.#listener.onChange();
  }

  async #onLost(attempt, failures, code) {
    const connectionError = connectionErrorFor(code);
    this.#wasSignedOut ||= code === 4401;
    if (connectionError === "gone" || this.connectionError !== "signed-out") this.#fail(connectionError);
    // A refused handshake looks like any lost connection, so ask the API whether the game is still
    // ours. Wait for a few failures first: another tab may be signing in, and a request with the
    // old cookie could undo that.
    if (failures < 3) return;
    // A club's game is also hidden from a player who has only signed out.
    const ifMissing = attempt.challenge && !this.#wasSignedOut ? "gone" : "signed-out";
    const cause = await api.get(`/attempts/${attempt.id}`).then(
      ({ yours }) => (yours ? connectionError : "signed-out"),
      ({ status }) => ({ 401: "signed-out", 404: ifMissing })[status] ?? connectionError,
    );
    if (this.connectionError && this.connectionError !== "gone") this.#fail(cause);
  }

  #fail(connectionError) {
    this.connectionError = connectionError;
    if (connectionError === "gone") {
      this.#pending = [];
      this.close();
    }
    this.#listener.onChange();
  }

  #confirm(state, action) {
    this.#tracker.update(state, action);
    this.confirmed = state;
    this.#listener.onState(state);
  }

  #onRejected(rejection) {
    if (rejection.code in RETRYABLE) {
      this.connectionError = RETRYABLE[rejection.code];
      setTimeout(() => this.#resend(), RETRY_MS);
      return;
    }
    this.#pending = [];
    this.#syncing = true;
    this.#sync();
    this.#listener.onRejected(rejection);
  }

  #sync() {
    if (this.#syncing) this.#connection.send({ type: "sync" });
  }

  #resend() {
    for (const message of this.#pending) this.#connection.send(message);
  }
}
