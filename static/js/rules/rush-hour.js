import { GAP, ofRank, step } from "../notation.js";

const COLUMNS = 13;

/** The cards that the gap at this place takes. */
export function fits(board, gap) {
  if (gap % COLUMNS === 0) return ofRank("2");
  const left = board[gap - 1];
  return left === GAP || left[0] === "K" ? [] : [step(left, +1)];
}
