// The ways to give a score, by tapping and by typing: one for each kind of score.

import { range } from "../basics.js";
import { rules, spelt } from "../game/rules.js";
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
import { figure, say } from "../texts.js";
import { scoreFace, symbolView } from "./codes.js";
import { button, byId, element, moveButton } from "./markup.js";

const [KEY_REM, AXIS_REM] = [2.9, 2.4]; // the least widths in the grid of scores

/**
 * The guess to be scored, the size of each score's part, any score that it has already, and the
 * score that its tiles show.
 * @typedef {{ guess: string, sizes: Map<number, number>, given?: number, marks: number }} Scoring
 */

/**
 * `read` takes the keys so far. It returns a score's text or what is `awaited`, if they begin one,
 * and the `marks` that the tiles are to show meanwhile.
 * @typedef {object} Pad
 * @property {string} help
 * @property {(scoring: Scoring) => void} show
 * @property {(keys: string) => { text?: string, awaited?: string, marks?: string } | undefined} read
 */

/** @typedef {(score: number) => void} OnScore */

/** @type {(key: HTMLElement, score: number, scoring: Scoring) => void} */
function showOutcome(key, score, { guess, sizes, given }) {
  const left = sizes.get(score) ?? 0;
  const outcome = say(!left ? "pad.noneFits" : score === WIN ? "pad.won" : "left", { count: left });
  key.classList.toggle("impossible", !left);
  key.setAttribute("aria-current", String(score === given));
  key.title = `${scoreWords(score)}${guess && `: ${outcome}`}`;
  const caption = score === WIN ? say("pad.won") : figure(left);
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

/** Put the width of this game's grid into its container query, which cannot work that out. */
function fitGridQuery() {
  const query = `(min-width: ${AXIS_REM + KEY_REM * (rules.length + 1)}rem)`;
  for (const rule of document.styleSheets[0].cssRules) {
    if (!(rule instanceof CSSMediaRule)) continue;
    const inner = rule.cssRules[0].cssText;
    if (!inner.startsWith("@container scores")) continue;
    rule.deleteRule(0);
    rule.insertRule(inner.replace(/\(min-width: [^)]*\)/, query));
  }
}

/**
 * A row for each count of bulls, and a column for each count of cows, if they fit side by side.
 * @type {(onScore: OnScore) => Pad}
 */
function pairPad(onScore) {
  fitGridQuery();
  const { keys, show } = listedKeys(onScore);
  /** @type {(item: HTMLElement, counts: number[]) => HTMLElement} */
  function placed(item, [bulls, cows]) {
    item.style.setProperty("--cell", `${bulls + 2} / ${cows + 2}`);
    return item;
  }
  /** @type {(count: number, kind: number) => HTMLElement} */
  function axis(count, kind) {
    const noun = pairWords(count, kind).replace(String(count), "").trim();
    const label = element("span", `axis of-kind-${kind}`, element("b", "", `${count}`), ` ${noun}`);
    label.setAttribute("aria-hidden", "true");
    return placed(label, kind ? [-1, count] : [count, -1]);
  }
  const axes = range(rules.length + 1).flatMap((count) => [axis(count, 0), axis(count, 1)]);
  const cells = [...keys].map(([score, key]) => placed(key, countsOf(score)));
  byId("pad").append(element("div", "keys pairs", ...axes, ...cells));
  return {
    help: say("keys.pairs"),
    show,
    read(typed) {
      if (/^\d$/.test(typed))
        return { awaited: say("keys.awaited", { bulls: pairWords(+typed, 0) }) };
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
    help: say(width > 1 ? "keys.longCount" : "keys.count"),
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
  const face = [element("b", "", say("pad.enter")), element("small", "")];
  const enter = moveButton("score", "", () => onScore(scoring.marks), ...face);
  enter.id = "enter";
  const win = scoreKey(WIN, onScore);
  win.children[0].textContent = say("pad.allGreen");

  /** @param {Scoring} next */
  function show(next) {
    scoring = next;
    const marks = marksOf(scoring.marks);
    for (const [at, tile] of tiles.entries()) {
      const symbol = Array.from(scoring.guess)[at];
      const name = MARK_NAMES[marks[at]];
      tile.className = `marked ${name}`;
      tile.replaceChildren(symbol ? symbolView(symbol) : "");
      const told = { place: at + 1, symbol: spelt(symbol ?? ""), mark: say(`mark.${name}`) };
      tile.setAttribute("aria-label", say("pad.tile", told));
    }
    showOutcome(win, WIN, scoring);
    showOutcome(enter, scoring.marks, scoring);
    const left = scoring.sizes.get(scoring.marks);
    if (scoring.guess)
      enter.children[1].textContent = say(left ? "left.secrets" : "pad.noneFits", {
        count: left ?? 0,
      });
  }

  byId("pad").append(element("div", "tiles", ...tiles), element("div", "keys wide", enter, win));
  return {
    help: say("keys.marks"),
    show,
    read(typed) {
      if (!/^[gy.]+$/.test(typed)) return undefined;
      if (typed.length === rules.length) return { text: typed };
      return { awaited: typed.padEnd(rules.length, "_"), marks: typed.padEnd(rules.length, ".") };
    },
  };
}

export const makePad = HAS_MARKS ? markPad : HAS_PAIRS ? pairPad : countPad;
