// How the scores of each feedback are written. A score is its number, as in `game/feedback.py`.

import { range } from "../basics.js";
import { phrases, say } from "../texts.js";
import { rules } from "./rules.js";

const { length } = rules;
export const MARKS = ".yg"; // the digits of a score, in base 3
export const MARK_NAMES = ["absent", "elsewhere", "exact"];

/** @param {number} score */
export const countsOf = (score) => [score >> 4, score & 15];
/** @param {number} score */
export const marksOf = (score) => Array.from(score.toString(3).padStart(length, "0"), Number);
/** @type {(count: number, kind: number) => string} */
export const pairWords = (count, kind) => say(kind ? "score.cows" : "score.bulls", { count });

/** @type {(hasLoneCow: boolean) => Feedback} */
const pairs = (hasLoneCow) => ({
  win: 16 * length,
  listed: range(length + 1)
    .flatMap((bulls) => range(length + 1 - bulls).map((cows) => 16 * bulls + cows))
    .filter((score) => hasLoneCow || score !== 16 * (length - 1) + 1),
  text: (score) => `${countsOf(score).join("A")}B`,
  label: (score) => say("score.short", { bulls: countsOf(score)[0], cows: countsOf(score)[1] }),
  words: (score) => phrases(...countsOf(score).map(pairWords)),
});

/** @type {Record<string, Feedback>} in the order in which the kernels number them */
export const FEEDBACKS = {
  "bulls-and-cows": pairs(false),
  "each-place-alone": pairs(length > 1),
  bulls: {
    win: length,
    listed: range(length + 1),
    text: String,
    words: (score) => say("score.inPlace", { count: score }),
  },
  matches: {
    win: length + 1,
    listed: [...range(length > 1 ? length + 1 : 1), length + 1],
    text: (score) => (score > length ? "win" : String(score)),
    label: (score) => (score > length ? say("score.win") : String(score)),
    words: (score) => say(score > length ? "score.secret" : "score.matches", { count: score }),
  },
  marks: {
    win: 3 ** length - 1,
    listed: [],
    text: (score) => Array.from(marksOf(score), (mark) => MARKS[mark]).join(""),
    words: (score) => phrases(...marksOf(score).map((mark) => say(`mark.${MARK_NAMES[mark]}`))),
  },
};

const feedback = FEEDBACKS[rules.feedback];
export const WIN = feedback.win;
export const LISTED_SCORES = feedback.listed;
export const scoreText = feedback.text;
export const scoreLabel = feedback.label ?? feedback.text;
export const scoreWords = feedback.words;
export const HAS_MARKS = rules.feedback === "marks";
export const HAS_PAIRS = ["bulls-and-cows", "each-place-alone"].includes(rules.feedback);

/**
 * Return the score that a text stands for, or undefined if the game has none such. 1S2B is 1A2B.
 * @param {string} text
 */
export function readScore(text) {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace("s", "a")
    .replace(/(^|a)0+(?=\d)/g, "$1");
  if (!HAS_MARKS) return LISTED_SCORES.find((score) => scoreText(score).toLowerCase() === plain);
  const marks = Array.from(plain, (mark) => MARKS.indexOf(mark));
  const isWhole = marks.length === length && !marks.includes(-1);
  return isWhole ? Number.parseInt(marks.join(""), 3) : undefined;
}
