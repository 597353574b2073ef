// The keyboard, while the page advises and no box has it.

import { readScore, WIN } from "./game/scores.js";
import { cancel, game, restart, undo } from "./state.js";
import { say } from "./texts.js";
import { byId } from "./views/markup.js";
import { compose, giveScore, pad, tell } from "./views/turn.js";

const SPELLING_MS = 1000; // between the keys of one choice in a list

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
  else if (score === undefined) tell(say("keys.noScore", { text: text ?? "" }));
  else giveScore(score);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  o: compose,
  u: undo,
  r: restart,
  w: () => giveScore(WIN),
  backspace: () => (typed ? forgetKeys() : undo()),
  escape: () => (typed ? forgetKeys() : cancel()),
};

/** What has happened in the list that has the focus: a choice, and the last keys with their time. */
let inList = { isChosen: false, keys: "", time: 0 };

for (const list of document.querySelectorAll("select")) {
  list.addEventListener("focus", () => {
    inList = { isChosen: false, keys: "", time: 0 };
  });
  list.addEventListener("change", () => {
    inList.isChosen = true;
  });
}

/**
 * Tell whether a key is for the control that has the focus. A list keeps the focus after a choice,
 * but then takes only the keys that go on spelling an option.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key, timeStamp }) {
  if (!(target instanceof HTMLSelectElement)) return target instanceof HTMLInputElement;
  const keys = (timeStamp - inList.time < SPELLING_MS ? inList.keys : "") + key;
  const goesOn = keys !== key && [...target.options].some(({ text }) => text.startsWith(keys));
  const isTaken = goesOn || !inList.isChosen;
  Object.assign(inList, { keys: isTaken ? keys : "", time: timeStamp });
  return isTaken;
}

document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (byId("advising").hidden || isShortcut || event.repeat) return;
  const key = event.key.toLowerCase();
  if (game.typed !== null ? key !== "escape" : isForControl(event)) return;
  const reading = key.length === 1 && pad.read(typed + key);
  if (reading) onScoreKeys(typed + key, reading);
  else if (key in COMMANDS) COMMANDS[key]();
  else return;
  event.preventDefault();
});
