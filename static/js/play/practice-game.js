// A practice game, which can begin, go on and end with no server. This module does not touch the page.

import { saveGame } from "../offline/saved-games.js";
import { Game } from "./game.js";

/** Return a new attempt that the server does not know of. */
export function localAttempt(rules, { seed = null, board = rules.deal(seed) }) {
  const state = stateOf({ rules, board, seq: 0, moves: 0, redeals: 0 }, null);
  const key = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return { id: null, key, game: rules.name, seed, advice: true, no_undo: false, no_hint: false, state };
}

/** The clock stands at zero until the game has a `startedAt`. */
function stateOf({ rules, board, seq, moves, redeals }, startedAt) {
  const counts = { seq, moves, redeals, redeals_left: rules.maxRedeals - redeals, progress: rules.progress(board) };
  const clock = { time_ms: startedAt ? Math.max(Date.now() - startedAt, 0) : 0, isPaused: !startedAt };
  return { ...counts, ...clock, board: board.join(" "), status: "playing", isLocal: true };
}

/**
 * Offline, the actions simply stay unconfirmed, and the game's end is worked out here. The attempt is
 * saved on the device after each change, with these additions:
 *
 * - `key` names it there, and `snapshot` is the `Game`'s;
 * - `startedAt` is when its clock started, by this device's;
 * - `isDeviceOnly` says that the server missed its start. Such a game is never sent, since the
 *   server could not vouch for its time.
 */
export class PracticeGame extends Game {
  #listener;
  #register;
  #registering = null;
  /** The last state, if the game ended while offline. */
  #ending = null;
  #savedVersion = null;
  #isSaved = false;
  #isClosed = false;

  /** `register(attempt)` has the server start a local attempt, and returns the server's, or null. */
  constructor(attempt, rules, listener, register) {
    const ownListener = {
      onChange: () => this.#onChange(),
      onState: (state) => this.#onState(state),
      onRejected: (rejection) => {
        this.#ending = null;
        listener.onRejected(rejection);
      },
    };
    super(attempt, rules, ownListener, attempt.snapshot);
    [this.#listener, this.#register] = [listener, register];
    attempt.key ??= attempt.id;
    if (attempt.id) attempt.startedAt ??= Date.now() - attempt.state.time_ms;
    if (attempt.state.isLocal && attempt.state.status !== "playing") this.#ending = attempt.state;
    this.#save();
    if (attempt.snapshot.unconfirmed.length) this.#start();
  }

  get isOffline() {
    return Boolean(this.attempt.isDeviceOnly) || this.connectionError === "connection";
  }

  get isPlaying() {
    return super.isPlaying && !this.#ending;
  }

  get hasUnsaved() {
    return super.hasUnsaved && !(this.isOffline && this.#isSaved);
  }

  act(action) {
    this.#start();
    super.act(action);
  }

  async whenSaved() {
    await this.#start();
    if (!this.attempt.isDeviceOnly) await super.whenSaved();
  }

  close() {
    this.#isClosed = true;
    super.close();
  }

  /** The server hears of a game at its first action, so that merely opening the page stores nothing. */
  #start() {
    const { attempt } = this;
    if (!attempt.startedAt) {
      attempt.startedAt = Date.now();
      this.#listener.onState(this.#state);
    }
    if (attempt.id || attempt.isDeviceOnly) return null;
    return (this.#registering ??= this.#register(attempt).then((registered) => {
      if (this.#isClosed) return;
      Object.assign(attempt, registered ?? { isDeviceOnly: true });
      if (registered) this.connect();
      this.#onChange();
    }));
  }

  get #state() {
    return this.isPlaying ? stateOf(this.position, this.attempt.startedAt) : (this.#ending ?? this.confirmed);
  }

  #onState(state) {
    this.attempt.startedAt = Date.now() - state.time_ms;
    // While the server catches up with a game that has ended, the result stays on show.
    if (state.status !== "playing") this.#ending = null;
    if (!this.#ending) this.#listener.onState(state);
  }

  #onChange() {
    if (this.#isClosed) return;
    if (this.isOffline && this.isPlaying) this.#endIfOver();
    this.#save();
    this.#listener.onChange();
  }

  #endIfOver() {
    const { position } = this;
    const hasResigned = this.snapshot.unconfirmed.some(({ type }) => type === "resign");
    if (!hasResigned && !position.isOver) return;
    const status = position.isWon ? "won" : position.isOver ? "lost" : "resigned";
    this.#ending = { ...this.#state, status };
    this.#listener.onState(this.#ending);
  }

  #save() {
    const { attempt, snapshot } = this;
    const state = this.#state;
    const counts = [snapshot.state.seq, snapshot.position.log.length, snapshot.unconfirmed.length];
    const version = [...counts, state.status, attempt.id, attempt.isDeviceOnly].join();
    attempt.snapshot = snapshot;
    if (version !== this.#savedVersion) this.#isSaved = saveGame({ ...attempt, state });
    this.#savedVersion = version;
  }
}

/** Return a saved attempt with its clock brought up to date. */
export function resumed(attempt) {
  const { state, startedAt } = attempt;
  const isRunning = startedAt && state.status === "playing";
  return isRunning ? { ...attempt, state: { ...state, time_ms: Math.max(Date.now() - startedAt, 0) } } : attempt;
}
