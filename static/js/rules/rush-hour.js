// The rules of Rush Hour's family, which must agree with games/engine/rush_hour.py.

import { GAP, isAce, ofRank, step } from "./notation.js";
import { Rules } from "./rules.js";

const withoutAces = (cards) => cards.filter((card) => !isAce(card));
const acesAsGaps = (cards) => cards.map((card) => (isAce(card) ? GAP : card));

export class RushHourRules extends Rules {
  constructor(declaration) {
    super(declaration);
    this.aces = declaration.aces;
    this.hasRandomGaps = declaration.random_gaps;
    this.looksRight = declaration.fills_from_right;
  }

  deal(seed) {
    const cards = this.shuffled(seed, 0);
    if (this.aces === "taken-out") return acesAsGaps(cards);
    const aces = cards.filter(isAce);
    if (this.aces === "moved-to-front") return this.#fillRows(aces.map((ace) => [ace]), acesAsGaps(cards));
    return this.#fillRows(aces.map((ace) => [ace, GAP]), withoutAces(cards));
  }

  redeal(board, order) {
    const runs = this.#runs(board).map((places) => places.map((place) => board[place]));
    const loose = order.filter((card) => !runs.some((run) => run.includes(card)));
    if (this.hasRandomGaps) return this.#fillRows(runs, acesAsGaps(loose));
    return this.#fillRows(runs.map((run) => [...run, GAP]), withoutAces(loose));
  }

  before(card) {
    return card[0] === this.lowest ? [] : [step(card, -1)];
  }

  after(card) {
    return card[0] === this.highest ? [] : [step(card, +1)];
  }

  anchors(board, gap) {
    return this.#neighbours(board, gap).filter((card) => card !== GAP);
  }

  fits(board, gap) {
    if (gap % this.columns === 0) return ofRank("2");
    const [left, right] = this.#neighbours(board, gap);
    const cards = [left === GAP ? [] : this.after(left), right === GAP ? [] : this.before(right)];
    return [...new Set(withoutAces(cards.flat()))];
  }

  follows(board, place) {
    return place % this.columns > 0 && board[place] !== GAP && this.before(board[place]).includes(board[place - 1]);
  }

  settled(board) {
    return this.#runs(board).flat();
  }

  progress(board) {
    return this.settled(board).length;
  }

  isDead(board, gap) {
    const start = gap - (gap % this.columns);
    const cardsIn = (from, to) => board.slice(from, to).filter((card) => card !== GAP);
    const [right] = this.looksRight ? cardsIn(gap, start + this.columns) : [];
    return cardsIn(start, gap).at(-1)?.[0] === this.highest && (!right || right[0] === "2");
  }

  isFixed(card) {
    return isAce(card);
  }

  /** What a gap sees on its left and on its right, with `GAP` for a side that gives nothing. */
  #neighbours(board, gap) {
    const column = gap % this.columns;
    if (column === 0) return [GAP, GAP];
    return [board[gap - 1], this.looksRight && column < this.columns - 1 ? board[gap + 1] : GAP];
  }

  /** The places of each row's run. */
  #runs(board) {
    return Array.from({ length: this.rows }, (_, row) => {
      const [start, places] = [row * this.columns, []];
      for (let at = start; at === start ? board[at][0] === this.lowest : this.follows(board, at); at++) {
        places.push(at);
      }
      return places;
    });
  }

  /** Complete each of these beginnings of rows from `places`, in reading order. */
  #fillRows(starts, places) {
    const rest = [...places];
    return starts.flatMap((start) => [...start, ...rest.splice(0, this.columns - start.length)]);
  }
}
