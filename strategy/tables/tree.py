"""A decision tree as flat columns, and the walk through it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat
from operator import mul, not_
from typing import Any, NamedTuple

from strategy.errors import LimitError
from strategy.game.feedback import Feedback
from strategy.game.objectives import Figures
from strategy.game.rules import Rules
from strategy.game.scores import AnyScore

MAX_ROUNDS = 255
# A node: its guess, its round, the score that leads to it (None at the root), and whether it wins.
Row = tuple[str, int, AnyScore | None, bool]


class Tree(NamedTuple):
    """One entry a node in each column. Each node is followed by all of its descendants."""

    guesses: str  # the guesses, joined
    rounds: bytes  # the round in which the guess is played, from 1
    scores: bytes  # the number of the score that leads to the node, little-endian; 0 at the root
    wins: bytes  # 1 if the guess is a candidate, so that some secret ends here
    scorer: Feedback[Any]  # It knows the length of a guess, and the scores by their numbers.
    proven: bytes = b""  # 1 if a complete search proved the subtree the best; empty if none was
    weights: tuple[int, ...] = ()  # of the secret that ends here, if the rules have any; not stored

    @classmethod
    def of(cls, nodes: Iterable[Row], scorer: Feedback[Any]) -> "Tree":
        """Return the tree of rows in tree order."""
        guesses, rounds, scores, wins = zip(*nodes, strict=True)
        if max(rounds) > MAX_ROUNDS:
            raise LimitError(f"a tree of {max(rounds)} rounds is past the limit of {MAX_ROUNDS}")
        column = scorer.packed([0, *map(scorer.number, scores[1:])])
        return cls("".join(guesses), bytes(rounds), column, bytes(wins), scorer)

    def weighed(self, rules: Rules) -> "Tree":
        """Return the tree with the column of the rules' weights."""
        if not rules.weights:
            return self._replace(weights=())
        weights = dict(zip(rules.codes(), rules.weights, strict=True))
        text, length = self.guesses, rules.length
        guesses = [text[at : at + length] for at in range(0, len(text), length)]
        column = map(mul, self.wins, map(weights.get, guesses, repeat(0)))
        return self._replace(weights=tuple(column))

    @property
    def root(self) -> "Subtree":
        return Subtree(self, 0, len(self.rounds))

    @property
    def score_numbers(self) -> Sequence[int]:
        return (
            self.scores
            if len(self.scores) == len(self.rounds)
            else memoryview(self.scores).cast("H")
        )

    @property
    def proven_from(self) -> int | None:
        """The first round whose nodes are all proven, if there is one."""
        if not self.proven:
            return None
        last = max(compress(self.rounds, map(not_, self.proven)), default=0)
        return last + 1 if last + 1 in self.rounds else None

    def rounds_by_secret(self) -> dict[str, int]:
        return dict(zip(self.root.candidates(), compress(self.rounds, self.wins), strict=True))

    def guess_at(self, at: int) -> str:
        length = self.scorer.length
        return self.guesses[at * length : (at + 1) * length]


class Subtree(NamedTuple):
    """A node with all that follows it: the entries from `at` up to `end`."""

    tree: Tree
    at: int
    end: int

    @property
    def guess(self) -> str:
        return self.tree.guess_at(self.at)

    @property
    def round(self) -> int:
        return self.tree.rounds[self.at]

    @property
    def wins(self) -> bool:
        """Whether the guess could be the secret."""
        return bool(self.tree.wins[self.at])

    @property
    def proven(self) -> bool:
        """Whether the subtree was proven on its own. A table's claims may prove more."""
        return bool(self.tree.proven and self.tree.proven[self.at])

    def children(self) -> dict[AnyScore, "Subtree"]:
        """Return the node that follows each possible score but the win, lowest score first."""
        tree, found = self.tree, {}
        at, numbers = self.at + 1, tree.score_numbers
        while at < self.end:
            sibling = tree.rounds.find(tree.rounds[at], at + 1, self.end)
            end = self.end if sibling < 0 else sibling
            found[numbers[at]] = Subtree(tree, at, end)
            at = end
        return {tree.scorer.score_of(number): found[number] for number in sorted(found)}

    def candidates(self) -> Iterator[str]:
        """Return the secrets that reach this node, in tree order."""
        winners = compress(range(self.at, self.end), self.tree.wins[self.at : self.end])
        return map(self.tree.guess_at, winners)

    def figures(self) -> Figures:
        """Return the rounds still needed from here, this guess included."""
        span = slice(self.at, self.end)
        ends = bytes(compress(self.tree.rounds[span], self.tree.wins[span]))
        last = max(ends, default=0)
        by_round = tuple(ends.count(rounds) for rounds in range(self.round, last + 1))
        weighted = [0] * (last + 1) if self.tree.weights else []
        weights = compress(self.tree.weights[span], self.tree.wins[span])
        for rounds, weight in zip(ends, weights, strict=False):
            weighted[rounds] += weight
        return Figures(by_round, tuple(weighted[self.round :]))

    def __repr__(self) -> str:
        return f"<Subtree {self.guess} in round {self.round}>"
