// How codes, scores and rounds look.

import { range } from "../basics.js";
import { BLANK, PEGS, rules, spelt } from "../game/rules.js";
import {
  countsOf,
  HAS_MARKS,
  HAS_PAIRS,
  MARK_NAMES,
  marksOf,
  scoreText,
  scoreWords,
} from "../game/scores.js";
import { element } from "./markup.js";

/**
 * Return a symbol as text, or as a peg with a label and, if there is room, its colour's name.
 * @param {string} symbol
 */
export function symbolView(symbol, withName = false) {
  if (PEGS && symbol === BLANK) return element("span", "peg", BLANK);
  if (!PEGS) return element("span", "tile", symbol);
  const { name, label, fill, ink } = rules.pegs[rules.symbols.indexOf(symbol)];
  const peg = element("span", "peg", element("span", `letters-${label.length}`, label));
  Object.assign(peg.style, { background: fill, color: ink });
  peg.title = name;
  return withName ? element("span", "named", peg, element("small", "", name)) : peg;
}

/** @type {(code: string, symbols: Node[]) => HTMLElement} */
function labelled(code, symbols) {
  const view = element("span", "code", ...symbols);
  view.setAttribute("role", "img");
  view.setAttribute("aria-label", spoken(code));
  return view;
}

/**
 * Return a code for a screen reader, which would read 1234 as one number.
 * @param {string} code
 */
export const spoken = (code) =>
  PEGS || (rules.words && rules.noun === "letter") ? spelt(code) : Array.from(code).join(" ");

/** @param {string} code */
export const codeView = (code) =>
  labelled(
    code,
    Array.from(code, (symbol) => symbolView(symbol)),
  );

/**
 * Return a code in large, with a blank for each place that it lacks.
 * @param {string} code
 */
export function largeView(code) {
  const symbols = Array.from(code);
  const blank = () => element("span", "blank");
  const places = range(rules.length).map((at) =>
    symbols[at] ? symbolView(symbols[at], true) : blank(),
  );
  return element(
    "div",
    "large",
    code ? labelled(code, places) : element("span", "code", ...places),
  );
}

/** @param {number} score */
export function keyPegs(score) {
  if (!(HAS_PAIRS && PEGS)) return "";
  const [bulls, cows] = countsOf(score);
  const kinds = range(rules.length).map((at) =>
    at < bulls ? "bull" : at < bulls + cows ? "cow" : "miss",
  );
  return element("span", "key-pegs", ...kinds.map((kind) => element("i", kind)));
}

/** @param {Round} round */
function markedView({ guess, score }) {
  const names = marksOf(score).map((mark) => MARK_NAMES[mark]);
  const marked = Array.from(guess, (each, at) =>
    element("span", `marked ${names[at]}`, symbolView(each)),
  );
  return labelled(guess, marked);
}

/** @param {Round} round */
export const roundWords = ({ guess, score }) => `${spoken(guess)}, ${scoreWords(score)}`;

/**
 * Return the parts of a row for a round, given its index.
 * @type {(round: Round, at: number) => (Node | string)[]}
 */
export function roundView(round, at) {
  const score = element(
    "b",
    "given",
    keyPegs(round.score),
    element("span", "", scoreText(round.score)),
  );
  score.setAttribute("role", "img");
  score.setAttribute("aria-label", scoreWords(round.score));
  const code = HAS_MARKS ? markedView(round) : codeView(round.guess);
  return [element("span", "index", String(at + 1)), code, score];
}
