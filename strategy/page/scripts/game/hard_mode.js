// What hard mode demands of a guess, as in `game/hard_mode.py`.

import { say } from "../texts.js";
import { book } from "./codebook.js";
import { digitsOf, faultOf, rules, spelt } from "./rules.js";
import { marksOf } from "./scores.js";

const EXACT = 2;

/** @type {(guess: string, round: Round) => string} */
function breach(guess, { guess: earlier, score }) {
  const [symbols, played, marks] = [Array.from(guess), Array.from(earlier), marksOf(score)];
  const moved = played.findIndex((symbol, at) => marks[at] === EXACT && symbols[at] !== symbol);
  if (moved >= 0) return say("hard.place", { place: moved + 1, symbol: spelt(played[moved]) });
  const marked = played.filter((_, at) => marks[at]);
  for (const symbol of marked) {
    const [held, copies] = [symbols, marked].map((all) => all.filter((it) => it === symbol).length);
    if (held < copies)
      return say(copies > 1 ? "hard.holdMore" : "hard.hold", {
        symbol: spelt(symbol),
        count: copies,
      });
  }
  return "";
}

/**
 * Return why a code may not be guessed after a history, worded as by `faultOf`.
 * @type {(guess: string, history: Rounds) => string}
 */
export function guessFault(guess, history) {
  const sure = history.filter(({ wrong }) => rules.hardMode && !wrong);
  const reason = sure.map((round) => breach(guess, round)).find(Boolean);
  return (
    faultOf(guess, "guess") || (reason ? say("fault.hard", { code: spelt(guess), reason }) : "")
  );
}

/**
 * Return each round as the kernels' `demand` takes it: with the marks that all candidates give.
 * @type {(history: Rounds, candidates: Codes) => Question["demands"]}
 */
export const demandsOf = (history, candidates) =>
  (rules.hardMode ? history : []).map(({ guess }) => {
    const [first, ...others] = Array.from(new Set(book?.scores(guess, candidates)), marksOf);
    const shared = first.map((mark, at) => (others.every((it) => it[at] === mark) ? mark : 0));
    return [digitsOf(guess), BigInt(Number.parseInt(shared.join(""), 3))];
  });
