// What a play achieves, and what is wanted of it, as in `game/objectives.py`.

import { areEqual, sum } from "../basics.js";

/** @type {Objective} */
export const LEAST_TOTAL = { tolls: [1] };

/** @param {Play} play */
export const totalOf = ({ byRound }) => sum(byRound.map((found, at) => found * (at + 1)));

/** @param {Play} play */
export const averageOf = (play) => totalOf(play) / sum(play.byRound);

/** @param {Play} play */
export const worstCaseOf = ({ byRound }) => byRound.length;

/** @type {(play: Play, rounds: number) => number} */
export const winsWithin = ({ byRound }, rounds) => sum(byRound.slice(0, rounds));

/** @param {Stakes} stakes */
export const isForTotal = ({ objective }) => areEqual(objective, LEAST_TOTAL);

/**
 * Return whether a play that is the best by its own stakes is so by others that allow it.
 * @type {(own: Stakes, other: Stakes, play: Play) => boolean}
 */
export function covers(own, other, play) {
  const within = other.objective.within ?? 0;
  const allWin = isForTotal(own) && worstCaseOf(play) <= within;
  const rounds = Math.min(other.rounds || Infinity, allWin ? within : Infinity);
  const isTighter = worstCaseOf(play) <= rounds && rounds <= (own.rounds || Infinity);
  const isAlike = allWin || areEqual(own.objective, other.objective);
  return (
    isAlike && own.consistent <= other.consistent && (isTighter || own.rounds === other.rounds)
  );
}
