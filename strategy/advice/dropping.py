"""Playing on without some words of the list, with as much of the game's tables as still holds."""

from functools import cached_property

from strategy.advice.adviser import Adviser
from strategy.game.rules import Rules
from strategy.solver.backend.pages import zeroed_pages
from strategy.solver.engine import Engine
from strategy.solver.goals import UNLIMITED, Goal, checked_tolls, exact_size
from strategy.solver.kernels.constants import INFINITE
from strategy.solver.plans import Moves, plan_tree
from strategy.tables import catalog
from strategy.tables.catalog import Sources
from strategy.tables.stored import Claims, StoredTable
from strategy.tables.tree import Subtree, Tree

_WIDTH = 2  # of the beam that replaces a branch
_MEMO_BYTES = 2**23
_Rows = tuple[str, bytes, bytes, bytes, bytes]  # of a tree: guesses, rounds, scores, wins, proven


def with_fewer_words(adviser: Adviser, rules: Rules) -> Adviser:
    """Return the adviser for the same game, with only the words that these rules have left.

    Its tables answer where they are still proven, or too large to search. A search may beat them.
    """
    if rules == adviser.rules:
        return adviser
    if adviser.rule:  # With other words, a rule makes other choices.
        return adviser.for_rules(rules, Sources(rule=adviser.rule))
    mended = [(table, _Mender(table, rules).table()) for table in adviser.tables]
    own = catalog.shelf(rules).for_advice(adviser.consistent)
    tables = [*own.followed, *own.doubted, *(new for _, new in mended if new)]
    leading = next((new for old, new in mended if old is adviser.table), None)
    return adviser.for_rules(rules, Sources((), tables, leading or own.leading))


class _Mender:
    """Makes a table of fewer words. A branch that has none of the others keeps its proof."""

    def __init__(self, table: StoredTable, rules: Rules) -> None:
        self.old, self.rules, tree = table, rules, table.tree
        self.dropped = {*table.rules.guessable.words} - {*rules.guessable.words}
        nodes = len(tree.rounds)
        self.is_dropped = bytes(tree.guess_at(at) in self.dropped for at in range(nodes))
        self.proven = b"\1" * nodes if table.claims.optimal else tree.proven or bytes(nodes)
        objective, rounds, consistent = table.stakes(0)
        tolls = checked_tolls(objective, rules, rounds or UNLIMITED)
        self.goal = Goal(tolls, rounds or UNLIMITED, consistent, _WIDTH)

    def table(self) -> StoredTable | None:
        """Return the table, unless no tree was found that keeps to its rounds."""
        if not (branch := self._mended(self.old.tree.root, ())):
            return None
        guesses, *columns = zip(*branch, strict=True)
        rounds, scores, wins, proven = map(b"".join, columns)
        if self.old.recipe.first_guess:  # What is proven with that opening need not be with any.
            proven = b"\0" + proven[1:]
        tree = Tree("".join(guesses), rounds, scores, wins, self.rules.scorer, proven)
        tree, recipe = tree.weighed(self.rules), self.old.recipe._replace(first_guess=None)
        return StoredTable(self.rules, tree, recipe, Claims(tree.root.figures()))

    def _mended(self, node: Subtree, moves: Moves) -> list[_Rows] | None:
        """Return the branch that takes a node's place, or None if none was found."""
        if 1 not in self.is_dropped[node.at : node.end]:
            return [_rows(node.tree, node.at, node.end, self.proven[node.at : node.end])]
        if not (size := sum(secret not in self.dropped for secret in node.candidates())):
            return []
        if size <= exact_size(_WIDTH) or self.is_dropped[node.at]:
            return self._regrown(moves, size)
        branch = [_rows(node.tree, node.at, node.at + 1, b"\0")]
        [guess] = self._engine.book.numbers([node.guess])
        for score, child in node.children().items():
            below = self._mended(child, (*moves, (guess, self.rules.scorer.number(score))))
            if below is None:
                return self._regrown(moves, size)
            branch += below
        return branch

    def _regrown(self, moves: Moves, size: int) -> list[_Rows] | None:
        engine = self._engine
        position = engine.position(moves)
        if engine.interruptibly(lambda: engine.solve(position)) >= INFINITE:
            return None
        tree = plan_tree(engine.plan(position), engine.book)
        nodes = len(tree.rounds)
        return [_rows(tree, 0, nodes, bytes([size <= exact_size(_WIDTH)]) * nodes)]

    @cached_property
    def _engine(self) -> Engine:
        engine = Engine(self.rules, zeroed_pages(_MEMO_BYTES))
        engine.pursue(self.goal)
        return engine


def _rows(tree: Tree, at: int, end: int, proven: bytes) -> _Rows:
    length, width = tree.scorer.length, tree.scorer.number_bytes
    guesses = tree.guesses[at * length : end * length]
    scores = tree.scores[at * width : end * width]
    return guesses, tree.rounds[at:end], scores, tree.wins[at:end], proven
