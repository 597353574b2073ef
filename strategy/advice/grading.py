"""Grading each guess of a played game against best play."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from typing import NamedTuple

from strategy.advice.adviser import Adviser
from strategy.advice.choices import Choice
from strategy.advice.memory import remembered
from strategy.advice.searching import choice_of, some_candidates, stakes_after, table_play
from strategy.game.candidates import candidates_after, part_sizes, parts_of
from strategy.game.objectives import LEAST_TOTAL, Figures
from strategy.game.scores import AnyScore, History
from strategy.solver.best_play import Solver
from strategy.solver.stakes import Play, finishing_seconds

# An unproven table is checked by search up to this many candidates. Past it, a search of a few
# seconds does no better than a table that was built at leisure.
_WORTH_SEARCHING = 300
_NOTICEABLE = 0.05  # seconds
# By the efforts made, the rounds on average that an estimated loss may be too high by. In Bulls and
# Cows and Mastermind, the most seen was 0.08 and 0.03 after the greedy trees, then 0.02.
_NOISE = (0.1, 0.05, 0.02)


class Grade(NamedTuple):
    """One round of a played game."""

    score: AnyScore
    before: int  # candidates
    after: int
    played: Choice  # the guess that was played, and its cost with best play after it
    best: Choice
    lost: int | None  # rounds, over all candidates; None if there was no time to compare

    @property
    def rounds_lost(self) -> float:
        """The rounds that the played guess gave away, on average over the candidates."""
        return (self.lost or 0) / self.before

    @property
    def proven(self) -> bool:
        """Whether both costs are exact, rather than the best that were found."""
        return self.played.optimal and self.best.optimal


def grades(adviser: Adviser, history: History) -> Iterator[Grade]:
    """Return the grade of each round up to the win, as soon as it is known."""
    solver = Solver(adviser.rules, 0, adviser.notify)
    some_candidates(adviser, history)
    for done in range(len(history)):
        if adviser.is_won(history[:done]):
            return
        rounds = tuple(history[: done + 1])
        yield remembered(adviser, ("grade", rounds), partial(_grade, adviser, solver, rounds))


def _grade(adviser: Adviser, solver: Solver, rounds: History) -> tuple[Grade, bool]:
    """Return the grade of the last round, and whether it is final."""
    history, (guess, score) = rounds[:-1], rounds[-1]
    judge, allowed = _Judge(adviser, solver, history), adviser.rules.guess_fault(guess) is None
    if allowed and not adviser.consistent and judge.has_time_for_one_tree_only():
        played, lost = judge.cost_alone(guess)
        best = played
    else:
        played, lost = judge.cost_and_loss(guess)
        best = judge.best
    allowed &= not adviser.consistent or played.figures.by_round[0] == 1
    cost = judge.stakes.cost
    is_as_good = judge.is_alike or cost(played.figures) <= cost(best.figures)
    if allowed and lost is not None and is_as_good:
        best = played._replace(optimal=best.optimal)
    choices = [choice_of(play, adviser, len(history), judge.stakes) for play in (played, best)]
    after = len(candidates_after(adviser.rules, rounds))
    grade = Grade(score, len(judge.candidates), after, choices[0], choices[1], lost)
    return grade, grade.proven


class _Judge:
    """Finds the best play of one position, and holds a guess against it."""

    def __init__(self, adviser: Adviser, solver: Solver, history: History) -> None:
        solver.allow(adviser.seconds)
        self.adviser, self.solver, self.history = adviser, solver, history
        self.candidates = candidates_after(adviser.rules, history)
        self.stakes = stakes_after(adviser, len(history))._replace(objective=LEAST_TOTAL)
        self.totals: list[int] | None = None  # of the best play after each effort, once searched
        self.is_alike = False  # For want of proof, the guess passes for the best by its parts.
        self.stored = table_play(adviser, history, self.stakes)
        self.later = self.stakes._replace(rounds=self.stakes.rounds and self.stakes.rounds - 1)

    @cached_property
    def best(self) -> Play:
        stored = self.stored
        if stored and (stored.optimal or len(self.candidates) > _WORTH_SEARCHING):
            return stored
        [found], self.totals = self.solver.best_of_each([self.candidates.numbers], self.stakes)
        return min(found, stored or found, key=lambda play: self.stakes.cost(play.figures))

    def has_time_for_one_tree_only(self) -> bool:
        """Return whether the position is so large that even a tree without a search is too slow."""
        needed = finishing_seconds(self.adviser.rules, len(self.candidates))
        return not self.stored and needed > max(_NOTICEABLE, self.solver.seconds_left)

    def cost_alone(self, guess: str) -> tuple[Play, int | None]:
        """Return the guess with some play after it. Only a wasted round is then known as a loss."""
        self.solver.allow(max(0, self.solver.seconds_left) + self.adviser.seconds)
        parts = parts_of(guess, self.candidates)
        wins = parts.pop(self.adviser.rules.scorer.win, None) is not None
        after, _ = self.solver.best_of_each(list(parts.values()), self.later)
        is_wasted = not wins and len(parts) == 1
        return _joined(guess, wins, after), len(self.candidates) if is_wasted else None

    def cost_and_loss(self, guess: str) -> tuple[Play, int | None]:
        """Return the guess with the best play found after it, and the rounds that it gives away."""
        best, size = self.best, len(self.candidates)
        self.solver.allow(self.adviser.seconds)
        if guess == best.guess:
            return best, 0
        parts = parts_of(guess, self.candidates)
        sizes = {score: len(part) for score, part in parts.items()}
        wins = parts.pop(self.adviser.rules.scorer.win, None) is not None
        if best is self.stored and parts and self._is_on_the_tree(guess, next(iter(parts))):
            return best._replace(guess=guess), 0
        if not (wins or best.optimal) and len(parts) == 1:  # It learns nothing.
            return _joined(guess, False, [best]), size
        after, totals = self.solver.best_of_each(list(parts.values()), self.later)
        played = _joined(guess, wins, after)
        gap = max(0, played.figures.total - best.figures.total)
        if played.optimal:
            return played, gap
        estimate = self._gap_at_equal_effort([size + total for total in totals])
        if gap and estimate is not None:
            self.is_alike = not best.optimal and sizes == part_sizes(best.guess, self.candidates)
        return played, 0 if self.is_alike or not gap else estimate and min(gap, estimate)

    def _is_on_the_tree(self, guess: str, score: AnyScore) -> bool:
        adviser, later = self.adviser, [*self.history, (guess, score)]
        same_table = adviser.table_after(later) is adviser.table_after(self.history)
        return same_table and adviser.from_table(later) is not None

    def _gap_at_equal_effort(self, totals: list[int]) -> int | None:
        """Compare after the last effort that was made on both: a longer search finds less."""
        if self.totals is None and totals:
            self.solver.allow(self.adviser.seconds)  # The table took none of its time.
            positions = [self.candidates.numbers]
            self.totals = self.solver.best_of_each(positions, self.stakes, len(totals))[1]
        gaps = [own - least for own, least in zip(totals, self.totals or (), strict=False)]
        if not gaps:
            return None
        noise = _NOISE[: len(gaps)][-1] * len(self.candidates)
        return gaps[-1] if gaps[-1] >= noise else 0


def _joined(guess: str, wins: bool, after: Sequence[Play]) -> Play:
    """Return the play of a guess, given that of each part."""
    later = map(sum, zip_longest(*(play.figures.by_round for play in after), fillvalue=0))
    return Play(guess, Figures((int(wins), *later)), all(play.optimal for play in after))
