"""The Python face of the kernels: one searcher for one game."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import addressof, string_at
from heapq import heappop, heappush
from threading import TIMEOUT_MAX, Event, Thread, Timer
from typing import Any, NamedTuple, TypeVar

from strategy.game.rules import Rules
from strategy.solver.backend import loader
from strategy.solver.backend.records import Record
from strategy.solver.codebook import Codebook, Numbers
from strategy.solver.goals import RANKINGS, Goal, exact_size
from strategy.solver.kernels import layout, scratch
from strategy.solver.kernels.constants import (
    ALL_SHORTCUTS,
    BY_LIKELY_TOTAL,
    CODE_MASK,
    INFINITE,
    PLAN_WORDS,
)
from strategy.solver.plans import Moves
from strategy.solver.workspace import Workspace

T = TypeVar("T")
_POLL_SECONDS = 0.05  # On Windows, Ctrl-C cannot end a wait.


class Part(NamedTuple):
    """The candidates that give a guess one score, and a lower bound on their cost."""

    score: int
    size: int
    lower: int
    exact: bool
    hardest: bool  # and so to be searched first


class Stopped(Exception):
    """The time that was allowed has run out."""


class Engine:
    """Searches positions of one game. Plans are trees in numbers; `book.tree` spells them out.

    `memo` is a writable buffer of zeros. Engines for the same rules may share one.
    """

    def __init__(
        self,
        rules: Rules,
        memo: Any,
        shortcuts: int = ALL_SHORTCUTS,
    ) -> None:
        self.book = Codebook(rules)
        self._kernels = loader.load()
        self._space = Workspace(self._kernels, self.book, memo)
        self._search, self._arena = self._space.search, self._space.arena
        self._space.tactics.shortcuts = shortcuts
        self._interrupted = False
        self._panel = self._call("set_up")
        self._arena_base = self._arena.top
        self._plan = self._at(layout.Plan, self._search.plan)
        self.pursue(Goal())

    def pursue(self, goal: Goal) -> None:
        """Set the goal of the searches that follow."""
        tactics = self._space.tactics
        tactics.consistent, tactics.width = goal.consistent, goal.width
        tactics.exact_size = exact_size(goal.width)
        tactics.ranking = BY_LIKELY_TOTAL if goal.ranking is None else RANKINGS[goal.ranking]
        self._call("apply_ranking")
        self.goal = goal
        self._last_node: Any = None

    def classes(self, guess: int, codes: Numbers) -> "array[int]":
        """Return the class of the guess's score against each code."""
        position = self._bare_position(codes)
        self._call("classify", addressof(position), guess)
        written = self._at(scratch.Splitter, self._search.splitter).classes[0]
        return array("H", string_at(written, 2 * len(codes)))

    def candidates(self, moves: Moves) -> Numbers:
        """Return the secrets that fit a history."""
        codes = self.book.secrets[:]
        position = self._bare_position(codes)
        for guess, score in moves:
            self._call("keep_part", addressof(position), guess, score)
        return codes[: position.size]

    def position(self, moves: Moves = (), codes: "Numbers | None" = None) -> Any:
        """Return the position after some moves, or of given candidates. It ends earlier nodes."""
        self._arena.top, self._last_node = self._arena_base, None
        codes = self.candidates(moves) if codes is None else codes
        scores = self.book.rules.scorer.score_count
        position = self._kernels.layout(layout.Position)(
            size=len(codes),
            codes=self._kernels.span(codes),
            rounds=self.goal.rounds - len(moves),
            toll=self._space.toll(self.goal.tolls, len(moves)),
            panel=self._panel,
            reach=scores,
            branches=scores - 1,
            score=moves[-1][1] if moves else 0,
        )
        position.held, position.round = codes, len(moves) + 1
        self._call("reset", addressof(position))
        return position

    def solve(self, position: Any, budget: int = INFINITE) -> int:
        """Return the position's cost if that is under the budget, and else a bound that is not."""
        self._finish("solve", addressof(position), budget)
        return int(position.lower)

    def shorten(self, position: Any) -> None:
        """Cut the rounds of a solved position to the fewest in which its cost can be had."""
        self._finish("shorten", addressof(position))

    def plan(self, position: Any) -> bytes:
        """Return the tree of a solved position."""
        self._plan.size = 0
        self._finish("grow", addressof(position), position.round)
        return self._written()

    def greedy_plan(self, position: Any) -> bytes:
        """Return the greedy tree. Once stopped, it is finished by guessing any candidate."""
        if position.round == 1 and self.goal.opening is not None:
            node = self.split(position, self.goal.opening)
            return self._plan_from(node, "grow_greedily", self._call)
        self._plan.size = 0
        self._call("grow_greedily", addressof(position), position.round)
        return self._written()

    def greedy_guess(self, position: Any) -> int:
        """Return the guess that the ranking puts first; once stopped, the best seen so far."""
        return int(self._at(layout.Node, self._call("choose_greedily", addressof(position))).guess)

    def split(self, position: Any, guess: int) -> Any:
        """Return a node with the parts of a guess, which are not bounded."""
        node = self._node(self._call("new_node", addressof(position)), position)
        self._call("split", addressof(node), guess)
        return node

    def open(self, position: Any, budget: int = INFINITE) -> Any:
        """Return a node on which to try guesses one at a time."""
        return self._node(self._finish("open_node", addressof(position), budget), position)

    def node_at(self, moves: Moves) -> Any:
        """Return a node for `try_guess`: the last one if it will do, as its panel is ready."""
        if self._last_node is None or self._last_node.moves != moves:
            node = self.open(self.position(moves), 0)
            node.moves, self._last_node = moves, node
        return self._last_node

    def options(self, node: Any) -> list[tuple[int, int]]:
        """Return the node's distinct guesses in the search's order, each with its lower bound."""
        self._call("list_distinct", addressof(node))
        queue = self._all_at(layout.Option, node.queue, node.waiting)
        ranked = sorted((option.rank, option.bound) for option in queue)
        return [(rank & CODE_MASK, bound) for rank, bound in ranked]

    def options_in_turn(self, node: Any) -> Iterator[tuple[int, int]]:
        """Yield the same without sorting them all first. The queue is a heap."""
        self._call("list_distinct", addressof(node))
        queue = self._all_at(layout.Option, node.queue, node.waiting)
        queue = type(queue).from_buffer_copy(queue)  # Trying a guess may change the node's own.
        reached = [(queue[0].rank, 0)] if queue else []
        while reached:
            rank, at = heappop(reached)
            yield rank & CODE_MASK, queue[at].bound
            for child in range(2 * at + 1, min(2 * at + 3, len(queue))):
                heappush(reached, (queue[child].rank, child))

    def try_guess(self, node: Any, guess: int, budget: int) -> int:
        """Return the cost of a guess if that is under the budget, and else a bound that is not."""
        node.budget = budget
        return min(INFINITE, self._finish("try_guess", addressof(node), guess))

    def parts(self, node: Any) -> tuple[Part, ...]:
        """Return the parts of the guess tried last, with their bounds as far as it got."""
        parts = self._all_at(layout.Position, node.parts, node.part_count)
        return tuple(
            Part(part.score, part.size, part.lower, bool(part.exact), index == node.hardest)
            for index, part in enumerate(parts)
        )

    def guess_plan(self, node: Any) -> bytes:
        """Return the tree that starts with the guess tried last, which was under budget."""
        return self._plan_from(node, "grow", self._finish)

    @property
    def stopped(self) -> bool:
        return bool(self._search.stop)

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Within the block, searches raise Stopped once this much time has passed."""
        timer = Timer(min(seconds, TIMEOUT_MAX), self._stop)
        timer.daemon = True
        if seconds <= 0:
            self._stop()
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self._search.stop = False
            if self._interrupted:
                self._stop()

    def interruptibly(self, work: Callable[[], T]) -> T:
        """Run `work` in another thread, so that Ctrl-C need not wait for a kernel to return."""
        results: list[T] = []
        errors: list[BaseException] = []
        ended = Event()

        def run() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            ended.set()

        try:
            Thread(target=run).start()
            while not ended.wait(_POLL_SECONDS):
                pass
        except BaseException:
            self.interrupt()
            raise
        if errors:
            raise errors[0]
        return results[0]

    def interrupt(self) -> None:
        """Stop the search that runs in another thread, and every later one."""
        self._interrupted = True
        self._stop()

    def _stop(self) -> None:
        self._search.stop = True

    def _call(self, kernel: str, *words: int) -> int:
        return self._kernels.call(kernel, addressof(self._search), *words)

    def _finish(self, kernel: str, *words: int) -> int:
        """Call a kernel whose result means nothing unless it ran to its end."""
        result = self._call(kernel, *words)
        if self.stopped:
            raise Stopped
        return result

    def _at(self, record: type[Record], address: int) -> Any:
        return self._kernels.layout(record).from_address(address)

    def _all_at(self, record: type[Record], span: Any, count: int) -> Any:
        return (self._kernels.layout(record) * count).from_address(span[0])

    def _bare_position(self, codes: Numbers) -> Any:
        return self._kernels.layout(layout.Position)(len(codes), self._kernels.span(codes))

    def _node(self, address: int, position: Any) -> Any:
        node = self._at(layout.Node, address)
        node.held = position
        return node

    def _plan_from(self, node: Any, growing: str, call: Callable[..., int]) -> bytes:
        position, self._plan.size = node.held, 0
        call("write_node", addressof(position), node.guess, node.wins, position.round)
        for part in self._all_at(layout.Position, node.parts, node.part_count):
            call(growing, addressof(part), position.round + 1)
        return self._written()

    def _written(self) -> bytes:
        return string_at(self._plan.words[0], 4 * PLAN_WORDS * self._plan.size)
