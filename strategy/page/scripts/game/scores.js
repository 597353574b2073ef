// The feedbacks of `game/feedback.py`. A score is its number there.

import { counted, range } from "../basics.js";
import { digits, digitsOf } from "./codes.js";
import { PEGS, rules } from "./data.js";

const { length, feedback } = rules;
export const WIN = rules.win;
export const MARKS = ".yg"; // the digits of a number, in base 3
export const MARK_NAMES = ["absent", "elsewhere", "exact"];
export const HAS_MARKS = feedback === "marks";
export const HAS_PAIRS = feedback === "bulls-and-cows" || feedback === "each-place-alone";

/** @type {(bulls: number, cows: number) => number} */
export const pair = (bulls, cows) => 16 * bulls + cows;
/** @param {number} score */
export const countsOf = (score) => [score >> 4, score & 15];
/** @param {number} score */
export const marksOf = (score) => Array.from(score.toString(3).padStart(length, "0"), Number);

/**
 * Return what scores a guess against the secret of any number.
 * @param {string} code
 * @returns {(secret: number) => number}
 */
export function scorerFor(code) {
  const guess = digitsOf(code);
  const spare = new Uint8Array(256); // the secret's symbols that no place has used up
  const usesUp = feedback === "each-place-alone" ? 0 : 1;
  return (secret) => {
    const start = secret * length;
    let bulls = 0;
    let cows = 0;
    let marks = 0;
    for (let place = 0; place < length; place++) {
      if (!usesUp || digits[start + place] !== guess[place]) spare[digits[start + place]]++;
    }
    for (let place = 0; place < length; place++) {
      marks *= 3;
      if (digits[start + place] === guess[place]) {
        bulls++;
        marks += 2;
      } else if (spare[guess[place]]) {
        spare[guess[place]] -= usesUp;
        cows++;
        marks++;
      }
    }
    for (let place = 0; place < length; place++) spare[digits[start + place]] = 0;
    if (HAS_PAIRS) return pair(bulls, cows);
    if (HAS_MARKS) return marks;
    if (bulls === length) return WIN;
    return feedback === "bulls" ? bulls : bulls + cows;
  };
}

/** @param {number} score */
export const scoreText = (score) =>
  HAS_MARKS
    ? marksOf(score)
        .map((mark) => MARKS[mark])
        .join("")
    : rules.scores[score];

/**
 * Return the score that a text stands for, or undefined if the game has no such score.
 * @param {string} text
 */
export function readScore(text) {
  const plain = text.toLowerCase().replace(/(^|a)0+(?=\d)/g, "$1");
  if (HAS_MARKS) {
    const marks = Array.from(plain, (mark) => MARKS.indexOf(mark));
    const isWhole = marks.length === length && !marks.includes(-1);
    return isWhole ? Number.parseInt(marks.join(""), 3) : undefined;
  }
  const found = Object.entries(rules.scores).find(([, each]) => each.toLowerCase() === plain);
  return found && Number(found[0]);
}

/** @type {(count: number, kind: number) => string} */
export const pairWords = (count, kind) =>
  PEGS ? `${count} ${["black", "white"][kind]}` : counted(count, ["bull", "cow"][kind]);

/** @param {number} score */
export function scoreWords(score) {
  if (HAS_MARKS)
    return range(length)
      .map((at) => MARK_NAMES[marksOf(score)[at]])
      .join(", ");
  if (HAS_PAIRS) return countsOf(score).map(pairWords).join(", ");
  if (feedback === "bulls") return `${score} in place`;
  return score === WIN ? "the secret" : counted(score, "match", "matches");
}
