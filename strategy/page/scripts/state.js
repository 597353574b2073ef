// All that the screen shows, and the ways to change it. The browser's history keeps each step.

import { fragmentOf, readFragment } from "./game/address.js";
import { data } from "./game/data.js";

const UNDO_STEPS = 100;

/** What lasts through a reload. The address holds `history`, and the browser the rest. */
export const kept = {
  /** @type {Rounds} */
  history: [],
  /** @type {string[]} the addresses that Undo goes back to */
  earlier: [],
  /** @type {number | null} the last round that the player's game allows */
  lastRound: null,
  seconds: data.seconds,
  /** whether to search where the tree is unproven */
  doubting: false,
  hosting: false,
  /** @type {HostedGame | null} */
  hosted: null,
};

const fresh = () => ({
  /** @type {number | null} the index of the round that is being corrected */
  correcting: null,
  /** the player's own guess, in place of the advice */
  own: "",
  composing: false,
  note: "",
});

/** What lasts until the game changes. */
export const turn = fresh();

/** @type {(moved: boolean) => void} */
let onChange = () => {};

/** @param {"pushState" | "replaceState"} how */
function save(how, fragment = `#${fragmentOf(kept.history)}`) {
  const { history: _, ...rest } = kept;
  try {
    history[how](rest, "", fragment);
  } catch {
    // Some file viewers forbid it. The game then only forgets itself on a reload.
  }
}

/**
 * Take a step that Back takes back.
 * @param {Partial<typeof kept>} changes
 */
export function step(changes) {
  Object.assign(kept, changes);
  Object.assign(turn, fresh());
  save("pushState");
  onChange(true);
}

/** @param {Partial<typeof kept>} changes */
export function amend(changes, moved = false) {
  Object.assign(kept, changes);
  save("replaceState");
  onChange(moved);
}

/** @param {Partial<typeof turn>} changes */
export function changeTurn(changes) {
  Object.assign(turn, fresh(), changes);
  onChange(true);
}

const trail = () => [...kept.earlier, fragmentOf(kept.history)].slice(-UNDO_STEPS);

/** @param {Rounds} rounds */
export function setHistory(rounds) {
  if (fragmentOf(rounds) === fragmentOf(kept.history)) changeTurn({});
  else step({ history: rounds, earlier: trail() });
}

/** @type {(at: number, changes: Partial<Round>) => void} */
export const correct = (at, changes) =>
  setHistory(kept.history.map((round, other) => (other === at ? { ...round, ...changes } : round)));

export const canUndo = () => kept.earlier.length + kept.history.length > 0 || turn.own !== "";

/** Take back the last change; in a game that came by its address, the last round. */
export function undo() {
  const last = kept.earlier.at(-1);
  if (turn.own || turn.correcting !== null || !canUndo()) return changeTurn({});
  const rounds = last === undefined ? kept.history.slice(0, -1) : readFragment(last).history;
  step({ history: rounds, earlier: kept.earlier.slice(0, -1) });
}

function restore() {
  const { history: rounds, damage } = readFragment(location.hash);
  const saved = history.state ?? { hosting: false, earlier: kept.history.length ? trail() : [] };
  // A step that was taken before the hosted game began does not end it.
  const hosted = saved.hosting ? saved.hosted : (kept.hosted ?? saved.hosted ?? null);
  Object.assign(kept, saved, { history: rounds, hosted });
  Object.assign(turn, fresh(), { note: damage });
  save("replaceState", location.href); // A damaged address stays, so that it can be mended.
}

/** @param {typeof onChange} listener is told whether the player has moved on */
export function follow(listener) {
  onChange = listener;
  if ("scrollRestoration" in history) history.scrollRestoration = "manual";
  window.addEventListener("popstate", () => {
    restore();
    onChange(true);
  });
  restore();
  onChange(false);
}
