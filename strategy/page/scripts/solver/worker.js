// The thread that searches. Its first message sets it up, and each later one is a question.

import { findAlternatives } from "./alternatives.js";
import { findBest } from "./anytime.js";
import { Engine, Stopped } from "./engine.js";

/** @type {(reply: Reply) => void} */
const reply = (message) => self.postMessage(message);

/** @type {(engine: Engine, question: Question) => void} */
function answer(engine, question) {
  const { besides } = question;
  /** @type {Play<number>[]} */
  let plays = [];
  let complete = true;
  engine.allow(question.seconds);
  const steps =
    besides === undefined
      ? findBest(engine, question)
      : findAlternatives(engine, question, besides);
  try {
    for (plays of steps) reply({ answer: { plays, complete: false }, final: false });
  } catch (error) {
    const outgrewMemory = plays.length > 0 && String(error).includes("MemoryError");
    if (!(error instanceof Stopped || outgrewMemory)) throw error;
    complete = false;
  }
  reply({ answer: { plays, complete }, final: true });
}

/** @type {Promise<Engine> | undefined} */
let ready;

self.onmessage = async ({ data }) => {
  if (!ready) {
    ready = WebAssembly.compile(data.module).then((module) => new Engine(data.engine, module));
    return;
  }
  try {
    answer(await ready, data);
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
