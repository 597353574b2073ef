// What a play achieves, and what is wanted of it, as in `game/objectives.py`.

import { areEqual, sum } from "../basics.js";
import { percent } from "../texts.js";
import { rules } from "./rules.js";

/** @type {Objective} */
export const LEAST_TOTAL = { tolls: [1] };

/** @param {number[]} found the secrets, or the weight, of each round */
export const totalOf = (found) => sum(found.map((amount, at) => amount * (at + 1)));

/**
 * Return the chance to end in each round. If no candidate has weight, all count alike.
 * @param {Figures} figures
 */
export function chancesByRound({ byRound, weights }) {
  const found = sum(weights) ? weights : byRound;
  return found.map((amount) => amount / sum(found));
}

/** @param {Figures} play */
export const averageOf = (play) => totalOf(chancesByRound(play));

/**
 * Return the chance to end within some rounds, to follow their count; nothing without weights.
 * @type {(play: Play, rounds: number) => string}
 */
export const chanceNote = (play, rounds) =>
  rules.weights ? ` (${percent(1 - sum(chancesByRound(play).slice(rounds)))})` : "";

/** @param {Figures} play */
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
