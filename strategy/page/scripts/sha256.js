// SHA-256. The browser's own is missing from a page that a host gives without HTTPS.

import { range } from "./basics.js";

const isPrime = (/** @type {number} */ n) => n > 1 && SIEVE.every((by) => n === by || n % by);
const SIEVE = [2, 3, 5, 7, 11, 13, 17];
const PRIMES = range(312).filter(isPrime); // the first 64

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ADDED = PRIMES.map(Math.cbrt).map(fractionBits);

/** @type {(word: number, by: number) => number} */
const turned = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * Return the digest in hexadecimal.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 4, 8 * bytes.length);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = range(16).map((at) => view.getInt32(block + 4 * at));
    let [a, b, c, d, e, f, g, h] = state;
    for (const [at, added] of ADDED.entries()) {
      const [early, late] = [words[at + 1], words[at + 14]];
      const fromEarly = turned(early, 7) ^ turned(early, 18) ^ (early >>> 3);
      const fromLate = turned(late, 17) ^ turned(late, 19) ^ (late >>> 10);
      words.push((words[at] + fromEarly + words[at + 9] + fromLate) | 0);
      const choice = (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (c & (a ^ b)));
      const mixed = h + choice + added + words[at];
      [a, b, c, d, e, f, g, h] = [(mixed + majority) | 0, a, b, c, (d + mixed) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, at) => (state[at] + word) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
