// The dialog that picks a game: a named one, or one's own rules. It is made when it first opens.

import { page, rememberGame, SETUP } from "../game/choice.js";
import { ownRules, Refusal, RULE_FIELDS } from "../game/own-rules.js";
import { colourNames, data, rules } from "../game/rules.js";
import { say } from "../texts.js";
import { button, byId, element, write } from "./markup.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("picker"));
const form = /** @type {HTMLFormElement} */ (byId("own-rules"));

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name="${name}"]`));

/** @param {string} stated the rules, as in the address */
function pick(stated) {
  dialog.close();
  rememberGame(stated);
  if (stated !== SETUP.stated) location.hash = stated;
  else if (data.refusal) location.reload();
}

/** @type {(label: string, stated: string, name: string) => HTMLElement} */
function gameView(label, stated, name) {
  const made = button("row", "", () => pick(stated), label);
  made.dataset.game = name;
  made.setAttribute("aria-current", String(stated === data.stated));
  return element("li", "", made);
}

function gameViews() {
  const named = page.games.filter(({ isNamed }) => isNamed);
  const views = named.map(({ key, isOwn }) =>
    gameView(say("games.name", {}, [key]), isOwn ? "" : `game=${key}`, key),
  );
  return named.some(({ isOwn }) => isOwn) ? views : [gameView(say("games.own"), "", ""), ...views];
}

/** Show only the fields that the others give a meaning. */
function showFields() {
  const kind = control("kind").value;
  const hasZero = kind === "symbols" && control("symbols").value.includes("0");
  const meaningful = {
    words: kind === "words",
    symbols: kind === "symbols",
    colours: kind === "colours",
    length: kind !== "words",
    repeats: kind !== "words",
    "guess-repeats": kind !== "words" && !control("repeats").checked,
    "leading-zero": hasZero,
    "guess-leading-zero": hasZero && !control("leading-zero").checked,
    "hard-mode": control("feedback").value === "marks",
  };
  for (const [name, isShown] of Object.entries(meaningful))
    control(name).closest("label")?.toggleAttribute("hidden", !isShown);
  write({ refusal: "" });
}

/** Begin with the rules at hand, so that one change is enough. */
function fillForm() {
  const words = rules.name ? null : rules.words;
  const kind = rules.words ? "words" : rules.pegs.length ? "colours" : "symbols";
  const values = {
    kind,
    length: rules.length,
    symbols: kind === "symbols" ? rules.symbols.join("") : "0-9",
    colours: (rules.named && colourNames.join(", ")) || rules.pegs.length || 6,
    words: words?.join(" ") ?? "",
    feedback: rules.feedback,
  };
  const flags = {
    repeats: rules.repeats,
    "leading-zero": rules.leadingZero,
    "guess-repeats": rules.guessRepeats,
    "guess-leading-zero": rules.guessLeadingZero,
    "hard-mode": rules.hardMode,
  };
  const feedbacks = Object.keys(page.limits.places);
  control("feedback").append(
    ...feedbacks.map((it) => new Option(say("games.scores", {}, [it]), it)),
  );
  for (const [name, value] of Object.entries(values)) control(name).value = String(value);
  for (const [name, holds] of Object.entries(flags)) control(name).checked = holds;
  showFields();
}

function pickOwnRules() {
  const shown = RULE_FIELDS.map(control).filter((each) => !each.closest("[hidden]"));
  const fields = Object.fromEntries(
    shown.map((it) => [it.name, it.type === "checkbox" ? (it.checked ? "yes" : "no") : it.value]),
  );
  try {
    const { words, colours } = ownRules(fields, page.limits);
    if (words) fields.words = words.join();
    if (/\p{L}/u.test(fields.colours ?? "")) fields.colours = colours.join();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return write({ refusal: error.message });
  }
  const escaped = (/** @type {string} */ text) =>
    encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("'", "%27");
  const parts = Object.entries(fields).map(([name, text]) => `${name}=${escaped(text)}`);
  pick(parts.join("&"));
}

function open() {
  if (!byId("games").children.length) {
    byId("games").append(...gameViews());
    fillForm();
  }
  byId("own-game").toggleAttribute("open", /(^|&)feedback=/.test(data.stated));
  dialog.showModal();
}

export function offerGames() {
  byId("pick").addEventListener("click", open);
  byId("close-picker").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // None is the game's.
  byId("own-game").addEventListener("toggle", () => form.scrollIntoView({ block: "nearest" }));
  form.addEventListener("input", showFields);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    pickOwnRules();
  });
}
