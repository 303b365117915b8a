// Cards, places and times, as the server spells them and as people read them.

export const GAP = "--";
export const RANKS = "A23456789TJQK";
export const SUITS = [..."SHDC"];

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export const ofRank = (rank) => SUITS.map((suit) => rank + suit);

/** The card `by` ranks away in the same suit. The caller knows that there is one. */
export const step = ([rank, suit], by) => RANKS[RANKS.indexOf(rank) + by] + suit;

export const face = ([rank, suit]) => ({ rank: rank === "T" ? "10" : rank, sign: SIGNS[suit] });

export const placeName = (place, columns) =>
  `${Math.floor(place / columns) + 1}-${(place % columns) + 1}`;

export function clockFace(ms, { tenths = false } = {}) {
  const seconds = Math.floor(ms / 1000);
  const two = (number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

export function parseMove(action) {
  const [card, to] = action.split(">");
  return { card, to: Number(to) };
}

/** The board after a move. */
export const relocate = (board, { card, to }) =>
  board.map((held, place) => (place === to ? card : held === card ? GAP : held));

/** A move on this board, such as `A♦ (1-4) — 6-3`. */
export function moveName(board, { card, to }, columns) {
  const { rank, sign } = face(card);
  return `${rank}${sign} (${placeName(board.indexOf(card), columns)}) — ${placeName(to, columns)}`;
}
