// The history in the address: #9876:1A1B-0145:0A2B. A score alone answers the tree's guess.

import { candidatesAfter, partSizes } from "./candidates.js";
import { HAS_PAIRS, readScore, scoreText } from "./scores.js";
import { guessAt, pathOf } from "./tree.js";
import { readCode } from "./typing.js";

/** @param {string} guess */
const escaped = (guess) => encodeURIComponent(guess).replaceAll("-", "%2D");

/** @param {Rounds} history */
export const fragmentOf = (history) =>
  history.map(({ guess, score }) => `${escaped(guess)}:${scoreText(score)}`).join("-");

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * Return the rounds as they are written. Whole pairs need no dash between them.
 * @param {string} fragment
 */
function writtenRounds(fragment) {
  const items = fragment.replace(/^#/, "").split("-").filter(Boolean);
  return items.flatMap((item) => {
    const plain = unescaped(item);
    const isRun = HAS_PAIRS && /^(\d+a\d+b[\s,;+/]*)+$/i.test(plain);
    return (isRun && plain.match(/\d+a\d+b/gi)) || [item];
  });
}

/**
 * Return the round that follows a history, or else what is wrong with it.
 * @type {(item: string, history: Rounds) => Round | string}
 */
function readRound(item, history) {
  const [, written, scored = item] = item.match(/^(.*)(?::|%3A)(.*)$/i) ?? [];
  const score = readScore(unescaped(scored));
  if (score === undefined) return "That is no score of this game.";
  if (written !== undefined) {
    const { code, fault } = readCode(unescaped(written));
    return fault || { guess: code, score };
  }
  const node = pathOf(history).at(-1);
  if (node === undefined || !candidatesAfter(history).length) return "Its guess is missing.";
  const guess = guessAt(node);
  return partSizes(guess, history).has(score) ? { guess, score } : "No secret gives that score.";
}

/**
 * Return the history up to any damage, and a note on that.
 * @param {string} fragment
 */
export function readFragment(fragment) {
  /** @type {Round[]} */
  const history = [];
  for (const item of writtenRounds(fragment)) {
    const round = readRound(item, history);
    if (typeof round === "string") {
      const where = `round ${history.length + 1}, “${unescaped(item).slice(0, 40)}”`;
      return {
        history,
        damage: `The address is damaged at ${where}. ${round} The game stops there.`,
      };
    }
    history.push(round);
  }
  return { history, damage: "" };
}
