// SHA-256 (FIPS 180-4). Browsers withhold their own from pages on plain HTTP, as on a home network.

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number[]} state @param {DataView} block */
function compress(state, block) {
  const words = Int32Array.from({ length: 64 }, (_, at) => (at < 16 ? block.getInt32(4 * at) : 0));
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    words[at] = words[at - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      words[at - 7] + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }
  const mixed = ROUND_CONSTANTS.reduce(([a, b, c, d, e, f, g, h], constant, at) => {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[at];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + mixed[at]) | 0);
}

/** The hash of the text's UTF-8, in hex. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * bytes.length));

  let state = FIRST_STATE;
  for (let offset = 0; offset < padded.length; offset += 64) {
    state = compress(state, new DataView(padded.buffer, offset, 64));
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
