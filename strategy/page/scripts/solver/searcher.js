// Asking the worker. It cannot hear a message while it searches, so to interrupt it is to end it.

import { decoded } from "../basics.js";
import { codeAt } from "../game/codes.js";
import { data } from "../game/data.js";

const GRACE_SECONDS = 1; // past its limit, after which a search is ended from outside
const LONGEST_TIMER = 2 ** 31 - 1; // milliseconds

/** @param {string} lacking */
const lacks = (lacking) => new Error(`This browser ${lacking}, so the page cannot search.`);

async function loadModule() {
  if (typeof WebAssembly !== "object") throw lacks("has no WebAssembly, or has it switched off");
  if (typeof Worker !== "function") throw lacks("has no Web Workers");
  const tooOld = lacks("is too old for WebAssembly with vector instructions");
  if (typeof DecompressionStream !== "function") throw tooOld;
  const packed = new Response(decoded(data.module)).body;
  const unpacked = packed?.pipeThrough(new DecompressionStream("deflate"));
  const module = await new Response(unpacked).arrayBuffer();
  if (!WebAssembly.validate(module)) throw tooOld;
  return module;
}

const loading = loadModule();
const source = URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" }));
/** @type {Worker | undefined} */
let idle;

/** Why the page cannot search, or nothing if it can. */
export const obstacle = loading.then(
  () => "",
  (/** @type {Error} */ error) => error.message,
);

/** @param {ArrayBuffer} module */
function takeWorker(module) {
  const worker = idle ?? new Worker(source);
  if (!idle) worker.postMessage({ module, engine: data.engine });
  idle = undefined;
  return worker;
}

/**
 * What a search belongs to. It fails on `cancelled`, and on `hurried` gives the best so far.
 * @typedef {{ cancelled: AbortSignal, hurried: AbortSignal }} Job
 */

/**
 * @param {Question} question
 * @param {Job} job
 * @param {(answer: Answer) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function search(question, { cancelled, hurried }, onProgress) {
  const module = await loading;
  cancelled.throwIfAborted();
  const worker = takeWorker(module);
  return new Promise((resolve, reject) => {
    /** @type {Answer | undefined} */
    let latest;
    let isOverdue = hurried.aborted;
    const patience = Math.min(LONGEST_TIMER, 1000 * (question.seconds + GRACE_SECONDS));
    const timer = setTimeout(hurry, patience);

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
      const plays = reply.answer.plays.map((play) => ({ ...play, guess: codeAt(play.guess) }));
      latest = { ...reply.answer, plays };
      if (reply.final) {
        release(true);
        resolve(latest);
      } else if (isOverdue) hurry();
      else onProgress?.(latest);
    };
    worker.postMessage(question);
  });
}
