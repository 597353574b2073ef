// What the card says of a situation: a heading, a code, and two lines beneath it.

import { stakesOf } from "../advice/adviser.js";
import { counted, figure } from "../basics.js";
import { codeAt, doubtIn, isOutsideList, partSizes, unlistedAfter } from "../game/candidates.js";
import { guessFault } from "../game/hard_mode.js";
import { averageOf, chanceNote, winsWithin, worstCaseOf } from "../game/objectives.js";
import { rules, spelt } from "../game/rules.js";
import { WIN } from "../game/scores.js";
import { game } from "../state.js";

const SHOWN_UNLISTED = 3;
const OUTSIDE_LIST = "No listed word fits, so these are other legal words; or a score is wrong.";

/** @type {(guess: string, before: Rounds) => string} */
function illegality(guess, before) {
  const fault = guessFault(guess, before);
  return fault && `${spelt(guess)} ${fault}. Its score counts all the same.`;
}

/** @type {(play: Play, situation: Situation) => string} */
function prospects(play, { asked, candidates }) {
  const { within } = stakesOf(asked).objective;
  const wins = winsWithin(play, within ?? worstCaseOf(play));
  const left = `${counted(candidates.length, "secret")} left`;
  if (within && wins < candidates.length) {
    return `${left}; ${figure(wins)}${chanceNote(play, within)} found by round ${asked.history.length + within}.`;
  }
  return `${left}, found by round ${asked.history.length + worstCaseOf(play)}.`;
}

/** @param {Rounds} history */
function onLastCandidate(history) {
  const others = unlistedAfter(history);
  if (!others.length) {
    return { outlook: "Only this secret fits.", remark: "If not, an earlier score is wrong." };
  }
  const shown = Array.from(others.slice(0, SHOWN_UNLISTED), codeAt).join(", ");
  const more = others.length > SHOWN_UNLISTED ? "…" : ".";
  return { outlook: "No other listed word fits.", remark: `Outside the list: ${shown}${more}` };
}

/** @type {(situation: Situation) => { outlook: string, remark: string }} */
function onAdvice(situation) {
  const { value: play, final, error } = situation.advice;
  const { history } = situation.asked;
  const size = situation.candidates.length;
  const left = `${counted(size, "secret")} left.`;
  if (error) return { outlook: left, remark: `${error} Undo, or go on with your own guesses.` };
  if (!(play && final)) {
    const soFar = play ? ` So far ${averageOf(play).toFixed(2)} more rounds on average.` : "";
    return { outlook: left, remark: `Searching…${soFar}` };
  }
  if (isOutsideList(history)) return { outlook: prospects(play, situation), remark: OUTSIDE_LIST };
  if (size === 1) return onLastCandidate(history);
  const remark = play.byRound[0] ? "" : "It cannot win, but it narrows the field.";
  return { outlook: prospects(play, situation), remark };
}

export function doubtNote() {
  const { wrong, among } = doubtIn(game.history);
  const rounds = among === 1 ? "round 1" : `rounds 1 to ${among}`;
  return wrong ? `Up to ${counted(wrong, "score")} of ${rounds} may be wrong.` : "";
}

/** @param {Situation} situation */
export function limitNote({ asked, wonIn }) {
  if (game.lastRound === null || asked.roundsLeft || wonIn) return "";
  return `No rounds are left: round ${game.lastRound} was the last. The advice now has no limit.`;
}

/** @type {(situation: Situation) => { title: string, code: string, outlook: string, remark: string }} */
export function outlookOf(situation) {
  const { asked, candidates, wonIn, advice } = situation;
  const { history, correction, own, advised } = game;
  if (correction) {
    const code = history[correction.at].guess;
    const outlook = correction.at < history.length - 1 ? "The later rounds will stay." : "";
    const title = `Change round ${correction.at + 1}`;
    return { title, code, outlook, remark: illegality(code, history.slice(0, correction.at)) };
  }
  if (!candidates.length) {
    const remark = rules.words ? "Or the secret is not in the word list." : "";
    return { title: "No secret fits", code: "", outlook: "A score or a guess is wrong.", remark };
  }
  if (wonIn) {
    const title = `Solved in ${counted(wonIn, "round")}`;
    return { title, code: codeAt(candidates[0]), outlook: "That is the secret.", remark: "" };
  }
  const title = `Guess ${history.length + 1}${asked.roundsLeft ? ` of ${game.lastRound}` : ""}`;
  if (own) {
    const whose = own === advised ? "As advised before." : "Your own guess.";
    const outlook = `${whose} ${counted(candidates.length, "secret")} left.`;
    const remark = partSizes(own, history).has(WIN) ? "" : "It cannot be the secret.";
    return { title, code: own, outlook, remark: illegality(own, history) || remark };
  }
  return { title, code: (advice.final && advice.value?.guess) || "", ...onAdvice(situation) };
}
