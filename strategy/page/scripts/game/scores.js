// How the scores of each feedback are written. A score is its number, as in `game/feedback.py`.

import { counted, range } from "../basics.js";
import { PEGS, rules } from "./rules.js";

const { length } = rules;
export const MARKS = ".yg"; // the digits of a score, in base 3
export const MARK_NAMES = ["absent", "elsewhere", "exact"];

/** @param {number} score */
export const countsOf = (score) => [score >> 4, score & 15];
/** @param {number} score */
export const marksOf = (score) => Array.from(score.toString(3).padStart(length, "0"), Number);
/** @type {(count: number, kind: number) => string} */
export const pairWords = (count, kind) =>
  PEGS ? `${count} ${["black", "white"][kind]}` : counted(count, ["bull", "cow"][kind]);

/** @type {(hasLoneCow: boolean) => Feedback} */
const pairs = (hasLoneCow) => ({
  win: 16 * length,
  listed: range(length + 1)
    .flatMap((bulls) => range(length + 1 - bulls).map((cows) => 16 * bulls + cows))
    .filter((score) => hasLoneCow || score !== 16 * (length - 1) + 1),
  text: (score) => `${countsOf(score).join("A")}B`,
  words: (score) => countsOf(score).map(pairWords).join(", "),
});

/** @type {(names: ArrayLike<string>, joint: string) => (score: number) => string} */
const byPlace = (names, joint) => (score) =>
  Array.from(marksOf(score), (mark) => names[mark]).join(joint);

/** @type {Record<string, Feedback>} in the order in which the kernels number them */
export const FEEDBACKS = {
  "bulls-and-cows": pairs(false),
  "each-place-alone": pairs(length > 1),
  bulls: {
    win: length,
    listed: range(length + 1),
    text: String,
    words: (score) => `${score} in place`,
  },
  matches: {
    win: length + 1,
    listed: [...range(length > 1 ? length + 1 : 1), length + 1],
    text: (score) => (score > length ? "win" : String(score)),
    words: (score) => (score > length ? "the secret" : counted(score, "match", "matches")),
  },
  marks: {
    win: 3 ** length - 1,
    listed: [],
    text: byPlace(MARKS, ""),
    words: byPlace(MARK_NAMES, ", "),
  },
};

const feedback = FEEDBACKS[rules.feedback];
export const WIN = feedback.win;
export const LISTED_SCORES = feedback.listed;
export const scoreText = feedback.text;
export const scoreWords = feedback.words;
export const HAS_MARKS = rules.feedback === "marks";
export const HAS_PAIRS = ["bulls-and-cows", "each-place-alone"].includes(rules.feedback);

/**
 * Return the score that a text stands for, or undefined if the game has no such score.
 * @param {string} text
 */
export function readScore(text) {
  const plain = text.toLowerCase().replace(/(^|a)0+(?=\d)/g, "$1");
  if (!HAS_MARKS) return LISTED_SCORES.find((score) => scoreText(score).toLowerCase() === plain);
  const marks = Array.from(plain, (mark) => MARKS.indexOf(mark));
  const isWhole = marks.length === length && !marks.includes(-1);
  return isWhole ? Number.parseInt(marks.join(""), 3) : undefined;
}
