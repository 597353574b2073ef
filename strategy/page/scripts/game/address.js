// A game in the address: its rounds, then any named fields. #9876:1A1B-0145:0A2B&rounds=6

import { newGame } from "./game.js";
import { readScore, scoreText } from "./scores.js";
import { readGuess } from "./typing.js";

const PUNCTUATION = /[\p{P}\p{S}\s]$/u;

/** @param {string} text */
function guessIn(text) {
  const { code, fault } = readGuess(text);
  return fault ? undefined : code;
}

/** @type {(form: RegExp) => (text: string) => number | undefined} */
const numberLike = (form) => (text) => (form.test(text) ? Number(text) : undefined);

/** @param {string} text */
const yes = (text) => text === "yes" || undefined;

/**
 * The fields that have a name in the address. `read` returns undefined for a text that is no value.
 * @type {{ name: string, field: keyof Game, read: (text: string) => unknown }[]}
 */
const NAMED = [
  { name: "guess", field: "own", read: guessIn },
  { name: "rounds", field: "lastRound", read: numberLike(/^[1-9]\d?$/) },
  { name: "seconds", field: "seconds", read: numberLike(/^\d{1,6}(\.\d+)?$/) },
  { name: "search", field: "doubting", read: yes },
  { name: "play", field: "hosting", read: yes },
];
const DEFAULTS = newGame();

/** @param {unknown} value */
const escaped = (value) =>
  value === true ? "yes" : encodeURIComponent(String(value)).replaceAll("-", "%2D");

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {Game} game */
export function fragmentOf(game) {
  const rounds = game.history.map(({ guess, score }) => `${escaped(guess)}:${scoreText(score)}`);
  const named = NAMED.filter(({ field }) => game[field] !== DEFAULTS[field]).map(
    ({ name, field }) => `${name}=${escaped(game[field])}`,
  );
  return [rounds.join("-"), ...named].filter(Boolean).join("&");
}

/**
 * Read a value, without any punctuation that stuck to it when the address was copied from a text.
 * @template Value
 * @param {(text: string) => Value | undefined} read
 * @param {string} written
 */
function valueIn(read, written) {
  let text = unescaped(written);
  while (read(text) === undefined && PUNCTUATION.test(text)) text = text.replace(PUNCTUATION, "");
  return read(text);
}

/**
 * Return a round, or else what is wrong with it.
 * @type {(item: string) => Round | string}
 */
function readRound(item) {
  const [, written, scored] = item.match(/^(.*?):(.*)$/) ?? item.match(/^(.*)%3A(.*)$/i) ?? [];
  if (written === undefined) return "A round is a guess, a colon and a score.";
  const score = valueIn(readScore, scored);
  if (score === undefined) return "That is no score of this game.";
  const { code, fault } = readGuess(unescaped(written));
  return fault || { guess: code, score };
}

/** @param {string} item */
const quoted = (item) => `“${unescaped(item).slice(0, 40)}”`;

/**
 * Return the new game that an address describes, and a note on any damage to the address.
 * @param {string} fragment
 */
export function readFragment(fragment) {
  const parts = fragment.replace(/^#/, "").split("&");
  const rounds = parts.filter((part) => !part.includes("=")).flatMap((part) => part.split("-"));
  /** @type {Round[]} */
  const history = [];
  const game = { ...newGame(), history };
  const faults = [];
  for (const item of rounds.filter(Boolean)) {
    const round = readRound(item);
    if (typeof round === "string") {
      faults.push(`round ${history.length + 1}, ${quoted(item)}. ${round} The game stops there.`);
      break;
    }
    history.push(round);
  }
  for (const part of parts.filter((each) => each.includes("="))) {
    const named = NAMED.find(({ name }) => part.startsWith(`${name}=`));
    const value = named && valueIn(named.read, part.slice(named.name.length + 1));
    if (named && value !== undefined) Object.assign(game, { [named.field]: value });
    else faults.push(`${quoted(part)}. That is left out.`);
  }
  return { game, damage: faults.map((fault) => `The address is damaged at ${fault}`).join(" ") };
}
