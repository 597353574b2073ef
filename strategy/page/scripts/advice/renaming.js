// Finding a history in a tree that calls the symbols and places by other names, as in
// `tables/renaming.py`.

import { areEqual, range } from "../basics.js";
import { BLANK, rules } from "../game/rules.js";
import { HAS_MARKS } from "../game/scores.js";
import { asPlayed, asStored } from "../game/shuffle.js";

/** @typedef {Map<string, string>} Names the tree's symbol: the player's */

/**
 * Return the names with those that turn our symbols into theirs, unless they clash.
 * @type {(names: Names, ours: string[], theirs: string[]) => Names | undefined}
 */
function extended(names, ours, theirs) {
  const more = new Map(names);
  for (const [at, old] of ours.entries()) {
    if ((more.get(old) ?? theirs[at]) !== theirs[at]) return undefined;
    more.set(old, theirs[at]);
  }
  return new Set(more.values()).size === more.size ? more : undefined;
}

/**
 * Extend a partial renaming to a whole one. `places[i]` is the tree's place for the player's i.
 * @param {string[][]} ours what each place held in each round
 * @param {string[][]} theirs
 * @param {number[]} places
 * @param {Names} names
 * @returns {{ places: number[], names: Names } | undefined}
 */
function match(ours, theirs, places, names) {
  const next = places.length;
  if (next === rules.length) return { places, names };
  const staysPut = HAS_MARKS || (next === 0 && !rules.leadingZero);
  const tried = new Set(); // Places that held the same fare alike.
  for (const place of staysPut ? [next] : range(rules.length)) {
    const held = ours[place].join("");
    if (places.includes(place) || tried.has(held)) continue;
    tried.add(held);
    const more = extended(names, ours[place], theirs[next]);
    const found = more && match(ours, theirs, [...places, place], more);
    if (found) return found;
  }
  return undefined;
}

/** @param {string[]} guesses */
const byPlace = (guesses) =>
  range(rules.length).map((place) => guesses.map((guess) => Array.from(guess)[place]));

/**
 * Return the node after a history, and its guess in the player's names, if the tree has it.
 * @param {import("../game/tables.js").Table} table
 * @param {Rounds} history
 */
export function locate(table, history) {
  const path = table.pathByScores(history);
  const node = path.pop();
  if (node === undefined) return undefined;
  const guess = table.guessAt(node);
  const stored = path.map((at) => asStored(table.guessAt(at)));
  const played = history.map(({ guess }) => asStored(guess));
  if (areEqual(played, stored)) return { node, guess };
  const kept = new Map(rules.leadingZero ? [] : [["0", "0"]]);
  const hasBlank = played.some((code) => [...code].includes(BLANK)); // It renames no symbol.
  const found =
    !(rules.words || rules.weights || hasBlank) &&
    match(byPlace(stored), byPlace(played), [], kept);
  if (!found) return undefined;
  const { places, names } = found;
  const taken = new Set(names.values());
  const unplayed = rules.symbols.filter((symbol) => !taken.has(symbol));
  const unnamed = rules.symbols.filter((symbol) => !names.has(symbol));
  for (const [at, symbol] of unnamed.entries()) names.set(symbol, unplayed[at]);
  const symbols = Array.from(asStored(guess));
  return { node, guess: asPlayed(places.map((place) => names.get(symbols[place])).join("")) };
}
