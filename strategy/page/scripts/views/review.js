// The review of a hosted game: each guess against best play.

import { stakesOf } from "../advice/adviser.js";
import { grade } from "../advice/grading.js";
import { figure, sum } from "../basics.js";
import { candidatesAfter } from "../game/candidates.js";
import { worstCaseOf } from "../game/objectives.js";
import { outcomeOf } from "../tasks.js";
import { codeView } from "./codes.js";
import { element } from "./markup.js";

const COSTLY = 0.25; // rounds given away, from which a guess is shown in red

/** @type {(history: Rounds, seconds: number) => Outcome<Grade>[]} */
export const gradesOf = (history, seconds) =>
  history.map(({ guess }, at) => {
    const before = history.slice(0, at);
    return outcomeOf([before, guess, seconds], (job) => grade(before, guess, seconds, job));
  });

/** @param {Grade} graded */
const roundsLost = ({ played, lost }) => (lost ?? 0) / sum(played.byRound);

/** @param {Grade} graded */
const isProven = ({ played, best }) => played.optimal && best.optimal;

/** @param {number} rounds */
const inRounds = (rounds) => `${rounds.toFixed(rounds < 0.01 ? 3 : 2)} rounds`;

/** @type {(graded: Grade, before: Rounds) => (Node | string)[]} */
function judgement(graded, before) {
  const { played, best } = graded;
  const [lost, proven] = [roundsLost(graded), isProven(graded)];
  const doubt = proven ? "" : " (unproven)";
  if (graded.lost === null) return ["There was no time to compare."];
  if (best.guess === played.guess && !lost) return [element("b", "good", `Best${doubt}.`)];
  const rounds = stakesOf({ history: before }).rounds ?? 0;
  const risksLimit = proven && worstCaseOf(best) <= rounds && rounds < worstCaseOf(played);
  const cost = lost ? `Gave away ${proven ? "" : "about "}${inRounds(lost)}` : "As good on average";
  const risk = risksLimit ? `, and risked going past round ${before.length + rounds}` : "";
  const tone = lost >= COSTLY ? "bad" : lost || risksLimit ? "fair" : "good";
  const better = element("span", "better", "Best: ", codeView(best.guess));
  return [element("b", tone, `${cost}${risk}${doubt}.`), " ", better];
}

/** @type {(history: Rounds, at: number, outcome: Outcome<Grade>) => HTMLElement} */
export function gradeView(history, at, { value, final }) {
  const [before, after] = [at, at + 1].map((end) => candidatesAfter(history.slice(0, end)).length);
  const narrowed = element("span", "", `${figure(before)} → ${figure(after)} left. `);
  const judged = value ? judgement(value, history.slice(0, at)) : [final ? "" : "Grading…"];
  return element("p", "grade", narrowed, ...judged);
}

/** @param {Outcome<Grade>[]} outcomes */
export function verdictOn(outcomes) {
  if (!outcomes.length || !outcomes.every(({ final }) => final)) return "";
  const failure = outcomes.find(({ error }) => error)?.error;
  const grades = outcomes.flatMap(({ value }) => value ?? []);
  const lost = sum(grades.map(roundsLost));
  const about = grades.every(isProven) ? "" : "about ";
  const total = lost ? `In all, your guesses gave away ${about}${inRounds(lost)} on average.` : "";
  return failure ?? (total || "Your guesses gave nothing away.");
}
