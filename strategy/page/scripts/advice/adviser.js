// The next guess after any history, as `strategy lookup` gives it: from the tree, or by search.

import { range, sum } from "../basics.js";
import { candidatesAfter } from "../game/candidates.js";
import { numberOf } from "../game/codes.js";
import { data } from "../game/data.js";
import { foundByRound, isProven } from "../game/tree.js";
import { search } from "../solver/searcher.js";
import { betterFirst, isTooLong, totalOf, worstCaseOf } from "../solver/stakes.js";
import { locate } from "./renaming.js";

/** @typedef {import("../solver/searcher.js").Job} Job */
/**
 * With `doubting`, an unproven tree is not followed without a search.
 * @typedef {{ history: Rounds, roundsLeft: number | null, seconds: number, doubting?: boolean }} Asked
 */

const SHARE_FOR_CHECKS = 0.25; // of the time limit, for each search beside the main one
const { limit, consistent, byPlayed } = data.stakes;

/** @param {number} played */
const objectiveAfter = (played) => byPlayed[Math.min(played, byPlayed.length - 1)];

/** @type {(played: number) => Stakes} */
export const leastTotalAfter = (played) => ({
  tolls: [1],
  within: null,
  rounds: limit === null ? null : limit - played,
  consistent,
});

/** @param {Stakes} stakes */
export const isForTotal = ({ tolls }) => tolls.every((toll) => toll === 1);

/**
 * Return the tolls for the most wins. A miss costs more than any total, so none makes up for one.
 * @type {(within: number, size: number) => number[]}
 */
function tollsForWins(within, size) {
  const miss = size * Math.min(size + 1, data.engine.constants.MAX_ROUNDS) + 1;
  return [...range(within).fill(1), 1 + miss, 1];
}

/**
 * Return the table's objective and conditions; or, given the rounds left, the most wins.
 * @type {(asked: Asked) => Stakes}
 */
export function stakesOf({ history, roundsLeft }) {
  const own = objectiveAfter(history.length);
  const within = roundsLeft ?? own.within;
  const tolls =
    within === null ? (own.tolls ?? [1]) : tollsForWins(within, candidatesAfter(history).length);
  const rounds = roundsLeft === null ? leastTotalAfter(history.length).rounds : null;
  return { tolls, within, rounds, consistent };
}

/**
 * Return the stored play, which is optimal only if its proof covers these stakes.
 * @type {(history: Rounds, stakes: Stakes) => Play | undefined}
 */
export function storedPlay(history, stakes) {
  const own = stakesOf({ history, roundsLeft: null, seconds: 0 });
  const found = locate(history);
  const optimal = Boolean(
    found && isProven(found.node) && objectiveAfter(history.length).proofsHold,
  );
  const play = found
    ? { guess: found.guess, byRound: foundByRound(found.node), optimal }
    : !history.length && data.opening;
  if (!play) return undefined;
  const { within } = stakes;
  const covered =
    within !== null && isForTotal(own)
      ? worstCaseOf(play) <= within && within <= (own.rounds ?? within)
      : String([own.tolls, own.rounds]) === String([stakes.tolls, stakes.rounds]);
  const unbeatable = totalOf(play) === 2 * sum(play.byRound) - 1;
  return { ...play, optimal: unbeatable || (play.optimal && covered) };
}

/**
 * Return the advice that needs no search, if there is any.
 * @param {Asked} asked
 */
export function readyAdvice(asked) {
  const stored = storedPlay(asked.history, stakesOf(asked));
  const isTrusted = asked.roundsLeft === null && !asked.doubting;
  return isTrusted || stored?.optimal ? stored : undefined;
}

/**
 * Return the best play that is found in the time.
 * @param {Rounds} history
 * @param {Stakes} stakes
 * @param {number} seconds
 * @param {Job} job
 * @param {(play: Play) => void} [onProgress]
 */
export async function searchedPlay(history, stakes, seconds, job, onProgress) {
  const codes = candidatesAfter(history);
  if (codes.length * Math.max(...stakes.tolls) >= data.engine.constants.INFINITE / 2) {
    throw new Error("Too many secrets are left to count the rounds. Set no limit for now.");
  }
  const question = { codes, stakes, seconds };
  const { plays } = await search(question, job, (answer) => onProgress?.(answer.plays[0]));
  return plays[0];
}

/**
 * @param {Asked} asked of a history that some secret fits
 * @param {Job} job
 * @param {(play: Play) => void} [onProgress]
 * @returns {Promise<Play>}
 */
export async function advise(asked, job, onProgress) {
  const ready = readyAdvice(asked);
  if (ready) return ready;
  const { history, seconds } = asked;
  const stakes = stakesOf(asked);
  const best = await searchedPlay(history, stakes, seconds, job, onProgress);
  const stored = storedPlay(history, stakes);
  if (stored) return betterFirst(stakes)(stored, best) < 0 ? stored : best;
  return (await promisedEarlier(asked, best, job)) ?? best;
}

/**
 * Return the play without a round limit, if the last advice counted on it.
 *
 * Advice that cannot keep the limit states the least total of all. A lucky score may bring the
 * limit back within reach, at a higher total: to keep it then would break that statement.
 * @type {(asked: Asked, best: Play, job: Job) => Promise<Play | undefined>}
 */
async function promisedEarlier(asked, best, job) {
  const { history } = asked;
  const stakes = stakesOf(asked);
  const before = {
    ...asked,
    history: history.slice(0, -1),
    seconds: asked.seconds * SHARE_FOR_CHECKS,
  };
  const keepsLimit = stakes.rounds !== null && worstCaseOf(best) > 2 && !isTooLong(best, stakes);
  if (!(keepsLimit && best.optimal && isForTotal(stakes)) || readyAdvice(before)) return undefined;
  const free = await searchedPlay(history, { ...stakes, rounds: null }, before.seconds, job);
  if (totalOf(free) >= totalOf(best)) return undefined;
  const last = await advise(before, job);
  const countedOnIt = isTooLong(last, stakesOf(before)) && last.guess === history.at(-1)?.guess;
  return countedOnIt ? free : undefined;
}

/**
 * Return the best guesses that split the candidates otherwise than the advice does.
 * @type {(asked: Asked, advice: Play, job: Job, onProgress: (answer: Answer) => void) => Promise<Answer>}
 */
export function alternatives(asked, advice, job, onProgress) {
  const own = stakesOf(asked);
  const stakes = isTooLong(advice, own) ? { ...own, rounds: null } : own;
  const codes = candidatesAfter(asked.history);
  const question = { codes, stakes, seconds: asked.seconds, besides: numberOf(advice.guess) };
  return search(question, job, onProgress);
}
