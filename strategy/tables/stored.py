"""A tree with its rules and claims."""

from typing import NamedTuple, Self

from strategy.errors import InputError
from strategy.files import StrPath
from strategy.game.objectives import Stakes
from strategy.game.rules import Rules
from strategy.tables.claims import Claims, Recipe, describe
from strategy.tables.tree import Subtree, Tree


class StoredTable(NamedTuple):
    """A whole strategy for one game, as a file holds it. `strategy.Table` adds what it can do."""

    rules: Rules
    tree: Tree
    recipe: Recipe
    claims: Claims

    @property
    def proof(self) -> str:
        """What is proven of the table, in words."""
        return describe(self.recipe, self.claims, self.tree.proven_from)

    def stakes(self, played: int) -> Stakes:
        """Return what the table wants of a position so many rounds in, on its tree or off it."""
        objective, worst_case = self.recipe.pursued, self.claims.figures.worst_case
        limit = worst_case if objective.shortest_first else self.recipe.max_rounds
        rounds = limit and limit - played
        return Stakes(objective.after(played, worst_case), rounds, self.recipe.consistent)

    def is_proven(self, node: Subtree) -> bool:
        """Return whether a node's tree is the best by those stakes."""
        played, recipe = node.round - 1, self.recipe
        was_free = recipe.first_guess is None or played > 0
        is_searched = self.claims.optimal or node.proven
        if is_searched and was_free and recipe.pursued.proves_subtrees(played):
            return True
        if node.round + 2 in self.tree.rounds[node.at : node.end]:
            return False
        # It tells all apart. Only a candidate that does so too would beat it.
        codes, split = list(node.candidates()), self.rules.scorer.split
        return node.wins or (
            self.stakes(played).objective.is_total
            and all(len(split(code, codes)) < len(codes) for code in codes)
        )

    def renamed(self, rules: Rules) -> Self:
        """Return the same strategy in the symbols of other rules of the same shape."""
        if rules == self.rules:
            return self
        names = str.maketrans(self.rules.symbols, rules.symbols)
        opening = self.recipe.first_guess
        return type(self)(
            rules,
            self.tree._replace(guesses=self.tree.guesses.translate(names)),
            self.recipe._replace(first_guess=opening and opening.translate(names)),
            self.claims,
        )

    def __repr__(self) -> str:
        return f"<Table for {self.rules}: {self.recipe.method}, {self.proof}>"


def agreed_rules(own: Rules, named: Rules | None, path: StrPath) -> Rules:
    """Return the rules to play a file by: its own, or named ones that only rename its symbols."""
    if named is None:
        return own
    if named.shape != own.shape:
        other = "other words" if str(named) == str(own) else named
        raise InputError(f"{path} is for {own}, but the options name {other}")
    return named
