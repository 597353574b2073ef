// What the card says of a situation: a heading, a code, and two lines beneath it.

import { stakesOf } from "../advice/adviser.js";
import { codeAt, doubtIn, isOutsideList, partSizes, unlistedAfter } from "../game/candidates.js";
import { guessFault } from "../game/hard_mode.js";
import { averageOf, chanceNote, winsWithin, worstCaseOf } from "../game/objectives.js";
import { rules } from "../game/rules.js";
import { WIN } from "../game/scores.js";
import { game } from "../state.js";
import { figure, phrases, say, sentences } from "../texts.js";

const SHOWN_UNLISTED = 3;

/** @type {(guess: string, before: Rounds) => string} */
function illegality(guess, before) {
  const fault = guessFault(guess, before);
  return fault && sentences(fault, say("turn.countsAnyway"));
}

/** @param {Codes} candidates */
const secretsLeft = ({ length }) => say("left.secrets", { count: length });

/** @type {(play: Play, situation: Situation) => string} */
function prospects(play, { asked, candidates }) {
  const { within } = stakesOf(asked).objective;
  const wins = winsWithin(play, within ?? worstCaseOf(play));
  const [left, played] = [secretsLeft(candidates), asked.history.length];
  if (within && wins < candidates.length) {
    const some = figure(wins) + chanceNote(play, within);
    return say("turn.someFoundBy", { left, wins: some, round: played + within });
  }
  return say("turn.foundBy", { left, round: played + worstCaseOf(play) });
}

/** @param {Rounds} history */
function onLastCandidate(history) {
  const others = unlistedAfter(history);
  if (!others.length) {
    return { outlook: say("turn.only"), remark: say("turn.ifNot") };
  }
  const more = others.length > SHOWN_UNLISTED && "…";
  const words = phrases(...Array.from(others.slice(0, SHOWN_UNLISTED), codeAt), more);
  return { outlook: say("turn.onlyListed"), remark: say("turn.others", { words }) };
}

/** @type {(situation: Situation) => { outlook: string, remark: string }} */
function onAdvice(situation) {
  const { value: play, final, error } = situation.advice;
  const { history } = situation.asked;
  const size = situation.candidates.length;
  const left = say("turn.left", { left: secretsLeft(situation.candidates) });
  if (error) return { outlook: left, remark: sentences(error, say("turn.failed")) };
  if (!(play && final)) {
    const soFar = play && say("turn.soFar", { rounds: figure(averageOf(play), 2) });
    return { outlook: left, remark: sentences(say("searching"), soFar) };
  }
  if (isOutsideList(history))
    return { outlook: prospects(play, situation), remark: say("turn.outside") };
  if (size === 1) return onLastCandidate(history);
  const remark = play.byRound[0] ? "" : say("turn.narrows");
  return { outlook: prospects(play, situation), remark };
}

export function doubtNote() {
  const { wrong, among } = doubtIn(game.history);
  const rounds = say(among === 1 ? "doubt.first" : "doubt.rounds", { last: among });
  return wrong ? say("doubt", { count: wrong, rounds }) : "";
}

/** @param {Situation} situation */
export function limitNote({ asked, wonIn }) {
  if (game.lastRound === null || asked.roundsLeft || wonIn) return "";
  return say("turn.limitPassed", { last: game.lastRound });
}

/** @type {(situation: Situation) => { title: string, code: string, outlook: string, remark: string }} */
export function outlookOf(situation) {
  const { asked, candidates, wonIn, advice } = situation;
  const { history, correction, own, advised } = game;
  if (correction) {
    const code = history[correction.at].guess;
    const outlook = correction.at < history.length - 1 ? say("turn.laterStay") : "";
    const title = say("turn.correcting", { round: correction.at + 1 });
    return { title, code, outlook, remark: illegality(code, history.slice(0, correction.at)) };
  }
  if (!candidates.length && !wonIn) {
    const remark = rules.words ? say("turn.unlisted") : "";
    return { title: say("turn.stuck"), code: "", outlook: say("turn.stuckWhy"), remark };
  }
  if (wonIn) {
    const title = say("turn.solved", { count: wonIn });
    const remark = candidates.length ? "" : say("turn.unlistedSecret");
    return { title, code: history[wonIn - 1].guess, outlook: say("turn.secret"), remark };
  }
  const counts = { round: history.length + 1, last: game.lastRound ?? 0 };
  const title = say(asked.roundsLeft ? "turn.titleOf" : "turn.title", counts);
  if (own) {
    const whose = own === advised ? say("turn.asBefore") : say("turn.isOwn");
    const outlook = sentences(whose, say("turn.left", { left: secretsLeft(candidates) }));
    const remark = partSizes(own, history).has(WIN) ? "" : say("turn.cannotWin");
    return { title, code: own, outlook, remark: illegality(own, history) || remark };
  }
  return { title, code: (advice.final && advice.value?.guess) || "", ...onAdvice(situation) };
}
