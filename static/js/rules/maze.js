import { GAP, ofRank, step } from "../notation.js";

function neighbour(board, place, direction) {
  while (board[place] === GAP) place = (place + direction + board.length) % board.length;
  return board[place];
}

/** The cards that the gap at this place takes. */
export function fits(board, gap) {
  const left = neighbour(board, gap, -1);
  const right = neighbour(board, gap, +1);
  const cards = [
    ...(left[0] === "Q" ? ofRank("A") : [step(left, +1)]),
    ...(right[0] === "A" ? ofRank("Q") : [step(right, -1)]),
    ...(gap === 0 ? ofRank("A") : []),
  ];
  return [...new Set(cards)];
}
