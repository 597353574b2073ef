// What a play achieves, and which of two is the better.

import { sum } from "../basics.js";

/** @param {Play<unknown>} play */
export const totalOf = ({ byRound }) => sum(byRound.map((found, at) => found * (at + 1)));

/** @param {Play<unknown>} play */
export const averageOf = (play) => totalOf(play) / sum(play.byRound);

/** @param {Play<unknown>} play */
export const worstCaseOf = ({ byRound }) => byRound.length;

/** @type {(play: Play<unknown>, rounds: number) => number} */
export const winsWithin = ({ byRound }, rounds) => sum(byRound.slice(0, rounds));

/**
 * Return what the secrets pay for the rounds that start with them unfound. The last toll goes on.
 * @type {(play: Play<unknown>, tolls: number[]) => number}
 */
export const costOf = ({ byRound }, tolls) =>
  sum(byRound.map((_, at) => tolls[Math.min(at, tolls.length - 1)] * sum(byRound.slice(at))));

/** @type {(play: Play<unknown>, stakes: Stakes) => boolean} */
export const isTooLong = (play, { rounds }) => rounds !== null && worstCaseOf(play) > rounds;

/**
 * Return a comparison that sorts the better play first.
 * @type {(stakes: Stakes) => (one: Play<unknown>, other: Play<unknown>) => number}
 */
export const betterFirst = (stakes) => (one, other) =>
  Number(isTooLong(one, stakes)) - Number(isTooLong(other, stakes)) ||
  costOf(one, stakes.tolls) - costOf(other, stakes.tolls) ||
  worstCaseOf(one) - worstCaseOf(other) ||
  totalOf(one) - totalOf(other);
