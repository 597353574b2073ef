"""Holds the page's modules, under Node, against the library, on seeded histories.

`python -m benchmarks.hosts [POSITIONS]` asks both for advice, a ranking, a hint, a grade and the
corrections in each of 2,000 positions, and for advice despite wrong scores in some.
It prints each difference, and ends with 1 if there is any.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.measure import heading, row
from build_tables import Recipe, build
from strategy import api
from strategy.advice.adviser import Adviser
from strategy.advice.choices import Advice, Choice
from strategy.advice.diagnosis import diagnose
from strategy.advice.dropping import with_fewer_words
from strategy.advice.grading import _grade
from strategy.advice.making import longest_score
from strategy.advice.shuffling import ShuffledAdviser
from strategy.files import shipped_folder
from strategy.game.candidates import candidates_after, chances, expected_size, least_wrong_scores
from strategy.game.codes import codebook
from strategy.game.doubt import as_given, doubted
from strategy.game.feedback import FEEDBACKS
from strategy.game.rules import GAME_NAMES, Rules, named_game
from strategy.game.scores import History
from strategy.page import joined_script, page_data, texts
from strategy.page.data import game_data
from strategy.solver.questions import Solver
from strategy.tables import catalog, storage
from strategy.tables.catalog import Sources

AMPLE = 600.0  # seconds
_SMALL_PAIRS, _SMALL_SIZE, _HANDFUL = 400_000, 70, 8
_WORDS = "abide", "speed", "erase", "steed", "crepe", "geese", "elder", "allay", "éclat", "𝔞side"


class Question(NamedTuple):
    kind: str  # advice, ranking, or another that `library_answer` knows
    history: History = ()
    seconds: float = AMPLE
    rounds_left: int | None = None
    top: int = 0
    guess: str = ""  # to be graded, or to get the adversary's score


class Game(NamedTuple):
    adviser: Adviser
    questions: Sequence[Question]
    seed: int | None = None  # of the shuffle, and of the secret
    has_leaves: bool = True  # Otherwise the page grows its trees, as for a picked game.
    without: tuple[str, ...] = ()  # words that each side drops in its own way

    @property
    def playing(self) -> Adviser:
        rules = self.adviser.rules
        return with_fewer_words(
            self.adviser, rules.without(self.without) if self.without else rules
        )


def standard_advisers() -> list[Adviser]:
    """Return one for each shipped table, and those of the games that draw on several."""
    tables = map(storage.read, sorted(Path(shipped_folder()).glob(f"*{storage.SUFFIX}")))
    advisers = [Adviser(table.rules, Sources.of(table), 0) for table in tables]
    return [*advisers, default_adviser("super-mastermind"), default_adviser("mastermind", True)]


def default_adviser(game: str, consistent: bool = False) -> Adviser:
    rules = named_game(game)
    return Adviser(rules, catalog.shelf(rules).for_advice(consistent), 0, consistent=consistent)


def other_advisers() -> list[Adviser]:
    """Return some for every feedback: with no table, and with tables that a user has built."""
    advisers = []
    for feedback in FEEDBACKS:
        plain = Rules.of(3, "0123", leading_zero=False, guess_leading_zero=True, feedback=feedback)
        words = Rules.of_words(_WORDS, feedback=feedback, guess_words=["level", "bleed", "deeds"])
        for rules in (plain, words, Rules.of(1, "abc", feedback=feedback)):
            advisers.append(Adviser(rules, Sources(), 0))
        rules = Rules.of(3, "abcde", guess_repeats=True, feedback=feedback)
        beam, greedy = build(rules, Recipe("beam", width=1)), build(rules, Recipe("minimax"))
        advisers.append(Adviser(rules, Sources([], [beam, greedy], beam), 0))
    rules = Rules.of(3, "123456", repeats=True)
    for recipe in (
        Recipe(objective="wins", within=4),
        Recipe(objective="average", consistent=True),
        Recipe(objective="average", max_rounds=6, first_guess="111"),
        Recipe("entropy"),
    ):
        table = build(rules, recipe)
        advisers += [Adviser(rules, Sources.of(table), 0), Adviser(rules, Sources([], [table]), 0)]
    return advisers


def weighted_advisers() -> list[Adviser]:
    """Return some whose weights are small, partly 0, or near their limit. The unit of each is 1."""
    chance, advisers = Random(2), []
    words = Rules.of_words(_WORDS, feedback="marks", guess_words=["level", "bleed", "deeds"])
    for plain, amounts in (
        (Rules.of(3, "1234", repeats=True), range(1, 10)),
        (Rules.of(3, "01234", leading_zero=False, guess_repeats=True), (0, 1, 50)),
        (words, (1, 7, 390_000_000)),
    ):
        rules = plain.with_weights([1, *chance.choices(amounts, k=plain.secrets - 1)])
        recipes = [Recipe(), Recipe("entropy"), Recipe(objective="wins", within=3)]
        tables = [build(rules, recipe) for recipe in recipes[: 2 if rules.words else 3]]
        sources = [Sources(), Sources([], tables[1:2]), *map(Sources.of, tables)]
        advisers += [Adviser(rules, each, 0) for each in sources]
    return advisers


def word_game_advisers() -> list[Adviser]:
    """Return some in hard mode, with lists that lack the secret, and with a game's own rounds."""
    traps = [first + rest for first in "bdfhmpw" for rest in ("all", "ell", "ill")]
    lacking = Rules.of_words(traps[::2], feedback="marks", guess_words=[*traps, "flip", "held"])
    hard = lacking.with_weights([1, 2, 9] * 3 + [1, 1]).in_hard_mode()
    plain = Rules.of(3, "1234", repeats=True, feedback="marks", hard_mode=True)
    advisers = [Adviser(rules, Sources(), 0, round_limit=4) for rules in (lacking, hard, plain)]
    for rules, recipe in ((hard, Recipe(objective="wins", within=3)), (plain, Recipe())):
        advisers.append(Adviser(rules, Sources.of(build(rules, recipe)), 0))
    return [*advisers, with_fewer_words(advisers[3], advisers[3].rules.without(["ball", "held"]))]


