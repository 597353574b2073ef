// A game that the page hosts.

import { codeAt, numberOf, secrets } from "./codes.js";
import { scorerFor } from "./scores.js";

export const ROUNDS = 10;

/** @returns {HostedGame} */
export function newGame() {
  const secret = codeAt(secrets[Math.floor(Math.random() * secrets.length)]);
  return { secret, guesses: [], hinted: [], gaveUp: false };
}

/** @type {(game: HostedGame) => Rounds} */
export const roundsOf = ({ secret, guesses }) =>
  guesses.map((guess) => ({ guess, score: scorerFor(guess)(numberOf(secret)) }));

/** @param {HostedGame} game */
export const isWon = ({ secret, guesses }) => guesses.includes(secret);

/** @param {HostedGame} game */
export const isOver = (game) => isWon(game) || game.gaveUp || game.guesses.length >= ROUNDS;
