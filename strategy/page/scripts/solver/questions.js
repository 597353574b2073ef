// Asking the worker about one position, as `solver/questions.py` asks the kernels. One search runs
// at a time. The worker cannot hear a message while it searches, so to interrupt it is to end it.

import { book, obstacle } from "../game/codebook.js";
import { demandsOf } from "../game/hard_mode.js";
import { data, digitsOf } from "../game/rules.js";
import { asPlayed, asStored, IS_RENAMED } from "../game/shuffle.js";
import { say } from "../texts.js";

const HANDFUL = 8; // candidates, which get a moment whatever the time limit
const HANDFUL_SECONDS = 0.25;
const GRACE_SECONDS = 1; // past its limit, after which a search is ended from outside
const LONGEST_TIMER = 2 ** 31 - 1; // milliseconds

let source = "";
/** @type {Worker | undefined} */
let worker;
/** @type {{ timer: number, settle?: () => void } | undefined} `settle` gives its best so far */
let running;
let isHurried = false;

/** Drop the running search, which then never answers. */
export function cancel() {
  isHurried = false;
  if (!(running && worker)) return;
  clearTimeout(running.timer);
  worker.onmessage = null;
  worker.terminate();
  running = worker = undefined;
}

/** Make the running search give its best so far, as soon as it has any. */
export function hurry() {
  isHurried = true;
  if (!running?.settle) return;
  running.settle();
  cancel();
}

/**
 * Return up to `top` plays, best first and none worse than the best that is known. With a `guess`,
 * also return how that compares with the first.
 * @type {(terms: Terms, onProgress?: (answer: Answer) => void) => Promise<Answer>}
 */
export async function search(terms, onProgress) {
  if (!book) throw new Error(obstacle);
  const { seconds, known, guess } = terms;
  const { setup, numberOf, codeAt } = book;
  // A shuffled game is searched in the stored names, so that ties go the same way under any seed.
  const history = terms.history.map((round) => ({ ...round, guess: asStored(round.guess) }));
  const candidates = IS_RENAMED
    ? terms.candidates.map((number) => numberOf(asStored(codeAt(number)))).sort()
    : terms.candidates;
  /** @type {Question} */
  const question = {
    ...terms,
    candidates,
    known: known.map((play) => ({ ...play, guess: numberOf(asStored(play.guess)) })),
    graded: guess ? digitsOf(asStored(guess)) : undefined,
    demands: demandsOf(history, candidates),
    seconds: Math.max(seconds, candidates.length <= HANDFUL ? HANDFUL_SECONDS : 0),
  };
  const patience = 1000 * (question.seconds * (guess ? 2 : 1) + GRACE_SECONDS);
  source ||= URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" }));
  const asked = worker ?? new Worker(source);
  if (!worker) asked.postMessage(setup);
  asked.postMessage(question);
  worker = asked;
  const timer = setTimeout(hurry, Math.min(LONGEST_TIMER, patience));
  running = { timer };

  return new Promise((resolve, reject) => {
    /** @param {string} reason */
    function fail(reason) {
      cancel();
      reject(new Error(say("browser.failed", { reason })));
    }
    asked.onerror = ({ message }) => fail(message || say("browser.noWorker"));
    asked.onmessage = (/** @type {MessageEvent<Reply>} */ { data: reply }) => {
      if ("error" in reply) return fail(reply.error);
      const plays = reply.answer.plays.map((play) => ({
        ...play,
        guess: asPlayed(codeAt(play.guess)),
      }));
      const answer = { ...reply.answer, plays };
      running = reply.final ? undefined : { timer, settle: () => resolve(answer) };
      if (reply.final) {
        clearTimeout(timer);
        resolve(answer);
      } else if (isHurried) hurry();
      else onProgress?.(answer);
    };
  });
}
