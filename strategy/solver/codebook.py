"""The rules in numbers, for the kernels; and the way back from numbers to codes and scores."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations, compress, count, islice, permutations
from typing import TypeAlias

from strategy.errors import LimitError
from strategy.game.codes import legal_guesses, legal_secrets
from strategy.game.rules import Rules
from strategy.solver.plans import plan_columns
from strategy.solver.score_classes import score_classes
from strategy.tables.tree import MAX_ROUNDS, Tree

Numbers: TypeAlias = "array[int]"  # of codes, ascending
MAX_ORDERS = 5040


class Codebook:
    """Numbers the legal guesses in the rules' order. The secrets are some or all of them."""

    def __init__(self, rules: Rules) -> None:
        rules.check_limits()
        self.rules, self.guessable = rules, rules.guessable
        self.classes = score_classes(rules.scorer)
        self._guesses = legal_guesses(rules)

    @cached_property
    def secrets(self) -> Numbers:
        return legal_secrets(self.rules).numbers

    def digits(self) -> bytearray:
        """Return the number of the symbol in each place of each code."""
        return self._guesses.rows()

    def orders(self) -> bytearray:
        """Return reorderings of places that keep the guesses legal, in rows."""
        found = () if self.rules.words else islice(_reorderings(self.guessable), MAX_ORDERS)
        return bytearray(chain.from_iterable(found))

    def numbers(self, codes: Iterable[str]) -> Numbers:
        """Return the numbers of legal guesses."""
        wanted = set(codes)
        found = compress(count(), map(wanted.__contains__, self.guessable.codes()))
        return array("i", islice(found, len(wanted)))

    def code(self, number: int) -> str:
        return self._guesses[number]

    def tree(self, plan: bytes) -> Tree:
        """Return the tree of a plan."""
        guesses, rounds, classes, wins = plan_columns(plan)
        if max(rounds) > MAX_ROUNDS:
            raise LimitError(f"the tree takes more than the limit of {MAX_ROUNDS} rounds")
        numbers = [0, *map(self.classes.numbers.__getitem__, classes[1:])]
        every, length, scorer = self._guesses.text, self.rules.length, self.rules.scorer
        text = "".join([every[guess * length : (guess + 1) * length] for guess in guesses])
        scores = scorer.packed(numbers)
        return Tree(text, bytes(rounds.tolist()), scores, bytes(wins.tolist()), scorer)


def _reorderings(rules: Rules) -> Iterator[list[int]]:
    """Yield the reorderings of places that keep the rules, those that move fewest places first."""
    free = range(0 if rules.leading_zero else 1, rules.length)
    for size in range(2, len(free) + 1):
        for moved in combinations(free, size):
            for images in permutations(moved):
                if all(image != place for image, place in zip(images, moved, strict=True)):
                    moves = dict(zip(moved, images, strict=True))
                    yield [moves.get(place, place) for place in range(rules.length)]
