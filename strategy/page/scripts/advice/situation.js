// Where the player's game stands, and what is advised there so far.

import { candidatesAfter, winningRound } from "../game/candidates.js";
import { outcomeOf } from "../tasks.js";
import { advise, readyAdvice } from "./adviser.js";

/**
 * @typedef {import("./adviser.js").Asked} Asked
 * @typedef {import("../tasks.js").Outcome<Play> & { isStored?: boolean }} Advice
 * @typedef {{ asked: Asked, candidates: Codes, wonIn: number, advice: Advice }} Situation
 */

/** @type {(asked: Asked) => Advice} */
export function adviceOn(asked) {
  const ready = readyAdvice(asked);
  if (ready) return { value: ready, final: true, isStored: true };
  return outcomeOf(["advice", asked], (job, onProgress) => advise(asked, job, onProgress));
}

/** @type {(game: Game) => Situation} */
export function situationOf({ history, lastRound, seconds, doubting }) {
  const left = (lastRound ?? 0) - history.length;
  const asked = { history, roundsLeft: left > 0 ? left : null, seconds, doubting };
  const candidates = candidatesAfter(history);
  const wonIn = candidates.length && winningRound(history);
  const isOpen = candidates.length > 0 && !wonIn;
  return { asked, candidates, wonIn, advice: isOpen ? adviceOn(asked) : { final: true } };
}
