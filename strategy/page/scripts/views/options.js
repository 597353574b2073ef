// The options: the rounds left, the time limit, and the other good guesses. Those are searched only
// while their list is open.

import { advise, stakesOf } from "../advice/adviser.js";
import { range } from "../basics.js";
import { averageOf, chanceNote, winsWithin, worstCaseOf } from "../game/objectives.js";
import { data } from "../game/rules.js";
import { changeSettings, game, setOwnGuess } from "../state.js";
import { outcomeOf } from "../tasks.js";
import { figure, phrases, say } from "../texts.js";
import { codeView } from "./codes.js";
import { byId, element, fill, moveButton, show, write } from "./markup.js";

const RANKED_GUESSES = 6;
const MOST_ROUNDS = 12;
const [rounds, seconds] = /** @type {HTMLSelectElement[]} */ (["rounds-left", "seconds"].map(byId));

const limits = () =>
  [...new Set([1, 5, 20, 60, 300, data.seconds, game.seconds])].sort((one, other) => one - other);

export const longerLimit = () => limits().find((limit) => limit > game.seconds) ?? game.seconds;

seconds.addEventListener("change", () => changeSettings({ seconds: Number(seconds.value) }));
rounds.addEventListener("change", () =>
  changeSettings({ lastRound: rounds.value ? game.history.length + Number(rounds.value) : null }),
);

export function showLimits() {
  const left = game.lastRound === null ? null : Math.max(0, game.lastRound - game.history.length);
  const most = Math.max(MOST_ROUNDS, left ?? 0);
  fill("rounds-left", [most, left === 0], () => [
    new Option(say("options.any"), ""),
    ...(left === 0 ? [new Option(say("options.none"), "0")] : []),
    ...range(most).map((at) => new Option(String(at + 1))),
  ]);
  fill("seconds", limits(), () =>
    limits().map((limit) => new Option(say("options.seconds", { count: limit }), String(limit))),
  );
  rounds.value = String(left ?? "");
  seconds.value = String(game.seconds);
}

/** @type {(play: Play, asked: Asked, isAdvice: boolean) => HTMLElement} */
function playView(play, asked, isAdvice) {
  const played = asked.history.length;
  const { within } = stakesOf(asked).objective;
  const facts = [
    within &&
      say("others.inTime", { wins: figure(winsWithin(play, within)) + chanceNote(play, within) }),
    say("average", { rounds: (play.optimal ? "" : "≤ ") + figure(played + averageOf(play), 3) }),
    say("others.worst", { round: played + worstCaseOf(play) }),
  ];
  const use = () => setOwnGuess(isAdvice ? "" : play.guess);
  const parts = [
    codeView(play.guess),
    element("span", "facts", phrases(...facts)),
    element("small", isAdvice ? "link plain" : "link", say(isAdvice ? "others.advised" : "use")),
  ];
  return element("li", "", moveButton("row", "", use, ...parts));
}

/** @param {Outcome<Answer>} outcome */
function noteOn({ value, final, error }) {
  if (error || !final) return error ?? say("searching");
  if (!value?.isRanked) return say("others.unproven");
  return say(value.plays.length > 1 ? "others.proven" : "others.alone");
}

/** @param {Situation} situation */
export function showRanking({ asked, candidates, wonIn, advice }) {
  const best = advice.final ? advice.value : undefined;
  const isWanted = candidates.length > 1 && !wonIn && !advice.error;
  show({ others: isWanted });
  const isOpen = best && isWanted && byId("others").hasAttribute("open");
  const ranking = { ...asked, top: RANKED_GUESSES };
  const outcome = isOpen ? outcomeOf(ranking, advise.bind(null, ranking)) : { final: false };
  const plays = best ? (outcome.value?.plays ?? [best]) : [];
  fill("ranking", [plays, asked, best], () =>
    plays.map((play) => playView(play, asked, play.guess === best?.guess)),
  );
  write({ "ranking-note": noteOn(outcome) });
}
