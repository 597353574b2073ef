// What stays the same through a game: the fixed texts, the rules, the footer and the languages.

import { sum } from "../basics.js";
import { averageOf, totalOf, worstCaseOf } from "../game/objectives.js";
import { CODE_SIZE, PEGS, rules } from "../game/rules.js";
import { ROOT, shownTable } from "../game/tables.js";
import { figure, language, phrases, say, sentences, switchTo, TEXTS } from "../texts.js";
import { byId, show, write } from "./markup.js";

const SHORTEST_RANGE = 4;

/** Return the symbols, with each run of letters or digits as a range: 0–9 A–F. */
function symbolRanges() {
  /** @type {string[][]} */
  const runs = [];
  for (const symbol of rules.symbols) {
    const run = runs.at(-1);
    const goesOn = run?.at(-1)?.codePointAt(0) === Number(symbol.codePointAt(0)) - 1;
    if (run && goesOn && /^[\p{L}\d]+$/u.test(run[0] + symbol)) run.push(symbol);
    else runs.push([symbol]);
  }
  return runs.flatMap((run) => (run.length < SHORTEST_RANGE ? run : `${run[0]}–${run.at(-1)}`));
}

/** Those who play a game by its name need not read the details of its word list. */
function rulesText() {
  const { name, words, guessWords, length } = rules;
  const guesses = guessWords.length + (words?.length ?? 0);
  const colours = say("symbols", { count: rules.symbols.length });
  const codes = PEGS
    ? say("rules.pegs", { count: length, colours })
    : say("rules.codes", { symbols: CODE_SIZE, range: symbolRanges().join(" ") });
  return phrases(
    words ? say("rules.words", { count: words.length, symbols: CODE_SIZE }) : codes,
    !words && say(rules.repeats ? "rules.repeats" : "rules.noRepeats"),
    !rules.leadingZero && say("rules.noLeadingZero"),
    rules.guessRepeats && say("rules.guessRepeats"),
    rules.guessLeadingZero && say("rules.guessLeadingZero"),
    !name && guessWords.length && say("rules.guessWords", { count: guesses }),
    rules.hardMode && say("rules.hardMode"),
    !name && rules.weights && say("rules.weights"),
  );
}

function legendText() {
  const terms = { symbol: say("symbol"), bull: say("legend.bull"), cow: say("legend.cow") };
  return sentences(say("legend", terms), rules.hardMode && say("legend.hardMode"));
}

/** @param {TableData} table */
function unprovenText({ objective, isShortest, lowerBound }) {
  return sentences(
    say("about.unproven"),
    isShortest && say("about.shortest"),
    lowerBound && say("about.bound", { objective, ...lowerBound }, [lowerBound.kind]),
  );
}

/** @param {import("../game/tables.js").Table} table */
function aboutText(table) {
  const figures = table.figuresAt(ROOT);
  const { method, objective, consistent } = table.stored;
  const [count, total] = [sum(figures.byRound), totalOf(figures.byRound)];
  const [secrets, worst] = [say("secrets", { count }), worstCaseOf(figures)];
  return sentences(
    say("about", { secrets, average: figure(total / count, 3), total, worst }),
    rules.weights && say("about.weighted", { average: figure(averageOf(figures), 3) }),
    say("about.method", { method }),
    consistent && say("about.consistent"),
    table.proven[ROOT] ? say("about.optimal", { objective }) : unprovenText(table.stored),
  );
}

/** Fill in each element that names a text: `data-text`, `data-label` or `data-placeholder`. */
function writeFixedTexts() {
  for (const each of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label, placeholder } = /** @type {HTMLElement} */ (each).dataset;
    if (text) each.textContent = say(text);
    if (label) each.setAttribute("aria-label", say(label));
    if (placeholder) each.setAttribute("placeholder", say(placeholder));
  }
}

function offerLanguages() {
  const list = /** @type {HTMLSelectElement} */ (byId("language"));
  for (const [tag, texts] of Object.entries(TEXTS)) {
    const option = new Option(String(texts["language.name"]), tag, false, tag === language);
    list.append(Object.assign(option, { lang: tag }));
  }
  list.addEventListener("change", () => switchTo(list.value));
}

export function showFrame() {
  document.documentElement.lang = language;
  document.title = say("title.tab", { title: say("title") });
  writeFixedTexts();
  write({ rules: rulesText() });
  for (const each of document.querySelectorAll(".legend")) each.textContent = legendText();
}

export function showFooter() {
  write({ about: shownTable ? aboutText(shownTable) : say("about.noTable") });
  offerLanguages();
  show({ foot: true });
}
