// Which game the page is loaded for. The address says so: by a game's name, by rules, or by neither
// for the page's own. To change that, the shuffle or the dropped words, the page loads anew.

import { decoded, keep, kept, unescaped, unpacked } from "../basics.js";
import { ownRules, Refusal, RULE_FIELDS, shapeOf, wordsIn } from "./own-rules.js";

/** @type {PageData} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
const HARD = "-hard-mode"; // ends the key of a game whose pack leaves its rules to the other mode
const LAST_KEY = `strategy:last:${page.key}:${page.rules.symbols.join("")}`;

/** @param {string} part of a fragment */
export const statesRules = (part) =>
  ["game", ...RULE_FIELDS].some((name) => part.startsWith(`${name}=`));

/** @param {string} text */
export const readSeed = (text) => (/^-?\d{1,99}$/.test(text) ? String(BigInt(text)) : undefined);

/** @param {string} text */
export const readWords = (text) => [...new Set(wordsIn(text))].join();

/** @type {(parts: string[]) => Record<string, string>} */
const fieldsIn = (parts) =>
  Object.fromEntries(parts.map((part) => part.split(/=(.*)/s, 2).map(unescaped)));

/**
 * Return what of a fragment takes a new load to change.
 * @param {string} fragment
 */
export function setupOf(fragment) {
  const parts = fragment.replace(/^#/, "").split("&");
  const { shuffle = "", without = "" } = fieldsIn(parts);
  const stated = parts.filter(statesRules).join("&");
  return { stated, seed: readSeed(shuffle) ?? "", without: readWords(without) };
}

/** @param {string} stated */
export const rememberGame = (stated) => keep(LAST_KEY, stated);

/** Go to the game that was picked last, on a new visit that asks for none. */
function recallGame() {
  const stated = page.recalls && !(location.hash || history.state) && kept(LAST_KEY);
  try {
    if (stated) history.replaceState(null, "", `#${stated}`);
  } catch {
    // Some file viewers forbid it. The address then decides.
  }
}

/**
 * Fetch a game of the site, and keep it where the service worker looks.
 * @param {string} file
 */
async function fetched(file) {
  const pack = await (await fetch(file)).arrayBuffer();
  const game = await unpacked(pack);
  globalThis.caches
    ?.open(`strategy:${new URL(".", location.href)}`)
    .then((cache) => cache.put(file, new Response(pack)))
    .catch(() => {}); // It is then fetched again next time.
  return game;
}

/** The packs come after the script, so that the page's own game does not wait for them. */
const wholePage = new Promise((done) => document.addEventListener("DOMContentLoaded", done));

/** @type {(entry: GameEntry) => Promise<GameData>} */
async function packedGame({ key, isOwn, file }) {
  if (isOwn) return page;
  try {
    if (file) return await fetched(file);
    await wholePage;
    return await unpacked(decoded(document.getElementById(`pack-${key}`)?.textContent ?? ""));
  } catch {
    throw new Refusal(file ? "offline" : "browser");
  }
}

/** @type {(key: string) => Promise<GameData>} */
async function standardGame(key) {
  const entry = page.games.find((each) => each.key === key);
  if (!entry) throw new Refusal("unknown", { text: key.slice(0, 40) });
  const game = await packedGame(entry);
  game.rules ??= { ...(await standardGame(key.replace(HARD, ""))).rules, hardMode: true };
  return game;
}

/**
 * Return a game in the symbols of other rules of its shape.
 * @type {(game: GameData, rules: PlainRules) => GameData}
 */
function renamed(game, rules) {
  const names = new Map(game.rules.symbols.map((symbol, at) => [symbol, rules.symbols[at]]));
  const rename = (/** @type {string} */ text) => Array.from(text, (it) => names.get(it)).join("");
  /** @param {TableData} table */
  const inNames = (table) => ({ ...table, guesses: rename(table.guesses) });
  const isSame = rules.symbols.join("") === game.rules.symbols.join("");
  return {
    ...game,
    rules: { ...rules, name: isSame ? game.rules.name : "" },
    tables: game.tables.map(inNames),
    mix: game.mix && { ...game.mix, tables: game.mix.tables.map(inNames) },
    opening: game.opening && { ...game.opening, guess: rename(game.opening.guess) },
  };
}

/** @type {(stated: string) => Promise<GameData>} */
async function statedGame(stated) {
  const fields = fieldsIn(stated.split("&"));
  if ("game" in fields) {
    const mode = fields["hard-mode"] === "yes" ? HARD : "";
    return standardGame(fields.game.replace(/\W+$/, "") + mode);
  }
  const rules = ownRules(fields, page.limits);
  const shape = shapeOf(rules);
  const entry = page.games.find((each) => each.shape === shape);
  if (entry || shape === page.shape)
    return renamed(entry ? await standardGame(entry.key) : page, rules);
  return {
    rules,
    key: shape,
    tables: [],
    mix: null,
    opening: null,
    consistent: false,
    roundLimit: null,
  };
}

/**
 * Return a word game in which some words are neither guessed nor the secret.
 * @type {(game: GameData, without: string) => GameData & Partial<Dropped>}
 */
function lessWords(game, without) {
  const { words, guessWords, weights } = game.rules;
  const isListed = (/** @type {string} */ word) =>
    words?.includes(word) || guessWords.includes(word);
  const dropped = without.split(",").filter(isListed);
  if (!(words && dropped.length)) return game;
  const isKept = (/** @type {string} */ word) => !dropped.includes(word);
  if (!words.some(isKept)) throw new Refusal("empty");
  const left = weights?.filter((_, at) => isKept(words[at]));
  const lists = { words: words.filter(isKept), guessWords: guessWords.filter(isKept) };
  const rules = { ...game.rules, ...lists, weights: left?.some(Boolean) ? left : null };
  const unproven = { isFollowed: false, wins: null, isShortest: false, lowerBound: null };
  const tables = game.tables.map((table) => ({ ...table, ...unproven }));
  const lostSecrets = dropped.filter((word) => words.includes(word));
  return { ...game, rules, dropped, lostSecrets, tables, opening: null, mix: null };
}

/** Return the game of the address; or else the page's own, and why. */
async function chosenGame() {
  /** @type {Dropped} */
  const none = { dropped: [], lostSecrets: [] };
  try {
    const game = lessWords(SETUP.stated ? await statedGame(SETUP.stated) : page, SETUP.without);
    rememberGame(SETUP.stated);
    return { ...none, ...game, stated: SETUP.stated, seed: SETUP.seed, refusal: "" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...none, stated: "", seed: "", refusal: error.message };
  }
}

recallGame();
export const SETUP = setupOf(location.hash);
const chosen = await chosenGame();
export const chosenData = { ...page, ...chosen };
