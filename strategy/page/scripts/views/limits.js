// The choices of the rounds left and of the time limit.

import { range } from "../basics.js";
import { data } from "../game/data.js";
import { amend, kept } from "../state.js";
import { byId, fill } from "./markup.js";

const MOST_ROUNDS = 12;
const LIMITS = [...new Set([1, 5, 20, 60, 300, data.seconds])].sort((one, other) => one - other);
const [rounds, seconds] = /** @type {HTMLSelectElement[]} */ (["rounds-left", "seconds"].map(byId));

export const longerLimit = () => LIMITS.find((limit) => limit > kept.seconds) ?? kept.seconds;

seconds.append(...LIMITS.map((limit) => new Option(`${limit} s`, String(limit))));
seconds.addEventListener("change", () => amend({ seconds: Number(seconds.value) }));
rounds.addEventListener("change", () =>
  amend({ lastRound: rounds.value ? kept.history.length + Number(rounds.value) : null }),
);

/** @param {import("../advice/adviser.js").Asked} asked */
export function showLimits({ roundsLeft }) {
  const most = Math.max(MOST_ROUNDS, roundsLeft ?? 0);
  fill("rounds-left", most, () => [
    new Option("any", ""),
    ...range(most).map((at) => new Option(String(at + 1))),
  ]);
  rounds.value = String(roundsLeft ?? "");
  seconds.value = String(kept.seconds);
}
