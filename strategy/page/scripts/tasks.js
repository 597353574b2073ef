// The searches that the screen waits for. One runs at a time, and only while it is wanted.

/**
 * @template Value
 * @typedef {{ value?: Value, final: boolean, error?: string }} Outcome
 */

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
 * @param {(job: import("./solver/searcher.js").Job, onProgress: (value: Value) => void) => Promise<Value>} work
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
