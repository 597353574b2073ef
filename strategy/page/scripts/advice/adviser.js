// Advice, rankings, hints and grades, as `advice/adviser.py` and `advice/grading.py` give them.
// `benchmarks/hosts.py` holds the two against each other.

import { areEqual, sum } from "../basics.js";
import { candidatesAfter, codeAt, scoreOf } from "../game/candidates.js";
import { book } from "../game/codebook.js";
import { guessFault } from "../game/hard_mode.js";
import { covers, isForTotal, LEAST_TOTAL, totalOf, worstCaseOf } from "../game/objectives.js";
import { data, rules } from "../game/rules.js";
import { asPlayed } from "../game/shuffle.js";
import { leadingTable, shownTable, tables } from "../game/tables.js";
import { search } from "../solver/questions.js";
import { locate } from "./renaming.js";

const SHARE_FOR_CHECKS = 0.25; // of the time limit, for each search beside the main one
const { consistent, roundLimit } = data;

/**
 * Return the table's objective and conditions; or, given the rounds left, the most wins.
 * @type {(asked: { history: Rounds, roundsLeft?: number }) => Stakes}
 */
export function stakesOf({ history, roundsLeft }) {
  if (roundsLeft) return { objective: { within: roundsLeft }, rounds: null, consistent };
  const rounds = roundLimit && roundLimit - history.length;
  const own = leadingTable?.stakes(history.length) ?? { objective: LEAST_TOTAL, rounds };
  return { ...own, consistent };
}

/**
 * Return each table's play that the stakes allow. It is optimal if proven for them, and unmatched
 * if a search of so many seconds would find no better.
 * @param {Rounds} history
 * @param {Stakes} stakes
 * @param {number} seconds
 */
function storedPlays(history, stakes, seconds) {
  return tables.flatMap((table) => {
    const found = (book || table === shownTable) && locate(table, history);
    if (!found || table.standIns[found.node]) return [];
    const { node, guess } = found;
    const play = { guess, ...table.figuresAt(node), optimal: false };
    const size = sum(play.byRound);
    if (stakes.consistent && size < table.subtree(node).length) return [];
    if (rules.hardMode && guessFault(guess, history)) return [];
    const isProven = table.proven[node] && covers(table.stakes(history.length), stakes, play);
    play.optimal = isProven || (!rules.weights && totalOf(play.byRound) === 2 * size - 1);
    const pairsToMatch = table.stored.pairsToMatch[history.length] ?? Infinity;
    return [{ play, table, isUnmatched: size * (book?.guesses ?? 0) > pairsToMatch * seconds }];
  });
}

/**
 * Return whether an unproven table may be taken at its word.
 * @param {Asked} asked
 */
const isUsual = (asked) =>
  !asked.doubting && areEqual(stakesOf(asked), stakesOf({ history: asked.history }));

/**
 * Return a table's play that is the advice with no search, if there is one.
 * @param {Asked} asked
 */
function readyPlay(asked) {
  const stored = storedPlays(asked.history, stakesOf(asked), asked.seconds);
  const proven = stored.find(({ play }) => play.optimal);
  if (proven || !stored.length || !isUsual(asked)) return proven?.play;
  const { table, isUnmatched } = stored[stored.length - 1];
  const isTrusted = table.stored.isFollowed || (isUnmatched && stored.length === 1) || !book;
  return isTrusted ? stored[0].play : undefined;
}

/**
 * Return the advice that needs no search: a table's, or an opening that was searched beforehand.
 * @param {Asked} asked
 */
export function readyAdvice(asked) {
  const isOpening = !asked.history.length && isUsual(asked) && asked.seconds <= data.seconds;
  const opening = isOpening && data.opening;
  return readyPlay(asked) ?? (opening ? { ...opening, guess: asPlayed(opening.guess) } : undefined);
}

/**
 * Return what to ask for a hint: the table's advice if that ends in time, and else the most wins.
 * @type {(history: Rounds, roundsLeft: number, seconds: number) => Asked}
 */
export function hintQuestion(history, roundsLeft, seconds) {
  const ready = readyPlay({ history, seconds });
  const endsInTime = ready && worstCaseOf(ready) <= roundsLeft;
  return endsInTime ? { history, seconds } : { history, seconds, roundsLeft };
}

