// Growing a tree from its inner nodes: the scores of the secrets say where each leaf is.

import { book } from "./codebook.js";
import { data } from "./rules.js";
import { WIN } from "./scores.js";

const TRIED_STAND_INS = 16;

/**
 * Return the whole tree for the page's secrets. Where a dropped word was the guess, candidates stand
 * in: they give the branch true figures, but are not advised. As in `advice/dropping.py`, a branch
 * that had none of the dropped words keeps its proof.
 * @type {(inner: Columns) => Columns}
 */
export function grown(inner) {
  const { codeAt, setup, secrets } = /** @type {NonNullable<typeof book>} */ (book);
  /** @type {{ [Name in keyof Columns]: Columns[Name][number][] }} */
  const tree = {
    guesses: [],
    rounds: [],
    scores: [],
    wins: [],
    weights: [],
    proven: [],
    standIns: [],
  };

  /** @type {(guess: string, codes: number[]) => Map<number, number[]>} */
  function partsOf(guess, codes) {
    const parts = new Map();
    book?.scores(guess, Int32Array.from(codes)).forEach((score, at) => {
      if (!parts.get(score)?.push(codes[at])) parts.set(score, [codes[at]]);
    });
    return parts;
  }

  /** @param {number[]} codes */
  function standInFor(codes) {
    const guesses = codes.slice(0, TRIED_STAND_INS).map(codeAt);
    const counts = guesses.map((guess) => partsOf(guess, codes).size);
    return guesses[counts.indexOf(Math.max(...counts))];
  }

  /** @param {number} node */
  function childrenByScore(node) {
    const children = new Map();
    for (let at = node + 1; inner.rounds[at] > inner.rounds[node]; at++)
      if (inner.rounds[at] === inner.rounds[node] + 1) children.set(inner.scores[at], at);
    return children;
  }

  /**
   * Add a branch, and return whether it is as it was. `lost` are the dropped secrets that it had.
   * @type {(codes: number[], lost: string[], round: number, score: number, node?: number) => boolean}
   */
  function grow(codes, lost, round, score, node) {
    const isLeaf = codes.length === 1;
    const isStored = !isLeaf && node !== undefined && !data.dropped.includes(inner.guesses[node]);
    const guess = isLeaf ? codeAt(codes[0]) : isStored ? inner.guesses[node] : standInFor(codes);
    const parts = isLeaf ? undefined : partsOf(guess, codes);
    const winner = (parts ? parts.get(WIN) : codes)?.[0];
    tree.guesses.push(guess);
    tree.rounds.push(round);
    tree.scores.push(score);
    tree.wins.push(Number(winner !== undefined));
    tree.weights.push(winner === undefined ? 0 : (setup.weights[winner] ?? 1));
    const place = tree.proven.push(Number(isLeaf)) - 1;
    tree.standIns.push(Number(!(isLeaf || isStored)));
    const children = isStored ? childrenByScore(node) : undefined;
    const lostScores = isStored && lost.length ? book?.scoresOfWords(guess, lost) : undefined;
    let isIntact = (isLeaf || isStored) && !lost.length;
    for (const [next, part] of parts ?? []) {
      const lostThere = lost.filter((_, at) => lostScores?.[at] === next);
      if (next !== WIN && !grow(part, lostThere, round + 1, next, children?.get(next)))
        isIntact = false;
    }
    if (isStored && isIntact) tree.proven[place] = inner.proven[node];
    return isIntact;
  }

  grow([...secrets], data.lostSecrets, 1, 0, 0);
  return tree;
}
