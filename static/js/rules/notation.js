// Cards, places and moves, in the server's notation.

export const GAP = "--";
export const RANKS = "A23456789TJQK";
export const SUITS = [..."SHDC"];

export const ofRank = (rank) => SUITS.map((suit) => rank + suit);
export const isAce = ([rank]) => rank === "A";

/** Return the card `by` ranks away in the same suit. The caller must know that it exists. */
export const step = ([rank, suit], by) => RANKS[RANKS.indexOf(rank) + by] + suit;

export const placeName = (place, columns) =>
  `${Math.floor(place / columns) + 1}-${(place % columns) + 1}`;

/** Convert an action from the log, such as `6D>14` or `undo`, into a socket message. */
export function parseAction(text) {
  const [card, to] = text.split(">");
  return to === undefined ? { type: text } : { type: "move", card, to: Number(to) };
}

export function formatClock(ms, { tenths = false } = {}) {
  const seconds = Math.floor(ms / 1000);
  const two = (number) => String(number % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${start}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}
