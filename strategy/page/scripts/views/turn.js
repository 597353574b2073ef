// The card to play from: the guess at hand, and the ways to replace it and to score it.

import { partSizes, without } from "../game/candidates.js";
import { codeAt } from "../game/codes.js";
import { totalOf } from "../solver/stakes.js";
import { amend, canUndo, changeTurn, correct, kept, setHistory, turn, undo } from "../state.js";
import { hurry } from "../tasks.js";
import { largeView } from "./codes.js";
import { Composer } from "./composer.js";
import { longerLimit } from "./limits.js";
import { button, byId, fill, once, show, write } from "./markup.js";
import { outlookOf } from "./outlook.js";
import { makePad } from "./pads.js";

/** @typedef {import("../advice/situation.js").Situation} Situation */

let guessAtHand = "";
let takesGuess = false;

/** @param {number} score */
export function giveScore(score) {
  if (!takesGuess || turn.composing) return;
  if (!guessAtHand) tell("There is no guess to score yet.");
  else if (turn.correcting !== null) correct(turn.correcting, { score });
  else setHistory([...kept.history, { guess: guessAtHand, score }]);
}

/** @param {string} guess */
export function useGuess(guess) {
  if (turn.correcting === null) changeTurn({ own: guess });
  else correct(turn.correcting, { guess });
  return "";
}

export function compose() {
  if (!takesGuess) return;
  changeTurn({ ...turn, composing: true });
  composer.set(turn.correcting === null ? turn.own : guessAtHand);
  composer.focus();
  composer.box.select();
}

/** Leave the form, or else the correction, or else the player's own guess. */
export const stepBack = () => changeTurn(turn.composing ? { ...turn, composing: false } : {});

/** @param {string} [message] to show under the scores, in place of the help */
export function tell(message) {
  write({ keys: message ?? `${pad.help} O: own guess. U: undo. R: restart.` });
  byId("keys").classList.toggle("busy", message !== undefined);
  byId("keys").setAttribute("aria-live", message === undefined ? "off" : "polite");
}

export const pad = makePad(giveScore);
const composer = new Composer("Use this guess", useGuess, button("", "", once(stepBack), "Cancel"));
byId("own-form").append(composer.form);

for (const [id, action] of Object.entries({
  restart: () => setHistory([]),
  remove: () => setHistory(without(kept.history, turn.correcting ?? -1)),
  keep: () => changeTurn({}),
  advised: () => changeTurn({}),
  own: compose,
  hurry,
  doubt: () => amend({ doubting: true }),
  longer: () => amend({ seconds: longerLimit() }),
})) {
  byId(id).addEventListener("click", once(action));
}
byId("undo").addEventListener("click", undo);
byId("guess").addEventListener("click", once(compose));

/**
 * Put the final advice where a program can read it.
 * @param {Situation} situation
 */
function publish({ candidates, wonIn, advice }) {
  const play = wonIn ? { guess: codeAt(candidates[0]), byRound: [], optimal: true } : advice.value;
  const { dataset } = byId("advice");
  if (!(play && advice.final)) for (const name of Object.keys(dataset)) delete dataset[name];
  else {
    const { guess, optimal } = play;
    Object.assign(dataset, { guess, candidates: candidates.length, total: totalOf(play), optimal });
  }
}

/**
 * Show whether the advice is proven, and the ways to search more or less for it.
 * @param {Situation["advice"]} advice
 */
function showProof({ value, final, isStored }) {
  const play = final ? value : undefined;
  const isUnproven = play && !play.optimal;
  write({ proof: !play ? "" : play.optimal ? "proven best" : "unproven" });
  show({
    hurry: !final,
    doubt: isUnproven && isStored && byId("obstacle").textContent === "",
    longer: isUnproven && !isStored && longerLimit() > kept.seconds,
  });
  byId("proof").classList.toggle("proven", Boolean(play?.optimal));
  byId("advice").setAttribute("aria-busy", String(!final));
}

/** @param {Situation} situation */
export function showTurn(situation) {
  const { candidates, wonIn, advice } = situation;
  const { correcting, own, composing, note } = turn;
  const { history } = kept;
  const { title, code, outlook, remark } = outlookOf(situation);
  const isCorrecting = correcting !== null;
  takesGuess = isCorrecting || (candidates.length > 0 && !wonIn);
  guessAtHand = takesGuess ? code : "";
  const showsAdvice = takesGuess && !isCorrecting && !own;
  write({ round: title, outlook, remark, note });
  write({ own: isCorrecting || own ? "Change the guess" : "My own guess" });
  show({ undo: !isCorrecting && canUndo(), restart: !isCorrecting && history.length });
  show({ remove: isCorrecting, keep: isCorrecting, welcome: !history.length && !composing });
  show({ advice: !composing, offers: takesGuess && !composing, "own-form": composing });
  show({ guess: code || (takesGuess && !advice.error), advised: own });
  show({ ask: takesGuess && !composing && (code || !advice.error) });
  byId("game").classList.toggle("won", wonIn > 0 && !isCorrecting);
  byId("game").classList.toggle("stuck", !candidates.length && !isCorrecting);
  byId("game").classList.toggle("own", !showsAdvice);
  fill("guess", code, () => [largeView(code)]);
  const sizes = guessAtHand ? partSizes(code, without(history, correcting ?? -1)) : new Map();
  pad.show({
    guess: guessAtHand,
    sizes,
    given: isCorrecting ? history[correcting].score : undefined,
  });
  showProof(showsAdvice ? advice : { final: true });
  publish(situation);
}
