"""Ranking the best guesses of a position: with proof if the time allows, and else by estimates."""

from array import array
from collections.abc import Sequence
from functools import partial
from typing import Any

from strategy.solver.anytime import EFFORTS, WIDTHS, Anytime
from strategy.solver.goals import Goal
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import plan_figures
from strategy.solver.stakes import Play, Stakes
from strategy.solver.stopwatch import TimedEngine

_MOST_ESTIMATES = 32


def ranking(
    engine: TimedEngine, candidates: Sequence[int], stakes: Stakes, top: int
) -> tuple[list[Play], bool]:
    """Return up to `top` plays, and whether the ranking is proven.

    The proof gets half of the time, and then what the estimates leave. The memo keeps its work.
    """
    search = _Ranking(Anytime(engine, candidates, stakes), top)
    proven = engine.attempt(search.prove, search.seconds_left / 2)
    if not proven:
        search.estimate()
        proven = search.seconds_left > 0 and engine.attempt(search.prove, search.seconds_left)
    return search.plays(proven), proven


class _Ranking:
    def __init__(self, best: Anytime, top: int) -> None:
        self.best, self.engine, self.top = best, best.engine, top
        self.efforts = list(EFFORTS)  # yet to be made on the best guess
        self.exact: dict[int, Play] = {}  # of the other guesses, best first
        self.estimates: dict[int, Play] = {}
        self.settled: set[bytes] = set()  # the ways that are ranked, or too poor for that
        self._ways: dict[int, bytes] = {}

    @property
    def seconds_left(self) -> float:
        return self.engine.seconds_left(len(self.best.codes))

    def plays(self, proven: bool) -> list[Play]:
        best, plays = self.best.play(), [*self.exact.values()]
        if self.estimates and not proven:
            known = self.settled | {self._way(self.best.guess)} if best.optimal else set()
            plays += [
                play for guess, play in self.estimates.items() if self._way(guess) not in known
            ]
        ranked: dict[str, Play] = {}
        for play in sorted([best, *plays], key=self._cost):
            ranked.setdefault(play.guess, play)
        return list(ranked.values())[: self.top]

    def prove(self) -> None:
        """Find the best guess, and the next best, each with its least cost and worst case."""
        best, engine = self.best, self.engine
        while self.efforts:
            best.make(self.efforts[0])
            engine.check_time()
            del self.efforts[0]
        goal = best.goal(best.rounds)
        node, budget = engine.open(self._position(goal)), self._budget(goal)
        self.settled.add(self._way(best.guess))
        for guess, bound in engine.options_in_turn(node):
            engine.check_time()
            if bound < budget and (way := self._new_way(guess)) not in self.settled:
                if engine.try_guess(node, guess, budget) < budget:
                    self._rank(guess, self._play(guess, engine.guess_plan(node), True))
                    budget = self._budget(goal)
                self.settled.add(way)
        for guess in list(self.exact):
            self._shorten(guess, goal)

    def estimate(self) -> None:
        """Give each of the likeliest guesses a greedy tree, and then better ones."""
        guesses: list[int] = []
        if self.seconds_left > 0:
            self.engine.attempt(partial(self._list_likeliest, guesses), self.seconds_left / 2)
        for done, guess in enumerate(guesses):
            if self.seconds_left > 0:
                share = self.seconds_left / (len(guesses) - done)
                self.engine.attempt(partial(self._grow, guess), share)
        if self.seconds_left > 0:
            self.engine.attempt(self._improve_estimates, self.seconds_left)

    def _list_likeliest(self, guesses: list[int]) -> None:
        width = min(self.top, _MOST_ESTIMATES)
        goal = Goal(consistent=self.best.stakes.consistent, width=width)
        node = self.engine.open(self._position(goal))
        ways: set[bytes] = set()
        for guess, _ in self.engine.options_in_turn(node):
            self.engine.check_time()
            if len(ways) == width:
                break
            if (way := self._new_way(guess)) not in ways:
                ways.add(way)
                self._ways[guess] = way
                if way not in self.settled:
                    guesses.append(self.best.guess if way == self._way(self.best.guess) else guess)

    def _grow(self, guess: int) -> None:
        for consistent in [True] if self.best.stakes.consistent else [True, False]:
            goal = Goal(consistent=consistent, ranking="entropy", opening=guess)
            self._enter_estimate(guess, self.engine.greedy_plan(self._position(goal)))
            self.engine.check_time()

    def _improve_estimates(self) -> None:
        for width in WIDTHS:
            goal = self.best.goal(self.best.rounds, width)
            for guess, play in list(self.estimates.items()):
                node, budget = self.engine.open(self._position(goal), 0), goal.cost(play.figures)
                if self.engine.try_guess(node, guess, budget) < budget:
                    self._enter_estimate(guess, self.engine.guess_plan(node))

    def _enter_estimate(self, guess: int, plan: bytes) -> None:
        play = self._play(guess, plan, False)
        self.estimates[guess] = min(self.estimates.get(guess, play), play, key=self._cost)

    def _shorten(self, guess: int, goal: Goal) -> None:
        while (figures := self.exact[guess].figures).worst_case > 2:
            node = self.engine.open(self._position(goal._replace(rounds=figures.worst_case - 1)), 0)
            if self.engine.try_guess(node, guess, goal.cost(figures) + 1) > goal.cost(figures):
                return
            self._rank(guess, self._play(guess, self.engine.guess_plan(node), True))

    def _rank(self, guess: int, play: Play) -> None:
        ranked = sorted((self.exact | {guess: play}).items(), key=lambda item: self._cost(item[1]))
        self.exact = dict(ranked[: self.top - 1])

    def _budget(self, goal: Goal) -> int:
        """Return the cost under which a guess enters the ranking."""
        full = len(self.exact) == self.top - 1
        return goal.cost(next(reversed(self.exact.values())).figures) if full else INFINITE

    def _way(self, guess: int) -> bytes:
        if guess not in self._ways:
            self._ways[guess] = self._new_way(guess)
        return self._ways[guess]

    def _new_way(self, guess: int) -> bytes:
        """Return what is alike in guesses that split the candidates alike."""
        classes = self.engine.classes(guess, self.best.codes)
        in_turn = dict.fromkeys([0, *classes])  # The win keeps its name.
        names = {score: name for name, score in enumerate(in_turn)}
        return array("H", map(names.__getitem__, classes)).tobytes()

    def _play(self, guess: int, plan: bytes, optimal: bool) -> Play:
        return Play(self.engine.book.code(guess), plan_figures(plan), optimal)

    def _cost(self, play: Play) -> tuple[int, ...]:
        return self.best.stakes.cost(play.figures)

    def _position(self, goal: Goal) -> Any:
        return self.engine.position_for(goal, self.best.codes)
