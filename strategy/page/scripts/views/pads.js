// The ways to give a score, by tapping and by typing: one for each kind of score.

import { counted, figure, range } from "../basics.js";
import { PEGS, rules, spelt } from "../game/rules.js";
import {
  countsOf,
  HAS_MARKS,
  HAS_PAIRS,
  LISTED_SCORES,
  MARK_NAMES,
  MARKS,
  marksOf,
  pairWords,
  scoreText,
  scoreWords,
  WIN,
} from "../game/scores.js";
import { scoreFace, symbolView } from "./codes.js";
import { button, byId, element, moveButton, write } from "./markup.js";

/**
 * The guess to be scored, the size of each score's part, any score that it has already, and the
 * score that its tiles show.
 * @typedef {{ guess: string, sizes: Map<number, number>, given?: number, marks: number }} Scoring
 */

/**
 * `read` takes the keys so far. It returns a score's text or what is `awaited`, if they begin one.
 * @typedef {object} Pad
 * @property {string} help
 * @property {(scoring: Scoring) => void} show
 * @property {(keys: string) => { text?: string, awaited?: string } | undefined} read
 */

/** @typedef {(score: number) => void} OnScore */

/** @type {(key: HTMLElement, score: number, scoring: Scoring) => void} */
function showOutcome(key, score, { guess, sizes, given }) {
  const left = sizes.get(score) ?? 0;
  const outcome = !left ? "no secret fits" : score === WIN ? "solved" : `${figure(left)} left`;
  key.classList.toggle("impossible", !left);
  key.setAttribute("aria-current", String(score === given));
  key.setAttribute("aria-label", `${scoreWords(score)}${guess && `: ${outcome}`}`);
  const caption = score === WIN ? "won" : figure(left);
  key.children[key.children.length - 1].textContent = left ? caption : "";
}

/** @type {(score: number, onScore: OnScore) => HTMLElement} */
function scoreKey(score, onScore) {
  const kind = score === WIN ? "score win" : "score";
  const key = moveButton(kind, "", () => onScore(score), ...scoreFace(score, ""));
  key.dataset.score = scoreText(score);
  return key;
}

/** @param {OnScore} onScore */
function listedKeys(onScore) {
  const keys = new Map(LISTED_SCORES.map((score) => [score, scoreKey(score, onScore)]));
  /** @param {Scoring} scoring */
  function show(scoring) {
    for (const [score, key] of keys) showOutcome(key, score, scoring);
  }
  return { keys, show };
}

/**
 * A row for each count of bulls, and a column for each count of cows, if they fit side by side.
 * @type {(onScore: OnScore) => Pad}
 */
function pairPad(onScore) {
  const { keys, show } = listedKeys(onScore);
  /** @type {(item: HTMLElement, counts: number[]) => HTMLElement} */
  function placed(item, [bulls, cows]) {
    item.style.setProperty("--cell", `${bulls + 2} / ${cows + 2}`);
    return item;
  }
  /** @type {(count: number, kind: number) => HTMLElement} */
  function axis(count, kind) {
    const [number, noun] = pairWords(count, kind).split(" ");
    const label = element("span", `axis of-kind-${kind}`, element("b", "", number), ` ${noun}`);
    label.setAttribute("aria-hidden", "true");
    return placed(label, kind ? [-1, count] : [count, -1]);
  }
  const axes = range(rules.length + 1).flatMap((count) => [axis(count, 0), axis(count, 1)]);
  const cells = [...keys].map(([score, key]) => placed(key, countsOf(score)));
  byId("pad").append(element("div", "keys pairs", ...axes, ...cells));
  const [first, second] = PEGS ? ["black", "white"] : ["bulls", "cows"];
  return {
    help: `Keys: two digits (${first}, ${second}).`,
    show,
    read(typed) {
      if (/^\d$/.test(typed))
        return { awaited: `${pairWords(+typed, 0)}, and how many ${second}?` };
      return /^\d\d$/.test(typed) ? { text: `${typed[0]}A${typed[1]}B` } : undefined;
    },
  };
}

/** @type {(onScore: OnScore) => Pad} */
function countPad(onScore) {
  const { keys, show } = listedKeys(onScore);
  const width = String(rules.length).length;
  byId("pad").append(element("div", "keys", ...keys.values()));
  return {
    help: `Keys: the count${width > 1 ? " as two digits" : ""}. W: the win.`,
    show,
    read(typed) {
      if (!/^\d+$/.test(typed)) return undefined;
      return typed.length < width ? { awaited: `${typed}…` } : { text: typed };
    },
  };
}

/**
 * The guess again, with a tile to tap for each place, and a button that gives their marks.
 * @type {(onScore: OnScore, onMarks: OnScore) => Pad}
 */
function markPad(onScore, onMarks) {
  /** @type {Scoring} */
  let scoring = { guess: "", sizes: new Map(), marks: 0 };
  const tiles = range(rules.length).map((at) =>
    button("", "", () => {
      const marks = marksOf(scoring.marks);
      marks[at] = (marks[at] + 1) % MARKS.length;
      onMarks(Number.parseInt(marks.join(""), 3));
    }),
  );
  const face = [element("b", ""), element("small", "")];
  const enter = moveButton("score", "", () => onScore(scoring.marks), ...face);
  enter.id = "enter";
  const win = scoreKey(WIN, onScore);

  /** @param {Scoring} next */
  function show(next) {
    scoring = next;
    const marks = marksOf(scoring.marks);
    for (const [at, tile] of tiles.entries()) {
      const symbol = Array.from(scoring.guess)[at];
      const name = MARK_NAMES[marks[at]];
      tile.className = `marked ${name}`;
      const letter = element("small", "", MARKS[marks[at]]);
      tile.replaceChildren(symbol ? symbolView(symbol) : "", letter);
      tile.setAttribute("aria-label", `Place ${at + 1}, ${symbol ? spelt(symbol) : ""}: ${name}`);
    }
    showOutcome(win, WIN, scoring);
    showOutcome(enter, scoring.marks, scoring);
    enter.children[0].textContent = `Enter ${scoreText(scoring.marks)}`;
    const left = scoring.sizes.get(scoring.marks);
    if (scoring.guess)
      enter.children[1].textContent = left ? `${counted(left, "secret")} left` : "none fits";
  }

  write({ how: "tap a place to change its mark" });
  byId("pad").append(element("div", "tiles", ...tiles), element("div", "keys wide", enter, win));
  return {
    help: "Keys: G, Y or a dot for each place.",
    show,
    read(typed) {
      if (!/^[gy.]+$/.test(typed)) return undefined;
      return typed.length < rules.length
        ? { awaited: typed.padEnd(rules.length, "_") }
        : { text: typed };
    },
  };
}

export const makePad = HAS_MARKS ? markPad : HAS_PAIRS ? pairPad : countPad;
