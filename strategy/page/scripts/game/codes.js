// Codes as text and as numbers, and which of them are legal.

import { decoded, numbersOf } from "../basics.js";
import { data, rules } from "./data.js";

const FOREIGN = 255; // a blank, or a letter that no word of the list has
const symbolNumbers = new Map(rules.symbols.map((symbol, number) => [symbol, number]));

/** An empty place in a guess, which matches nothing. A game that has `_` as a symbol has none. */
export const BLANK = symbolNumbers.has("_") ? "" : "_";

/** The number of the symbol in each place of each legal guess, in the rules' order. */
export const digits = decoded(data.engine.game.digits);
const GUESSES = digits.length / rules.length;

/** @type {Codes} */
export const secrets = rules.secrets
  ? Int32Array.from(numbersOf(rules.secrets))
  : new Int32Array(GUESSES).map((_, number) => number);

/** @param {string} code */
export const digitsOf = (code) => Array.from(code, (each) => symbolNumbers.get(each) ?? FOREIGN);

/** @param {number} number */
const rowOf = (number) => digits.subarray(number * rules.length, (number + 1) * rules.length);

/** @param {number} number */
export const codeAt = (number) => Array.from(rowOf(number), (at) => rules.symbols[at]).join("");

/**
 * Return the number of a legal guess, or -1.
 * @param {string} code
 */
export function numberOf(code) {
  const wanted = digitsOf(code);
  for (let low = 0, high = GUESSES; low < high; ) {
    const middle = (low + high) >> 1;
    const row = rowOf(middle);
    const place = row.findIndex((digit, at) => digit !== wanted[at]);
    if (place < 0) return middle;
    if (row[place] < wanted[place]) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/**
 * Return a code as people read it: in the names of its colours, if it has any.
 * @param {string} code
 */
export const spelt = (code) =>
  rules.pegs.length
    ? digitsOf(code)
        .map((at) => rules.pegs[at]?.name ?? "blank")
        .join(" ")
    : code;

/**
 * Return why a code of the right length and symbols is not legal, to follow it in a sentence.
 * @param {string} code
 * @param {"secret" | "guess"} role
 */
export function faultOf(code, role) {
  const isGuess = role === "guess";
  const symbols = Array.from(code);
  if (symbols.includes(BLANK)) return "has a blank";
  if (rules.words) {
    const number = numberOf(code);
    if (number < 0) return "is not in the word list";
    return isGuess || secrets.includes(number) ? "" : "may be guessed, but is never the secret";
  }
  const again = symbols.find((symbol, at) => symbols.indexOf(symbol) < at);
  if (again && !(isGuess ? rules.guessRepeats : rules.repeats)) {
    return `repeats ${spelt(again)}, and a ${role} has no ${rules.noun} twice`;
  }
  const mayStartWithZero = isGuess ? rules.guessLeadingZero : rules.leadingZero;
  return symbols[0] === "0" && !mayStartWithZero ? `starts with 0, and no ${role} does` : "";
}
