// The legal guesses by their numbers, as in `game/codes.py`. The kernels list and score them.

import { decoded, inflated, range } from "../basics.js";
import { Kernels } from "../solver/kernels.js";
import { say } from "../texts.js";
import { data, digitsOf, rules } from "./rules.js";
import { FEEDBACKS } from "./scores.js";

const { length, symbols, words, guessWords } = rules;

/** Return the record `Rules` of `kernels/layout.py`. */
function rulesRecord() {
  const feedback = Object.keys(FEEDBACKS).indexOf(rules.feedback);
  const listed = words ? words.length + guessWords.length : 0;
  const flags = [rules.repeats, rules.leadingZero, rules.guessRepeats, rules.guessLeadingZero];
  const modes = [rules.hardMode, Boolean(rules.weights)];
  return BigInt64Array.from([length, symbols.length, feedback, listed, ...flags, ...modes], BigInt);
}

/** @type {(one: Uint8Array, other: Uint8Array) => number} */
function lowerFirst(one, other) {
  const place = one.findIndex((digit, at) => digit !== other[at]);
  return place < 0 ? 0 : one[place] - other[place];
}

class Codebook {
  /**
   * @param {Kernels} kernels
   * @param {BufferSource} module
   */
  constructor(kernels, module) {
    const record = rulesRecord();
    this.kernels = kernels;
    this.guesses = kernels.call("count_guesses", record);
    this.digits = new Uint8Array((this.guesses + 1) * length);
    const codes = new Int32Array(this.guesses);
    /** The further guesses, among which the secret may be if the word list lacks it. */
    this.unlisted = new Int32Array();
    if (words) {
      const rows = [...words, ...guessWords].map(digitsOf);
      const order = range(rows.length).sort((one, other) => lowerFirst(rows[one], rows[other]));
      for (const [number, at] of order.entries()) this.digits.set(rows[at], number * length);
      this.secrets = codes.map((_, at) => at).filter((number) => order[number] < words.length);
      this.unlisted = codes.map((_, at) => at).filter((number) => order[number] >= words.length);
    } else {
      kernels.call("list_guesses", record, this.digits);
      this.secrets = codes.slice(0, kernels.call("list_secrets", record, this.digits, codes));
    }
    /** The weight of each guess, or none if all are equal. One that is no secret weighs 1. */
    const weights = new Int32Array(rules.weights ? this.guesses : 0).fill(1);
    for (const [at, weight] of rules.weights?.entries() ?? []) weights[this.secrets[at]] = weight;
    if (rules.weights)
      this.secrets.sort((one, other) => weights[other] - weights[one] || one - other);
    this.game = [kernels.store(record), kernels.store(this.digits)];
    const secrets = Math.max(this.secrets.length, this.unlisted.length);
    /** @type {Setup} */
    this.setup = { module, record, digits: this.digits, weights, secrets };
  }

  /** @param {number} number */
  rowAt = (number) => this.digits.subarray(number * length, (number + 1) * length);

  /** @param {number} number */
  codeAt = (number) => Array.from(this.rowAt(number), (digit) => symbols[digit]).join("");

  /** @param {string} guess a legal one */
  numberOf = (guess) => {
    const row = digitsOf(guess);
    let [low, high] = [0, this.guesses - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (lowerFirst(this.rowAt(middle), row) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  };

  /** @type {(guess: string, codes: Codes) => Uint16Array} */
  scores(guess, codes) {
    const [scores, count] = [new Uint16Array(codes.length), BigInt(codes.length)];
    this.kernels.call("score_codes", ...this.game, digitsOf(guess), codes, count, scores);
    return scores;
  }

  /** @type {(guess: string, words: string[]) => Uint16Array} for words that are not in the book */
  scoresOfWords(guess, words) {
    const [scores, count] = [new Uint16Array(words.length), BigInt(words.length)];
    const digits = digitsOf([...words, guess].join("")); // As in the book, a spare row ends them.
    const given = [digitsOf(guess), Int32Array.from(words.keys()), count, scores];
    this.kernels.call("score_codes", this.game[0], digits, ...given);
    return scores;
  }

  /** @type {(round: Round, codes: Codes) => Codes} */
  fitting({ guess, score }, codes) {
    const [kept, count, isWanted] = [codes.slice(), BigInt(codes.length), new Uint8Array(1 << 16)];
    isWanted[score] = 1;
    const given = [...this.game, digitsOf(guess), kept, count, isWanted];
    return kept.slice(0, this.kernels.call("keep_fitting", ...given));
  }
}

const module = await inflated(decoded(data.module)).catch(() => undefined);
const kernels = module && (await Kernels.load(module).catch(() => undefined));
const lack = typeof WebAssembly === "object" ? "browser.old" : "browser.off";

export const book = module && kernels && new Codebook(kernels, module);
/** Why there is no codebook, and so no search; or nothing. */
export const obstacle = book ? "" : say(lack);
