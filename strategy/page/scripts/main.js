// Shows the state, again whenever it or a search moves on.

import { candidatesAfter, winningRound } from "./game/candidates.js";
import { obstacle } from "./game/codebook.js";
import { hasForm } from "./game/game.js";
import { data, PEGS, rules } from "./game/rules.js";
import { shownTable } from "./game/tables.js";
import { forgetKeys } from "./keys.js";
import { endOpening, follow, game, isOpening, navigate, record, undo } from "./state.js";
import { adviceOn, isSearching, runWanted } from "./tasks.js";
import { say, sentences } from "./texts.js";
import { showInTree } from "./views/explorer.js";
import { showExtras } from "./views/extras.js";
import { showFooter, showFrame } from "./views/frame.js";
import { showHost } from "./views/host.js";
import { showChart, showLists } from "./views/lists.js";
import { byId, onceDrawn, reveal, show, write } from "./views/markup.js";
import { showLimits, showRanking } from "./views/options.js";
import { offerGames } from "./views/picker.js";
import { showTurn } from "./views/turn.js";

const LONGEST_OPENING_MS = 400; // for which the rest of the page waits for the first search

/** @type {(game: Game) => Situation} */
function situationOf({ history, lastRound, seconds, doubting }) {
  const roundsLeft = Math.max(0, (lastRound ?? 0) - history.length);
  const asked = { history, roundsLeft, seconds, doubting };
  const candidates = candidatesAfter(history);
  const wonIn = winningRound(history);
  const isOpen = candidates.length > 0 && !wonIn;
  return { asked, candidates, wonIn, advice: isOpen ? adviceOn(asked) : { final: true } };
}

/**
 * Note the advice that is shown, and keep to it: after a reload, a search may end on another guess
 * than the one that the player has gone to play.
 * @param {Advice} advice
 */
function holdAdvice({ value, final }) {
  const guess = final && value?.guess;
  if (!guess || game.own || guess === game.advised) return;
  record(game.advised ? { own: game.advised } : { advised: guess });
}

/** @param {boolean} moved */
function showAdvising(moved) {
  const situation = situationOf(game);
  holdAdvice(situation.advice);
  showTurn(situation);
  showLists(situation);
  if (!isOpening()) {
    showLimits();
    showExtras();
    showRanking(situation);
    showChart(situation);
    showInTree(game.history);
  }
  if (!moved) return;
  forgetKeys();
  // Unless it is on a control that is still at hand, the keyboard goes on from the guess.
  const focused = document.activeElement;
  const isAtHand =
    focused instanceof HTMLElement && focused.offsetParent && byId("turn").contains(focused);
  if (!isAtHand) byId("advice").focus({ preventScroll: true });
  reveal(byId("turn"));
}

/** Return whether the game needs the kernels, because the tree alone cannot show it. */
const isOffTree = () =>
  game.hosting || game.own || hasForm(game) || !candidatesAfter(game.history).length;

/** @param {boolean} moved whether the player did, rather than a search */
function render(moved = false) {
  const isStranded = obstacle && isOffTree();
  show({ advising: !isStranded && !game.hosting, hosting: !isStranded && game.hosting });
  show({ stranded: isStranded, "turn-back": !game.hosting });
  byId("to-advise").setAttribute("aria-pressed", String(!game.hosting));
  byId("to-play").setAttribute("aria-pressed", String(game.hosting));
  if (isStranded) return;
  if (game.hosting) showHost(moved);
  else showAdvising(moved);
  runWanted(render);
  if (isOpening() && !isSearching()) onceDrawn(showTheRest);
}

const isPlayable = !obstacle || shownTable;

/** The page opens with only the guess and its scores, so that they come as soon as can be. */
function showTheRest() {
  if (!isOpening()) return;
  show({ side: true });
  showFooter();
  if (isPlayable) endOpening();
}

document.documentElement.style.setProperty("--places", String(rules.length));
document.documentElement.classList.toggle("pegs", PEGS);
const areLatinWords = Boolean(rules.words) && /^[a-z]+$/.test(rules.symbols.join(""));
document.documentElement.classList.toggle("capitals", areLatinWords);
byId("to-advise").addEventListener("click", () => navigate({ hosting: false }));
byId("to-play").addEventListener("click", () => navigate({ hosting: true }));
byId("others").toggleAttribute("open", matchMedia("(min-width: 50rem)").matches);
for (const id of ["others", "left"]) byId(id).addEventListener("toggle", () => render());
byId("turn-back").addEventListener("click", undo);
showFrame();
offerGames();
write({ obstacle: obstacle && sentences(obstacle, shownTable && say("browser.followsTree")) });
forgetKeys();
show({ modes: isPlayable });
if (isPlayable) follow(render);
setTimeout(showTheRest, LONGEST_OPENING_MS);
// A host without HTTPS has no service workers, and the page works there while it is online.
if (data.site) navigator.serviceWorker?.register(data.site.worker).catch(() => {});
