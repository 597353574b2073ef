// The lists around the guess: the rounds so far, their corrections, and the candidates.

import { suspects } from "../advice/diagnosis.js";
import { counted, figure } from "../basics.js";
import { codeAt } from "../game/codes.js";
import { scoreText, scoreWords } from "../game/scores.js";
import { changeTurn, correct, kept, turn } from "../state.js";
import { codeView, keyPegs, roundView, roundWords } from "./codes.js";
import { button, byId, element, fill, once, show, write } from "./markup.js";

const LISTED_CANDIDATES = 400;
const LISTED_CORRECTIONS = 14; // of one round

/** @type {(round: Round, at: number) => HTMLElement} */
function roundToChange(round, at) {
  const label = `Round ${at + 1}: ${roundWords(round)}. Change it`;
  const change = once(() => changeTurn({ correcting: at }));
  const row = button(
    "row",
    label,
    change,
    ...roundView(round, at),
    element("small", "link", "change"),
  );
  row.setAttribute("aria-current", String(at === turn.correcting));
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
    roundToChange(kept.history[at], at),
    element("div", "keys fixes", ...keys),
  );
}

function diagnosisView() {
  const found = suspects(kept.history);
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
    once(() => changeTurn({ own: guess })),
    codeView(guess),
  );
}

/** @param {import("../advice/situation.js").Situation} situation */
export function showLists({ candidates }) {
  const { history } = kept;
  const isStuck = !candidates.length && turn.correcting === null;
  fill("suspects", isStuck && history, () => (isStuck ? diagnosisView() : []));
  fill("history", [history, turn.correcting], () =>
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
