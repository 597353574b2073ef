// The best guesses besides one: estimates first, and then proof as far as the time allows.

import { betterFirst, costOf, worstCaseOf } from "./stakes.js";

const LISTED = 5;

/**
 * Return what is alike in guesses that split the candidates alike. The win keeps its name.
 * @param {Uint16Array} classes
 */
function wayOf(classes) {
  const names = new Map([[0, 0]]);
  for (const each of classes) if (!names.has(each)) names.set(each, names.size);
  return classes.map((each) => names.get(each) ?? 0).join();
}

/**
 * Yield the ranking so far, until it is proven or the engine is stopped.
 * @param {import("./engine.js").Engine} engine
 * @param {Question} question
 * @param {number} besides
 * @returns {Generator<Play<number>[]>}
 */
export function* findAlternatives(engine, { codes, stakes }, besides) {
  const { UNLIMITED, INFINITE, BY_ENTROPY } = engine.data.constants;
  const { tolls, consistent } = stakes;
  const goal = { tolls, rounds: stakes.rounds ?? UNLIMITED, consistent };
  /** @param {Play<number>[]} plays */
  const ranked = (plays) => plays.sort(betterFirst(stakes)).slice(0, LISTED);

  /** Yield a guess for each other way to split the candidates, if its bound is `wanted`. */
  function* distinctGuesses(wanted = (/** @type {number} */ bound) => bound < INFINITE) {
    const position = engine.position(goal, codes);
    const node = engine.open(position, INFINITE);
    const seen = new Set([wayOf(engine.classes(position, besides))]);
    for (const { guess, bound } of engine.options(node)) {
      engine.checkTime();
      const way = wanted(bound) && wayOf(engine.classes(position, guess));
      if (way && !seen.has(way)) {
        seen.add(way);
        yield { node, guess };
      }
    }
  }

  const likeliest = [];
  for (const { guess } of distinctGuesses()) if (likeliest.push(guess) === LISTED) break;
  /** @type {Map<number, Play<number>>} */
  const estimates = new Map();
  /** @type {Play<number>[]} */
  let exact = [];
  const soFar = () => ranked([...exact, ...estimates.values()]);
  for (const guess of likeliest) {
    const position = engine.position({ ...goal, ranking: BY_ENTROPY }, codes);
    const play = engine.greedyPlay(position, guess);
    engine.checkTime(); // A tree that was finished in haste would slander its guess.
    estimates.set(guess, play);
    yield soFar();
  }

  let budget = INFINITE;
  for (const { node, guess } of distinctGuesses((bound) => bound < budget)) {
    const play = engine.tryGuess(node, guess, budget);
    const wasListed = estimates.delete(guess);
    if (play) exact = ranked([...exact, { ...play, optimal: true }]);
    if (exact.length === LISTED) budget = costOf(exact[LISTED - 1], tolls);
    if (play || wasListed) yield soFar();
  }
  yield ranked(exact.map((play) => shortened(engine, goal, codes, play)));
}

/**
 * Return the play with the shortest worst case that has the same guess and cost.
 * @type {(engine: import("./engine.js").Engine, goal: Goal, codes: Codes, play: Play<number>) => Play<number>}
 */
function shortened(engine, goal, codes, play) {
  if (worstCaseOf(play) <= 2) return play;
  const node = engine.open(engine.position({ ...goal, rounds: worstCaseOf(play) - 1 }, codes), 0);
  const shorter = engine.tryGuess(node, play.guess, costOf(play, goal.tolls) + 1);
  return shorter ? shortened(engine, goal, codes, { ...shorter, optimal: true }) : play;
}
