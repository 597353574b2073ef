// The keyboard, while the page advises and no box has it.

import { readScore, WIN } from "./game/scores.js";
import { cancel, game, setHistory, undo } from "./state.js";
import { compose, giveScore, pad, tell } from "./views/turn.js";

let typed = ""; // of a score that is not yet whole

/** @param {string} [message] */
export function forgetKeys(message) {
  typed = "";
  tell(message);
}

/** @type {(keys: string, reading: { text?: string, awaited?: string }) => void} */
function onScoreKeys(keys, { text, awaited }) {
  const score = text === undefined ? undefined : readScore(text);
  forgetKeys(awaited);
  if (awaited) typed = keys;
  else if (score === undefined)
    tell(`${text} is no score of this game. For a guess, press O first.`);
  else giveScore(score);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  o: compose,
  u: undo,
  r: () => setHistory([]),
  w: () => giveScore(WIN),
  backspace: () => (typed ? forgetKeys() : undo()),
  escape: () => (typed ? forgetKeys() : cancel()),
};

// A list keeps the focus after a choice, for the arrows. The other keys are the page's again.
for (const list of document.querySelectorAll("select")) {
  list.addEventListener("change", () => list.classList.add("chosen"));
  list.addEventListener("focus", () => list.classList.remove("chosen"));
}

document.addEventListener("keydown", (event) => {
  if (game.hosting || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const isInBox =
    event.target instanceof Element && event.target.matches("input, select:not(.chosen)");
  if (game.typed !== null ? key !== "escape" : isInBox) return;
  const reading = key.length === 1 && pad.read(typed + key);
  if (reading) onScoreKeys(typed + key, reading);
  else if (key in COMMANDS) COMMANDS[key]();
  else return;
  event.preventDefault();
});
