import { api } from "../lib/api.js";
import { Connection, troubleOf } from "../lib/connection.js";
import { Follower } from "./follower.js";

const RETRY_MS = 1000;
/** The rejections after which an action is kept and sent again, and the trouble that each means. */
const PASSING = { unavailable: "storage", rate_limited: "hurried" };

/**
 * The player's side of one attempt, apart from any page: the state that the server has confirmed,
 * and the actions sent ahead of it.
 */
export class Game {
  /** Null while all is well, else "connection", "crowded", "storage", "hurried" or "signed-out". */
  trouble = null;
  watchers = 0;
  #follower;
  #listener;
  #connection;
  #pending = [];
  #syncing = false;

  /** `listener` has `onChange()`, `onState(state)` and `onRejected(rejection)`. */
  constructor(attempt, rules, listener) {
    this.attempt = attempt;
    this.confirmed = attempt.state;
    this.#follower = new Follower(rules, attempt, () => listener.onChange());
    this.#follower.follow(attempt.state);
    this.#listener = listener;
    this.#connection = new Connection(`/ws/play/${attempt.id}`, {
      onMessage: (message, isFirst) => this.#receive(message, isFirst),
      onLost: (failures, code) => this.#lost(attempt, failures, troubleOf(code)),
    });
  }

  get isPlaying() {
    return this.confirmed.status === "playing";
  }

  /** The position with every action that was sent ahead, as far as this side can work it out. */
  get position() {
    return this.#foresee().position;
  }

  /** False while the next board is one that only the server knows. */
  get isForeseen() {
    return !this.#syncing && this.#foresee().isWhole;
  }

  get hasUnsaved() {
    return this.#ahead.length > 0;
  }

  get canUndo() {
    const { trail, log, seq } = this.position;
    const isPastUnknown = log.length < seq && !log.some(({ type }) => type === "redeal");
    return this.isForeseen && (trail.length > 0 || (isPastUnknown && this.confirmed.can_undo));
  }

  act(action) {
    if (this.#syncing) return;
    const message = { ...action, seq: this.confirmed.seq + this.#ahead.length + 1 };
    this.#pending.push(message);
    if (!this.trouble) this.#connection.send(message);
    this.#listener.onChange();
  }

  /** Resolves once the server has answered all that was sent, or cannot be reached. */
  async settled() {
    while (this.hasUnsaved && !this.trouble) await new Promise((done) => setTimeout(done, 20));
  }

  leave() {
    this.#connection.close();
  }

  get #ahead() {
    return this.#pending.filter(({ seq }) => seq > this.confirmed.seq);
  }

  #foresee() {
    let { position } = this.#follower;
    for (const action of this.#ahead) {
      const next = position.after(action);
      if (!next || action.type === "resign") return { position, isWhole: false };
      position = next;
    }
    return { position, isWhole: true };
  }

  #receive(message, isFirst) {
    switch (message.type) {
      case "state":
        this.#syncing = false;
        this.#confirm(message);
        if (isFirst) {
          this.watchers = 0;
          this.#resend();
        }
        if (isFirst || !this.#pending.length) this.trouble = null;
        break;
      case "accepted": {
        const action = this.#pending.find(({ seq }) => seq === message.seq);
        this.#pending = this.#pending.filter(({ seq }) => seq > message.seq);
        if (message.seq > this.confirmed.seq) this.#confirm(message, action);
        if (this.trouble) this.#resend();
        this.trouble = null;
        break;
      }
      case "rejected":
        // Whatever was sent behind a rejected action comes back stale, which is no news.
        if (message.seq === this.#pending[0]?.seq) this.#rejected(message);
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

  async #lost(attempt, failures, trouble) {
    if (this.trouble !== "signed-out") this.trouble = trouble;
    this.#listener.onChange();
    // A refused handshake looks like any lost connection, so ask whether the game is still ours.
    // Not at once: another tab may be signing in, and a request with the old cookie could undo it.
    if (failures < 3) return;
    const isOurs = await api.get(`/attempts/${attempt.id}`).then(
      ({ yours }) => yours,
      (error) => !error.isRefusal,
    );
    if (!this.trouble) return;
    this.trouble = isOurs ? trouble : "signed-out";
    this.#listener.onChange();
  }

  #confirm(state, action) {
    this.#follower.follow(state, action);
    this.confirmed = state;
    this.#listener.onState(state);
  }

  #rejected(rejection) {
    if (rejection.code in PASSING) {
      this.trouble = PASSING[rejection.code];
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
