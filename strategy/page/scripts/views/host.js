// The card on which the page hosts a game.

import { hintQuestion } from "../advice/adviser.js";
import { longestScore } from "../advice/making.js";
import { candidatesAfter, codeAt } from "../game/candidates.js";
import { HOSTED_ROUNDS, isOver, isWon, newHostedGame, roundsOf } from "../game/game.js";
import { guessFault } from "../game/hard_mode.js";
import { CODE_SIZE, data, PEGS, rules, spelt } from "../game/rules.js";
import { HAS_MARKS, scoreWords } from "../game/scores.js";
import { changeHosted, game, record } from "../state.js";
import { adviceOn, outcomeOf } from "../tasks.js";
import { phrases, say, sentences } from "../texts.js";
import { codeView, largeView, roundView, roundWords } from "./codes.js";
import { Composer } from "./composer.js";
import { gradesOf, gradeView, verdictOn } from "./grades.js";
import { button, byId, element, fill, onMoves, reveal, show, write } from "./markup.js";

const LISTED_WORDS = 400;
const OPEN_WORDS = 40; // so few that nobody could play without seeing them

/** @param {string} guess */
function take(guess) {
  const { guesses } = game.hosted;
  const fault = guesses.includes(guess)
    ? say("fault.played", { code: spelt(guess) })
    : guessFault(guess, roundsOf(game.hosted));
  if (fault) return sentences(fault, say("host.free"));
  if (game.hosted.adversary) changeHosted({ pending: game.hosted.pending || guess });
  else changeHosted({ guesses: [...guesses, guess], typed: "" });
  return "";
}

/** Give the waiting guess its score once the adversary has chosen, and tell whether it just has. */
function answerPending() {
  const { pending: guess, guesses, revision } = game.hosted;
  if (!guess) return false;
  const history = roundsOf(game.hosted);
  const choose = () => longestScore(history, guess, data.seconds);
  const { value: score, final } = outcomeOf(["adversary", history, guess], choose);
  if (!final) return false;
  const [fitting] = score === undefined ? [] : candidatesAfter([...history, { guess, score }]);
  const secret = fitting === undefined ? game.hosted.secret : codeAt(fitting);
  const played = { secret, guesses: [...guesses, guess], pending: "", typed: "" };
  record({ hosted: { ...game.hosted, ...played, revision: revision + 1 } });
  return true;
}

function askForHint() {
  const { hinted, guesses } = game.hosted;
  changeHosted({ hinted: [...new Set([...hinted, guesses.length])] });
}

const composer = new Composer({
  verb: say("host.guess"),
  take,
  onType: (typed) => changeHosted({ typed }, false),
  other: button("hint", "", askForHint, say("host.hint")),
});
byId("host-form").append(composer.form);
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (game.hosting && /^(\S|Backspace|Process)$/u.test(key) && !ctrlKey && !metaKey)
    composer.focus();
});

/** @param {string} guess */
function offer(guess) {
  composer.set(guess);
  composer.focus();
}

const words = rules.words && rules.words.length <= LISTED_WORDS ? rules.words : [];
show({ "host-list": words.length });
write({ "host-list-size": say("host.words", { count: words.length }) });
byId("host-list").toggleAttribute("open", words.length <= OPEN_WORDS);
byId("host-words").append(
  ...words.map((word) => button("", "", () => offer(word), codeView(word))),
);

onMoves({
  "give-up": () => changeHosted({ gaveUp: true, pending: "" }),
  "new-game": () => changeHosted({ ...newHostedGame(), adversary: game.hosted.adversary }),
});
const adversary = /** @type {HTMLInputElement} */ (byId("adversary"));
adversary.addEventListener("change", () => changeHosted({ adversary: adversary.checked }));

/** @type {(history: Rounds, hint: Advice) => (Node | string)[]} */
function hintView(history, { value: play, final, error }) {
  const left = say("left.secrets", { count: candidatesAfter(history).length });
  const state = sentences(say("turn.left", { left }), error ?? say("searching"));
  if (!(play && final)) return [element("p", "row", state)];
  const facts = element("span", "facts", phrases(say(play.optimal ? "proven" : "unproven"), left));
  const use = () => offer(play.guess);
  const link = element("small", "link", say("use"));
  return [button("row", "", use, say("host.try"), codeView(play.guess), facts, link)];
}

/** @type {(history: Rounds, at: number, graded?: Outcome<Grade>) => HTMLElement} */
function rowView(history, at, graded) {
  const words = HAS_MARKS || PEGS ? "" : scoreWords(history[at].score);
  const hinted = game.hosted.hinted.includes(at) && say("host.hinted");
  const aside = element("span", "facts", phrases(words, hinted));
  const row = element("div", "row", ...roundView(history[at], at), aside);
  return element("li", "", row, graded ? gradeView(history, at, graded) : "");
}

/** @param {HostedGame} hosted */
function titleOf(hosted) {
  const played = hosted.guesses.length;
  if (isWon(hosted)) return say("host.won", { count: played });
  if (!isOver(hosted)) return say("host.title", { round: played + 1, last: HOSTED_ROUNDS });
  if (hosted.adversary && candidatesAfter(roundsOf(hosted)).length > 1) return say("host.couldBe");
  return say(hosted.gaveUp ? "host.gaveUp" : "host.lost");
}

/** @param {boolean} hasMoved */
export function showHost(hasMoved) {
  const moved = answerPending() || hasMoved;
  const { hosted } = game;
  const history = roundsOf(hosted);
  const over = isOver(hosted);
  const last = history.at(-1);
  const grades = over ? gradesOf(history, hosted.hinted) : [];
  const isHinted = !over && hosted.hinted.includes(history.length);
  const roundsLeft = HOSTED_ROUNDS - history.length;
  const hint = isHinted && adviceOn(hintQuestion(history, roundsLeft, data.seconds));
  write({ "host-title": titleOf(hosted), verdict: verdictOn(grades) });
  write({ "host-welcome": say("host.welcome", { symbols: CODE_SIZE }) });
  write({ "last-score": last ? roundWords(last) : "" });
  show({ "host-welcome": !over && !last && !hosted.adversary, "host-turn": !over, revealed: over });
  show({ "give-up": !over && last, "new-game": over });
  show({ "host-kind": !last && !hosted.pending, thinking: hosted.pending });
  adversary.checked = hosted.adversary;
  composer.show(hosted.typed);
  byId("hosting").classList.toggle("won", isWon(hosted));
  fill("revealed", over && hosted.secret, () => (over ? [largeView(hosted.secret)] : []));
  fill("hint", hint && [history, hint], () => (hint ? hintView(history, hint) : []));
  fill("board", [history, grades], () => history.map((_, at) => rowView(history, at, grades[at])));
  if (!moved) return;
  if (over) byId("host-title").focus({ preventScroll: true });
  else composer.focus();
  reveal(over ? byId("host-title") : composer.form);
  if (hint) reveal(byId("hint"));
  const lastRow = byId("board").lastElementChild;
  if (!over && lastRow instanceof HTMLElement) reveal(lastRow);
}
