"""Playing a known secret out."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from strategy.advice.adviser import Adviser
from strategy.game.as_json import Json, with_rules
from strategy.game.candidates import candidates_after
from strategy.game.codes import Codes
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History

# Returns the next guess, given a history and its candidates.
Player = Callable[[History, Codes], str]


class Round(NamedTuple):
    """One round of a game."""

    guess: str
    score: AnyScore
    candidates: int  # left after the round

    def as_json(self) -> Json:
        return self._asdict() | {"score": str(self.score)}


class Playout(list[Round]):
    """The rounds in which a secret is found."""

    def __init__(self, rules: Rules, rounds: Iterable[Round]) -> None:
        super().__init__(rounds)
        self.rules = rules

    def as_json(self) -> Json:
        """Return what `solve --json` prints."""
        rounds = [each.as_json() for each in self]
        return with_rules({"secret": self[-1].guess, "rounds": rounds}, self.rules)


def advised(adviser: Adviser) -> Player:
    """Return the player who always takes the advice."""
    return lambda history, _: adviser.advise(history).guess


def play_out(rules: Rules, secret: str, player: Player) -> Iterator[Round]:
    """Return the rounds in which the player finds a legal secret, each as soon as it is played."""
    history: list[tuple[str, AnyScore]] = []
    candidates = candidates_after(rules, history)
    while not history or history[-1][0] != secret:
        guess = player(history, candidates)
        history.append((guess, rules.scorer.score(guess, secret)))
        candidates = candidates_after(rules, history)
        yield Round(*history[-1], len(candidates))
