"""What advice says: a guess, and the rounds that it takes."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from strategy.game.as_json import Json, history_json, with_rules
from strategy.game.doubt import wrong_scores_in
from strategy.game.objectives import Play
from strategy.game.rules import MAX_SECRETS, Rules
from strategy.game.scores import AnyScore, History

FEW = 12  # candidates, which are listed without being asked for
CUT_SHORT = {  # what each value of `Advice.cut_short` means
    "guess": "The time ran out before the rule had rated every guess; --time-limit allows more",
    "figures": "The guess is the rule's, but the time ran out before its figures were: they are "
    "those of simpler play after it; --time-limit allows more",
}


class Answer(NamedTuple):
    """The plays from which advice is made."""

    play: Play
    source: str
    ranking: Sequence[Play] = ()
    is_ranked: bool = False
    safer: Play | None = None
    cut_short: str | None = None
    size: int | None = None  # of the position, if the plays need not be whole trees
    outside_list: bool = False


class Choice(NamedTuple):
    """A guess, and the rounds that it and the play after it take. Both figures include it."""

    guess: str
    worst_case: int | None  # None if the candidates were too many to make a tree for
    total: int | None  # summed over the candidates
    optimal: bool  # proven
    could_win: bool
    keeps_bound: bool  # no candidate takes the game past the table's worst case
    wins: int | None = None  # the candidates found within the rounds left, if those count
    win_rate: float | None = None  # the chance to win the race, if it is one
    win_chance: float | None = None  # that the secret is one of the `wins`
    weighted_total: float | None = None  # of weight × rounds, if weights were given
    weighted_average: float | None = None


class Advice(NamedTuple):
    """The answer to a lookup. It has the fields of `Choice`, and describes the position."""

    guess: str
    worst_case: int | None
    total: int | None
    optimal: bool
    could_win: bool
    keeps_bound: bool
    candidates: int | None  # None unless it is exact
    candidates_estimate: int  # the same, or an `Estimate`
    source: str  # "table", "search", "rule" or "sample"
    rules: Rules
    history: History
    solved: bool = False  # The history holds the win; `guess` is the secret.
    alternatives: tuple[Choice, ...] = ()  # if asked for: best first, `guess` among them
    safer: Choice | None = None  # keeps the bound, where `guess` keeps to an earlier total instead
    wins: int | None = None
    win_rate: float | None = None
    rounds_left: int | None = None  # in which `wins` counts
    consistent: bool = False  # Only candidates are guessed, and `optimal` is among such play.
    ranking_proven: bool = False  # No guess is missing from `alternatives`, or out of place.
    parts: dict[AnyScore, int] | None = None  # if asked for: the candidates that give each score
    cut_short: str | None = None  # one of CUT_SHORT, if the time ran out on a fixed rule
    bound: int | None = None  # the table's worst case, which `keeps_bound` is about
    part_chances: dict[AnyScore, float] | None = None  # and, with weights, the chance of each
    win_chance: float | None = None
    weighted_total: float | None = None
    weighted_average: float | None = None
    undecided: bool = False  # No candidate was found in time, nor proven not to exist.
    shuffle: int | None = None  # the seed that drew this strategy
    outside_list: bool = False  # No listed secret fits, so the candidates are other legal words.

    @property
    def average(self) -> float | None:
        """The rounds still needed on average."""
        return self.average_of(self.total)

    def average_of(self, total: int | None) -> float | None:
        return None if total is None else total / self.candidates_estimate

    @property
    def has_few(self) -> bool:
        """Whether the candidates are few enough to be listed without being asked for."""
        return self.candidates is not None and self.candidates <= FEW

    @property
    def wrong_scores(self) -> int:
        """The most scores of the history that are taken to be wrong."""
        return wrong_scores_in(self.history)

    def remaining(self) -> list[str]:
        """Return the candidates, likeliest and then lowest first; LimitError if only sampled."""
        from strategy.game.candidates import fitting

        return fitting(self.rules, self.history, self._seconds_to_list)

    def chances(self) -> dict[str, float]:
        """Return the chance of each candidate to be the secret, in that order."""
        from strategy.game.candidates import candidates_of, chances

        return chances(candidates_of(self.rules, self.history, self._seconds_to_list))

    @property
    def _seconds_to_list(self) -> float:
        """Candidates that were listed once will be again. For others, no time is spent."""
        return inf if self.candidates is not None and self.candidates <= MAX_SECRETS else 0

    def as_json(self, candidates: bool = False, notes: Sequence[str] = ()) -> Json:
        """Return what `lookup --json` prints. Over a dozen candidates are listed if asked for."""

        def costs(choice: Choice) -> Json:
            return choice._asdict() | {"average": self.average_of(choice.total)}

        is_listed, chances = candidates or self.has_few, self.part_chances
        fields = self._asdict() | {
            "history": history_json(self.history),
            "alternatives": [costs(choice) for choice in self.alternatives],
            "safer": self.safer and costs(self.safer),
            "average": self.average,
            "wrong_scores": self.wrong_scores,
            "parts": self.parts and {str(score): size for score, size in self.parts.items()},
            "part_chances": chances and {str(score): chance for score, chance in chances.items()},
            "remaining": self.remaining() if is_listed else None,
            "chances": self.chances() if is_listed and self.rules.weight_unit else None,
            "notes": list(notes),
        }
        return with_rules(fields, self.rules)

    def unlisted(self) -> list[str]:
        """Return the other legal words that fit, in case the list lacks the secret."""
        if self.outside_list or not self.rules.guess_words:
            return []
        from strategy.game.candidates import unlisted_after

        return list(unlisted_after(self.rules, self.history))

    def __repr__(self) -> str:
        shown = ("guess", "candidates", "worst_case", "total", "optimal", "source", "solved")
        return f"Advice({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
