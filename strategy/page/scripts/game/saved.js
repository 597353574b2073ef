// The saved game, which outlives the tab. Every later release must open it. See docs/page.md.

import { keep, kept } from "../basics.js";
import { fragmentOf, readFragment } from "./address.js";
import { hasBegun, newGame } from "./game.js";
import { data, faultOf, rules } from "./rules.js";

const VERSION = 1;
const KEY = `strategy:${VERSION}:${data.key}:${rules.symbols.join("")}`;

/** @param {Game} game */
export const savedForm = (game) => ({ version: VERSION, game });

/** @type {(code: string, role: "secret" | "guess") => boolean} in a hosted game of any words */
const isLegal = (code, role) => data.dropped.includes(code) || !faultOf(code, role);

/**
 * Return the game in a saved form, unless these rules cannot play it. A missing field is as new.
 * @param {ReturnType<typeof savedForm> | null} form
 * @returns {Game | undefined}
 */
export function gameIn(form) {
  if (form?.version !== VERSION) return undefined;
  const fresh = newGame();
  const game = { ...fresh, ...form.game, hosted: { ...fresh.hosted, ...form.game.hosted } };
  const { secret, guesses } = game.hosted;
  const isSound =
    !readFragment(fragmentOf(game)).damage &&
    isLegal(secret, "secret") &&
    guesses.every((guess) => isLegal(guess, "guess"));
  return isSound ? game : undefined;
}

export function savedGame() {
  try {
    return gameIn(JSON.parse(kept(KEY) ?? "null"));
  } catch {
    return undefined; // What the browser has is no game.
  }
}

/**
 * Save a game. Until it has begun, it replaces only the hosted part of another.
 * @param {Game} game
 */
export function save(game) {
  const other = savedGame();
  const keepsOther = other && other.id !== game.id && !hasBegun(game);
  const form = savedForm(keepsOther ? { ...other, hosted: game.hosted } : game);
  keep(KEY, JSON.stringify(form));
}
