// The rules of Rush Hour, which must agree with games/engine/rush_hour.py.

import { GAP, ofRank, step } from "./notation.js";

const CARDS = 48;

export const rows = 4;
export const columns = 13;
export const isRing = false;

/** The cards that may lie just before this one, and just after it. */
export const before = (card) => (card[0] === "2" ? [] : [step(card, -1)]);
export const after = (card) => (card[0] === "K" ? [] : [step(card, +1)]);

/** The cards that decide what this gap takes. */
export const anchors = (board, gap) =>
  gap % columns === 0 || board[gap - 1] === GAP ? [] : [board[gap - 1]];

/** The cards that the gap at this place takes. */
export const fits = (board, gap) =>
  gap % columns === 0 ? ofRank("2") : anchors(board, gap).flatMap(after);

/** Whether the card here lies after one that it may follow. */
export const follows = (board, place) =>
  place % columns > 0 && board[place] !== GAP && before(board[place]).includes(board[place - 1]);

/** The places of the cards in finished runs. */
export function settled(board) {
  const places = [];
  for (let start = 0; start < board.length; start += columns) {
    for (let at = start; at === start ? board[at][0] === "2" : follows(board, at); at++) {
      places.push(at);
    }
  }
  return places;
}

export const progress = (board) => settled(board).length;
export const isWon = (board) => progress(board) === CARDS;

/** Whether this gap takes nothing until a king has moved. */
export function isDead(board, gap) {
  while (gap % columns > 0 && board[gap] === GAP) gap--;
  return board[gap][0] === "K";
}
