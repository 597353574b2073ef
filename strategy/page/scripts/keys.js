// The keyboard, while the page advises and no box has it.

import { HAS_MARKS, readScore, WIN } from "./game/scores.js";
import { isSymbolKey } from "./game/typing.js";
import { cancel, game, restart, undo } from "./state.js";
import { say } from "./texts.js";
import { byId } from "./views/markup.js";
import { compose, giveScore, HAS_LETTER_COMMANDS, pad, setMarks, tell } from "./views/turn.js";

const SPELLING_MS = 1000; // between the keys of one choice in a list

let typed = ""; // of a score that is not yet whole

/** @param {string} [message] */
export function forgetKeys(message) {
  typed = "";
  tell(message);
}

/** @param {string} keys of a score, or none to drop those that were typed */
function onScoreKeys(keys) {
  const { text, awaited, marks } = pad.read(keys) ?? {};
  forgetKeys(awaited);
  if (text === undefined) {
    typed = keys;
    if (HAS_MARKS) setMarks(readScore(marks ?? "") ?? 0);
    return;
  }
  const score = readScore(text);
  if (score === undefined) tell(say("keys.noScore", { text, own: byId("own").textContent ?? "" }));
  else giveScore(score);
}

/** @param {string} key with which the player types a guess. It may have begun like marks: "gy". */
function beginGuess(key) {
  const start = [...typed, key].filter(isSymbolKey).join("");
  if (typed) onScoreKeys("");
  compose(start);
}

/** @type {Record<string, () => void>} */
const COMMANDS = {
  backspace: () => (typed ? onScoreKeys(typed.slice(0, -1)) : undo()),
  escape: () => (typed ? onScoreKeys("") : cancel()),
  ...(HAS_LETTER_COMMANDS && {
    o: () => compose(),
    u: undo,
    r: restart,
    w: () => giveScore(WIN),
  }),
};

for (const each of HAS_LETTER_COMMANDS ? [] : document.querySelectorAll("[aria-keyshortcuts]"))
  each.ariaKeyShortcuts = String(each.ariaKeyShortcuts).replace(/^\w\b ?/, "");

/**
 * Return a key in lower case and in its plain width. One of another alphabet, or one that an input
 * method holds back, counts as the English key in its place, unless it is a symbol of the game.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const plain = key.normalize("NFKC").toLowerCase();
  const isForeign = key === "Process" || (/^[^ -~]$/u.test(plain) && !isSymbolKey(plain));
  const english = code.replace("Period", ".").replace(/^(Key|Digit|Numpad)(?=.$)/, "");
  return isForeign ? english.toLowerCase() : plain;
}

/**
 * Tell whether Enter is meant for the tiles: one has the focus, or some are set and no control has.
 * @param {KeyboardEvent} event
 */
function entersTiles({ key, target }) {
  if (!(HAS_MARKS && key === "Enter" && target instanceof Element)) return false;
  const areSet = typed !== "" || (game.correction ?? game).marks > 0;
  return target.matches(".tiles *") || (areSet && !target.closest("button, summary, a"));
}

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
  if (!(target instanceof HTMLSelectElement))
    return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const keys = (timeStamp - inList.time < SPELLING_MS ? inList.keys : "") + key;
  const goesOn = keys !== key && [...target.options].some(({ text }) => text.startsWith(keys));
  const isTaken = goesOn || !inList.isChosen;
  Object.assign(inList, { keys: isTaken ? keys : "", time: timeStamp });
  return isTaken;
}

document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (byId("advising").hidden || isShortcut || event.repeat || event.isComposing) return;
  const key = keyOf(event);
  if (game.typed !== null ? key !== "escape" : isForControl(event)) return;
  const isCharacter = Array.from(key).length === 1;
  if (isCharacter && pad.read(typed + key)) onScoreKeys(typed + key);
  else if (key in COMMANDS) COMMANDS[key]();
  else if (isCharacter && isSymbolKey(key)) beginGuess(key);
  else if (entersTiles(event)) giveScore((game.correction ?? game).marks);
  else return;
  event.preventDefault();
});
