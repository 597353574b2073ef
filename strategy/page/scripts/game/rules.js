// The rules, from which the page sets up its game, and which codes they allow.

import { say, traits } from "../texts.js";
import { chosenData } from "./choice.js";
import { looksOf } from "./pegs.js";

export const data = chosenData;
export const rules = { ...data.rules, ...looksOf(data.rules) };
export const colourNames = rules.colourNames;
export const PEGS = rules.pegs.length > 0;

traits.push(rules.name, rules.feedback, rules.noun, ...(rules.words ? ["words"] : []));
/** Such as "4 digits". */
export const CODE_SIZE = say("symbols", { count: rules.length });

const FOREIGN = 255; // a blank, or a letter that no word of the list has
const symbolNumbers = new Map(rules.symbols.map((symbol, number) => [symbol, number]));

/** An empty place in a guess, which matches nothing. A game that has `_` as a symbol has none. */
export const BLANK = symbolNumbers.has("_") ? "" : "_";

/** @param {string} code */
export const digitsOf = (code) =>
  Uint8Array.from(code, (symbol) => symbolNumbers.get(symbol) ?? FOREIGN);

/**
 * Return a code as people read it: in the names of its colours, if it has any.
 * @param {string} code
 */
export const spelt = (code) =>
  PEGS ? Array.from(digitsOf(code), (at) => colourNames[at] ?? say("blank")).join(" ") : code;

/**
 * Return why a code of the right length and symbols is not legal, or "".
 * @type {(code: string, role: "secret" | "guess") => string}
 */
export function faultOf(code, role) {
  const isGuess = role === "guess";
  const symbols = Array.from(code);
  /** @type {(key: string, more?: Record<string, string>) => string} */
  const fault = (key, more) => say(key, { code: spelt(code), ...more });
  if (symbols.includes(BLANK)) return fault("fault.blank");
  if (rules.words && !rules.words.includes(code)) {
    if (!rules.guessWords.includes(code)) return fault("fault.unlisted");
    return isGuess ? "" : fault("fault.guessOnly");
  }
  const again = symbols.find((symbol, at) => symbols.indexOf(symbol) < at);
  if (again && !(rules.repeats || (isGuess && rules.guessRepeats))) {
    return fault(`fault.repeats.${role}`, { again: spelt(again), symbol: say("symbol") });
  }
  const mayStartWithZero = rules.leadingZero || (isGuess && rules.guessLeadingZero);
  return symbols[0] === "0" && !mayStartWithZero ? fault(`fault.zero.${role}`) : "";
}
