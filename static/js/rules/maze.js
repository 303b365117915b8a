// The rules of Maze, which must agree with games/engine/maze.py.

import { GAP, ofRank, step } from "./notation.js";

const CARDS = 48;

export const rows = 6;
export const columns = 9;
export const isRing = true;

/** The cards that may lie just before this one, and just after it. */
export const before = (card) => (card[0] === "A" ? ofRank("Q") : [step(card, -1)]);
export const after = (card) => (card[0] === "Q" ? ofRank("A") : [step(card, +1)]);

function neighbour(board, place, direction) {
  do place = (place + direction + board.length) % board.length;
  while (board[place] === GAP);
  return board[place];
}

/** The cards that decide what this gap takes. */
export const anchors = (board, gap) => [neighbour(board, gap, -1), neighbour(board, gap, +1)];

/** The cards that the gap at this place takes. */
export function fits(board, gap) {
  const [left, right] = anchors(board, gap);
  return [...new Set([...after(left), ...before(right), ...(gap === 0 ? ofRank("A") : [])])];
}

/** Whether the card here lies after one that it may follow. */
export const follows = (board, place) =>
  board[place] !== GAP && before(board[place]).includes(neighbour(board, place, -1));

/** The places of the cards in finished runs. */
export function settled(board) {
  const places = [];
  while (places.length ? follows(board, places.length) : board[0][0] === "A") {
    places.push(places.length);
  }
  return places;
}

export const progress = (board) => board.filter((_, place) => follows(board, place)).length;
export const isWon = (board) => settled(board).length === CARDS;
export const isDead = () => false;
