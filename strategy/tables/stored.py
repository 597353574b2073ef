"""A table: a tree, with its rules, how it was built, and what is proven of it."""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

from strategy.errors import InputError
from strategy.files import StrPath
from strategy.game.objectives import OBJECTIVES, Figures, Objective, Stakes, in_unit
from strategy.game.rules import Rules
from strategy.messages import counted
from strategy.tables.tree import Subtree, Tree

if TYPE_CHECKING:  # Most lookups do without it.
    from strategy.tables.mix import Mix
else:
    Mix = tuple  # A field's type in quotes would be compiled, which slows every start by 8%.

GREEDY_METHODS = ("minimax", "expected-size", "entropy", "most-parts", "first-consistent")
METHODS = ("exact", "beam", *GREEDY_METHODS)
IMPORTED, RANDOM = "imported", "random-consistent"
RULES = (*GREEDY_METHODS, RANDOM)  # the methods that can be followed without a table


class Rule(NamedTuple):
    """A way to choose the guess in any position."""

    method: str  # one of RULES
    seed: int | None = None  # for RANDOM


class Recipe(NamedTuple):
    """What a builder was asked for."""

    method: str = "exact"  # one of METHODS, or IMPORTED
    objective: str = "worst-case"  # only `exact` and `beam` pursue one
    max_rounds: int | None = None
    first_guess: str | None = None
    consistent: bool = False
    width: int | None = None  # of the beam
    within: int | None = None  # the rounds in which `wins` counts
    # For `race`, the weight that the opponent finds in each round; a build takes a table for it.
    opponent: Any = None
    prove_up_to: int | None = None  # the most candidates of a position that a beam is to prove
    prove_at_least: int | None = None  # the lower bound on the total that a beam is to prove
    prove_worst_case: bool = False  # whether a beam is to settle the least worst case first

    @property
    def pursued(self) -> Objective:
        """The `Objective` with its parameter. A greedy method is judged by the default one."""
        kind: Any = OBJECTIVES[self.objective]
        objective: Objective = kind(getattr(self, kind.parameter)) if kind.parameter else kind()
        return objective

    @property
    def is_special(self) -> bool:
        """Whether it answers a question of its own."""
        return OBJECTIVES[self.objective].is_special

    @property
    def searches(self) -> bool:
        """Whether the method pursues the objective, rather than following a fixed rule."""
        return self.method in ("exact", "beam")

    @property
    def searched_for(self) -> str | None:
        """The name of the objective, if the method pursues one."""
        return self.objective if self.searches else None

    @property
    def label(self) -> str:
        return f"{self.method}, {self.objective}" if self.searches else self.method

    def is_by(self, method: str | None, objective: str | None) -> bool:
        """Return whether it has this method and pursues this objective. None stands for any."""
        return method in (None, self.method) and objective in (None, self.searched_for)

    def conditions(self) -> list[str]:
        """Return the limits under which the tree was sought, in words."""
        named = {
            f"within {counted(self.max_rounds or 0, 'round')}": self.max_rounds is not None,
            f"opening {self.first_guess}": self.first_guess is not None,
            "guessing only candidates": self.consistent,
        }
        return [words for words, holds in named.items() if holds]


class Claims(NamedTuple):
    """What a table says of itself. A proof holds under the recipe's conditions only."""

    figures: Figures
    optimal: bool = False  # a complete search proved the objective
    least_worst_case: bool = False  # a complete search proved that no tree has a shorter one
    lower_bound: int | None = None  # proven, on the objective's `figure`
    cut_short: bool = False  # a time limit ended the build


