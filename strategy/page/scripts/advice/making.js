// Advice for the code-maker, as in `advice/making.py`: which secret to hide, and which score makes
// a game last longest.

import { candidatesAfter, codeAt, partSizes } from "../game/candidates.js";
import { worstCaseOf } from "../game/objectives.js";
import { data, rules } from "../game/rules.js";
import { WIN } from "../game/scores.js";
import { Lots } from "../game/shuffle.js";
import { search } from "../solver/questions.js";

/** No round has a price, so a search asks only whether some tree keeps to its rounds. */
const ANY_TREE = { tolls: [0] };

/**
 * Draw from the code-maker's mix. Without one, secrets are as likely as the rules make them.
 * @param {string} seed
 */
export function hardSecret(seed) {
  const [lots, secrets] = [new Lots(seed), candidatesAfter([]).slice().sort()];
  const chances = data.mix?.weights ?? rules.weights;
  return codeAt(secrets[chances ? lots.byWeight(chances) : lots.below(secrets.length)]);
}

/**
 * Return the score after which the best play has the longest worst case. The largest part wins a
 * tie, and holds unless the time allows a proof that another is longer.
 * @type {(history: Rounds, guess: string, seconds: number) => Promise<number>}
 */
export async function longestScore(history, guess, seconds) {
  const deadline = Date.now() + 1000 * seconds;
  const scores = [...partSizes(guess, history)]
    .map(([score, size]) => ({ score, size: score === WIN ? 0 : size }))
    .sort((one, other) => other.size - one.size || one.score - other.score);
  let [longest, rounds] = [scores[0].score, 1];
  for (const { score, size } of scores) {
    const after = [...history, { guess, score }];
    while (size > rounds) {
      const stakes = { objective: ANY_TREE, rounds, consistent: data.consistent };
      const left = Math.max(0, deadline - Date.now()) / 1000;
      const terms = {
        history: after,
        candidates: candidatesAfter(after),
        stakes,
        top: 1,
        known: [],
      };
      const { plays, isRanked } = await search({ ...terms, seconds: left });
      if (worstCaseOf(plays[0]) <= rounds) break;
      if (!isRanked) return longest;
      [longest, rounds] = [score, rounds + 1];
    }
  }
  return longest;
}
