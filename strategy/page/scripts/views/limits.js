// The choices of the rounds left and of the time limit.

import { range } from "../basics.js";
import { data } from "../game/rules.js";
import { changeSettings, game } from "../state.js";
import { byId, fill } from "./markup.js";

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
    new Option("any", ""),
    ...(left === 0 ? [new Option("none", "0")] : []),
    ...range(most).map((at) => new Option(String(at + 1))),
  ]);
  fill("seconds", limits(), () => limits().map((limit) => new Option(`${limit} s`, String(limit))));
  rounds.value = String(left ?? "");
  seconds.value = String(game.seconds);
}
