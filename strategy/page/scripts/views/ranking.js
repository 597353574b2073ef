// The other good guesses. They are searched only while their list is open.

import { stakesOf } from "../advice/adviser.js";
import { figure } from "../basics.js";
import { averageOf, winsWithin, worstCaseOf } from "../game/objectives.js";
import { setOwnGuess } from "../state.js";
import { answerTo } from "../tasks.js";
import { codeView } from "./codes.js";
import { button, byId, element, fill, once, show, write } from "./markup.js";

const TOP = 6;

/** @type {(play: Play, asked: Asked, isAdvice: boolean) => HTMLElement} */
function playView(play, asked, isAdvice) {
  const played = asked.history.length;
  const { within } = stakesOf(asked).objective;
  const facts = [
    within && `finds ${figure(winsWithin(play, within))} in time`,
    `average ${play.optimal ? "" : "≤ "}${(played + averageOf(play)).toFixed(3)}`,
    `worst ${played + worstCaseOf(play)}`,
  ];
  const use = once(() => setOwnGuess(isAdvice ? "" : play.guess));
  const parts = [
    codeView(play.guess),
    element("span", "facts", facts.filter(Boolean).join(", ")),
    element("small", isAdvice ? "link plain" : "link", isAdvice ? "advised" : "use"),
  ];
  return element("li", "", button("row", "", use, ...parts));
}

/** @param {Outcome<Answer>} outcome */
function noteOn({ value, final, error }) {
  if (error || !final) return error ?? "Searching…";
  if (!value?.isRanked) return "Unproven: the best found in the time.";
  const proof = "Proven. Of guesses that are alike, one is listed.";
  return value.plays.length > 1 ? proof : "Every other guess is like this one, or of no use.";
}

/** @param {Situation} situation */
export function showRanking({ asked, candidates, wonIn, advice }) {
  const best = advice.final ? advice.value : undefined;
  const isWanted = candidates.length > 1 && !wonIn && !advice.error;
  show({ others: isWanted });
  const isOpen = best && isWanted && byId("others").hasAttribute("open");
  const outcome = isOpen ? answerTo({ ...asked, top: TOP }) : { final: false };
  const plays = best ? (outcome.value?.plays ?? [best]) : [];
  fill("ranking", [plays, asked, best], () =>
    plays.map((play) => playView(play, asked, play.guess === best?.guess)),
  );
  write({ "ranking-note": noteOn(outcome) });
}
