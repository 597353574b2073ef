// The lists around the guess: the rounds so far, their corrections, the candidates and the chart.

import { counted, figure } from "../basics.js";
import { codeAt, suspects } from "../game/candidates.js";
import { averageOf } from "../game/objectives.js";
import { scoreWords } from "../game/scores.js";
import { correct, game, navigate, setOwnGuess } from "../state.js";
import { codeView, roundView, roundWords, scoreFace } from "./codes.js";
import { byId, element, fill, moveButton, show, write } from "./markup.js";

const LISTED_CANDIDATES = 400;
const LISTED_CORRECTIONS = 14; // of one round

/** @type {(round: Round, at: number) => HTMLElement} */
function roundToChange(round, at) {
  const label = `Round ${at + 1}: ${roundWords(round)}. Change it`;
  const change = () => navigate({ correction: { at, marks: round.score }, typed: null });
  const link = element("small", "link", "change");
  const row = moveButton("row", label, change, ...roundView(round, at), link);
  row.setAttribute("aria-current", String(at === game.correction?.at));
  return row;
}

/** @param {ReturnType<typeof suspects>[number]} suspect */
function suspectView({ at, corrections }) {
  const keys = corrections.slice(0, LISTED_CORRECTIONS).map(({ score, left }) => {
    const label = `Correct round ${at + 1} to ${scoreWords(score)}: ${figure(left)} left`;
    const face = scoreFace(score, `${figure(left)} left`);
    return moveButton("score", label, () => correct(at, { score }), ...face);
  });
  const fixes = element("div", "keys fixes", ...keys);
  return element("li", "", roundToChange(game.history[at], at), fixes);
}

function diagnosisView() {
  const found = suspects(game.history);
  if (!found.length) {
    const advice = "No single score explains it. Check the rounds below, and the rules.";
    return [element("p", "", advice)];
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
  return moveButton("", "", () => setOwnGuess(guess), codeView(guess));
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

/**
 * Show in which round the advice finds the secrets that still fit.
 * @param {Situation} situation
 */
export function showChart({ asked, advice }) {
  const play = advice.value;
  if (play || advice.final) show({ chances: play });
  const played = asked.history.length;
  const found = play?.byRound ?? [];
  /** @type {(count: number, at: number) => HTMLElement} */
  function row(count, at) {
    const bar = element("span", "fill");
    bar.style.setProperty("--share", String(count / Math.max(...found)));
    const round = element("span", "tick", String(played + at + 1));
    const value = element("span", "value", figure(count));
    const item = element("li", count ? "" : "none", round, bar, value);
    item.setAttribute("aria-label", `Round ${played + at + 1}: ${counted(count, "secret")}`);
    return item;
  }
  write({ "chart-scope": play ? `average ${(played + averageOf(play)).toFixed(3)}` : "" });
  fill("chart", [found, played], () => found.map(row));
}
