// The card to play from: the guess at hand, and the ways to replace it and to score it.

import { partSizes, without } from "../game/candidates.js";
import { obstacle } from "../game/codebook.js";
import { NO_FORMS } from "../game/game.js";
import { totalOf } from "../game/objectives.js";
import { rules } from "../game/rules.js";
import { isSymbolKey, typedForm } from "../game/typing.js";
import { hurry } from "../solver/questions.js";
import {
  addressNote,
  amend,
  cancel,
  canResume,
  canUndo,
  changeSettings,
  correct,
  game,
  navigate,
  restart,
  setHistory,
  setOwnGuess,
  undo,
} from "../state.js";
import { say, sentences } from "../texts.js";
import { largeView } from "./codes.js";
import { Composer } from "./composer.js";
import { byId, fill, moveButton, onMoves, show, write } from "./markup.js";
import { longerLimit } from "./options.js";
import { doubtNote, limitNote, outlookOf } from "./outlook.js";
import { makePad } from "./pads.js";

const TOO_EARLY = say("turn.tooEarly");

/** Where a guess could hold these letters, typing one must not run a command. */
export const HAS_LETTER_COMMANDS = ![..."ourw"].some(isSymbolKey);

let guessAtHand = "";
let takesGuess = false;

/** @param {number} score */
export function giveScore(score) {
  if (!takesGuess || game.typed !== null) return;
  if (!guessAtHand) tell(TOO_EARLY);
  else if (game.correction) correct(game.correction.at, { score });
  else setHistory([...game.history, { guess: guessAtHand, score }]);
}

/** @param {number} marks */
export const setMarks = (marks) =>
  amend(game.correction ? { correction: { ...game.correction, marks } } : { marks });

/** @param {string} guess */
function useGuess(guess) {
  if (game.correction) correct(game.correction.at, { guess });
  else setOwnGuess(guess);
  return "";
}

/** @param {string} [start] the keys that begin the guess; without any, the last guess is offered */
export function compose(start) {
  if (!takesGuess) return;
  navigate({ typed: start ?? typedForm(game.correction ? guessAtHand : game.own) });
  if (!start) composer.box.select();
}

/** @param {string} [message] to show under the scores, in place of the help */
export function tell(message) {
  write({
    keys:
      message ?? sentences(pad.help, say(HAS_LETTER_COMMANDS ? "keys.commands" : "keys.spelling")),
  });
  byId("keys").classList.toggle("busy", message !== undefined);
  byId("keys").setAttribute("aria-live", message === undefined ? "off" : "polite");
}

export const pad = makePad(giveScore, setMarks);
const composer = new Composer({
  verb: say("turn.useGuess"),
  take: useGuess,
  onType: (typed) => amend({ typed }),
  other: moveButton("", "", cancel, say("cancel")),
  takesBlanks: true,
});
byId("own-form").append(composer.form);

onMoves({
  restart,
  resume: undo,
  remove: () => correct(game.correction?.at ?? -1, null),
  keep: () => navigate(NO_FORMS),
  advised: () => setOwnGuess(""),
  own: () => compose(),
  guess: () => compose(),
  hurry,
  doubt: () => changeSettings({ doubting: true }),
  longer: () => changeSettings({ seconds: longerLimit() }),
});
byId("undo").addEventListener("click", undo);

/**
 * Put the final advice where a program can read it.
 * @param {Situation} situation
 */
function publish({ candidates, wonIn, advice }) {
  const won = wonIn && {
    guess: game.history[wonIn - 1].guess,
    byRound: [],
    weights: [],
    optimal: true,
  };
  const play = won || advice.value;
  const { dataset } = byId("advice");
  if (!(play && advice.final)) for (const name of Object.keys(dataset)) delete dataset[name];
  else {
    const { guess, optimal, byRound, weights } = play;
    const weightedTotal = Number((totalOf(weights) * rules.weightUnit).toPrecision(15));
    const totals = { total: totalOf(byRound), ...(rules.weightUnit > 0 && { weightedTotal }) };
    Object.assign(dataset, { guess, candidates: candidates.length, ...totals, optimal });
  }
}

/**
 * Show whether the advice is proven, and the ways to search more or less for it.
 * @param {Advice} advice
 */
function showProof({ value, final, isStored }) {
  const play = final ? value : undefined;
  const isUnproven = play && !play.optimal;
  write({ proof: play ? say(play.optimal ? "proven" : "unproven") : "" });
  show({
    hurry: !final,
    doubt: isUnproven && isStored && !obstacle,
    longer: isUnproven && !isStored && longerLimit() > game.seconds,
  });
  byId("proof").classList.toggle("proven", Boolean(play?.optimal));
  byId("advice").setAttribute("aria-busy", String(!final));
}

/** @param {Situation} situation */
export function showTurn(situation) {
  const { candidates, wonIn, advice } = situation;
  const { history, correction, own, typed } = game;
  const { title, code, outlook, remark } = outlookOf(situation);
  const isCorrecting = correction !== null;
  const composing = typed !== null;
  const opensForm = composing && byId("own-form").hidden;
  takesGuess = isCorrecting || (candidates.length > 0 && !wonIn);
  guessAtHand = takesGuess ? code : "";
  const showsAdvice = takesGuess && !isCorrecting && !own;
  write({
    round: title,
    outlook,
    remark,
    note: addressNote() || limitNote(situation) || doubtNote(),
  });
  if (guessAtHand && byId("keys").textContent === TOO_EARLY) tell();
  write({ own: isCorrecting || own ? say("turn.changeGuess") : say("turn.own") });
  show({ undo: !isCorrecting && canUndo() && !canResume(), resume: canResume() });
  show({ restart: !isCorrecting && history.length });
  show({ remove: isCorrecting, keep: isCorrecting, welcome: !history.length && !composing });
  show({ advice: !composing, offers: takesGuess && !composing, "own-form": composing });
  show({ guess: code || (takesGuess && !advice.error), advised: own && !isCorrecting });
  show({ ask: takesGuess && !composing && (code || !advice.error) });
  byId("game").classList.toggle("won", wonIn > 0 && !isCorrecting);
  byId("game").classList.toggle("stuck", !candidates.length && !wonIn && !isCorrecting);
  byId("game").classList.toggle("own", !showsAdvice);
  fill("guess", code, () => [largeView(code)]);
  const sizes = guessAtHand ? partSizes(code, without(history, correction?.at ?? -1)) : new Map();
  pad.show({
    guess: guessAtHand,
    sizes,
    given: correction ? history[correction.at].score : undefined,
    marks: (correction ?? game).marks,
  });
  composer.show(typed ?? "");
  if (opensForm) composer.focus();
  showProof(showsAdvice ? advice : { final: true });
  publish(situation);
}
