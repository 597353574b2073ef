// The searches that the screen waits for. One runs at a time, and only while it is wanted.

import { advise, readyAdvice } from "./advice/adviser.js";
import { cancel } from "./solver/questions.js";

/** @typedef {{ key: string, work: (onProgress: (value: any) => void) => Promise<unknown> }} Task */

/** @type {Map<string, Outcome<any>>} */
const outcomes = new Map();
/** @type {Task | undefined} */
let running;
/** @type {Task | undefined} */
let wanted;

/**
 * Return what is known so far of some work, and ask for it. `question` tells it from all other.
 * @template Value
 * @param {unknown} question
 * @param {(onProgress: (value: Value) => void) => Promise<Value>} work
 * @returns {Outcome<Value>}
 */
export function outcomeOf(question, work) {
  const key = JSON.stringify(question);
  const known = outcomes.get(key) ?? { final: false };
  if (!known.final) wanted ??= { key, work };
  return known;
}

/** @type {(asked: Asked) => Advice} */
export function adviceOn(asked) {
  const ready = readyAdvice(asked);
  if (ready) return { value: ready, final: true, isStored: true };
  const { value, ...state } = outcomeOf(asked, advise.bind(null, asked));
  return { ...state, value: value?.plays[0], isStored: value?.isStored };
}

export const isSearching = () => running !== undefined;

/**
 * Run the first unfinished work that was asked for since the last call, and drop any other.
 * @param {() => void} onChange
 */
export function runWanted(onChange) {
  const task = wanted;
  wanted = undefined;
  if (running?.key === task?.key) return;
  if (running) outcomes.delete(running.key);
  cancel();
  running = task;
  /** @param {Outcome<unknown>} outcome */
  function note(outcome) {
    if (!task || running !== task) return;
    outcomes.set(task.key, outcome);
    if (outcome.final) running = undefined;
    onChange();
  }
  const finishing = task?.work((value) => note({ value, final: false }));
  finishing?.then(
    (value) => note({ value, final: true }),
    (error) => note({ error: error.message, final: true }),
  );
}
