// The card on which the page hosts a game.

import { hintQuestion } from "../advice/adviser.js";
import { counted } from "../basics.js";
import { candidatesAfter } from "../game/candidates.js";
import { isOver, isWon, newHostedGame, ROUNDS, roundsOf } from "../game/hosted.js";
import { data, faultOf, PEGS, rules, spelt } from "../game/rules.js";
import { HAS_MARKS, scoreWords } from "../game/scores.js";
import { changeHosted, game } from "../state.js";
import { adviceOn } from "../tasks.js";
import { codeView, largeView, roundView, roundWords } from "./codes.js";
import { Composer } from "./composer.js";
import { button, byId, element, fill, once, reveal, show, write } from "./markup.js";
import { gradesOf, gradeView, verdictOn } from "./review.js";

/** @param {string} guess */
function take(guess) {
  const { guesses } = game.hosted;
  const fault = guesses.includes(guess) ? "has been played already" : faultOf(guess, "guess");
  if (fault) return `${spelt(guess)} ${fault}. That costs no round.`;
  changeHosted({ guesses: [...guesses, guess], typed: "" });
  return "";
}

function askForHint() {
  const { hinted, guesses } = game.hosted;
  changeHosted({ hinted: [...new Set([...hinted, guesses.length])] });
}

const composer = new Composer({
  verb: "Guess",
  take,
  onType: (typed) => changeHosted({ typed }, false),
  other: button("hint", "", askForHint, "Hint"),
});
byId("host-form").append(composer.form);
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (game.hosting && /^(\S|Backspace)$/u.test(key) && !ctrlKey && !metaKey) composer.focus();
});
byId("give-up").addEventListener(
  "click",
  once(() => changeHosted({ gaveUp: true })),
);
byId("new-game").addEventListener(
  "click",
  once(() => changeHosted(newHostedGame())),
);

/** @type {(history: Rounds, hint: Outcome<Play>) => (Node | string)[]} */
function hintView(history, { value: play, final, error }) {
  const left = `${counted(candidatesAfter(history).length, "secret")} left`;
  if (!(play && final)) return [element("p", "row", `${left}. ${error ?? "Searching…"}`)];
  const facts = element("span", "facts", `${play.optimal ? "proven best" : "unproven"}; ${left}`);
  function use() {
    composer.set(play?.guess ?? "");
    composer.focus();
  }
  return [
    button("row", "", use, "Try", codeView(play.guess), facts, element("small", "link", "use")),
  ];
}

/** @param {HostedGame} hosted */
function titleOf(hosted) {
  const played = hosted.guesses.length;
  if (isWon(hosted)) return `You found it in ${counted(played, "round")}`;
  if (!isOver(hosted)) return `Round ${played + 1} of ${ROUNDS}`;
  return hosted.gaveUp ? "The secret was" : "No rounds are left. The secret was";
}

/** @param {boolean} moved */
export function showHost(moved) {
  const { hosted } = game;
  const history = roundsOf(hosted);
  const over = isOver(hosted);
  const last = history.at(-1);
  const grades = over ? gradesOf(history, data.seconds) : [];
  const isHinted = !over && hosted.hinted.includes(history.length);
  const hint = isHinted && adviceOn(hintQuestion(history, ROUNDS - history.length, data.seconds));
  const secret = rules.words ? "from its list" : `of ${counted(rules.length, rules.noun)}`;
  write({ "host-title": titleOf(hosted), verdict: verdictOn(grades) });
  write({ "host-welcome": `The page has picked a secret ${secret}. Guess it!` });
  write({ "last-score": last ? roundWords(last) : "" });
  show({ "host-welcome": !over && !last, "host-turn": !over, revealed: over });
  show({ "give-up": !over && last, "new-game": over });
  composer.show(hosted.typed);
  byId("hosting").classList.toggle("won", isWon(hosted));
  fill("revealed", over && hosted.secret, () => (over ? [largeView(hosted.secret)] : []));
  fill("hint", hint && [history, hint], () => (hint ? hintView(history, hint) : []));
  fill("board", [history, grades], () =>
    history.map((round, at) => {
      const words = [
        HAS_MARKS || PEGS ? "" : scoreWords(round.score),
        hosted.hinted.includes(at) ? "with a hint" : "",
      ];
      const aside = element("span", "facts", words.filter(Boolean).join("; "));
      const row = element("div", "row", ...roundView(round, at), aside);
      return element("li", "", row, over ? gradeView(history, at, grades[at]) : "");
    }),
  );
  if (!moved) return;
  if (over) byId("host-title").focus({ preventScroll: true });
  else composer.focus();
  reveal(byId(over ? "host-title" : "host-turn"));
  const lastRow = byId("board").lastElementChild;
  if (!over && lastRow instanceof HTMLElement) reveal(lastRow);
}
