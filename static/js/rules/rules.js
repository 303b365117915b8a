// What the families' rules have in common. It must agree with games/engine/game.py.

import { shuffle } from "./seeds.js";

/**
 * The rules of one game, as functions of a board. A family adds these:
 *
 * - `deal(seed)`, and `redeal(board, order)` if it has redeals;
 * - `fits(board, gap)`, the cards that a gap takes, and `anchors(board, gap)`, those that decide it;
 * - `before(card)` and `after(card)`, the cards that may lie just before it and just after it;
 * - `follows(board, place)`, whether the card there lies after one that it may follow;
 * - `settled(board)`, the places of the cards in finished runs, and `progress(board)`.
 */
export class Rules {
  /** Whether each row runs on into the next. */
  rowsRunOn = false;
  /** Whether the last row also runs on into the first. */
  isRing = false;
  /** Whether the card on a gap's right matters, as well as the one on its left. */
  looksRight = false;

  /** `declaration` is the engine's `DeclaredGame.declaration`. */
  constructor(declaration) {
    const { name, rows, columns, cards, ranks } = declaration;
    Object.assign(this, { name, rows, columns, cards, ranks });
    this.maxRedeals = declaration.max_redeals;
    this.redealsAtAnyTime = declaration.redeals_at_any_time;
    /** The ranks with which a finished suit starts and ends. */
    [this.lowest, this.highest] = [declaration.run_ranks[0], declaration.run_ranks.at(-1)];
  }

  /** The game's pack in the order of a seed's shuffle: 0 is the deal, and the rest are redeals. */
  shuffled(seed, number) {
    return shuffle(this.name, seed, number).filter(([rank]) => this.ranks.includes(rank));
  }

  isWon(board) {
    return this.settled(board).length === this.cards;
  }

  /** The suits whose runs are finished from end to end. */
  wholeSuits(board) {
    return this.settled(board).filter((place) => board[place][0] === this.highest).map((place) => board[place][1]);
  }

  /** Whether this gap takes nothing until a card that ends a suit has moved. */
  isDead() {
    return false;
  }

  /** Whether this card never moves. */
  isFixed() {
    return false;
  }
}