/**
 * Return the advice as the only play; or, if `top` is asked for, so many plays, best first.
 * @param {Asked} asked of a history that some secret fits
 * @param {(answer: Answer) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function advise(asked, onProgress) {
  const { history, top } = asked;
  const ready = !top && readyAdvice(asked);
  if (ready) return { plays: [ready], isRanked: false, isStored: true };
  const deadline = Date.now() + 1000 * asked.seconds;
  const stakes = stakesOf(asked);
  const stored = storedPlays(history, stakes, asked.seconds);
  const isStored = !top && isUsual(asked) && stored.some(({ isUnmatched }) => isUnmatched);
  const known = stored.map(({ play }) => play);
  const terms = { history, candidates: candidatesAfter(history), stakes, top: top || 1, known };
  const found = await search({ ...terms, seconds: isStored ? 0 : asked.seconds }, onProgress);
  if (stored.length || !mayHavePromisedLess(asked, found.plays[0])) return { ...found, isStored };

  const secondsLeft = Math.max(0, deadline - Date.now()) / 1000;
  const seconds = Math.min(secondsLeft / 2, asked.seconds * SHARE_FOR_CHECKS);
  const free = await search({ ...terms, stakes: { ...stakes, rounds: null }, seconds });
  const isLess = totalOf(free.plays[0].weights) < totalOf(found.plays[0].weights);
  return isLess && (await countedOnIt({ ...asked, seconds })) ? free : found;
}

/** @param {Asked} asked */
const roundBefore = (asked) => ({ ...asked, history: asked.history.slice(0, -1), top: 0 });

/**
 * Return whether the last advice may have counted on a lower total than the round limit allows.
 *
 * Advice that cannot keep the limit states the least total of all. A lucky score may bring the
 * limit back within reach, at a higher total: to keep it then would break that statement.
 * @type {(asked: Asked, best: Play) => boolean}
 */
function mayHavePromisedLess(asked, best) {
  const stakes = stakesOf(asked);
  const isLeast = worstCaseOf(best) <= (rules.weights ? 1 : 2); // No deeper tree has a lower total.
  const keepsLimit = !isLeast && worstCaseOf(best) <= (stakes.rounds ?? 0);
  if (!(keepsLimit && best.optimal && isForTotal(stakes) && asked.history.length)) return false;
  if (asked.history.at(-1)?.wrong) return false; // The last advice knew nothing of the doubt.
  return !readyPlay(roundBefore(asked));
}

/**
 * Return whether the last guess was the advice, and could not keep the limit.
 * @type {(asked: Asked) => Promise<boolean>}
 */
async function countedOnIt(asked) {
  const before = roundBefore(asked);
  const [last] = (await advise(before)).plays;
  const isTooLong = worstCaseOf(last) > (stakesOf(before).rounds ?? 0);
  return isTooLong && last.guess === asked.history.at(-1)?.guess;
}

/**
 * Hold a guess that was played against best play.
 * @type {(history: Rounds, guess: string, seconds: number) => Promise<Grade>}
 */
export async function grade(history, guess, seconds) {
  const { objective, rounds } = stakesOf({ history });
  const stakes = { objective: LEAST_TOTAL, rounds: objective.within ?? rounds, consistent };
  const stored = storedPlays(history, stakes, seconds);
  const isAlone = stored.length === 1;
  const sure = stored.find(({ play, isUnmatched }) => play.optimal || (isUnmatched && isAlone));
  if (sure && (guess === sure.play.guess || isRenamed(sure.table, history, guess))) {
    const played = { ...sure.play, guess };
    return { played, best: played, lost: 0 };
  }
  const known = stored.map(({ play }) => play);
  const terms = { history, candidates: candidatesAfter(history), stakes, seconds, top: 1, known };
  const answer = /** @type {Required<Answer>} */ (await search({ ...terms, guess }));
  const { lost, isAsGood } = answer;
  const played = { ...answer.played, guess };
  const isAllowed = !guessFault(guess, history) && (played.byRound[0] === 1 || !consistent);
  const anyLegal = async () => (await search({ ...terms, seconds: 0 })).plays[0];
  const best = answer.plays[0] ?? (isAllowed ? played : await anyLegal());
  const isBest = isAllowed && isAsGood && lost !== null;
  return { played, best: isBest ? { ...played, optimal: best.optimal } : best, lost };
}

/**
 * Return whether the guess is the table's own in other names.
 * @type {(table: import("../game/tables.js").Table, history: Rounds, guess: string) => boolean}
 */
function isRenamed(table, history, guess) {
  const other = Array.from(candidatesAfter(history).slice(0, 2), codeAt).find((it) => it !== guess);
  return Boolean(other && locate(table, [...history, { guess, score: scoreOf(guess, other) }]));
}
