// Play that a code-maker cannot foresee, as in `advice/shuffling.py`: the seed draws a tree of the
// game's mix, and a renaming.

import { range, sum } from "../basics.js";
import { sha256 } from "../sha256.js";
import { data, rules } from "./rules.js";

/** Draws that depend on a seed alone, as in `advice/lots.py`. */
export class Lots {
  draws = 0;

  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
  }

  /** @param {number} limit */
  below = (limit) => Number(BigInt(`0x${sha256(`${this.seed} ${this.draws++}`)}`) % BigInt(limit));

  /**
   * Draw an index.
   * @param {number[]} weights
   */
  byWeight(weights) {
    let [left, at] = [this.below(sum(weights)), 0];
    while (left >= weights[at]) left -= weights[at++];
    return at;
  }

  /** @type {(count: number, kept: number) => number[]} in which the first so many stay in place */
  order(count, kept) {
    const rest = range(count).slice(kept);
    return range(count).map((at) => (at < kept ? at : rest.splice(this.below(rest.length), 1)[0]));
  }
}

/** Return a seed that is short enough to type again. */
export const anySeed = () => String(crypto.getRandomValues(new BigUint64Array(1))[0] % 10n ** 12n);

/** @type {(symbols: number[], places: number[]) => (code: string) => string} */
const renaming = (symbols, places) => (code) => {
  const old = Array.from(code, (it) => rules.symbols[symbols[rules.symbols.indexOf(it)]] ?? it);
  return places.map((place) => old[place]).join("");
};

/** @param {number[]} order */
const inverse = (order) => order.map((_, at) => order.indexOf(at));

function drawn() {
  const { mix, seed, tables } = data;
  const lots = new Lots(seed);
  const played = seed && mix?.tables.length ? [mix.tables[lots.byWeight(mix.shares)]] : tables;
  if (!seed || rules.words || rules.weights) return { played };
  const zero = Number(!rules.leadingZero);
  const symbols = lots.order(rules.symbols.length, zero);
  const places = lots.order(rules.length, rules.feedback === "marks" ? rules.length : zero);
  const back = renaming(inverse(symbols), inverse(places));
  return { played, forth: renaming(symbols, places), back };
}

const { played, forth, back } = drawn();
export const PLAYED_TABLES = played;
export const IS_RENAMED = Boolean(forth);
/** Turns a code in the names of the stored trees into the player's. */
export const asPlayed = forth ?? String;
export const asStored = back ?? String;
