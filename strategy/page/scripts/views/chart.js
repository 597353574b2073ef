// The chart: in which round the advice finds the secrets that still fit.

import { counted, figure } from "../basics.js";
import { averageOf } from "../game/objectives.js";
import { element, fill, show, write } from "./markup.js";

/** @param {Situation} situation */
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
    const item = element(
      "li",
      count ? "" : "none",
      round,
      bar,
      element("span", "value", figure(count)),
    );
    item.setAttribute("aria-label", `Round ${played + at + 1}: ${counted(count, "secret")}`);
    return item;
  }
  write({ "chart-scope": play ? `average ${(played + averageOf(play)).toFixed(3)}` : "" });
  fill("chart", [found, played], () => found.map(row));
}
