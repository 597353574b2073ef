// Asking the worker about one position, as `solver/questions.py` asks the kernels. The worker
// cannot hear a message while it searches, so to interrupt it is to end it.

import { book, obstacle } from "../game/codebook.js";
import { tollsOf } from "../game/objectives.js";
import { data, digitsOf } from "../game/rules.js";

const [HANDFUL, HANDFUL_SECONDS] = [8, 0.25]; // So few candidates get this long, whatever the limit.
const GRACE_SECONDS = 1; // past its limit, after which a search is ended from outside
const LONGEST_TIMER = 2 ** 31 - 1; // milliseconds

const source = URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" }));
/** @type {Worker | undefined} */
let idle;

/**
 * Return up to `top` plays, best first and none worse than the best known; and with a `guess`, how
 * it compares with the first.
 * @param {{ candidates: Codes, stakes: Stakes, seconds: number, top: number, known: Play[], guess?: string }} terms
 * @param {Job} job
 * @param {(answer: Answer) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function search({ candidates, stakes, seconds, top, known, guess }, job, onProgress) {
  if (!book) throw new Error(obstacle);
  job.cancelled.throwIfAborted();
  const { setup, numberOf, codeAt } = book;
  const question = {
    codes: candidates,
    tolls: tollsOf(stakes.objective, candidates.length),
    rounds: stakes.rounds ?? 0,
    consistent: stakes.consistent,
    top,
    known: known.map((play) => ({ ...play, guess: numberOf(play.guess) })),
    graded: guess === undefined ? undefined : digitsOf(guess),
    seconds: Math.max(seconds, candidates.length <= HANDFUL ? HANDFUL_SECONDS : 0),
  };
  /** @type {(answer: Answer<number>) => Answer} */
  const spelt = ({ plays, played, ...rest }) => ({
    ...rest,
    plays: plays.map((play) => ({ ...play, guess: codeAt(play.guess) })),
    played: played && { ...played, guess: guess ?? "" },
  });
  const worker = idle ?? new Worker(source);
  if (!idle) worker.postMessage(setup);
  idle = undefined;
  return spelt(await answerOf(worker, question, job, (answer) => onProgress?.(spelt(answer))));
}

/**
 * @param {Worker} worker
 * @param {Question} question
 * @param {Job} job
 * @param {(answer: Answer<number>) => void} onProgress
 * @returns {Promise<Answer<number>>}
 */
function answerOf(worker, question, { cancelled, hurried }, onProgress) {
  return new Promise((resolve, reject) => {
    /** @type {Answer<number> | undefined} */
    let latest;
    let isOverdue = hurried.aborted;
    const seconds = question.seconds * (question.graded ? 2 : 1) + GRACE_SECONDS;
    const timer = setTimeout(hurry, Math.min(LONGEST_TIMER, 1000 * seconds));

    function release(isSound = false) {
      clearTimeout(timer);
      cancelled.removeEventListener("abort", cancel);
      hurried.removeEventListener("abort", hurry);
      worker.onmessage = null;
      if (isSound) idle = worker;
      else worker.terminate();
    }
    function hurry() {
      isOverdue = true;
      if (!latest) return;
      release();
      resolve(latest);
    }
    function cancel() {
      release();
      reject(cancelled.reason);
    }
    /** @param {string} reason */
    function fail(reason) {
      release();
      reject(new Error(`The search failed: ${reason}.`));
    }

    cancelled.addEventListener("abort", cancel);
    hurried.addEventListener("abort", hurry);
    worker.onerror = ({ message }) => fail(message || "this browser would not start its worker");
    worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data: reply }) => {
      if ("error" in reply) return fail(reply.error);
      latest = reply.answer;
      if (reply.final) {
        release(true);
        resolve(latest);
      } else if (isOverdue) hurry();
      else onProgress(latest);
    };
    worker.postMessage(question);
  });
}
