// The lists around the guess: the rounds so far, their corrections, the candidates and the chart.

import {
  chancesOf,
  codeAt,
  doubted,
  doubtIn,
  leastWrongScores,
  suspects,
} from "../game/candidates.js";
import { averageOf, chancesByRound } from "../game/objectives.js";
import { rules } from "../game/rules.js";
import { scoreWords } from "../game/scores.js";
import { correct, game, navigate, setHistory, setOwnGuess } from "../state.js";
import { anyOf, figure, percent, phrases, say } from "../texts.js";
import { codeView, roundView, roundWords, scoreFace } from "./codes.js";
import { byId, element, fill, moveButton, show, write } from "./markup.js";

const LISTED_CANDIDATES = 400;
const LISTED_CORRECTIONS = 14; // of one round

/** @type {(round: Round, at: number) => HTMLElement} */
function roundToChange(round, at) {
  const label = say("history.round", { round: at + 1, played: roundWords(round) });
  const change = () => navigate({ correction: { at, marks: round.score }, typed: null });
  const link = element("small", "link", say("history.change"));
  const row = moveButton("row", label, change, ...roundView(round, at), link);
  row.setAttribute("aria-current", String(at === game.correction?.at));
  return row;
}

/** @param {ReturnType<typeof suspects>[number]} suspect */
function suspectView({ at, corrections }) {
  const keys = corrections.slice(0, LISTED_CORRECTIONS).map(({ score, left }) => {
    const caption = say("left", { count: left });
    const label = say("suspects.correct", {
      round: at + 1,
      score: scoreWords(score),
      left: caption,
    });
    const face = scoreFace(score, caption, game.history[at].guess);
    return moveButton("score", label, () => correct(at, { score }), ...face);
  });
  const fixes = element("div", "keys fixes", ...keys);
  return element("li", "", roundToChange(game.history[at], at), fixes);
}

function playOnView() {
  const wrong = leastWrongScores(game.history);
  const playOn = () => setHistory(doubted(game.history, wrong));
  const offer = moveButton("play-on", "", playOn, say("suspects.playOn", { count: wrong }));
  return element("p", "bar", say("suspects.unsure"), offer);
}

function diagnosisView() {
  const found = suspects(game.history);
  if (!found.length) return [element("p", "", say("suspects.none")), playOnView()];
  const rounds = anyOf(found.map(({ at }) => String(at + 1)));
  const heading = doubtIn(game.history).wrong ? "suspects.more" : "suspects";
  return [
    element("h3", "", say(heading, { rounds })),
    element("ol", "", ...found.map(suspectView)),
    playOnView(),
  ];
}

/** @param {Codes} candidates */
function candidatesView(candidates) {
  const chances = chancesOf(candidates);
  return Array.from(candidates.slice(0, LISTED_CANDIDATES), (number, at) => {
    const guess = codeAt(number);
    const chance = rules.weights ? element("small", "facts", ` ${percent(chances[at])}`) : "";
    return moveButton("", "", () => setOwnGuess(guess), codeView(guess), chance);
  });
}

/** @param {Situation} situation */
export function showLists({ candidates, wonIn }) {
  const { history } = game;
  const isStuck = !candidates.length && !wonIn && !game.correction;
  fill("suspects", isStuck && history, () => (isStuck ? diagnosisView() : []));
  fill("history", [history, game.correction?.at], () =>
    history.map((round, at) => element("li", "", roundToChange(round, at))),
  );
  const areFew = candidates.length <= LISTED_CANDIDATES;
  const isListed = candidates.length > 1 && (areFew || Boolean(rules.weights));
  const isOpen = isListed && byId("left").hasAttribute("open");
  const counts = { listed: LISTED_CANDIDATES, count: candidates.length };
  show({ left: isListed });
  write({ "left-count": say(areFew ? "candidates" : "candidates.likeliest", counts) });
  fill("candidates", isOpen && history, () => (isOpen ? candidatesView(candidates) : []));
}

/**
 * Show in which round the advice finds the secrets that still fit.
 * @param {Situation} situation
 */
export function showChart({ asked, advice }) {
  const play = advice.value;
  if (!play && !advice.final) return; // The last chart stays for the moment that a search needs.
  show({ chances: play });
  const played = asked.history.length;
  const found = play?.byRound ?? [];
  const chances = play ? chancesByRound(play) : [];
  /** @type {(count: number, at: number) => HTMLElement} */
  function row(count, at) {
    const bar = element("span", "fill");
    bar.style.setProperty("--share", String(chances[at] / Math.max(...chances)));
    const round = element("span", "tick", String(played + at + 1));
    const value = element("span", "value", rules.weights ? percent(chances[at]) : figure(count));
    const item = element("li", count ? "" : "none", round, bar, value);
    const found = phrases(say("secrets", { count }), rules.weights && value.textContent);
    item.setAttribute("aria-label", say("chart.round", { round: played + at + 1, found }));
    return item;
  }
  write({
    "chart-scope": play ? say("average", { rounds: figure(played + averageOf(play), 3) }) : "",
  });
  fill("chart", [found, chances, played], () => found.map(row));
}
