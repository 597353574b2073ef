// The player's language, and the page's texts in it. `texts/` has a file for each language.
//
// A text is a string with {blanks}, or else a choice of texts. The first choice is taken whose key
// is a trait of the game, or the plural form of `count`, or "other".

import { decoded, keep, kept, remembering, unpacked } from "./basics.js";

/** @typedef {string | { [key: string]: Wording }} Wording */
/** @typedef {Record<string, string | number>} Blanks */

const CHOICE_KEY = "strategy:language";

/** @type {Record<string, Record<string, Wording>>} all but English are `deflated` until needed */
export const TEXTS = JSON.parse(document.getElementById("texts")?.textContent ?? "");

/**
 * Return our language for a tag such as `zh-HK`, if there is one.
 * @param {string | null} tag
 */
function languageFor(tag) {
  if (!tag) return undefined;
  try {
    const { language, script } = new Intl.Locale(tag.replace("_", "-")).maximize();
    return [`${language}-${script}`, language].find((name) => name in TEXTS);
  } catch {
    return undefined; // That is no tag.
  }
}

const asked = new URLSearchParams(location.search).get("lang");
const wanted =
  [asked, kept(CHOICE_KEY), ...navigator.languages].map(languageFor).find(Boolean) ?? "en";

/** @param {string} tag */
async function unpack(tag) {
  TEXTS[tag] = await unpacked(decoded(String(TEXTS[tag].deflated)));
  return tag;
}

const shown = await (wanted === "en" ? wanted : unpack(wanted).catch(() => "en"));
export const language = shown;

/**
 * Show the page in another language from now on. The game stays, as through any reload.
 * @param {string} chosen
 */
export function switchTo(chosen) {
  const address = new URL(location.href);
  address.searchParams.set("lang", chosen);
  keep(CHOICE_KEY, chosen);
  try {
    history.replaceState(history.state, "", address);
    location.reload();
  } catch {
    location.replace(address); // A file viewer forbade it.
  }
}

/**
 * What picks the game's own terms: its name, its feedback, what its symbols are, and "words".
 * @type {string[]}
 */
export const traits = [];

const pluralRules = new Intl.PluralRules(language);
const formatFor = remembering(
  (/** @type {Intl.NumberFormatOptions} */ options) => new Intl.NumberFormat(language, options),
);

/** @type {(number: number, decimals?: number, style?: "percent") => string} */
export function figure(number, decimals = 0, style = undefined) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formatFor(decimals ? { ...digits, style } : {}).format(number);
}

/**
 * Return a chance that reads as none or as sure only if it is.
 * @param {number} chance
 */
export function percent(chance) {
  const clamped = chance > 0 && chance < 1 ? Math.min(0.999, Math.max(0.001, chance)) : chance;
  return (clamped > chance ? "<" : clamped < chance ? ">" : "") + figure(clamped, 1, "percent");
}

/** @type {(key: string, blanks?: Blanks, ofGame?: string[]) => string} */
export function say(key, blanks = {}, ofGame = traits) {
  let text = TEXTS[language][key] ?? TEXTS.en[key];
  while (typeof text !== "string") {
    const isCounted = "count" in blanks && "one" in text;
    const form = isCounted ? pluralRules.select(Number(blanks.count)) : "";
    const fitting = Object.keys(text).find((choice) => choice === form || ofGame.includes(choice));
    text = text[fitting ?? "other"];
  }
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = blanks[name];
    return typeof value === "number" ? figure(value) : value;
  });
}

/** @param {unknown[]} parts of which the empty ones are left out */
export const sentences = (...parts) => parts.filter(Boolean).join(say("gap.sentences"));

/** @param {unknown[]} parts of which the empty ones are left out */
export const phrases = (...parts) => parts.filter(Boolean).join(say("gap.phrases"));

/** @param {string[]} items */
export const anyOf = (items) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(items);
