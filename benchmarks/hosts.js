// Puts the questions of `hosts.py` to the page's own modules, with stand-ins for the browser.

const { script, texts, games } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const MODULES = "{ ...$advice_adviser, ...$advice_making, ...$game_candidates, ...$game_scores }";
const AsyncFunction = (async () => {}).constructor;
const STAND_INS = ["document", "Worker", "location", "navigator"];
const openPage = new AsyncFunction(...STAND_INS, `${script}\nreturn ${MODULES};`);

/** Return a class of workers that run in this thread. */
const workersOf = (source) =>
  class {
    inner = { postMessage: (message) => send(this, message) };
    constructor() {
      new Function("self", source)(this.inner);
    }
    postMessage = (message) => send(this.inner, message);
    terminate() {}
  };

function send(receiver, message) {
  const data = structuredClone(message);
  queueMicrotask(() => receiver.onmessage({ data }));
}

const totalOf = (found) => found.reduce((sum, amount, at) => sum + amount * (at + 1), 0);

function choice({ guess, byRound, weights, optimal }) {
  return [guess, byRound.length, totalOf(byRound), optimal, totalOf(weights)];
}

async function answer(page, { kind, history, seconds, roundsLeft, top, guess }, seed) {
  if (kind === "secret") return page.hardSecret(seed);
  if (kind === "adversary") return page.scoreText(await page.longestScore(history, guess, seconds));
  if (kind === "scores") return page.LISTED_SCORES.map(page.scoreText);
  if (kind === "chances") {
    const candidates = page.candidatesAfter(history);
    return page.chancesOf(candidates).map((chance, at) => [page.codeAt(candidates[at]), chance]);
  }
  if (kind === "corrections") {
    return page
      .suspects(history)
      .map(({ at, corrections }) => [
        at + 1,
        corrections.map(({ score, left }) => [page.scoreText(score), left]),
      ]);
  }
  if (kind === "position") {
    const left = page.candidatesAfter(history);
    const expected = Math.round(1000 * page.expectedSize(page.codeAt(left[0]), history));
    return [left.length, page.winningRound(history) > 0, page.leastWrongScores(history), expected];
  }
  if (kind === "grade") {
    const { played, best, lost } = await page.grade(history, guess, seconds);
    return [choice(played), choice(best), lost];
  }
  const asked = { history, seconds, roundsLeft, top };
  const question = kind === "hint" ? page.hintQuestion(history, roundsLeft, seconds) : asked;
  const { plays, isRanked } = await page.advise(question);
  return top ? [plays.map(choice), isRanked] : choice(plays[0]);
}

async function main() {
  globalThis.setTimeout = () => {}; // On a busy machine, the page would end a search from outside.
  for (const { data, hash, questions } of games) {
    const document = {
      getElementById: (id) => ({ textContent: { data, texts }[id] }),
      addEventListener() {},
    };
    const Worker = workersOf(JSON.parse(data).worker);
    const page = await openPage(document, Worker, { search: "", hash }, { languages: [] });
    for (const question of questions)
      console.log(JSON.stringify(await answer(page, question, hash.split("=")[1])));
  }
}

main();
