// What could have gone wrong, when no secret fits a history.

import { partSizes, without } from "../game/candidates.js";
import { HAS_MARKS, marksOf } from "../game/scores.js";

/** @type {(one: number, other: number) => number} */
const marksApart = (one, other) =>
  HAS_MARKS ? marksOf(one).filter((mark, at) => mark !== marksOf(other)[at]).length : 0;

/**
 * Return each round that would mend the history if it alone had another score, with those scores
 * and the candidates that they leave. The likeliest comes first.
 * @param {Rounds} history
 */
export function suspects(history) {
  const all = history.map(({ guess, score: given }, at) => {
    const corrections = [...partSizes(guess, without(history, at))]
      .map(([score, left]) => ({ score, left, slip: marksApart(score, given) }))
      .sort((one, other) => one.slip - other.slip || other.left - one.left);
    return { at, corrections };
  });
  return all.filter(({ corrections }) => corrections.length);
}
