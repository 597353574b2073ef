// Rules that a player states, in the picker or in the address. The fields have the names of the
// commands' options, and are checked as in `game/rules.py`.

import { range } from "../basics.js";
import { sha256 } from "../sha256.js";
import { say } from "../texts.js";
import { USUAL_COLOURS } from "./pegs.js";

export const RULE_FIELDS = [
  ...["words", "symbols", "colours", "repeats", "leading-zero", "guess-repeats"],
  ...["guess-leading-zero", "feedback", "hard-mode", "length"],
];
const COLOUR_SYMBOLS = [..."1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const MOST_WORDS = 25_000; // The address must hold them.
const RANGE = /([\p{L}\p{N}])[-–]([\p{L}\p{N}])(?:, ?(?=.[-–].))?/gu;
const KINDS = [/^\p{Nd}+$/u, /^\p{Lu}+$/u, /^\p{Ll}+$/u, /^\p{Lo}+$/u];

/** Says why there is no such game. */
export class Refusal extends Error {
  /**
   * @param {string} key of a text
   * @param {Record<string, string | number>} [blanks]
   */
  constructor(key, blanks) {
    super(say(`refused.${key}`, blanks, []));
  }
}

/** @param {string} symbol */
const pointOf = (symbol) => symbol.codePointAt(0) ?? 0;

/** @param {string} text */
export const wordsIn = (text) =>
  text
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .match(/[^\s\p{Cc}\p{Cf},;.、，"“”[\]()]+/gu) ?? [];

/** @type {(written: string, first: string, last: string) => string} */
function writtenOut(written, first, last) {
  const points = range(Math.min(1000, pointOf(last) - pointOf(first) + 1));
  const symbols = String.fromCodePoint(...points.map((at) => pointOf(first) + at));
  if (points.length > 1 && KINDS.some((kind) => kind.test(symbols))) return symbols;
  throw new Refusal("range", { text: written });
}

/** @param {string[]} items */
function checkDistinct(items) {
  const folded = items.map((item) => item.toLowerCase());
  const again = items.find((_, at) => folded.indexOf(folded[at]) < at);
  if (again) throw new Refusal("twice", { text: again });
  return items;
}

/** @param {string} text */
function symbolsIn(text) {
  const [number] = text.match(/\d[-–]\d{2,}(?![-–])/) ?? [];
  if (number) throw new Refusal("range", { text: number });
  const written = text.normalize("NFC").replace(RANGE, writtenOut);
  return checkDistinct([...written.replace(/(?<=.), ?(?=.)|[\s\p{C}]/gu, "")]);
}

/** @param {string} text their number, or their names */
function coloursIn(text) {
  const names = text.split(/[,、，]/.test(text) ? /[,、，]/ : /\s/).map((name) => name.trim());
  const isCount = /^\s*\d+\s*$/.test(text);
  const count = isCount ? Number(text) : names.filter(Boolean).length;
  const most = (isCount ? USUAL_COLOURS : COLOUR_SYMBOLS).length;
  if (count < 2 || count > most || /[^\p{L}\p{M}\p{N}\s,、，-]/u.test(text))
    throw new Refusal("colours", { most: USUAL_COLOURS.length });
  return isCount ? USUAL_COLOURS.slice(0, count) : checkDistinct(inEnglish(names.filter(Boolean)));
}

/** @param {string[]} names are left as they are, unless all are the player's words for colours */
function inEnglish(names) {
  const found = names.flatMap((name) =>
    USUAL_COLOURS.filter((colour) => say(`colour.${colour}`) === name.toLowerCase()),
  );
  return found.length === names.length ? found : names;
}

/** @param {string} text from an input method, which writes digits and signs in full width */
const narrowed = (text) =>
  text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/(?<=\w)[ー−〜~](?=\w)/g, "-");

/** @param {string} text */
function codesOfWords(text) {
  const words = [...new Set(wordsIn(text))].sort();
  const length = [...(words[0] ?? "")].length;
  const other = words.find((word) => [...word].length !== length);
  if (other) throw new Refusal("uneven", { word: words[0], another: other });
  if (words.length > MOST_WORDS)
    throw new Refusal("codes", { count: words.length, most: MOST_WORDS });
  const symbols = [...new Set(words.join(""))].sort((one, other) => pointOf(one) - pointOf(other));
  const flags = { repeats: true, leadingZero: true, guessRepeats: false, guessLeadingZero: false };
  return { length, symbols, colours: [], words, ...flags };
}

/** @param {Record<string, string>} fields */
function codesOfSymbols(fields) {
  /** @type {(name: string, usual?: boolean) => boolean} */
  const holds = (name, usual = false) => fields[name]?.startsWith("yes") ?? usual;
  const colours = "colours" in fields ? coloursIn(fields.colours) : [];
  const length = Number.parseFloat(fields.length ?? "4");
  const repeats = holds("repeats", colours.length > 0);
  let symbols = colours.length
    ? COLOUR_SYMBOLS.slice(0, colours.length)
    : symbolsIn(fields.symbols ?? "0-9");
  const leadingZero = holds("leading-zero", true) || colours.length > 0 || !symbols.includes("0");
  if (!leadingZero) symbols = ["0", ...symbols.filter((symbol) => symbol !== "0")];
  const guessRepeats = holds("guess-repeats") && !repeats && length > 1;
  const guessLeadingZero = holds("guess-leading-zero") && !leadingZero;
  const flags = { repeats, leadingZero, guessRepeats, guessLeadingZero };
  return { length, symbols, colours, words: null, ...flags };
}

/** @type {(rules: PlainRules, limits: Limits) => void} */
function checkLimits(rules, limits) {
  const { length, feedback, words } = rules;
  const kinds = rules.symbols.length;
  if (!Object.hasOwn(limits.places, feedback)) throw new Refusal("unknown", { text: feedback });
  if (rules.hardMode && feedback !== "marks") throw new Refusal("hardMode");
  if (kinds < (rules.leadingZero ? 1 : 2)) throw new Refusal("empty");
  if (!(Number.isInteger(length) && length >= 1 && length <= limits.places[feedback]))
    throw new Refusal("places", { most: limits.places[feedback] });
  if (kinds > limits.symbols) throw new Refusal("symbols", { count: kinds, most: limits.symbols });
  if (!rules.repeats && length > kinds) throw new Refusal("fill", { count: kinds, length });
  const choices = range(length).map((at) => kinds - (rules.repeats || rules.guessRepeats ? 0 : at));
  if (!(rules.leadingZero || rules.guessLeadingZero)) choices[0]--;
  const count = words?.length ?? choices.reduce((product, each) => product * each);
  if (count > limits.codes) throw new Refusal("codes", { count, most: limits.codes });
}

/**
 * Return the rules that some fields state, or throw a Refusal.
 * @type {(typed: Record<string, string>, limits: Limits) => PlainRules}
 */
export function ownRules(typed, limits) {
  const fields = Object.fromEntries(
    Object.entries(typed).map(([name, text]) => [name, narrowed(text)]),
  );
  const rules = {
    ...("words" in fields ? codesOfWords(fields.words) : codesOfSymbols(fields)),
    feedback: fields.feedback?.replace(/\W+$/, "") ?? "bulls-and-cows",
    hardMode: fields["hard-mode"]?.startsWith("yes") ?? false,
    ...{ name: "", guessWords: [], weights: null, weightUnit: 0 },
  };
  checkLimits(rules, limits);
  return rules;
}

/**
 * Return the rules without the names of their symbols, as `shape_of` in `data.py` does.
 * @param {PlainRules} rules
 */
export function shapeOf(rules) {
  const { length, symbols, feedback, repeats, leadingZero, guessRepeats, guessLeadingZero } = rules;
  const flags = [repeats, leadingZero, guessRepeats, guessLeadingZero, rules.hardMode].map(Number);
  const facts = [length, symbols.length, feedback, ...flags, ...(rules.words ?? [])];
  return sha256(facts.join(" ")).slice(0, 16);
}
