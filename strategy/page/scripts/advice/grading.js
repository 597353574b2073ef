// Holding a guess that was played against best play, as in `advice/grading.py`.

import { candidatesAfter, codeAt, scoreOf } from "../game/candidates.js";
import { LEAST_TOTAL } from "../game/objectives.js";
import { faultOf } from "../game/rules.js";
import { search } from "../solver/questions.js";
import { stakesOf, storedPlays } from "./adviser.js";
import { locate } from "./renaming.js";

/** @type {(history: Rounds, guess: string, seconds: number) => Promise<Grade>} */
export async function grade(history, guess, seconds) {
  const stakes = { ...stakesOf({ history }), objective: LEAST_TOTAL };
  const stored = storedPlays(history, stakes, seconds);
  const isAlone = stored.length === 1;
  const sure = stored.find(({ play, isUnmatched }) => play.optimal || (isUnmatched && isAlone));
  if (sure && (guess === sure.play.guess || isRenamed(sure.table, history, guess))) {
    const played = { ...sure.play, guess };
    return { played, best: played, lost: 0 };
  }
  const known = stored.map(({ play }) => play);
  const terms = { candidates: candidatesAfter(history), stakes, seconds, top: 1, known, guess };
  const answer = /** @type {Required<Answer>} */ (await search(terms));
  const { lost, isAsGood } = answer;
  const played = { ...answer.played, guess };
  const best = answer.plays[0] ?? played;
  const isAllowed = !faultOf(guess, "guess") && (played.byRound[0] === 1 || !stakes.consistent);
  const isBest = isAllowed && isAsGood && lost !== null;
  return { played, best: isBest ? { ...played, optimal: best.optimal } : best, lost };
}

/**
 * Return whether the guess is the table's own in other names.
 * @type {(table: import("../game/tables.js").Table, history: Rounds, guess: string) => boolean}
 */
function isRenamed(table, history, guess) {
  const other = Array.from(candidatesAfter(history).slice(0, 2), codeAt).find((at) => at !== guess);
  return Boolean(other && locate(table, [...history, { guess, score: scoreOf(guess, other) }]));
}
