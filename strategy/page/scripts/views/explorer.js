// The tree browser, and the box that plays out a secret. A node's rows are made when it opens.

import { sum } from "../basics.js";
import { faultOf } from "../game/rules.js";
import { scoreWords } from "../game/scores.js";
import { ROOT, shownTable } from "../game/tables.js";
import { readCode } from "../game/typing.js";
import { setHistory } from "../state.js";
import { figure, say } from "../texts.js";
import { codeView, roundView, smallScore, spoken } from "./codes.js";
import { button, byId, element, moveButton, reveal, show, write } from "./markup.js";

/** @type {Map<number, { item: HTMLElement, row: HTMLElement, toggle: HTMLElement, history: Rounds }>} */
const rows = new Map();
/** Without one, the browser stays hidden. */
const table = /** @type {import("../game/tables.js").Table} */ (shownTable);
const list = byId("tree");
/** @type {Rounds | undefined} */
let shownFor;

/** @type {(node: number, history: Rounds) => HTMLElement} */
function nodeView(node, history) {
  const found = table.foundByRound(node);
  const lastRound = table.rounds[node] + found.length - 1;
  const reached =
    node === ROOT
      ? say("tree.opening")
      : say("tree.after", { score: scoreWords(table.scores[node]) });
  const guess = spoken(table.guessAt(node));
  const secrets = say("secrets", { count: sum(found) });
  const toggle = button(
    "toggle",
    say("tree.node", { reached, guess, secrets, round: lastRound }),
    () => setOpen(node, toggle.getAttribute("aria-expanded") === "false"),
    element("b", "", node === ROOT ? say("tree.start") : smallScore(table.scores[node])),
    codeView(table.guessAt(node)),
    element("span", "count", figure(sum(found))),
    element("span", "last", String(lastRound)),
  );
  if (found.length > 1) toggle.setAttribute("aria-expanded", "false");
  const jump = moveButton(
    "jump",
    say("tree.playFrom", { guess }),
    () => setHistory(history),
    say("tree.play"),
  );
  const row = element("div", "node", toggle, jump);
  const item = element("li", "", row);
  rows.set(node, { item, row, toggle, history });
  return item;
}

/** @type {(node: number, open: boolean) => void} */
function setOpen(node, open) {
  const made = rows.get(node);
  if (!made?.toggle.hasAttribute("aria-expanded")) return;
  if (open && made.item.children.length === 1) {
    const guess = table.guessAt(node);
    const children = table
      .childrenOf(node)
      .map((child) => nodeView(child, [...made.history, { guess, score: table.scores[child] }]));
    made.item.append(element("ul", "", ...children));
  }
  made.toggle.setAttribute("aria-expanded", String(open));
  made.item.querySelector("ul")?.toggleAttribute("hidden", !open);
}

/**
 * Open the way to a history, close the rest, and scroll the list (not the page) to it.
 * @param {Rounds} history
 */
export function showInTree(history) {
  show({ explore: table });
  if (!table || history === shownFor) return;
  shownFor = history;
  if (!rows.size) list.append(nodeView(ROOT, []));
  const path = table.pathOf(history);
  for (const node of [ROOT, ...path]) setOpen(node, true);
  for (const [node, { row }] of rows) {
    if (node !== ROOT && !path.includes(node)) setOpen(node, false);
    row.classList.toggle("passed", path.includes(node));
    row.setAttribute("aria-current", String(node === path.at(-1)));
  }
  const current = rows.get(path.at(-1) ?? ROOT);
  if (current) list.scrollTop = current.item.offsetTop - 2 * current.row.offsetHeight;
}

// Right opens a row, and then enters it. Left closes one, and then leaves it for its parent.
list.addEventListener("keydown", (event) => {
  const visible = [...list.querySelectorAll("button")].filter(
    (each) => each.matches(".toggle") && each.offsetParent,
  );
  const at = visible.findIndex((toggle) => toggle.parentElement?.contains(document.activeElement));
  if (at < 0 || event.altKey || event.metaKey) return;
  const row = visible[at];
  const parent = row.closest("ul")?.closest("li")?.querySelector("button");
  const state = row.getAttribute("aria-expanded");
  const targets = {
    ArrowDown: visible[at + 1],
    ArrowUp: visible[at - 1],
    ArrowRight: state === "true" ? visible[at + 1] : row,
    ArrowLeft: parent,
    Home: visible[0],
    End: visible.at(-1),
  };
  if (!(event.key in targets)) return;
  event.preventDefault();
  if (event.key === (state === "true" ? "ArrowLeft" : state && "ArrowRight")) row.click();
  else targets[/** @type {keyof typeof targets} */ (event.key)]?.focus();
});

byId("find").addEventListener("submit", (event) => {
  event.preventDefault();
  const box = /** @type {HTMLInputElement} */ (byId("secret"));
  const { code, fault: unreadable } = readCode(box.value);
  const fault = unreadable || faultOf(code, "secret");
  const rounds = fault ? [] : table.playOut(code);
  write({ "find-error": fault });
  const items = rounds.map((round, at) => element("li", "row", ...roundView(round, at)));
  byId("played-out").replaceChildren(...items);
  box.focus();
  box.select();
  reveal(byId(fault ? "find-error" : "played-out"));
});
