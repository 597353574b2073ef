// The table's tree. A node is its index in the columns, and its descendants follow it.

import { numbersOf } from "../basics.js";
import { codeAt } from "./codes.js";
import { data } from "./data.js";
import { scorerFor, WIN } from "./scores.js";

/** @param {ColumnName} name */
const column = (name) => (data.tree ? numbersOf(data.tree[name]) : []);
const guesses = column("guesses");
const rounds = column("rounds");
const scores = column("scores");
const wins = column("wins");
const proven = column("proven");

export const ROOT = 0;

/** @param {number} node */
export const guessAt = (node) => codeAt(guesses[node]);
/** @param {number} node */
export const roundAt = (node) => rounds[node];
/** @param {number} node */
export const scoreInto = (node) => scores[node];
/** @param {number} node */
export const isProven = (node) => Boolean(data.tree?.optimal || proven[node]);

/** @param {number} node */
export function childrenOf(node) {
  const children = [];
  for (let at = node + 1; rounds[at] > rounds[node]; at++) {
    if (rounds[at] === rounds[node] + 1) children.push(at);
  }
  return children.sort((one, other) => scores[one] - scores[other]);
}

/** @type {(node: number, score: number) => number | undefined} */
export const childBy = (node, score) => childrenOf(node).find((at) => scores[at] === score);

/**
 * Return the secrets that are found in each round, from the node's own.
 * @param {number} node
 */
export function foundByRound(node) {
  const found = [wins[node]];
  for (let at = node + 1; rounds[at] > rounds[node]; at++) {
    const later = rounds[at] - rounds[node];
    found[later] = (found[later] ?? 0) + wins[at];
  }
  return found;
}

/**
 * Return the nodes from the root that scores lead through, as far as the tree has them.
 * @param {Rounds} history
 */
export function pathByScores(history) {
  const path = data.tree ? [ROOT] : [];
  for (const [at, { score }] of history.entries()) {
    const child = at < path.length ? childBy(path[at], score) : undefined;
    if (child !== undefined) path.push(child);
  }
  return path;
}

/**
 * Return the nodes from the root to a history's own, or none if the tree plays otherwise.
 * @param {Rounds} history
 */
export function pathOf(history) {
  const path = pathByScores(history);
  const isWhole = path.length > history.length;
  return isWhole && history.every(({ guess }, at) => guess === guessAt(path[at])) ? path : [];
}

/**
 * Return the rounds in which the tree finds a secret, given by its number.
 * @param {number} secret
 */
export function playOut(secret) {
  const played = [];
  for (let node = /** @type {number | undefined} */ (ROOT); node !== undefined; ) {
    const score = scorerFor(guessAt(node))(secret);
    played.push({ guess: guessAt(node), score });
    node = score === WIN ? undefined : childBy(node, score);
  }
  return played;
}