class StoredTable(NamedTuple):
    """A whole strategy for one game, as a file holds it. `strategy.Table` adds what it can do."""

    rules: Rules
    tree: Tree
    recipe: Recipe
    claims: Claims
    mix: Mix | None = None  # with the objective `equilibrium`

    @property
    def results(self) -> dict[str, Any]:
        """What it achieves by its objective and by weight, under the keys that JSON has."""
        figures = self.claims.figures
        own = self.mix.results() if self.mix else self.recipe.pursued.results(figures)
        return figures.by_weight(self.rules.weight_unit) | own

    @property
    def trees(self) -> tuple[Tree, ...]:
        return self.mix.trees if self.mix else (self.tree,)

    @property
    def is_special(self) -> bool:
        """Whether it is never the default. The most wins in the game's own rounds may be."""
        within = self.recipe.within
        return self.recipe.is_special and not (within and within == self.rules.round_limit)

    @property
    def proof(self) -> str:
        """What is proven of the table, in one phrase that names its conditions."""
        claims, objective = self.claims, self.recipe.pursued
        conditions = ", ".join(self.recipe.conditions())
        value = [self.mix.in_words] if self.mix else []
        if claims.optimal:
            among = f" among trees {conditions}" if conditions else ""
            by_weight = ", by weight" * bool(self.rules.weights)
            return f"proven optimal{among}: {'; '.join([objective.words + by_weight, *value])}"
        facts = [conditions] if conditions else []
        if claims.cut_short:
            facts.append("cut short by a time limit")
        facts += value
        if claims.least_worst_case:
            facts.append(f"no {'such ' * bool(conditions)}tree has a shorter worst case")
        if claims.lower_bound:
            rules, name = self.rules, objective.figure_name
            bound = objective.spelt(claims.lower_bound, rules.total_weight, rules.weight_unit)
            facts.append(
                f"the least {name}{' by weight' * bool(rules.weight_unit)} is at least {bound}"
            )
        if proven_from := self.tree.proven_from:
            facts.append(f"the play from round {proven_from} on is proven")
        return f"unproven ({'; '.join(facts)})" if facts else "unproven"

    @property
    def costs(self) -> str:
        """The figures by which it is compared with the game's other tables, in words."""
        figures, unit = self.claims.figures, self.rules.weight_unit
        total = f"{'weighted ' * bool(unit)}total {in_unit(figures.weighted_total, unit):,}"
        return f"{total}, worst case {figures.worst_case}"

    def stakes(self, played: int) -> Stakes:
        """Return the objective and limits after so many rounds, on the tree or off it."""
        objective, worst_case = self.recipe.pursued, self.claims.figures.worst_case
        limit = worst_case if objective.shortest_first else self.recipe.max_rounds
        rounds = limit and limit - played
        return Stakes(objective.after(played, worst_case), rounds, self.recipe.consistent)

    def is_proven(self, node: Subtree) -> bool:
        """Return whether a node's subtree is proven the best under the `stakes` of its round."""
        played, recipe = node.round - 1, self.recipe
        was_free = recipe.first_guess is None or played > 0
        is_searched = self.claims.optimal or node.proven
        if is_searched and was_free and recipe.pursued.proves_subtrees(played):
            return True
        if node.round + 2 in self.tree.rounds[node.at : node.end]:
            return False
        if weights := self.tree.weights[node.at : node.end]:
            return node.wins and weights[0] == max(weights)
        # The guess tells all candidates apart. Only a candidate that does so too would beat it.
        codes, split = list(node.candidates()), self.rules.scorer.split
        return node.wins or (
            self.stakes(played).objective.is_total
            and all(len(split(code, codes)) < len(codes) for code in codes)
        )

    def playing(self, tree: Tree) -> Self:
        """Return the table as it is when this one of its trees has been drawn."""
        return self._replace(tree=tree, claims=self.claims._replace(figures=tree.root.figures()))

    def renamed(self, rules: Rules) -> Self:
        """Return the same strategy in the symbols of other rules of the same shape."""
        if rules == self.rules:
            return self
        names = str.maketrans(self.rules.symbols, rules.symbols)
        opening = self.recipe.first_guess
        trees = tuple(tree._replace(guesses=tree.guesses.translate(names)) for tree in self.trees)
        recipe = self.recipe._replace(first_guess=opening and opening.translate(names))
        mix = self.mix and self.mix._replace(trees=trees)
        return self._replace(rules=rules, tree=trees[0], recipe=recipe, mix=mix)

    def reweighed(self, rules: Rules) -> Self:
        """Return the same tree under other weights, for which nothing is proven of it."""
        tree = self.renamed(rules).tree._replace(proven=b"").weighed(rules)
        return type(self)(rules, tree, Recipe(IMPORTED), Claims(tree.root.figures()))

    def __repr__(self) -> str:
        return f"<Table for {self.rules}: {self.recipe.method}, {self.proof}>"


def agreed_rules(own: Rules, named: Rules | None, path: StrPath) -> Rules:
    """Return the rules to play a file by: its own, or named ones that only rename its symbols."""
    if named is None:
        return own
    if named.shape != own.shape:
        if named.unweighted.shape == own.unweighted.shape and named.weight_unit:
            raise InputError(
                f"{path} was made for other weights than --weights gives; build a table for "
                "these, or have `strategy import` weigh its tree with them"
            )
        other = "other words" if str(named) == str(own) else named
        raise InputError(f"{path} is for {own}, but the options name {other}")
    return named
