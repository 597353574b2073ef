// How codes, scores and rounds look.

import { range } from "../basics.js";
import { BLANK, colourNames, PEGS, rules, spelt } from "../game/rules.js";
import {
  countsOf,
  HAS_MARKS,
  HAS_PAIRS,
  MARK_NAMES,
  marksOf,
  scoreLabel,
  scoreWords,
} from "../game/scores.js";
import { phrases } from "../texts.js";
import { element } from "./markup.js";

/**
 * Return a symbol as text, or as a peg with a label and, if there is room, its colour's name.
 * @param {string} symbol
 */
export function symbolView(symbol, withName = false) {
  if (PEGS && symbol === BLANK) return element("span", "peg", BLANK);
  if (!PEGS) return element("span", "tile", symbol);
  const at = rules.symbols.indexOf(symbol);
  const [name, { label, fill, ink }] = [colourNames[at], rules.pegs[at]];
  const peg = element("span", "peg", element("span", `letters-${label.length}`, label));
  Object.assign(peg.style, { background: fill, color: ink });
  peg.title = name;
  return withName ? element("span", "named", peg, element("small", "", name)) : peg;
}

/**
 * Let a screen reader say a label in place of all that an element holds.
 * @type {(view: HTMLElement, label: string) => HTMLElement}
 */
function readAs(view, label) {
  view.setAttribute("role", "img");
  view.setAttribute("aria-label", label);
  return view;
}

/**
 * Return a code for a screen reader, which would read 1234 as one number.
 * @param {string} code
 */
export const spoken = (code) =>
  PEGS || (rules.words && rules.noun === "letter") ? spelt(code) : Array.from(code).join(" ");

/** @type {(code: string, places?: Node[]) => HTMLElement} */
export function codeView(code, places = Array.from(code, (symbol) => symbolView(symbol))) {
  const view = element("span", "code", ...places);
  return code ? readAs(view, spoken(code)) : view;
}

/**
 * Return a code in large, with a blank for each place that it lacks.
 * @param {string} code
 */
export function largeView(code) {
  const symbols = Array.from(code);
  const places = range(rules.length).map((at) =>
    symbols[at] ? symbolView(symbols[at], true) : element("span", "blank"),
  );
  return element("div", "large", codeView(code, places));
}

/** @param {number} score */
function keyPegs(score) {
  if (!(HAS_PAIRS && PEGS)) return "";
  const [bulls, cows] = countsOf(score);
  const kinds = range(rules.length).map((at) =>
    at < bulls ? "bull" : at < bulls + cows ? "cow" : "miss",
  );
  return element("span", "key-pegs", ...kinds.map((kind) => element("i", kind)));
}

/** @type {(score: number, caption: string, guess?: string) => (Node | string)[]} a score's key */
export function scoreFace(score, caption, guess = "") {
  const face = HAS_MARKS && guess ? markedView({ guess, score }) : scoreLabel(score);
  return [keyPegs(score), element("b", "", face), element("small", "", caption)];
}

/**
 * Return a score in small: its text, or a square for each mark.
 * @param {number} score
 */
export function smallScore(score) {
  if (!HAS_MARKS) return scoreLabel(score);
  const squares = marksOf(score).map((mark) => element("i", MARK_NAMES[mark]));
  return readAs(element("span", "squares", ...squares), scoreWords(score));
}

/** @param {Round} round */
function markedView({ guess, score }) {
  const names = marksOf(score).map((mark) => MARK_NAMES[mark]);
  const marked = Array.from(guess, (each, at) =>
    element("span", `marked ${names[at]}`, symbolView(each)),
  );
  return readAs(codeView(guess, marked), roundWords({ guess, score }));
}

/** @param {Round} round */
export const roundWords = ({ guess, score }) => phrases(spoken(guess), scoreWords(score));

/**
 * Return the parts of a row for a round, given its index.
 * @type {(round: Round, at: number) => (Node | string)[]}
 */
export function roundView(round, at) {
  const index = element("span", "index", String(at + 1));
  if (HAS_MARKS) return [index, markedView(round)];
  const label = element("span", "", scoreLabel(round.score));
  const given = element("b", "given", keyPegs(round.score), label);
  return [index, codeView(round.guess), readAs(given, scoreWords(round.score))];
}
