// The game at hand, and the ways to change it. Every change goes through `commit`, which hands the
// whole game to the address, the browser's history and the saved game.

import { areEqual } from "./basics.js";
import { fragmentOf, readFragment } from "./game/address.js";
import { SETUP, setupOf } from "./game/choice.js";
import {
  hasBegun,
  hasForm,
  hostedIn,
  latest,
  NEW_TURN,
  NO_FORMS,
  newGame,
  settingsOf,
} from "./game/game.js";
import { data } from "./game/rules.js";
import { gameIn, save, savedForm, savedGame } from "./game/saved.js";
import { anySeed } from "./game/shuffle.js";

const UNDO_STEPS = 100;

export const game = newGame();
/** @type {Game[]} what Undo goes back to, the latest last */
let earlier = [];
/** What is wrong with the address, which stays until the next step so that it can be mended. */
let damage = "";
/** @type {(moved: boolean) => void} */
let onChange = () => {};
let isLeaving = false;
let hasOpened = false;

/** While the page opens, it neither draws nor writes down what would put off its first advice. */
export const isOpening = () => !hasOpened;

/** Load the page anew if the address asks for another game than the one that it has set up. */
function leaveIfOutdated() {
  isLeaving = !areEqual(setupOf(location.hash), SETUP);
  if (isLeaving) location.reload();
}

/** @type {(changes: Partial<Game>, how: "pushState" | "replaceState") => void} */
function commit(changes, how) {
  if (isLeaving) return;
  // The hosted game never goes back: not by Back, by Undo, or for a tab that knows less of it.
  const hosted = latest(changes.hosted, game.hosted, savedGame()?.hosted);
  Object.assign(game, changes, { hosted });
  game.hosted = hostedIn(game);
  if (isOpening() && how === "replaceState") return;
  save(game);
  const address = new URL(location.href);
  if (!damage) address.hash = fragmentOf(game);
  try {
    history[how]({ ...savedForm(game), earlier }, "", address);
  } catch {
    // Some file viewers forbid it. Undo and the saved game work all the same.
  }
  leaveIfOutdated();
}

/** @type {(changes: Partial<Game>, how?: "pushState" | "replaceState") => void} */
function move(changes, how = "pushState") {
  damage = "";
  commit(changes, how);
  onChange(true);
}

/** @param {Game} past */
function remember(past) {
  earlier = [...earlier, { ...past }].slice(-UNDO_STEPS);
}

/**
 * Take a step that Back and Undo take back. It closes the forms, and Back does not reopen them.
 * @param {Partial<Game>} changes
 */
export function step(changes) {
  const isNew = fragmentOf({ ...game, ...changes }) !== fragmentOf(game);
  if (isNew) remember({ ...game, ...NO_FORMS });
  move({ ...NO_FORMS, ...changes }, isNew && !hasForm(game) ? "pushState" : "replaceState");
}

/**
 * Open or close a form, or change the mode. Back takes that back, and nothing else with it.
 * @param {Partial<Forms & Pick<Game, "hosting">>} changes
 */
export function navigate(changes) {
  if (JSON.stringify({ ...game, ...changes }) !== JSON.stringify(game)) move(changes);
}

/**
 * Change the game within its present step, while it is being drawn.
 * @param {Partial<Game>} changes
 */
export const record = (changes) => commit(changes, "replaceState");

/**
 * Change the game within its present step, and draw it.
 * @param {Partial<Game>} changes
 */
export function amend(changes, moved = false) {
  record(changes);
  onChange(moved);
}

/** Make way for other advice. A guess that has some of its marks was played, so it stays. */
const reconsidered = () => ({ advised: game.marks ? game.advised : "" });

/** @param {Partial<Settings>} settings */
export function changeSettings(settings) {
  damage = "";
  amend({ ...settings, ...reconsidered() });
}

/** @type {(changes: Partial<HostedGame>, moved?: boolean) => void} */
export const changeHosted = (changes, moved = true) =>
  amend({ hosted: { ...game.hosted, ...changes, revision: game.hosted.revision + 1 } }, moved);

/**
 * Begin the turn after some rounds.
 * @param {Rounds} rounds
 */
export const setHistory = (rounds) => step({ history: rounds, ...NEW_TURN });

/** A shuffled game gets a new seed, or the last game would give this one away. */
export const restart = () =>
  step({ history: [], ...NEW_TURN, reviewing: false, shuffle: game.shuffle && anySeed() });

/**
 * Play a guess of one's own, or with "" the advice.
 * @param {string} own
 */
export const setOwnGuess = (own) => step({ ...NEW_TURN, own });

/**
 * Change a round, or with null remove it. An own guess that waits for its score stays.
 * @type {(at: number, changes: Partial<Round> | null) => void}
 */
export function correct(at, changes) {
  const rounds = game.history.flatMap((round, other) =>
    other !== at ? [round] : changes ? [{ ...round, ...changes }] : [],
  );
  step({ history: rounds, ...reconsidered() });
}

/**
 * Return a game to go back to. The settings hold for a whole game, whenever they were chosen.
 * @param {Game} past
 */
const revisited = (past) => ({ ...past, ...(past.id === game.id && settingsOf(game)) });

/** Leave the form for a guess, or else the correction, or else the player's own guess. */
export function cancel() {
  if (game.typed !== null) navigate({ typed: null });
  else if (game.correction) navigate(NO_FORMS);
  else if (game.own) setOwnGuess("");
}

export const canUndo = () => earlier.length > 0 || hasBegun(game) || hasForm(game);

/** Tell whether this game has not begun, and Undo leads to another. */
export const canResume = () =>
  !hasBegun(game) && !hasForm(game) && (earlier.at(-1) ?? game).id !== game.id;

/** Close a form, or else take back the last step. What came by the address goes last to first. */
export function undo() {
  if (hasForm(game)) return cancel();
  if (!canUndo()) return;
  const shorter = {
    ...game,
    ...NEW_TURN,
    history: game.history.slice(0, game.own ? undefined : -1),
  };
  move({ ...revisited(earlier.pop() ?? shorter), hosting: false });
}

/** Take the game of the browser's present entry. A new entry has only its address. */
function restore() {
  const read = readFragment(data.refusal ? "" : location.hash);
  const known = gameIn(history.state);
  damage = data.refusal || read.damage;
  if (known) earlier = history.state.earlier;
  else {
    const last = hasBegun(game) ? game : !hasBegun(read.game) && savedGame();
    if (last && hasBegun(last) && fragmentOf(last) !== fragmentOf(read.game)) remember(last);
  }
  record(known ? revisited(known) : read.game);
}

export function endOpening() {
  hasOpened = true;
  amend({});
}

export const addressNote = () => damage;

/** @param {typeof onChange} listener is told whether the player has moved on */
export function follow(listener) {
  onChange = listener;
  history.scrollRestoration = "manual";
  window.addEventListener("popstate", () => {
    leaveIfOutdated();
    if (isLeaving) return;
    restore();
    onChange(true);
  });
  window.addEventListener("storage", () => {
    game.hosted = latest(game.hosted, savedGame()?.hosted);
    onChange(false);
  });
  restore();
  onChange(false);
}
