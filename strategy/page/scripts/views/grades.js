// Each guess of a game, held against best play: after a hosted game, and in a review.

import { grade, hintQuestion } from "../advice/adviser.js";
import { sum } from "../basics.js";
import { candidatesAfter, expectedSize } from "../game/candidates.js";
import { HOSTED_ROUNDS } from "../game/game.js";
import { worstCaseOf } from "../game/objectives.js";
import { data } from "../game/rules.js";
import { adviceOn, outcomeOf } from "../tasks.js";
import { figure, say } from "../texts.js";
import { codeView } from "./codes.js";
import { element } from "./markup.js";

const COSTLY = 0.25; // rounds given away, from which a guess is shown in red

/**
 * Ask for the grades from the last round back, because the late ones take no time.
 * @type {(history: Rounds, hinted?: number[]) => Outcome<Grade>[]}
 */
export const gradesOf = (history, hinted = []) =>
  [...history.keys()]
    .reverse()
    .map((at) => gradeOf(history.slice(0, at), history[at].guess, hinted.includes(at)))
    .reverse();

/**
 * Grade a guess by its average. But the hint, which minds the rounds left, is never marked down.
 * @type {(history: Rounds, guess: string, isHinted: boolean) => Outcome<Grade>}
 */
function gradeOf(history, guess, isHinted) {
  const graded = outcomeOf([history, guess], () => grade(history, guess, data.seconds));
  const roundsLeft = HOSTED_ROUNDS - history.length;
  const best = graded.value?.best;
  const mayBeHint = isHinted || (best && worstCaseOf(best) > roundsLeft);
  if (!best || best.guess === guess || !mayBeHint) return graded;
  const { value: hint, final } = adviceOn(hintQuestion(history, roundsLeft, data.seconds));
  if (!final) return { final };
  return hint?.guess === guess ? { value: { played: hint, best: hint, lost: 0 }, final } : graded;
}

/** @param {Grade} graded */
const roundsLost = ({ played, lost }) => (lost ? lost / sum(played.weights) : 0);

/** @param {Grade} graded */
const isProven = ({ played, best }) => played.optimal && best.optimal;

/** @param {number} rounds */
const inRounds = (rounds) => ({ rounds: figure(rounds, rounds < 0.01 ? 3 : 2) });

/** @type {(graded: Grade, before: Rounds) => (Node | string)[]} */
function judgement(graded, before) {
  const { played, best } = graded;
  const [lost, proven] = [roundsLost(graded), isProven(graded)];
  /** @type {(tone: string, judgement: string) => HTMLElement} */
  const judged = (tone, judgement) =>
    element("b", tone, say(proven ? "grade.proven" : "grade.unproven", { judgement }));
  if (graded.lost === null) return [say("grade.noTime")];
  if (best.guess === played.guess && !lost) return [judged("good", say("grade.best"))];
  const rounds = HOSTED_ROUNDS - before.length;
  const risksLimit = proven && worstCaseOf(best) <= rounds && rounds < worstCaseOf(played);
  const loss = proven ? "grade.lost" : "grade.lostAbout";
  const cost = say(lost ? loss : "grade.asGood", inRounds(lost));
  const risk = say("grade.risk", { cost, round: HOSTED_ROUNDS });
  const tone = lost >= COSTLY ? "bad" : lost || risksLimit ? "fair" : "good";
  const better = element("span", "better", say("grade.better"), " ", codeView(best.guess));
  return [judged(tone, risksLimit ? risk : cost), " ", better];
}

/** @type {(history: Rounds, at: number, outcome: Outcome<Grade>) => HTMLElement} */
export function gradeView(history, at, { value, final }) {
  const [before, after] = [at, at + 1].map((end) => candidatesAfter(history.slice(0, end)).length);
  const expected = expectedSize(history[at].guess, history.slice(0, at));
  const luck = { before, after, expected: figure(Math.round(10 * expected) / 10) };
  const narrowed = element("span", "", say("grade.narrowed", luck), " ");
  const judged = value
    ? judgement(value, history.slice(0, at))
    : [final ? "" : say("grade.waiting")];
  return element("p", "grade", narrowed, ...judged);
}

/** @param {Outcome<Grade>[]} outcomes */
export function verdictOn(outcomes) {
  if (!outcomes.length || !outcomes.every(({ final }) => final)) return "";
  const failure = outcomes.find(({ error }) => error)?.error;
  const grades = outcomes.flatMap(({ value }) => value ?? []);
  const lost = sum(grades.map(roundsLost));
  const total = grades.every(isProven) ? "grade.total" : "grade.totalAbout";
  return failure ?? say(lost ? total : "grade.perfect", inRounds(lost));
}
