// A game in the address: its rounds, any named fields, and its rules. #9876:1A1B-0145:0A2B&rounds=6

import { unescaped } from "../basics.js";
import { say, sentences } from "../texts.js";
import { doubted, doubtIn } from "./candidates.js";
import { readSeed, readWords, statesRules } from "./choice.js";
import { newGame } from "./game.js";
import { data } from "./rules.js";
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
 * @type {{ name: string, field: keyof typeof DEFAULTS, read: (text: string) => unknown }[]}
 */
const NAMED = [
  { name: "guess", field: "own", read: guessIn },
  { name: "wrong-scores", field: "wrong", read: numberLike(/^\d{1,3}$/) },
  { name: "wrong-among", field: "among", read: numberLike(/^[1-9]\d{0,2}$/) },
  { name: "rounds", field: "lastRound", read: numberLike(/^[1-9]\d?$/) },
  { name: "seconds", field: "seconds", read: numberLike(/^\d{1,6}(\.\d+)?$/) },
  { name: "search", field: "doubting", read: yes },
  { name: "shuffle", field: "shuffle", read: readSeed },
  { name: "without", field: "without", read: readWords },
  { name: "review", field: "reviewing", read: yes },
  { name: "play", field: "hosting", read: yes },
];
// The doubt is kept in the rounds. Unless `among` says otherwise, it covers them all.
const DEFAULTS = { ...newGame(), wrong: 0, among: 0 };

/** @param {unknown} value */
const escaped = (value) =>
  value === true ? "yes" : encodeURIComponent(String(value)).replaceAll("-", "%2D");

/** @param {Game} game */
export function fragmentOf(game) {
  const rounds = game.history.map(({ guess, score }) => `${escaped(guess)}:${scoreText(score)}`);
  const { wrong, among } = doubtIn(game.history);
  const { without } = game.hosting ? game.hosted : game;
  const fields = { ...game, without, wrong, among: among < rounds.length ? among : 0 };
  const named = NAMED.filter(({ field }) => fields[field] !== DEFAULTS[field]).map(
    ({ name, field }) => `${name}=${escaped(fields[field])}`,
  );
  return [rounds.join("-"), ...named, data.stated].filter(Boolean).join("&");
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
  if (written === undefined) return say("address.noRound");
  const score = valueIn(readScore, scored);
  if (score === undefined) return say("address.noScore");
  const { code, fault } = readGuess(unescaped(written));
  return fault || { guess: code, score };
}

/** @param {string} item */
const excerpt = (item) => unescaped(item).slice(0, 40);

/**
 * Return the new game that an address describes, and a note on any damage to the address.
 * @param {string} fragment
 */
export function readFragment(fragment) {
  const parts = fragment
    .replace(/^#/, "")
    .split("&")
    .filter((part) => !statesRules(part));
  const rounds = parts.filter((part) => !part.includes("=")).flatMap((part) => part.split("-"));
  /** @type {Round[]} */
  const history = [];
  const fields = { ...DEFAULTS, ...newGame() };
  const faults = [];
  for (const item of rounds.filter(Boolean)) {
    const round = readRound(item);
    if (typeof round === "string") {
      faults.push(
        say("address.round", { round: history.length + 1, text: excerpt(item), fault: round }),
      );
      break;
    }
    history.push(round);
  }
  for (const part of parts.filter((each) => each.includes("="))) {
    const named = NAMED.find(({ name }) => part.startsWith(`${name}=`));
    const value = named && valueIn(named.read, part.slice(named.name.length + 1));
    if (named && value !== undefined) Object.assign(fields, { [named.field]: value });
    else faults.push(say("address.field", { text: excerpt(part) }));
  }
  const { wrong, among, ...rest } = fields;
  const game = { ...rest, history: doubted(history, wrong, among || undefined) };
  return { game, damage: sentences(...faults) };
}
