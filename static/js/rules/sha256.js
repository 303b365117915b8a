// SHA-256, as in FIPS 180-4. The browser's own is asynchronous, and is missing on plain http.

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
const BLOCK_BYTES = 64;

const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** Return the bytes with a one bit, zeros and their length added, to fill whole blocks. */
function pad(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  return view;
}

function compress(state, view, offset) {
  const words = new Uint32Array(ROUND_CONSTANTS.length);
  let [a, b, c, d, e, f, g, h] = state;
  ROUND_CONSTANTS.forEach((constant, round) => {
    if (round < 16) words[round] = view.getUint32(offset + 4 * round);
    else {
      const [x, y] = [words[round - 15], words[round - 2]];
      const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      words[round] = words[round - 16] + words[round - 7] + mixed;
    }
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[round];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) >>> 0, a, b, c, (d + first) >>> 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) >>> 0);
}

/** Return the digest of a text's UTF-8 form, in hex. */
export function sha256(text) {
  const view = pad(new TextEncoder().encode(text));
  let state = INITIAL_STATE;
  for (let offset = 0; offset < view.byteLength; offset += BLOCK_BYTES) state = compress(state, view, offset);
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}
