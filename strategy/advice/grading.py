"""Grading each guess of a played game against best play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from strategy.advice.adviser import Adviser, Stored, remembered, some_candidates
from strategy.advice.choices import Choice
from strategy.game.as_json import Json, count_json, with_rules
from strategy.game.candidates import candidates_of, expected_size
from strategy.game.codes import Codes
from strategy.game.objectives import LEAST_TOTAL, Stakes, in_unit
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore, History
from strategy.solver.questions import Solver
from strategy.tables.renaming import locate


class Grade(NamedTuple):
    """One round of a played game."""

    score: AnyScore
    before: int  # candidates, or an `Estimate` of them
    after: int
    expected: float  # what the guess leaves on average; to leave fewer is luck
    played: Choice  # the guess that was played, and its cost with best play after it
    best: Choice
    lost: float | None  # rounds × weight, over all candidates; None if there was no time to compare
    weight: float  # of the candidates; each weighs 1 if no weights were given

    @property
    def rounds_lost(self) -> float:
        """The rounds that the played guess gave away, on average over the candidates."""
        return self.lost / self.weight if self.lost else 0.0

    @property
    def proven(self) -> bool:
        """Whether both costs are exact, rather than the best that were found."""
        return self.played.optimal and self.best.optimal

    def as_json(self) -> Json:
        return {
            "guess": self.played.guess,
            "score": str(self.score),
            **count_json("candidates_before", self.before),
            **count_json("candidates_after", self.after),
            "candidates_expected": self.expected,
            "best_guess": self.best.guess,
            "rounds_lost": self.rounds_lost,
            "proven": self.proven,
            "compared": self.lost is not None,
            "played": self.played._asdict(),
            "best": self.best._asdict(),
        }


class Review(list[Grade]):
    """The grades of a played game."""

    def __init__(self, rules: Rules, graded: Iterable[Grade]) -> None:
        super().__init__(graded)
        self.rules = rules

    @property
    def rounds_lost(self) -> float:
        return sum(grade.rounds_lost for grade in self)

    @property
    def solved(self) -> bool:
        return any(grade.score == self.rules.scorer.win for grade in self)

    def as_json(self, notes: Sequence[str] = ()) -> Json:
        """Return what `review --json` prints."""
        rounds = [grade.as_json() for grade in self]
        fields = {"rounds": rounds, "rounds_lost": self.rounds_lost, "solved": self.solved}
        return with_rules(fields | {"notes": list(notes)}, self.rules)


def grades(adviser: Adviser, history: History) -> Iterator[Grade]:
    """Return the grade of each round up to the win, as soon as it is known."""
    solver = adviser.solver()
    some_candidates(adviser, history)
    for done in range(len(history)):
        if adviser.is_won(history[:done]):
            return
        rounds = tuple(history[: done + 1])
        yield remembered(adviser, ("grade", rounds), partial(_grade, adviser, solver, rounds))


def _grade(adviser: Adviser, solver: Solver, rounds: History) -> tuple[Grade, bool]:
    """Return the grade of the last round, and whether it is final."""
    rules, history, (guess, score) = adviser.rules, rounds[:-1], rounds[-1]
    objective, limit, consistent = adviser.stakes(len(history))
    stakes = Stakes(LEAST_TOTAL, objective.within or limit, consistent)
    candidates = candidates_of(rules, history, adviser.seconds)
    stored, size = adviser.stored(history, stakes), candidates.count
    is_alone = len(stored) == 1
    sure = [each for each in stored if each.play.optimal or (each.is_unmatched and is_alone)]
    lost: int | None = 0
    if (
        sure
        and isinstance(candidates, Codes)
        and _is_on_the_tree(sure[0], history, guess, candidates)
    ):
        played = best = sure[0].play._replace(guess=guess)
    else:
        if isinstance(candidates, Codes):
            known = [each.play for each in stored]
            comparison = solver.compared(candidates, stakes, adviser.seconds, guess, known)
        else:
            from strategy.solver.climbing import Chooser

            comparison = Chooser(candidates, stakes, adviser.seconds).compared(guess)
        played, best, lost, is_as_good = comparison
        could_win = played.figures.by_round[0] == 1
        is_allowed = rules.guess_fault(guess, history) is None and could_win >= consistent
        if is_allowed and is_as_good and lost is not None:
            best = played._replace(optimal=best.optimal)
        elif not is_allowed and best.guess == guess and isinstance(candidates, Codes):
            [best], _ = solver.ranked(candidates, stakes, 0)  # There was no time to find another.
    choices = [adviser.choice(play, len(history), stakes, size) for play in (played, best)]
    after = candidates_of(rules, rounds, adviser.seconds).count
    expected = expected_size(guess, candidates, rules)
    unit, weight = rules.weight_unit, sum(best.figures.weights) if rules.weights else size
    weighed = lost and in_unit(lost, unit), in_unit(weight, unit)
    grade = Grade(score, size, after, expected, choices[0], choices[1], *weighed)
    return grade, grade.proven


def _is_on_the_tree(stored: Stored, history: History, guess: str, candidates: Codes) -> bool:
    """Return whether the guess is the table's own, perhaps in other names."""
    other = next(code for code in (candidates[0], candidates[-1], "") if code != guess)
    if guess == stored.play.guess or not other:
        return guess == stored.play.guess
    score = stored.table.rules.scorer.score(guess, other)
    return locate(stored.table, [*history, (guess, score)]) is not None