def seeded_games(advisers: Sequence[Adviser], positions: int) -> list[Game]:
    """Share out so many distinct positions among the advisers."""
    chance, turns = Random(1), cycle(advisers)
    asked, seen = {adviser: [Question("scores")] for adviser in advisers}, set[object]()
    while len(seen) < positions:
        rounds = _random_game(adviser := next(turns), chance)
        if (adviser, rounds[:-1]) not in seen:
            seen.add((adviser, rounds[:-1]))
            asked[adviser] += _questions(adviser, rounds, chance)
    return [Game(*each) for each in asked.items()]


def picked_games(names: Sequence[str], positions: int) -> list[Game]:
    """Return the named games as the picker sets them up, and again with a seed for each draw."""
    games = []
    for seed, game in enumerate(seeded_games(list(map(default_adviser, names)), positions)):
        asked = [Question("secret"), Question("advice")]
        asked += [each for each in game.questions if each.kind in ("advice", "ranking", "hint")]
        graded = (each for each in game.questions if each.kind == "grade" and each.seconds)
        asked += [each._replace(kind="adversary") for each in graded]
        games += [game._replace(has_leaves=False), Game(game.adviser, asked, 7**seed - 2, False)]
    return games


def games_with_dropped_words(advisers: Sequence[Adviser], positions: int) -> list[Game]:
    """Drop a word that each table opens with, a later one and a secret; ask what can be proven.

    Only the library searches for new branches at once. A hint would follow those, so none is asked.
    """
    games = []
    for adviser in advisers:
        root = adviser.tables[0].tree.root
        later = max(root.children().values(), key=lambda node: node.end - node.at).guess
        for words in ((root.guess,), (later, adviser.rules.words[0])):
            game = Game(adviser, [], without=words)
            [(_, asked, *_)] = seeded_games([game.playing], positions)
            proven = [each for each in asked if each.seconds and each.kind != "hint"]
            games.append(game._replace(questions=proven))
    return games


