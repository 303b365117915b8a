// Keeps a Position in step with the states that the server sends.

import { api } from "../lib/api.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";

export class Follower {
  /** Null while the cards are hidden. */
  position = null;
  #rules;
  #attempt;
  #onHistory;

  /** With `onHistory`, it fetches the earlier moves whenever it lacks them, and then calls that. */
  constructor(rules, attempt, onHistory = null) {
    [this.#rules, this.#attempt, this.#onHistory] = [rules, attempt, onHistory];
  }

  /** Take in a state, and the action that led to it if that is known. */
  follow(state, action = state.action && parseAction(state.action)) {
    const { seq, moves } = state;
    if (state.board === null) return;
    const board = state.board.split(" ");
    const old = this.position;
    const next = seq === old?.seq ? old : seq === old?.seq + 1 && action && old.after(action, board);
    if (next && next.board.join(" ") === state.board) {
      this.position = next;
      return;
    }
    const undoCosts = this.#attempt.undo_costs;
    this.position = new Position(this.#rules, { board, seq, moves, undoCosts });
    if (seq > 0 && this.#onHistory) this.#fetchHistory();
  }

  async #fetchHistory() {
    const replay = await api.get(`/attempts/${this.#attempt.id}/replay`).catch(() => null);
    if (!replay) return; // Play goes on without it. Only an undo then waits for the server.
    const known = Position.along(this.#rules, replay)[this.position.seq];
    if (!known) return this.#fetchHistory();
    this.position = known;
    this.#onHistory();
  }
}
