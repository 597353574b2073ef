// A game that the page hosts.

import { candidatesAfter, codeAt, scoreOf } from "./candidates.js";

export const ROUNDS = 10;

/** @returns {HostedGame} */
export function newHostedGame() {
  const secrets = candidatesAfter([]);
  const secret = codeAt(secrets[Math.floor(Math.random() * secrets.length)]);
  return { secret, guesses: [], hinted: [], gaveUp: false, typed: "", revision: 0 };
}

/**
 * Return the copy that has come furthest; of equals, the first.
 * @type {(...copies: (HostedGame | undefined)[]) => HostedGame}
 */
export const latest = (...copies) =>
  copies
    .filter((copy) => copy !== undefined)
    .reduce((best, copy) => (copy.revision > best.revision ? copy : best));

/** @type {(game: HostedGame) => Rounds} */
export const roundsOf = ({ secret, guesses }) =>
  guesses.map((guess) => ({ guess, score: scoreOf(guess, secret) }));

/** @param {HostedGame} game */
export const isWon = ({ secret, guesses }) => guesses.includes(secret);

/** @param {HostedGame} game */
export const isOver = (game) => isWon(game) || game.gaveUp || game.guesses.length >= ROUNDS;
