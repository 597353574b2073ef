// The other good guesses. They are searched only while their list is open.

import { alternatives, stakesOf } from "../advice/adviser.js";
import { figure } from "../basics.js";
import { averageOf, winsWithin, worstCaseOf } from "../solver/stakes.js";
import { setOwnGuess } from "../state.js";
import { outcomeOf } from "../tasks.js";
import { codeView } from "./codes.js";
import { button, byId, element, fill, once, show, write } from "./markup.js";

/** @type {(play: Play, asked: import("../advice/adviser.js").Asked, isAdvice: boolean) => HTMLElement} */
function playView(play, asked, isAdvice) {
  const played = asked.history.length;
  const { within } = stakesOf(asked);
  const facts = [
    within === null ? "" : `finds ${figure(winsWithin(play, within))} in time`,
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

/** @param {import("../tasks.js").Outcome<Answer>} outcome */
function noteOn({ value, final, error }) {
  if (error || !final) return error ?? "Searching…";
  if (!value?.complete) return "Unproven: the best found in the time.";
  const proof = "Proven. Of guesses that are alike, one is listed.";
  return value.plays.length ? proof : "Every other guess is like this one, or of no use.";
}

/** @param {import("../advice/situation.js").Situation} situation */
export function showRanking({ asked, candidates, wonIn, advice }) {
  const best = advice.final && advice.value;
  const isWanted = candidates.length > 1 && !wonIn && !advice.error;
  show({ others: isWanted });
  /** @type {import("../tasks.js").Outcome<Answer>} */
  const outcome =
    best && isWanted && byId("others").hasAttribute("open")
      ? outcomeOf(["others", asked, best], (job, note) => alternatives(asked, best, job, note))
      : { final: false };
  const plays = best ? [best, ...(outcome.value?.plays ?? [])] : [];
  fill("ranking", [plays, asked], () => plays.map((play) => playView(play, asked, play === best)));
  write({ "ranking-note": noteOn(outcome) });
}
