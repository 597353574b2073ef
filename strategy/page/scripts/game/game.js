// All that a player has entered, as one value. `types.d.ts` explains its fields.

import { candidatesAfter, chancesOf, codeAt, scoreOf } from "./candidates.js";
import { data } from "./rules.js";

/** @type {Settings} */
const DEFAULT_SETTINGS = { lastRound: null, seconds: data.seconds, doubting: false };

/** @type {Turn} */
export const NEW_TURN = { own: "", advised: "", marks: 0 };

/** @type {Forms} */
export const NO_FORMS = { correction: null, typed: null };

export const HOSTED_ROUNDS = data.roundLimit ?? 10;

/** Return a secret, drawn by weight. */
function drawnSecret() {
  const secrets = candidatesAfter([]);
  let left = Math.random();
  if (!data.rules.weights) return codeAt(secrets[Math.floor(left * secrets.length)]);
  for (const [at, chance] of chancesOf(secrets).entries()) {
    left -= chance;
    if (left < 0) return codeAt(secrets[at]);
  }
  return codeAt(secrets[0]); // The chances were rounded down.
}

/** @returns {HostedGame} */
export function newHostedGame() {
  return {
    secret: drawnSecret(),
    without: "",
    guesses: [],
    hinted: [],
    gaveUp: false,
    typed: "",
    adversary: false,
    pending: "",
    revision: 0,
  };
}

/**
 * Return the hosted game. Until it has begun, it drops the words that the player's game does.
 * @type {(game: Game) => HostedGame}
 */
export function hostedIn({ hosted, without }) {
  if (hosted.guesses.length || hosted.pending || hosted.gaveUp) return hosted;
  const secret = data.dropped.includes(hosted.secret) ? drawnSecret() : hosted.secret;
  return { ...hosted, without, secret };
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
export const isOver = (game) => isWon(game) || game.gaveUp || game.guesses.length >= HOSTED_ROUNDS;

/** @returns {Game} */
export const newGame = () => ({
  id: Math.random().toString(36).slice(2),
  history: [],
  ...DEFAULT_SETTINGS,
  ...NEW_TURN,
  ...NO_FORMS,
  shuffle: "",
  without: "",
  reviewing: false,
  secretToSet: "",
  hosting: false,
  hosted: newHostedGame(),
});

/** @param {Game} game */
export const settingsOf = (game) =>
  Object.fromEntries(Object.entries(game).filter(([field]) => field in DEFAULT_SETTINGS));

/** @param {Game} game */
export const hasForm = ({ correction, typed }) => correction !== null || typed !== null;

/** @param {Game} game */
export const hasBegun = ({ history, own }) => history.length > 0 || own !== "";
