"""Playing a known secret out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from strategy.advice.adviser import Adviser
from strategy.advice.choices import CUT_SHORT
from strategy.game.as_json import Json, count_json, with_rules
from strategy.game.candidates import candidates_of
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore


class Round(NamedTuple):
    """One round of a game."""

    guess: str
    score: AnyScore
    candidates: int  # left after the round, or an `Estimate` of them

    def as_json(self) -> Json:
        left = count_json("candidates", self.candidates)
        return {"guess": self.guess, "score": str(self.score), **left}


class Playout(list[Round]):
    """The rounds in which a secret is found."""

    def __init__(self, rules: Rules, rounds: Iterable[Round], shuffle: int | None = None) -> None:
        super().__init__(rounds)
        self.rules, self.shuffle = rules, shuffle

    def as_json(self) -> Json:
        """Return what `solve --json` prints."""
        rounds = [each.as_json() for each in self]
        fields = {"secret": self[-1].guess, "rounds": rounds, "shuffle": self.shuffle}
        return with_rules(fields, self.rules)


def play_out(adviser: Adviser, secret: str) -> Iterator[Round]:
    """Return the rounds in which the advice finds a legal secret, each as soon as it is played."""
    rules = adviser.rules
    history: list[tuple[str, AnyScore]] = []
    while not history or history[-1][0] != secret:
        advice = adviser.advise(history)
        if advice.cut_short == "guess":
            adviser.notify(f"Round {len(history) + 1}: {CUT_SHORT['guess']}")
        history.append((advice.guess, rules.scorer.score(advice.guess, secret)))
        yield Round(*history[-1], candidates_of(rules, history, adviser.seconds).count)
