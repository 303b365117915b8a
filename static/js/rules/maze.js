// The rules of Maze's family, which must agree with games/engine/maze.py.

import { GAP, isAce, ofRank, step } from "./notation.js";
import { Rules } from "./rules.js";

export class MazeRules extends Rules {
  rowsRunOn = true;
  looksRight = true;

  constructor(declaration) {
    super(declaration);
    this.isRing = declaration.is_ring;
    this.undealt = declaration.undealt;
  }

  deal(seed) {
    const board = this.shuffled(seed, 0).map((card) => (card[0] === this.ranks.at(-1) ? GAP : card));
    for (const place of this.undealt) board.splice(place, 0, GAP);
    return board;
  }

  before(card) {
    return isAce(card) ? ofRank(this.highest) : [step(card, -1)];
  }

  after(card) {
    return card[0] === this.highest ? ofRank("A") : [step(card, +1)];
  }

  anchors(board, gap) {
    return this.#neighbours(board, gap).filter((card) => card !== GAP);
  }

  fits(board, gap) {
    const [left, right] = this.#neighbours(board, gap);
    const cards = [
      left === GAP ? [] : this.after(left),
      right === GAP ? [] : this.before(right),
      gap === 0 ? ofRank("A") : [],
      gap === board.length - 1 && !this.isRing ? ofRank(this.highest) : [],
    ];
    return [...new Set(cards.flat())];
  }

  follows(board, place) {
    return board[place] !== GAP && this.before(board[place]).includes(this.#nearest(board, place, -1));
  }

  /** On a ring a gap ends the finished chain. Without a ring, the chain goes on past gaps. */
  settled(board) {
    const places = [...board.keys()].filter((place) => this.isRing || board[place] !== GAP);
    const end = places.findIndex((place, index) => !(index ? this.follows(board, place) : isAce(board[place])));
    return end < 0 ? places : places.slice(0, end);
  }

  progress(board) {
    const startsWell = !this.isRing && isAce(board.find((card) => card !== GAP));
    return Number(startsWell) + board.filter((_, place) => this.follows(board, place)).length;
  }

  /** What a gap sees on its left and on its right, with `GAP` for a side that gives nothing. */
  #neighbours(board, gap) {
    return [-1, +1].map((direction) =>
      this.isRing ? this.#nearest(board, gap, direction) : (board[gap + direction] ?? GAP),
    );
  }

  /** The next card in one direction, past any gaps. It is undefined beyond the end of the table. */
  #nearest(board, place, direction) {
    do place = this.isRing ? (place + direction + board.length) % board.length : place + direction;
    while (board[place] === GAP);
    return board[place];
  }
}
