// Reading a code that was typed: in symbols of either case, or in the names of colours.

import { anyOf, phrases, say } from "../texts.js";
import { BLANK, CODE_SIZE, colourNames, PEGS, rules, spelt } from "./rules.js";

const JOINTS = /[\s,;/|_.、。・·-]+/;

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase();
/** @param {string} name */
const asOneWord = (name) => folded(name).split(JOINTS).join("");
/** A colour may be typed in English too. */
const symbolsByName = new Map(
  rules.pegs.flatMap(({ name }, at) =>
    [name, colourNames[at]].map((each) => [asOneWord(each), rules.symbols[at]]),
  ),
);
const names = [...symbolsByName.keys()];
const foldedSymbols = rules.symbols.map(folded);

/** @param {string} typed */
const symbolFor = (typed) =>
  rules.symbols.includes(typed) ? typed : rules.symbols[foldedSymbols.indexOf(folded(typed))];

/** @param {string} word */
const namesFrom = (word) => names.filter((name) => name.startsWith(word));

/** @typedef {{ code: string, fault: string }} Reading */

/** @type {(text: string) => Reading} */
function inSymbols(text) {
  let code = "";
  for (const typed of text.normalize("NFC").replace(/\s/g, "")) {
    const isLetter = rules.words && rules.noun === "letter" && /\p{L}/u.test(typed);
    const symbol = symbolFor(typed) ?? (isLetter ? typed.normalize("NFKC") : "");
    if (!symbol && !JOINTS.test(folded(typed))) {
      return { code, fault: say("typed.unknown", { text: typed, known: rules.symbols.join("") }) };
    }
    code += symbol;
  }
  return { code, fault: "" };
}

/** @type {(text: string) => Reading} */
function inColours(text) {
  const words = folded(text).split(JOINTS).filter(Boolean);
  let code = "";
  while (words.length) {
    const size = [3, 2].find((count) => names.includes(words.slice(0, count).join(""))) ?? 1;
    const word = words.splice(0, size).join("");
    const own = symbolsByName.get(word) ?? symbolFor(word);
    const meant = namesFrom(word);
    const letters = Array.from(word);
    if (own || meant.length === 1) code += own ?? symbolsByName.get(meant[0]);
    else if (meant.length)
      return { code, fault: say("typed.ambiguous", { text: word, names: anyOf(meant) }) };
    else if (letters.every((each) => symbolFor(each) || namesFrom(each).length)) {
      words.unshift(...letters);
    } else
      return { code, fault: say("typed.unknown", { text: word, known: phrases(...colourNames) }) };
  }
  return { code, fault: "" };
}

const symbolsIn = PEGS ? inColours : inSymbols;

/** @type {(reading: Reading) => Reading} */
function ofFullLength({ code, fault }) {
  const count = Array.from(code).length;
  if (fault || count === rules.length) return { code, fault };
  return {
    code,
    fault: say(count ? "typed.length" : "typed.nothing", { symbols: CODE_SIZE, count }),
  };
}

/**
 * Return the symbols that could be read, and why they make no code that can be scored.
 * @param {string} text
 */
export const readCode = (text) => ofFullLength(symbolsIn(text));

/**
 * Read a code in which `_` or "blank" is an empty place, unless the text is a whole code as it is.
 * @type {(text: string) => Reading}
 */
export function readGuess(text) {
  const plain = readCode(text);
  if (!plain.fault || !BLANK) return plain;
  const pieces = text
    .replaceAll(say("blank"), "_")
    .split(/[_＿]|\bblank\b/i)
    .map(symbolsIn);
  const fault = pieces.find((piece) => piece.fault)?.fault ?? "";
  return ofFullLength({ code: pieces.map(({ code }) => code).join(BLANK), fault });
}

/**
 * Tell whether a key stands for a symbol, or in a game of words for any letter.
 * @param {string} key
 */
export const isSymbolKey = (key) => inSymbols(key).code !== "";

/**
 * Return what someone would type for a code, or for the start of one.
 * @param {string} code
 */
export function typedForm(code) {
  if (!rules.named) return code;
  return Array.from(code, (symbol) => `${spelt(symbol).replaceAll(" ", "-")} `).join("");
}
