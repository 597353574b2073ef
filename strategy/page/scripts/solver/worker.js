// The thread that searches. Its first message sets it up, and each later one is a question, which
// it puts to `kernels/questions.py` or `kernels/grades.py`. It reports after every step.

import { Kernels } from "./kernels.js";

// Little enough for a phone. Half of the memory may go to stored scores: all of Bulls and Cows fit.
const SEARCH_BYTES = 64 << 20;
const MEMO_BYTES = 32 << 20;
// A play is its guess, proof and worst case, then its secrets by round, then their weight by round.
const PLAY_HEAD = 3;
const NOT_COMPARED = -1;
const MOST_SKIPPED = 31; // The kernels ask whether to stop more often than is worth a look.

/** @param {Reply} message */
const reply = (message) => self.postMessage(message);

/**
 * Return what tells whether so many seconds have passed. It looks about once in a millisecond.
 * @param {number} seconds
 */
function timer(seconds) {
  let lastLook = Date.now();
  const deadline = lastLook + 1000 * seconds;
  let [skipped, toSkip] = [0, 0];
  return () => {
    if (lastLook < deadline && skipped++ >= toSkip) {
      const now = Date.now();
      toSkip = now === lastLook ? Math.min(MOST_SKIPPED, 2 * toSkip + 1) : 0;
      [lastLook, skipped] = [now, 0];
    }
    return lastLook >= deadline;
  };
}

let isTimeUp = () => false;

class Searcher {
  /**
   * @param {Kernels} kernels
   * @param {Setup} setup
   */
  constructor(kernels, { record, digits, weights, secrets }) {
    const [rules, size] = [kernels.store(record), BigInt(secrets)];
    const bytes = SEARCH_BYTES + 2 * kernels.call("table_bytes", rules, size);
    const memory = [kernels.reserve(bytes), BigInt(bytes)];
    const memo = [kernels.reserve(MEMO_BYTES), BigInt(MEMO_BYTES)];
    const guesses = [kernels.store(digits), kernels.store(weights)];
    this.address = kernels.call("open_search", rules, ...guesses, size, ...memory, ...memo);
    this.kernels = kernels;
    this.base = kernels.top;
    this.words = new Int32Array(PLAY_HEAD + 2 * secrets + 2);
  }

  /** @type {Kernels["call"]} for an entry whose first argument is the searcher */
  call = (name, ...given) => this.kernels.call(name, this.address, ...given);

  /** @param {Question} question */
  ask({ candidates, stakes, top, known, graded, demands }) {
    isTimeUp = () => false;
    this.kernels.top = this.base;
    const codes = [this.kernels.store(candidates), BigInt(candidates.length)];
    const { tolls = [1], within = 0 } = stakes.objective;
    const terms = [tolls.length, within, stakes.rounds ?? 0, stakes.consistent, top].map(BigInt);
    this.call("ask", ...codes, BigInt64Array.from(tolls, BigInt), ...terms);
    for (const round of demands) this.call("demand", ...round);
    for (const { guess, optimal, byRound, weights } of known) {
      const head = [guess, Number(optimal), byRound.length];
      this.call("offer", Int32Array.of(...head, ...byRound, ...weights));
    }
    if (graded) this.call("grade", graded);
  }

  /** @type {(step: string, question: Question) => void} */
  work(step, question) {
    isTimeUp = timer(question.seconds);
    try {
      while (this.call(step)) reply({ answer: this.answer(question), final: false });
    } catch (error) {
      const isLimit = String(error).includes("MemoryError");
      if (!(isLimit && this.call("has_answer"))) throw error;
    }
  }

  /** @type {(question: Question) => Answer<number>} */
  answer({ top, graded }) {
    const plays = Array.from({ length: top }, (_, rank) => this.read("write_answer", BigInt(rank)));
    const ranking = { plays: plays.flat(), isRanked: Boolean(this.call("is_ranked")) };
    if (!graded) return ranking;
    const [played] = this.read("write_graded");
    this.call("rounds_lost");
    const lost = this.kernels.wideResult();
    const isAsGood = Boolean(this.call("is_graded_best"));
    return { ...ranking, played, lost: lost === NOT_COMPARED ? null : lost, isAsGood };
  }

  /**
   * Return the play that a kernel writes, or none.
   * @type {(name: string, ...given: bigint[]) => Play<number>[]}
   */
  read(name, ...given) {
    const end = this.call(name, ...given, this.words);
    const [guess, isProven] = this.words;
    const byRound = [...this.words.subarray(PLAY_HEAD, end)];
    const weights = byRound.splice(byRound.length / 2);
    return end ? [{ guess, byRound, weights, optimal: Boolean(isProven) }] : [];
  }
}

/** @type {Promise<Searcher> | undefined} */
let opening;

self.onmessage = async ({ data: message }) => {
  try {
    opening ??= Kernels.load(message.module, () => isTimeUp()).then(
      (kernels) => new Searcher(kernels, message),
    );
    const searcher = await opening;
    if (message.module) return;
    searcher.ask(message);
    const steps = message.graded ? ["improve_graded", "improve_yardstick"] : ["improve"];
    for (const step of steps) searcher.work(step, message);
    reply({ answer: searcher.answer(message), final: true });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
