// What few games need: shuffled play, a secret to set, dropping words, and a review.

import { hardSecret } from "../advice/making.js";
import { candidatesAfter, scoreOf } from "../game/candidates.js";
import { readWords } from "../game/choice.js";
import { obstacle } from "../game/codebook.js";
import { NEW_TURN } from "../game/game.js";
import { data, faultOf, rules } from "../game/rules.js";
import { anySeed } from "../game/shuffle.js";
import { readCode, readGuess } from "../game/typing.js";
import { amend, game, step } from "../state.js";
import { say } from "../texts.js";
import { largeView, roundView } from "./codes.js";
import { gradesOf, gradeView, verdictOn } from "./grades.js";
import { byId, element, fill, reveal, show, write } from "./markup.js";

/** @param {string} id */
const box = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Act on a form. `take` returns why it does not.
 * @type {(id: string, take: () => string | undefined) => void}
 */
function onSubmit(id, take) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    write({ [`${id}-fault`]: take() ?? "" });
  });
}

/** @param {string} text */
function dropWords(text) {
  const without = readWords(text);
  const words = without.split(",").filter(Boolean);
  const unknown = words.find((word) => !data.dropped.includes(word) && faultOf(word, "guess"));
  if (unknown) return say("fault.unlisted", { code: unknown });
  const areAllGone = rules.words?.every((word) => words.includes(word));
  if (areAllGone && data.dropped.every((word) => words.includes(word))) return say("refused.empty");
  step({ without, ...NEW_TURN });
}

/** Review the guesses in the form, scored from its secret; or else the rounds that were entered. */
function review() {
  const [secretText, guessesText] = [box("review-secret").value, box("review-guesses").value];
  if (!(secretText || guessesText) && game.history.length) step({ reviewing: true });
  else {
    const secret = readCode(secretText);
    const listed = guessesText.split(/[,;、，]/).filter((text) => text.trim());
    const guesses = listed.flatMap((text) =>
      readGuess(text).fault ? text.trim().split(/\s+/).map(readGuess) : readGuess(text),
    );
    const unread = (guesses.length ? guesses : [readGuess("")]).find(({ fault }) => fault);
    const fault = secret.fault || faultOf(secret.code, "secret") || unread?.fault;
    if (fault) return fault;
    const history = guesses.map(({ code }) => ({ guess: code, score: scoreOf(code, secret.code) }));
    const played = history.findIndex(({ guess }) => guess === secret.code) + 1 || history.length;
    step({ history: history.slice(0, played), ...NEW_TURN, reviewing: true });
  }
  reveal(byId("review"));
}

box("shuffle").addEventListener("change", () =>
  step({ shuffle: box("shuffle").checked ? anySeed() : "", ...NEW_TURN }),
);
byId("draw-secret").addEventListener("click", () => amend({ secretToSet: hardSecret(anySeed()) }));
byId("drop-guess").addEventListener("click", () => {
  write({ "dropping-fault": dropWords(`${game.without} ${game.own || game.advised}`) ?? "" });
});
byId("end-review").addEventListener("click", () => step({ reviewing: false }));
onSubmit("dropping", () => dropWords(box("without").value));
onSubmit("reviewing", review);
box("without").value = data.dropped.join(" ");
byId("extras").toggleAttribute("open", Boolean(data.seed || data.dropped.length));

function showReview() {
  const all = game.reviewing && !obstacle ? game.history : [];
  const history = all.filter((_, at) => candidatesAfter(all.slice(0, at + 1)).length);
  const grades = gradesOf(history);
  /** @type {(round: Round, at: number) => HTMLElement} */
  const rowView = (round, at) =>
    element(
      "li",
      "",
      element("div", "row", ...roundView(round, at)),
      gradeView(history, at, grades[at]),
    );
  show({ review: history.length });
  write({ "review-verdict": verdictOn(grades) });
  fill("graded", [history, grades], () => history.map(rowView));
}

export function showExtras() {
  const { shuffle, secretToSet } = game;
  const guess = game.own || game.advised;
  box("shuffle").checked = shuffle !== "";
  show({ extras: !obstacle, dropping: rules.words, "drop-guess": guess });
  show({ shuffling: shuffle || data.mix || !(rules.words || rules.weights) });
  write({ seed: shuffle && say("extras.seed", { seed: shuffle }) });
  write({ "drop-guess": say("extras.dropGuess", { guess }) });
  write({ "secret-note": secretToSet && say(data.mix ? "extras.fromMix" : "extras.atRandom") });
  fill("secret-to-set", secretToSet, () => (secretToSet ? [largeView(secretToSet)] : []));
  showReview();
}
