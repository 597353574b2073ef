"""Histories in which some scores may be wrong, and nobody knows which.

The doubt is kept in each score that it covers. So a round that is added later is sure, and no table
has a branch for a doubted one.
"""

from strategy.errors import LimitError, whole_number
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History, PartialScore


class DoubtedScore(PartialScore):
    """A score that may be wrong. It is written as it was `given`, but never equals that."""

    given: AnyScore
    wrong: int  # the most of the history's doubted scores that are wrong

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DoubtedScore) and vars(self) == vars(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((str(self), self.wrong))


def doubted(history: History, wrong: int, rules: Rules) -> History:
    """Return the same rounds, of whose scores up to so many may be wrong."""
    wrong = whole_number("wrong_scores", wrong, 0)
    if wrong and not rules.is_listed:
        raise LimitError(
            f"--wrong-scores needs a game whose codes can be listed; {rules} has too many"
        )

    def in_doubt(given: AnyScore) -> DoubtedScore:
        score = DoubtedScore(given)
        score.given, score.wrong = given, wrong
        return score

    return [(guess, in_doubt(given) if wrong else given) for guess, given in as_given(history)]


def as_given(history: History) -> History:
    """Return the rounds without any doubt."""
    return [(guess, getattr(score, "given", score)) for guess, score in history]


def wrong_scores_in(history: History) -> int:
    """Return how many of the history's scores may be wrong."""
    return max((score.wrong for _, score in history if isinstance(score, DoubtedScore)), default=0)
