// Seeds and shuffles, which must agree with games/engine/seeds.py.

import { RANKS, ofRank } from "./notation.js";
import { sha256 } from "./sha256.js";

const MAX_SEED_LENGTH = 64;
// This is Python's white space, which differs from that of JavaScript's `trim`.
const SPACES = "[\\p{White_Space}\\x1c-\\x1f]+";
const OUTER_SPACES = new RegExp(`^${SPACES}|${SPACES}$`, "gu");

/** Return the seed in its normal form, or null if it is not a valid seed. */
export function cleanSeed(text) {
  const seed = text.replace(OUTER_SPACES, "").normalize("NFC");
  const { length } = [...seed];
  return length >= 1 && length <= MAX_SEED_LENGTH && !/[\0\p{Surrogate}]/u.test(seed) ? seed : null;
}

/** Return all 52 cards in the order of shuffle `number`: 0 is the deal, and the rest are redeals. */
export function shuffle(game, text, number) {
  const seed = cleanSeed(text);
  if (seed === null) throw new RangeError(`invalid seed: ${text}`);
  const cards = [...RANKS].flatMap(ofRank);
  const digests = new Map(cards.map((card) => [card, sha256(`${game}:${seed}:${number}:${card}`)]));
  return cards.sort((a, b) => (digests.get(a) < digests.get(b) ? -1 : 1));
}
