// Keeps a `Position` up to date with the states that the server sends.

import { api, retryUntilAnswered } from "../lib/api.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";

export class PositionTracker {
  /** Null while the cards are hidden. */
  position = null;
  #rules;
  #attempt;
  #onHistory;

  /** If `onHistory` is given, any missing earlier moves are fetched, and then it is called. */
  constructor(rules, attempt, onHistory = null) {
    [this.#rules, this.#attempt, this.#onHistory] = [rules, attempt, onHistory];
  }

  /** Apply a state from the server, with the action that led to it if that is known. */
  update(state, action = state.action && parseAction(state.action)) {
    const { seq, moves, redeals } = state;
    if (state.board === null) return;
    const board = state.board.split(" ");
    const old = this.position;
    const next = seq === old?.seq ? old : seq === old?.seq + 1 && action && old.after(action, board);
    if (next && next.board.join(" ") === state.board) {
      this.position = next;
      return;
    }
    const { seed, undo_costs: undoCosts } = this.#attempt;
    this.position = new Position(this.#rules, { board, seed, seq, moves, redeals, undoCosts });
    if (seq > 0 && this.#onHistory) this.#fetchHistory();
  }

  async #fetchHistory() {
    const replay = await retryUntilAnswered(() => api.get(`/attempts/${this.#attempt.id}/replay`)).catch(() => null);
    // Play continues without the history, though an undo then has to wait for the server.
    if (!replay) return;
    const known = Position.allFromReplay(this.#rules, replay, this.#attempt.seed)[this.position.seq];
    if (!known) return this.#fetchHistory();
    this.position = known;
    this.#onHistory();
  }
}