def _questions(adviser: Adviser, rounds: History, chance: Random) -> Iterator[Question]:
    """Yield all kinds for the position before the last round."""
    rules, history, (guess, _) = adviser.rules, rounds[:-1], rounds[-1]
    usual = Question("advice", history, _seconds(adviser, history))
    yield usual
    yield usual._replace(rounds_left=chance.randint(1, 5))
    yield usual._replace(kind="ranking", top=6, rounds_left=chance.choice([None, None, 2, 3]))
    yield usual._replace(kind="hint", rounds_left=chance.randint(1, 6))
    yield usual._replace(kind="grade", guess=guess)
    if rules.weights:
        yield Question("chances", history)
    wrong = chance.choice(rules.scorer.possible_scores())
    slipped = (*rounds, (_any_guess(rules, chance), wrong))
    yield Question("corrections", slipped)
    if chance.random() < 0.3:  # The slip may be a win, and sure rounds may follow the doubt.
        sure, allowed = chance.randrange(len(slipped)), chance.choice([1, 1, 2])
        unsure = (*doubted(slipped[sure:], allowed, rules), *slipped[:sure])
        yield Question("position", unsure)
        if not adviser.is_won(unsure):
            yield Question("advice", unsure, _seconds(adviser, unsure))


def _seconds(adviser: Adviser, history: History) -> float:
    """Only a search that ends, or one with no time at all, has the same result on any machine."""
    size = len(candidates_after(adviser.rules, history))
    if size <= _HANDFUL:  # These get some time, whatever the limit.
        return AMPLE
    is_small = size <= _SMALL_SIZE and size * adviser.rules.guesses <= _SMALL_PAIRS
    return AMPLE if is_small and Random(repr(history)).random() < 0.8 else 0


def _random_game(adviser: Adviser, chance: Random) -> History:
    """Follow a tree, perhaps in other names, for some rounds; and then guess at random."""
    rules, history = adviser.rules, []
    secrets = candidates_after(rules, [])
    secret = secrets[chance.randrange(len(secrets))]
    if rules.guess_words and chance.random() < 0.3:
        secret = chance.choice(rules.guess_words)
    node = chance.choice(adviser.tables).tree.root if adviser.tables else None
    followed = chance.choice([0, 1, 2, 9, 9])
    symbols, places = list(rules.symbols), list(range(rules.length))
    if not rules.words and chance.random() < 0.5:
        chance.shuffle(symbols)
        chance.shuffle(places)
    names = dict(zip(rules.symbols, symbols, strict=True))
    for played in range(chance.randint(1, 5)):
        guess = _any_guess(rules, chance)
        if node and played < followed:
            guess = "".join(names[node.guess[place]] for place in places)
        history.append((guess, rules.scorer.score(guess, secret)))
        if len(candidates_after(rules, history)) == 1 and (guess == secret or played > 1):
            break
        node = node and node.children().get(history[-1][1])
    return tuple(history)


def _any_guess(rules: Rules, chance: Random) -> str:
    """Return a legal guess; or now and then any symbols, and blanks."""
    if chance.random() < 0.15:
        return "".join(chance.choices(rules.symbols + "_", k=rules.length))
    return codebook(rules).joined([chance.randrange(rules.guesses)])


