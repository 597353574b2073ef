// One position against the clock, as in `solver/anytime.py`: a quick tree, better ones, then proof.

import { betterFirst, costOf, worstCaseOf } from "./stakes.js";

/** @typedef {import("./engine.js").Engine} Engine */

/**
 * Yield the best play so far, until that is proven or the engine is stopped.
 * @param {Engine} engine
 * @param {Question} question
 * @returns {Generator<Play<number>[]>}
 */
export function* findBest(engine, { codes, stakes }) {
  const { UNLIMITED, BY_ENTROPY, BY_PARTS } = engine.data.constants;
  const { tolls, consistent } = stakes;
  let rounds = stakes.rounds !== null && stakes.rounds > 0 ? stakes.rounds : UNLIMITED;

  /** @type {(consistent: boolean, ranking: number) => Play<number>} */
  const greedy = (consistent, ranking) =>
    engine.greedyPlay(engine.position({ tolls, rounds: UNLIMITED, consistent, ranking }, codes));
  let best = greedy(true, BY_ENTROPY); // In a large game, there may be time for this only.
  yield [best];

  /** @param {Play<number>} play */
  function enter(play) {
    if (betterFirst(stakes)(play, best) < 0) best = play;
    return [best];
  }

  for (const ranking of stakes.within === 2 ? [BY_ENTROPY, BY_PARTS] : [BY_ENTROPY]) {
    engine.checkTime();
    yield enter(greedy(consistent, ranking));
  }
  for (const { width, exactSize } of engine.data.beams) {
    if (width && exactSize >= codes.length) continue;
    engine.checkTime();
    if (worstCaseOf(best) > rounds) {
      const fitting = engine.position({ tolls: [0], rounds, consistent, width }, codes);
      if (engine.solve(fitting, 1)) yield enter(engine.play(fitting));
      else if (!width) rounds = UNLIMITED;
    }
    const kept = worstCaseOf(best) <= rounds ? rounds : UNLIMITED;
    const position = engine.position({ tolls, rounds: kept, consistent, width }, codes);
    if (engine.solve(position, costOf(best, tolls) + 1)) yield enter(engine.play(position));
    if (!width) {
      engine.shorten(position);
      yield [{ ...engine.play(position), optimal: true }];
    }
  }
}
