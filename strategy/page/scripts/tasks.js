// The searches that the screen waits for. One runs at a time, and only while it is wanted.

import { advise, readyAdvice } from "./advice/adviser.js";
import { candidatesAfter, winningRound } from "./game/candidates.js";

/** @type {Map<string, Outcome<unknown>>} */
const outcomes = new Map();
/** @type {{ key: string, cancel: AbortController, hurry: AbortController } | undefined} */
let running;
/** @type {{ key: string, start: (onChange: () => void) => void } | undefined} */
let wanted;

/**
 * Return what is known so far of some work, and ask for it. `question` tells it from all other.
 * @template Value
 * @param {unknown} question
 * @param {(job: Job, onProgress: (value: Value) => void) => Promise<Value>} work
 * @returns {Outcome<Value>}
 */
export function outcomeOf(question, work) {
  const key = JSON.stringify(question);
  const known = /** @type {Outcome<Value> | undefined} */ (outcomes.get(key));

  /** @param {() => void} onChange */
  function start(onChange) {
    const [cancel, hurry] = [new AbortController(), new AbortController()];
    running = { key, cancel, hurry };
    /** @param {Outcome<Value>} outcome */
    function note(outcome) {
      if (cancel.signal.aborted) return;
      outcomes.set(key, outcome);
      if (outcome.final) running = undefined;
      onChange();
    }
    const job = { cancelled: cancel.signal, hurried: hurry.signal };
    work(job, (value) => note({ value, final: false })).then(
      (value) => note({ value, final: true }),
      (error) => note({ error: error.message, final: true }),
    );
  }

  if (!known?.final) wanted ??= { key, start };
  return known ?? { final: false };
}

/**
 * Run the first unfinished work that was asked for since the last call, and drop any other.
 * @param {() => void} onChange
 */
export function runWanted(onChange) {
  const next = wanted;
  wanted = undefined;
  if (running?.key === next?.key) return;
  if (running) outcomes.delete(running.key);
  running?.cancel.abort();
  running = undefined;
  next?.start(onChange);
}

/** Make the running search give its best so far. */
export const hurry = () => running?.hurry.abort();

/** @type {(asked: Asked) => Outcome<Answer>} */
export function answerTo(asked) {
  const ready = !asked.top && readyAdvice(asked);
  if (ready) return { value: ready, final: true };
  return outcomeOf(asked, (job, onProgress) => advise(asked, job, onProgress));
}

/** @type {(asked: Asked) => Advice} */
export function adviceOn(asked) {
  const { value, ...state } = answerTo(asked);
  return { ...state, value: value?.plays[0], isStored: value?.isStored };
}

/** @type {(game: Game) => Situation} */
export function situationOf({ history, lastRound, seconds, doubting }) {
  const roundsLeft = Math.max(0, (lastRound ?? 0) - history.length);
  const asked = { history, roundsLeft, seconds, doubting };
  const candidates = candidatesAfter(history);
  const wonIn = candidates.length && winningRound(history);
  const isOpen = candidates.length > 0 && !wonIn;
  return { asked, candidates, wonIn, advice: isOpen ? adviceOn(asked) : { final: true } };
}