def library_answer(adviser: Adviser, question: Question, seed: int | None) -> Any:
    kind, history, seconds, rounds_left, top, guess = question
    adviser, rules = copy(adviser), adviser.rules
    adviser.seconds = seconds
    if kind == "secret":
        return api.secret(rules, seed=seed)[0]
    if kind == "adversary":
        return str(longest_score(adviser, history, guess))
    if seed is not None:
        adviser = ShuffledAdviser(adviser, seed, is_table_chosen=False)
    if kind == "scores":  # Marks are not listed: they can be thousands.
        return [] if rules.scorer.names_places else list(map(str, rules.scorer.possible_scores()))
    if kind == "chances":
        return list(map(list, chances(candidates_after(rules, history)).items()))
    if kind == "corrections":
        suspects = diagnose(rules, history).suspects
        return [[at, [[str(new), left] for new, left in right.items()]] for at, right in suspects]
    if kind == "position":
        left = candidates_after(rules, history)
        expected = round(1000 * expected_size(left[0], left, rules))
        return [len(left), adviser.is_won(history), least_wrong_scores(rules, history), expected]
    if kind == "grade":
        score = rules.scorer.score(guess, candidates_after(rules, history)[0])
        graded, _ = _grade(adviser, Solver(), (*history, (guess, score)))
        return [_figures(graded.played), _figures(graded.best), graded.lost]
    if kind == "hint":
        return _figures(adviser.hint(history, rounds_left or 0))
    advice = adviser.advise(history, top, rounds_left)
    ranking = [list(map(_figures, advice.alternatives)), advice.ranking_proven]
    return ranking if top else _figures(advice)


def _figures(choice: Choice | Advice) -> list[object]:
    weighted = choice.total if choice.weighted_total is None else choice.weighted_total
    return [choice.guess, choice.worst_case, choice.total, choice.optimal, weighted]


def page_answers(games: Sequence[Game]) -> list[Any]:
    def in_json(rules: Rules, question: Question) -> dict[str, object]:
        number = rules.scorer.number
        given = zip(as_given(question.history), question.history, strict=True)
        history = [
            {"guess": guess, "score": number(score), "wrong": getattr(doubt, "wrong", 0)}
            for (guess, score), (_, doubt) in given
        ]
        return question._asdict() | {"history": history, "roundsLeft": question.rounds_left}

    given = {
        "script": joined_script("advice/adviser.js", "advice/making.js"),
        "texts": json.dumps(texts()),
        "games": [
            {
                "data": json.dumps(page_data(adviser) | game_data(adviser, has_leaves)),
                "hash": f"#without={','.join(without)}" if seed is None else f"#shuffle={seed}",
                "questions": [in_json(adviser.rules, question) for question in asked],
            }
            for adviser, asked, seed, has_leaves, without in games
        ],
    }
    command = ["node", str(Path(__file__).with_suffix(".js"))]
    printed = subprocess.check_output(command, input=json.dumps(given).encode())
    return list(map(json.loads, printed.splitlines()))


def differences(games: Sequence[Game]) -> list[str]:
    """Return a description of each question that the two answer differently."""
    playing = [(game.playing, game) for game in games]
    asked = [(adviser, each, game.seed) for adviser, game in playing for each in game.questions]
    return [
        f"{adviser.rules}, {adviser.tables}\n  {question}\n  library {ours}\n  page    {theirs}"
        for (adviser, question, seed), theirs in zip(asked, page_answers(games), strict=True)
        if (ours := library_answer(adviser, question, seed)) != theirs
    ]


def main(positions: int) -> int:
    kinds_of_game = standard_advisers, other_advisers, weighted_advisers, word_game_advisers
    games = seeded_games([adviser for kind in kinds_of_game for adviser in kind()], positions)
    games += picked_games(GAME_NAMES, positions // 8)
    games += games_with_dropped_words([default_adviser("wordle")], positions // 100)
    games += games_with_dropped_words(word_game_advisers()[3:4], positions // 100)
    print(*(found := differences(games)), sep="\n")
    kinds = Counter(question.kind for game in games for question in game.questions)
    heading("Advisers", "Positions", *map(str.capitalize, kinds), "Differences")
    row(*(f"{count:,}" for count in (len(games), positions, *kinds.values(), len(found))))
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
