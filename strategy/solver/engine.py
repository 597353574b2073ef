"""The builders' face of the kernels: positions, nodes and plans, a step at a time."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import string_at
from threading import TIMEOUT_MAX, Timer
from typing import Any, NamedTuple

from strategy.game.classes import weighted_by_class
from strategy.game.codes import Codebook, Numbers, codebook
from strategy.game.rules import Rules
from strategy.solver.backend.records import Record
from strategy.solver.goals import RANKINGS, Goal
from strategy.solver.kernels import layout
from strategy.solver.kernels.constants import (
    ALL_SHORTCUTS,
    BY_LIKELY_TOTAL,
    CODE_MASK,
    INFINITE,
    NO_GUESS,
    PLAN_WORDS,
)
from strategy.solver.plans import Moves
from strategy.solver.searcher import Searcher

_REMEMBERED = 16  # guesses whose parts are kept, for the positions that follow them
_Candidates = tuple[Numbers, int, int]  # with the places by which hard mode states its demands


class Part(NamedTuple):
    """The candidates that give a guess one score, and a lower bound on their cost."""

    score: int
    size: int
    weight: int
    lower: int
    exact: bool
    hardest: bool  # and so to be searched first


class Stopped(Exception):
    """The time that was allowed has run out."""


class Engine(Searcher):
    """Searches any position of one game. Plans are trees in numbers."""

    def __init__(
        self, rules: Rules, memo: Any, shortcuts: int = ALL_SHORTCUTS, size: int = 0
    ) -> None:
        self._rules, self._shortcuts, self.goal = rules, shortcuts, Goal()
        super().__init__(codebook(rules), size or rules.secrets, memo)
        self.pursue(self.goal)

    def _open(self, book: Codebook) -> None:
        super()._open(book)
        self._search = self._at(layout.Search, self.address)
        self._arena = self._at(layout.Arena, self._search.arena)
        self._plan = self._at(layout.Plan, self._search.plan)
        self._at(layout.Tactics, self._search.tactics).shortcuts = self._shortcuts
        self._parts_after: dict[tuple[Moves, int], dict[int, _Candidates]] = {}

    def pursue(self, goal: Goal) -> None:
        """Set the goal of the searches that follow."""
        if goal.weights != self.goal.weights:
            self._open(codebook(weighted_by_class(self._rules, goal.weights)))
        ranking = BY_LIKELY_TOTAL if goal.ranking is None else RANKINGS[goal.ranking]
        self.call("set_tactics", goal.consistent, goal.width, ranking)
        self.goal = goal
        self._last_node: Any = None

    def position(self, moves: Moves = (), codes: "Numbers | None" = None) -> Any:
        """Return the position after some moves, or of given candidates. It ends earlier nodes."""
        codes, *demands = self._candidates(moves) if codes is None else (codes, 0, 0)
        self._arena.top, self._last_node = self._search.base, None
        tolls = array("q", self.goal.tolls[min(len(moves), len(self.goal.tolls) - 1) :])
        terms = self.goal.rounds - len(moves), self.call("new_tolls", tolls, len(tolls))
        position = self._at(layout.Position, self.call("new_position", codes, len(codes), *terms))
        position.exact_places, position.held_places = demands
        position.score = moves[-1][1] if moves else 0
        self._codes, self._round = codes, len(moves) + 1
        return position

    def asked_position(self) -> Any:
        """Return the position of the kernels' question, whose guess counts as round 1."""
        task = self._at(layout.Question, self._search.question).task
        self._round = 1
        return self._at(layout.Position, self._at(layout.Task, task).position)

    def _candidates(self, moves: Moves) -> _Candidates:
        if not moves:
            return self.book.secrets, 0, 0
        before, (guess, score) = moves[:-1], moves[-1]
        parts = self._parts_after.pop((before, guess), None)
        if parts is None:
            node = self.split(self.position(before), guess)
            parts = {
                part.score: _candidates_of(part)
                for part in self._all_at(layout.Position, node.parts, node.part_count)
            }
        self._parts_after[before, guess] = parts
        if len(self._parts_after) > _REMEMBERED:
            del self._parts_after[next(iter(self._parts_after))]
        return parts[score]

    def solve(self, position: Any, budget: int = INFINITE) -> int:
        """Return the position's cost if that is under the budget, and else a bound that is not."""
        self._finish("solve", position, budget)
        return int(position.lower)

    def plan(self, position: Any) -> bytes:
        """Return the tree of a solved position."""
        self._plan.size = 0
        self._finish("grow", position, self._round)
        return self._written()

    def greedy_plan(self, position: Any) -> bytes:
        """Return the greedy tree. Once stopped, it is finished by guessing any candidate."""
        opening = self.goal.opening if self._round == 1 else None
        self._plan.size = 0
        self.call("grow_greedily", position, NO_GUESS if opening is None else opening, self._round)
        return self._written()

    def greedy_guess(self, position: Any) -> int:
        """Return the guess that the ranking puts first; once stopped, the best seen so far."""
        return int(self._at(layout.Node, self.call("choose_greedily", position)).guess)

    def split(self, position: Any, guess: int) -> Any:
        """Return a node with the parts of a guess, which are not bounded."""
        node = self._at(layout.Node, self.call("new_node", position))
        self.call("split", node, guess)
        return node

    def open(self, position: Any, budget: int = INFINITE) -> Any:
        """Return a node on which to try guesses one at a time."""
        return self._at(layout.Node, self._finish("open_node", position, budget))

    def node_at(self, moves: Moves) -> Any:
        """Return a node for `try_guess`: the last one if it will do, as its panel is ready."""
        if self._last_node is None or self._last_node.moves != moves:
            node = self.open(self.position(moves), 0)
            node.moves, self._last_node = moves, node
        return self._last_node

    def options(self, node: Any) -> list[tuple[int, int]]:
        """Return the node's distinct guesses in the search's order, each with its lower bound."""
        self.call("list_distinct", node)
        queue = self._all_at(layout.Option, node.queue, node.waiting)
        ranked = sorted((option.rank, option.bound) for option in queue)
        return [(rank & CODE_MASK, bound) for rank, bound in ranked]

    def try_guess(self, node: Any, guess: int, budget: int) -> int:
        """Return the cost of a guess if that is under the budget, and else a bound that is not."""
        node.budget = budget
        return min(INFINITE, self._finish("try_guess", node, guess))

    def parts(self, node: Any) -> tuple[Part, ...]:
        """Return the parts of the guess tried last, with their bounds as far as it got."""
        parts = self._all_at(layout.Position, node.parts, node.part_count)
        return tuple(
            Part(
                part.score, part.size, part.weight, part.lower, bool(part.exact), at == node.hardest
            )
            for at, part in enumerate(parts)
        )

    def guess_plan(self, node: Any) -> bytes:
        """Return the tree that starts with the guess tried last, which was under budget."""
        self._plan.size = 0
        self._finish("grow_from", node, self._round)
        return self._written()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Within the block, searches raise Stopped once this much time has passed."""
        timer = Timer(min(seconds, TIMEOUT_MAX), self.set_stop, [True])
        timer.daemon = True
        self.set_stop(seconds <= 0)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self.set_stop(False)

    @property
    def is_stopped(self) -> bool:
        return bool(self._search.stop)

    def _finish(self, kernel: str, *arguments: object) -> int:
        """Call a kernel whose result means nothing unless it ran to its end."""
        result = self.call(kernel, *arguments)
        if self.is_stopped:
            raise Stopped
        return result

    def _at(self, record: type[Record], address: int) -> Any:
        return self.book.kernels.layout(record).from_address(address)

    def _all_at(self, record: type[Record], span: Any, count: int) -> Any:
        return (self.book.kernels.layout(record) * count).from_address(span[0])

    def _written(self) -> bytes:
        return string_at(self._plan.words[0], 4 * PLAN_WORDS * self._plan.size)


def _candidates_of(part: Any) -> _Candidates:
    return array("i", string_at(part.codes[0], 4 * part.size)), part.exact_places, part.held_places
