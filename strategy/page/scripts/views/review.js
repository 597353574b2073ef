// The review of a hosted game: each guess against best play.

import { grade } from "../advice/grading.js";
import { figure, sum } from "../basics.js";
import { candidatesAfter } from "../game/candidates.js";
import { data } from "../game/data.js";
import { outcomeOf } from "../tasks.js";
import { codeView } from "./codes.js";
import { element } from "./markup.js";

/** @typedef {import("../tasks.js").Outcome<import("../advice/grading.js").Grade>} Graded */

const COSTLY = 0.25; // rounds given away, from which a guess is shown in red

/** @type {(history: Rounds, seconds: number) => Graded[]} */
export const gradesOf = (history, seconds) =>
  history.map((round, at) => {
    const before = history.slice(0, at);
    return outcomeOf(["grade", before, round.guess, seconds], (job) =>
      grade(before, round, seconds, job),
    );
  });

/** @param {number} rounds */
const inRounds = (rounds) => `${rounds.toFixed(rounds < 0.01 ? 3 : 2)} rounds`;

/** @type {(graded: Graded, guess: string) => (Node | string)[]} */
function judgement({ value, final }, guess) {
  if (!value) return [final ? "" : "Grading…"];
  const { best, lost, proven, risksLimit } = value;
  const doubt = proven ? "" : " (unproven)";
  if (best === guess) return [element("b", "good", `Best${doubt}.`)];
  const cost = lost ? `Gave away ${proven ? "" : "up to "}${inRounds(lost)}` : "As good on average";
  const risk = risksLimit ? `, and risked going past round ${data.stakes.limit}` : "";
  const tone = lost >= COSTLY ? "bad" : lost || risksLimit ? "fair" : "good";
  const better = element("span", "better", "Best: ", codeView(best));
  return [element("b", tone, `${cost}${risk}${doubt}.`), " ", better];
}

/** @type {(history: Rounds, at: number, graded: Graded) => HTMLElement} */
export function gradeView(history, at, graded) {
  const [before, after] = [at, at + 1].map((end) => candidatesAfter(history.slice(0, end)).length);
  const narrowed = element("span", "", `${figure(before)} → ${figure(after)} left. `);
  return element("p", "grade", narrowed, ...judgement(graded, history[at].guess));
}

/** @param {Graded[]} grades */
export function verdictOn(grades) {
  if (!grades.length || !grades.every(({ final }) => final)) return "";
  const failure = grades.find(({ error }) => error)?.error;
  const lost = sum(grades.map(({ value }) => value?.lost ?? 0));
  const upTo = grades.every(({ value }) => value?.proven) ? "" : "up to ";
  const total = lost ? `In all, your guesses gave away ${upTo}${inRounds(lost)} on average.` : "";
  return failure ?? (total || "Your guesses gave nothing away.");
}
