// A game at one moment, mirroring the server's engine. It is immutable: `after` returns a new one.

import { GAP, parseAction } from "./notation.js";

/** Return the card move that turns one board into the other, which is one move later. */
function moveBetween(before, after) {
  const to = after.findIndex((card, place) => card !== GAP && before[place] === GAP);
  return to < 0 ? null : { card: after[to], from: before.indexOf(after[to]), to };
}

export class Position {
  /**
   * `seed` is null if only the server knows it. `trail` holds the moves that can be undone. `log` is
   * every action, as far as it is known.
   */
  constructor(rules, { board, seed = null, seq = 0, moves = 0, redeals = 0, undoCosts = false, trail = [], log = [] }) {
    Object.assign(this, { rules, board, seed, seq, moves, redeals, undoCosts, trail, log });
  }

  /** Return the opening position of a seed's deal, which can be played out with no server. */
  static deal(rules, seed) {
    return new Position(rules, { board: rules.deal(seed), seed });
  }

  /** Return the opening position of a replay from the API, and the position after each action. */
  static allFromReplay(rules, { deal, undo_costs: undoCosts, actions }, seed = null) {
    const positions = [new Position(rules, { board: deal.split(" "), seed, undoCosts })];
    for (const { action, board } of actions) {
      positions.push(positions.at(-1).after(parseAction(action), board?.split(" ")));
    }
    return positions;
  }

  get gaps() {
    return [...this.board.keys()].filter((place) => this.board[place] === GAP);
  }

  get isWon() {
    return this.rules.isWon(this.board);
  }

  /** Whether no gap takes a card. */
  get isStuck() {
    return this.playable().length === 0;
  }

  /** Whether the game is won or lost. */
  get isOver() {
    return this.isWon || (this.redealsLeft === 0 && this.isStuck);
  }

  get redealsLeft() {
    return this.rules.maxRedeals - this.redeals;
  }

  get canRedeal() {
    return this.redealsLeft > 0 && !this.isWon && (this.rules.redealsAtAnyTime || this.isStuck);
  }

  /** The last action. A move or an undo has its `card`, `from` and `to`. A counted one has a `number`. */
  get last() {
    return this.log.at(-1);
  }

  /** The move that was last undone and not made again. Any other move, or a redeal, forgets it. */
  get undone() {
    let moves = [];
    for (const { type, card, from, to } of this.log) {
      if (type === "undo") moves.push({ type: "move", card, to: from });
      else if (card && card === moves.at(-1)?.card && to === moves.at(-1).to) moves.pop();
      else moves = [];
    }
    return moves.at(-1);
  }

  /** The cards that fit this gap or, given null, any gap. */
  playable(gap = null) {
    if (this.isWon) return [];
    return (gap === null ? this.gaps : [gap]).flatMap((each) => this.rules.fits(this.board, each));
  }

  /** The gaps that take this card. */
  gapsFor(card) {
    return this.gaps.filter((gap) => this.playable(gap).includes(card));
  }

  /**
   * Return the position after an action, or null if it is illegal or only the server can know it.
   * `sent` is the next board, if the server has sent it. A redeal needs it, and so does the undo of
   * a move that is not in the trail.
   */
  after({ type, card, to }, sent = null) {
    if (type === "move") {
      if (!this.gapsFor(card).includes(to)) return null;
      const move = { type, card, from: this.board.indexOf(card), to };
      return this.#next(move, +1, [...this.trail, move]);
    }
    if (type === "undo") {
      if (this.isOver) return null;
      const move = this.trail.at(-1) ?? (sent && moveBetween(sent, this.board));
      const back = move && { type, card: move.card, from: move.to, to: move.from };
      return move ? this.#next(back, this.undoCosts ? +1 : -1, this.trail.slice(0, -1)) : null;
    }
    if (type === "redeal") {
      const board = this.canRedeal ? (sent ?? this.#redealFromSeed()) : null;
      return board && this.#next({ type }, +1, [], board);
    }
    return this.#next({ type }, 0, this.trail);
  }

  #redealFromSeed() {
    const { rules, seed, board, redeals } = this;
    return seed === null ? null : rules.redeal(board, rules.shuffled(seed, redeals + 1));
  }

  #next(entry, cost, trail, board = [...this.board]) {
    if (entry.card) [board[entry.from], board[entry.to]] = [GAP, entry.card];
    const redeals = this.redeals + Number(entry.type === "redeal");
    const changes = { board, trail, redeals, seq: this.seq + 1, moves: this.moves + cost };
    const logged = { ...entry, number: cost > 0 ? changes.moves : null };
    return new Position(this.rules, { ...this, ...changes, log: [...this.log, logged] });
  }
}
