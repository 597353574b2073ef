// The secrets that fit a history, and how a guess splits them.

import { remembering } from "../basics.js";
import { secrets } from "./codes.js";
import { scorerFor, WIN } from "./scores.js";

/** @type {(history: Rounds) => Codes} */
export const candidatesAfter = remembering((/** @type {Rounds} */ history) => {
  const last = history.at(-1);
  if (!last) return secrets;
  const scoreOf = scorerFor(last.guess);
  return candidatesAfter(history.slice(0, -1)).filter((code) => scoreOf(code) === last.score);
});

/**
 * Return the size of each score's part, among the secrets that fit a history.
 * @type {(guess: string, history: Rounds) => Map<number, number>}
 */
export const partSizes = remembering(
  (/** @type {string} */ guess, /** @type {Rounds} */ history) => {
    const scoreOf = scorerFor(guess);
    const sizes = new Map();
    for (const code of candidatesAfter(history)) {
      const score = scoreOf(code);
      sizes.set(score, (sizes.get(score) ?? 0) + 1);
    }
    return sizes;
  },
);

/** @param {Rounds} history */
export const winningRound = (history) => history.findIndex(({ score }) => score === WIN) + 1;

/** @type {(history: Rounds, at: number) => Round[]} */
export const without = (history, at) => history.filter((_, other) => other !== at);
