// The adviser's tables. A node is its index in a table's columns, and its descendants follow it.

import { decoded, range } from "../basics.js";
import { book } from "./codebook.js";
import { grown } from "./growing.js";
import { rules } from "./rules.js";
import { WIN } from "./scores.js";
import { asPlayed, IS_RENAMED, PLAYED_TABLES } from "./shuffle.js";

export const ROOT = 0;

/** @type {(stored: TableData) => Columns} */
function columnsOf(stored) {
  const [rounds, scores, proven] = [stored.rounds, stored.scores, stored.proven].map(decoded);
  const wins = decoded(stored.wins ?? "");
  const guesses = stored.guesses.match(new RegExp(`.{${rules.length}}`, "gsu")) ?? [];
  const columns = {
    guesses: IS_RENAMED ? guesses.map(asPlayed) : guesses,
    scores: scores.length > rounds.length ? new Uint16Array(scores.buffer) : scores,
    ...{ rounds, wins, weights: stored.weights ?? wins, proven, standIns: [] },
  };
  return stored.wins ? columns : grown(columns);
}

export class Table {
  /** @param {TableData} stored */
  constructor(stored) {
    const columns = columnsOf(stored);
    this.stored = stored;
    this.guesses = columns.guesses;
    this.rounds = columns.rounds;
    this.scores = columns.scores;
    this.wins = columns.wins;
    this.weights = columns.weights;
    this.proven = columns.proven;
    this.standIns = columns.standIns;
  }

  /**
   * Return what the table wants of a position so many rounds in, on its tree or off it.
   * @type {(played: number) => Stakes}
   */
  stakes(played) {
    const { objectives, limit, consistent } = this.stored;
    const objective = objectives[Math.min(played, objectives.length - 1)];
    return { objective, rounds: limit && limit - played, consistent };
  }

  /** @param {number} node */
  guessAt(node) {
    return this.guesses[node];
  }

  /**
   * Return a node and its descendants.
   * @param {number} node
   */
  subtree(node) {
    const nodes = [node];
    for (let at = node + 1; this.rounds[at] > this.rounds[node]; at++) nodes.push(at);
    return nodes;
  }

  /** @param {number} node */
  childrenOf(node) {
    const children = this.subtree(node).filter((at) => this.rounds[at] === this.rounds[node] + 1);
    return children.sort((one, other) => this.scores[one] - this.scores[other]);
  }

  /**
   * Return the secrets that are found in each round, from the node's own.
   * @param {number} node
   * @param {ArrayLike<number>} amounts what each node counts for
   */
  foundByRound(node, amounts = this.wins) {
    const found = [0];
    for (const at of this.subtree(node)) {
      const later = this.rounds[at] - this.rounds[node];
      found[later] = (found[later] ?? 0) + amounts[at];
    }
    return found;
  }

  /** @type {(node: number) => Figures} */
  figuresAt(node) {
    const byRound = this.foundByRound(node);
    return { byRound, weights: rules.weights ? this.foundByRound(node, this.weights) : byRound };
  }

  /**
   * Return the nodes from the root that a history's scores lead through, or none.
   * @param {Rounds} history
   */
  pathByScores(history) {
    const path = [ROOT];
    for (const [at, { score, wrong }] of history.entries()) {
      const child = this.childrenOf(path[at]).find((node) => this.scores[node] === score);
      if (child === undefined || wrong) return [];
      path.push(child);
    }
    return path;
  }

  /**
   * Return the same, if the history's guesses are the tree's too.
   * @param {Rounds} history
   */
  pathOf(history) {
    const path = this.pathByScores(history);
    return history.every(({ guess }, at) => guess === this.guessAt(path[at])) ? path : [];
  }

  /**
   * Return the nodes that find the secrets that fit a history, or none if it is not the tree's.
   * @type {(history: Rounds) => number[]}
   */
  winnersAfter(history) {
    const last = history.at(-1);
    if (last?.score === WIN && !last.wrong) {
      const before = this.winnersAfter(history.slice(0, -1));
      return before.filter((at) => this.guessAt(at) === last.guess);
    }
    const node = this.pathOf(history).at(-1);
    return node === undefined ? [] : this.subtree(node).filter((at) => this.wins[at]);
  }

  /**
   * Return the rounds in which the tree finds a legal secret.
   * @param {string} secret
   */
  playOut(secret) {
    const winner = this.wins.findIndex((wins, at) => wins > 0 && this.guessAt(at) === secret);
    const path = range(this.rounds[winner]).map((at) => this.rounds.lastIndexOf(at + 1, winner));
    return path.map((node, at) => ({
      guess: this.guessAt(node),
      score: node === winner ? WIN : this.scores[path[at + 1]],
    }));
  }
}

export const tables = PLAYED_TABLES.filter(({ wins }) => wins || book).map(
  (stored) => new Table(stored),
);
/** Its objective and conditions hold off the tree too. */
export const leadingTable = tables.find(({ stored }) => stored.leads);
/** The one in the tree browser. Nothing is left to show of one whose opening was dropped. */
export const shownTable = [leadingTable, ...tables].find((it) => it && !it.standIns[ROOT]);
