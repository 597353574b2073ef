// Which games are played with pegs, and the names and looks of those.

import { say } from "../texts.js";

/** @type {Record<string, string>} in the order of `USUAL_COLOURS` in `game/symbols.py` */
const FILLS = {
  red: "d32f2f",
  green: "218239",
  blue: "1f62d6",
  yellow: "f9d32e",
  purple: "8a3fc2",
  orange: "fa8c28",
  white: "fafafa",
  black: "0b0c0e",
  cyan: "4fd3e3",
  brown: "7b4a21",
  pink: "f7a1c4",
  grey: "a7abb1",
  violet: "7a4fd6",
  magenta: "c2188f",
  lime: "a5dc3a",
  teal: "0b7a78",
  navy: "1a2a6c",
  gold: "dcae1d",
  silver: "cfd3d8",
};
export const USUAL_COLOURS = Object.keys(FILLS);
const INITIALS = "rgbypowkc"; // of the first colours, which also serve symbols that have no names
const PLAIN = "62676f"; // for a name that is no colour of ours
const LABEL_SIZES = [1, 2, 3];

/**
 * Return the name of each symbol's colour, or nothing if the game is not one of pegs.
 * @param {PlainRules} rules
 */
function coloursOf({ name, symbols, colours, words, repeats }) {
  if (colours.length || words || !/^[a-z\d]+$/i.test(symbols.join(""))) return colours;
  const byInitial = symbols.map((symbol) => USUAL_COLOURS[INITIALS.indexOf(symbol.toLowerCase())]);
  if (byInitial.every(Boolean)) return byInitial;
  const isBoardGame = (repeats || name === "mastermind-mini") && symbols.length <= INITIALS.length;
  return isBoardGame ? USUAL_COLOURS.slice(0, symbols.length) : [];
}

/** @type {(name: string, names: string[]) => string | undefined} */
function ownStart(name, names) {
  const startOf = (/** @type {string} */ text, size = 1) => text.slice(0, size).toLowerCase();
  const size = LABEL_SIZES.find(
    (size) => names.filter((other) => startOf(other, size) === startOf(name, size)).length === 1,
  );
  return size ? startOf(name, size).replace(/^./u, (first) => first.toUpperCase()) : undefined;
}

/** @param {string} fill */
function inkOn(fill) {
  const [red, green, blue] = [0, 2, 4].map((at) => Number.parseInt(fill.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#1d2127" : "#fff";
}

/**
 * Return what a symbol is called, and each one's peg. A label tells it apart without its colour.
 * `colourNames` are in the player's language, unless some are the user's own words.
 * @param {PlainRules} rules
 */
export function looksOf(rules) {
  const [names, named, symbols] = [coloursOf(rules), rules.colours.length > 0, rules.symbols];
  const areUsual = names.every((name) => USUAL_COLOURS.includes(name));
  const colourNames = areUsual ? names.map((name) => say(`colour.${name}`)) : names;
  const pegs = names.map((name, at) => {
    const colour = name
      .toLowerCase()
      .replace("gray", "grey")
      .replace(/.*[ -]/, "");
    const fill = USUAL_COLOURS.includes(colour) ? FILLS[colour] : PLAIN;
    const label = (named && ownStart(colourNames[at], colourNames)) || symbols[at];
    return { name, label, fill: `#${fill}`, ink: inkOn(fill) };
  });
  const areAll = (/** @type {RegExp} */ kind) => symbols.every((symbol) => kind.test(symbol));
  const plain = areAll(/\p{Nd}/u) ? "digit" : areAll(/\p{L}/u) ? "letter" : "symbol";
  return { noun: pegs.length ? "colour" : plain, pegs, named, colourNames };
}
