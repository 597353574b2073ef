// The lists around the guess: the rounds so far, their corrections, and the candidates.

import { counted, figure } from "../basics.js";
import { codeAt, suspects } from "../game/candidates.js";
import { scoreText, scoreWords } from "../game/scores.js";
import { correct, game, navigate, setOwnGuess } from "../state.js";
import { codeView, keyPegs, roundView, roundWords } from "./codes.js";
import { button, byId, element, fill, once, show, write } from "./markup.js";

const LISTED_CANDIDATES = 400;
const LISTED_CORRECTIONS = 14; // of one round

/** @type {(round: Round, at: number) => HTMLElement} */
function roundToChange(round, at) {
  const label = `Round ${at + 1}: ${roundWords(round)}. Change it`;
  const change = once(() => navigate({ correction: { at, marks: round.score }, typed: null }));
  const row = button(
    "row",
    label,
    change,
    ...roundView(round, at),
    element("small", "link", "change"),
  );
  row.setAttribute("aria-current", String(at === game.correction?.at));
  return row;
}

/** @param {ReturnType<typeof suspects>[number]} suspect */
function suspectView({ at, corrections }) {
  const keys = corrections.slice(0, LISTED_CORRECTIONS).map(({ score, left }) => {
    const label = `Correct round ${at + 1} to ${scoreWords(score)}: ${figure(left)} left`;
    const face = [
      keyPegs(score),
      element("b", "", scoreText(score)),
      element("small", "", `${figure(left)} left`),
    ];
    return button(
      "score",
      label,
      once(() => correct(at, { score })),
      ...face,
    );
  });
  return element(
    "li",
    "",
    roundToChange(game.history[at], at),
    element("div", "keys fixes", ...keys),
  );
}

function diagnosisView() {
  const found = suspects(game.history);
  if (!found.length) {
    return [
      element("p", "", "No single score explains it. Check the rounds below, and the rules."),
    ];
  }
  const numbers = new Intl.ListFormat("en", { type: "disjunction" }).format(
    found.map(({ at }) => String(at + 1)),
  );
  return [
    element("h3", "", `If one score is wrong, it is in round ${numbers}. Tap the right one:`),
    element("ol", "", ...found.map(suspectView)),
  ];
}

/** @param {number} number */
function candidateView(number) {
  const guess = codeAt(number);
  return button(
    "",
    "",
    once(() => setOwnGuess(guess)),
    codeView(guess),
  );
}

/** @param {Situation} situation */
export function showLists({ candidates }) {
  const { history } = game;
  const isStuck = !candidates.length && !game.correction;
  fill("suspects", isStuck && history, () => (isStuck ? diagnosisView() : []));
  fill("history", [history, game.correction?.at], () =>
    history.map((round, at) => element("li", "", roundToChange(round, at))),
  );
  const isListed = candidates.length > 1 && candidates.length <= LISTED_CANDIDATES;
  const isOpen = isListed && byId("left").hasAttribute("open");
  show({ left: isListed });
  write({ "left-count": `The ${counted(candidates.length, "secret")} that still fit` });
  fill("candidates", isOpen && history, () =>
    isOpen ? Array.from(candidates, candidateView) : [],
  );
}
