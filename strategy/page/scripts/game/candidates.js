// The secrets that fit a history, how a guess splits them, and what could be wrong if none fits.
// Without the kernels, only the tree knows them, and a secret's number is the node that finds it.

import { remembering, sum } from "../basics.js";
import { book } from "./codebook.js";
import { faultOf, rules } from "./rules.js";
import { HAS_MARKS, marksOf, WIN } from "./scores.js";
import { shownTable } from "./tables.js";

/** @param {number} number */
export const codeAt = (number) => book?.codeAt(number) ?? shownTable?.guessAt(number) ?? "";

/** @param {number} number */
const weightAt = (number) => (book ? book.setup.weights : shownTable?.weights)?.[number] ?? 1;

/**
 * Return the chance of each candidate to be the secret. If none has weight, all count alike.
 * @param {Codes} candidates
 */
export function chancesOf(candidates) {
  const weights = Array.from(candidates, weightAt);
  const total = sum(weights);
  return weights.map((weight) => (total ? weight / total : 1 / weights.length));
}

/**
 * Return the secrets that fit, the likeliest first; or if none does, the other legal words that do.
 * @param {Rounds} history
 */
export const candidatesAfter = (history) =>
  isOutsideList(history) ? unlistedAfter(history) : listedAfter(history);

/** @param {Rounds} history */
export const isOutsideList = (history) =>
  !listedAfter(history).length && unlistedAfter(history).length > 0;

/** @type {(history: Rounds) => Codes} */
export const unlistedAfter = remembering((history) => {
  const last = history.at(-1);
  if (!book?.unlisted.length) return new Int32Array();
  if (last?.wrong) return despiteWrongScores(history, last.wrong, unlistedAfter);
  return last ? book.fitting(last, unlistedAfter(history.slice(0, -1))) : book.unlisted;
});

/** @type {(history: Rounds) => Codes} */
const listedAfter = remembering((history) => {
  if (!book) {
    const winners = shownTable?.winnersAfter(history) ?? [];
    return Int32Array.from(winners.sort((one, other) => weightAt(other) - weightAt(one)));
  }
  const last = history.at(-1);
  if (last?.wrong) return despiteWrongScores(history, last.wrong, listedAfter);
  return last ? book.fitting(last, listedAfter(history.slice(0, -1))) : book.secrets;
});

/**
 * Return the secrets that give every sure score, and all but `wrong` of the doubted ones.
 * @type {(history: Rounds, wrong: number, fitting: (sure: Rounds) => Codes) => Codes}
 */
function despiteWrongScores(history, wrong, fitting) {
  const codes = fitting(history.filter((round) => !round.wrong));
  const misses = new Int32Array(codes.length);
  for (const { guess, score } of history.filter((round) => round.wrong)) {
    const scores = book?.scores(guess, codes) ?? [];
    for (const [at, given] of scores.entries()) misses[at] += Number(given !== score);
  }
  return codes.filter((_, at) => misses[at] <= wrong);
}

/**
 * Return the same rounds, where up to `wrong` scores among the first so many may be wrong.
 * @type {(history: Rounds, wrong: number, among?: number) => Round[]}
 */
export const doubted = (history, wrong, among = history.length) =>
  history.map(({ guess, score }, at) => ({ guess, score, ...(wrong && at < among && { wrong }) }));

/**
 * Return how many scores may be wrong, and among how many of the first rounds.
 * @param {Rounds} history
 */
export const doubtIn = (history) => ({
  wrong: history[0]?.wrong ?? 0,
  among: history.filter(({ wrong }) => wrong).length,
});

/**
 * Return the fewest wrong scores, from 1, with which some secret fits.
 * @param {Rounds} history
 */
export function leastWrongScores(history) {
  let wrong = 1;
  while (wrong < history.length && !candidatesAfter(doubted(history, wrong)).length) wrong++;
  return wrong;
}

/**
 * Return the size of each score's part, among the secrets that fit a history.
 * @type {(guess: string, history: Rounds) => Map<number, number>}
 */
export const partSizes = remembering((guess, history) => {
  const sizes = new Map();
  if (book) {
    const scores = book.scores(guess, candidatesAfter(history));
    for (const score of scores) sizes.set(score, (sizes.get(score) ?? 0) + 1);
    return sizes;
  }
  for (const score of new Set(shownTable?.scores).add(WIN)) {
    const { length } = candidatesAfter([...history, { guess, score }]);
    if (length) sizes.set(score, length);
  }
  return sizes;
});

/**
 * Return how many candidates a guess leaves on average, each secret counted by its chance.
 * @type {(guess: string, history: Rounds) => number}
 */
export function expectedSize(guess, history) {
  const [candidates, sizes] = [candidatesAfter(history), partSizes(guess, history)];
  const scores = book?.scores(guess, candidates) ?? [];
  return sum(chancesOf(candidates).map((chance, at) => chance * (sizes.get(scores[at]) ?? 0)));
}

/** @type {(guess: string, secret: string) => number} */
export const scoreOf = (guess, secret) =>
  book?.scores(guess, Int32Array.of(book.numberOf(secret)))[0] ?? 0;

/**
 * Return the round of the win, or 0. A doubted win counts once no other secret fits. A game of words
 * may end on one that the list lacks.
 * @param {Rounds} history
 */
export function winningRound(history) {
  const left = candidatesAfter(history);
  const last = history.at(-1)?.guess ?? "";
  const isUnknown = rules.words && !left.length && !last.includes("_") && faultOf(last, "guess");
  const secret = isUnknown ? last : left.length === 1 && codeAt(left[0]);
  return history.findIndex(({ guess, score }) => score === WIN && guess === secret) + 1;
}

/** @type {(history: Rounds, at: number) => Round[]} */
export const without = (history, at) => history.filter((_, other) => other !== at);

/** @type {(one: number, other: number) => number} */
const marksApart = (one, other) =>
  HAS_MARKS ? marksOf(one).filter((mark, at) => mark !== marksOf(other)[at]).length : 0;

/**
 * Return each round that would mend the history if it alone had another score, with those scores
 * and the candidates that they leave. The likeliest comes first, as in `advice/diagnosis.py`.
 * @param {Rounds} history
 */
export function suspects(history) {
  const all = history.map(({ guess, score: given }, at) => {
    const corrections = [...partSizes(guess, without(history, at))]
      .map(([score, left]) => ({ score, left, apart: marksApart(score, given) }))
      .sort((one, other) => one.apart - other.apart || other.left - one.left);
    return { at, corrections };
  });
  return all.filter(({ corrections }) => corrections.length);
}
