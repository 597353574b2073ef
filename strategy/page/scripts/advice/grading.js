// Holding a guess that was played against best play.

import { candidatesAfter, partSizes } from "../game/candidates.js";
import { WIN } from "../game/scores.js";
import { betterFirst, isTooLong, totalOf } from "../solver/stakes.js";
import { leastTotalAfter, searchedPlay, storedPlay } from "./adviser.js";
import { locate } from "./renaming.js";

/** @typedef {import("../solver/searcher.js").Job} Job */
/** @typedef {{ best: string, lost: number, proven: boolean, risksLimit: boolean }} Grade */

const WORTH_SEARCHING = 300; // candidates; with more, a short search does not beat a table
const NOISE = 0.03; // rounds: an estimated loss of less says more of the search than the guess

/** @type {(history: Rounds, seconds: number, job: Job) => Promise<Play>} */
async function bestPlay(history, seconds, job) {
  const stakes = leastTotalAfter(history.length);
  const stored = storedPlay(history, stakes);
  if (stored && (stored.optimal || candidatesAfter(history).length > WORTH_SEARCHING))
    return stored;
  const found = await searchedPlay(history, stakes, seconds, job);
  return stored && betterFirst(stakes)(stored, found) < 0 ? stored : found;
}

/**
 * Return a guess with the best play after each score. Small parts pass their spare time on.
 * @type {(history: Rounds, guess: string, seconds: number, job: Job) => Promise<Play>}
 */
async function playFrom(history, guess, seconds, job) {
  const sizes = partSizes(guess, history);
  const open = [...sizes]
    .filter(([score]) => score !== WIN)
    .sort((one, other) => one[1] - other[1]);
  const play = { guess, byRound: [Number(sizes.has(WIN))], optimal: true };
  const deadline = Date.now() + 1000 * seconds;
  for (const [done, [score]] of open.entries()) {
    const share = Math.max(0, deadline - Date.now()) / 1000 / (open.length - done);
    const { byRound, optimal } = await bestPlay([...history, { guess, score }], share, job);
    for (const [at, found] of byRound.entries()) {
      play.byRound[at + 1] = (play.byRound[at + 1] ?? 0) + found;
    }
    play.optimal &&= optimal;
  }
  return play;
}

/**
 * Return the best guess after a history, and the rounds that the next one gave away on average.
 * @type {(history: Rounds, round: Round, seconds: number, job: Job) => Promise<Grade>}
 */
export async function grade(history, round, seconds, job) {
  const { guess } = round;
  const stakes = leastTotalAfter(history.length);
  const best = await bestPlay(history, seconds, job);
  const isStored = best.guess === locate(history)?.guess && locate([...history, round]);
  const played =
    guess === best.guess || isStored ? best : await playFrom(history, guess, seconds, job);
  const proven = best.optimal && played.optimal;
  const gap = (totalOf(played) - totalOf(best)) / candidatesAfter(history).length;
  return {
    best: betterFirst(stakes)(played, best) <= 0 ? guess : best.guess,
    lost: gap > (proven ? 0 : NOISE) ? gap : 0,
    proven,
    risksLimit: proven && isTooLong(played, stakes) && !isTooLong(best, stakes),
  };
}
